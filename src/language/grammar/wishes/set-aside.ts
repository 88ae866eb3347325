// Finds the words whose places, dates and times are not the trip's, so that a second reading can skip them:
// "my sister lives in Paris", "I can't do anything on Friday", "late check-in around 11pm".
import { OCASIAO, OCCASION } from "../purpose.js";
import { wordsOf, type Clause } from "../text/clauses.js";
import type { Span } from "../text/message.js";
import { containing, exactly } from "../text/patterns.js";
import { HOTEL_BRANDS } from "../text/vocabulary.js";
import { isQuoted, type Scene } from "./meaning.js";
import type { Mention } from "./mentions.js";
import type { Remains } from "./remains.js";
import { isAboutOtherThings, isClearlyChat, looksLikeWish } from "./small-talk.js";
import { CHAT_WORDS } from "./word-lists.js";

/** `isWish` is false for what is clearly small talk. */
export type Aside = Span & { isWish: boolean };

const OF_THE_JOURNEY = containing`fly\w*|flights?|go|going|leav\w+|depart\w*|return\w*|back|home|head\w*|arriv\w+|
  land\w*|travel\w*|trip|journey|be (?:in|at|there)|(?:get|send|wants?|needs?) (?:me|us|to|there)|book\w*|stay\w*|
  visit\w*|based|(?:i|we) live|(?:im|i am) (?:currently |now )?(?:in|at)|from|check\w*|start\w*|begins?|ends?|until|
  till|then|after\w*|followed|continu\w+|depois|sigo|segu\w+|make|change|mov\w+|push\w*|instead|works?|dates?|origin|destination|tickets?|take off|touch down|
  (?:${OCCASION}|${OCASIAO})s?|clients?|customers?|wedding|
  voos?|voar|vou|ir|indo|ida|sai\w*|volt\w+|retorn\w+|cheg\w+|embar\w+|viag\w+|viaj\w+|estar|estou (?:em|n[oa])|
  moro|reserv\w+|fic\w+|comeca|termina|mud\w+|passage\w+|cliente|pode ser`;
const WANTING = containing`^keep|need\w*|prefer\w*|want\w*|like|should|must|precis\w+|quer\w+|prefiro`;
const STATES = containing`i|im|ive|my|our|we|he|she|hes|shes|his|her|they|their|its|theres|is|are|has|
  eu|meu|minha|noss[oa]|ele|ela|eh|esta|estou|ta|tem|tenho|[a-z]{4,}ou`;
const OF_THE_WRITER = containing`i|im|ive|ill|my|our|we|at \d\S*|eu|meu|minha|tenho|estou|as \d\S*`;
/** Beside a trip that has its own day, these only say how life is going. */
const THESE_DAYS = containing`this (?:week|month|year)|[nd]?es[st][ae] (?:semana|mes|ano)`;
const COURTESY = exactly`mate|man|guys|team|folks|cheers|lol|haha\w*|k{3,}|(?:rs)+|ish|first|upgrade\w*`;
const JUDGED = containing`<time>|<hotel> (?:is|would|eh|estou|sucks|never|de jeito)`;
const ASKS_FOR = containing`need\w*|prefer\w*|want\w*|like|love|book\w*|find|get|please|tickets?|should|must|
  precis\w+|quer\w+|prefiro|gostaria|reserv\w+|favor`;
const AN_EVENT = containing`(?:${OCCASION}|${OCASIAO})s?|clients?|customers?|office|site|cliente|escritorio`;
const CABIN_OR_CHAIN = containing`economy|coach|business|premium|first|economica|executiva|primeira|${HOTEL_BRANDS}`;
const DENIES_ONE_NOUN = exactly`no|non|without|sem|nenhuma?`;
const SUBJECT = exactly`(?:(?:but|and|the|an?|flights?|departure|mas|e|[oa]|de|n[oa]|em|voos?|<(?:time|hotel|wish)>)(?: |$)){0,6}
  (?:<\w+>(?: <time>)?)?(?: ?(?:is|are|does|will|would|really|just|eu|\?)){0,2}`;
const DENIES_SUBJECT = exactly`\S+ (?:isnt|arent|doesnt|dont|wont|wouldnt|nao|nem|nunca|jamais)(?: .+)?|
  (?:is|are|does|will|would|\?) (?:not|no|never)(?: .+)?`;
const NEW_MATTER = exactly`so|entao|back|return\w*|home|volt\w+|retorn\w+`;

/** In words. */
const LONGEST_MATTER = 24;

type Counts = Record<"place" | "date" | "other", number>;

function countsIn(remains: Remains, span: Span): Counts {
  const counts = { place: 0, date: 0, other: 0 };
  for (let index = span.from; index < span.to; index++) {
    // A place that lost to another may still have pushed a date onto the wrong leg.
    const label = remains.message.at(index);
    if (label === "<place>") counts.place++;
    else if (label === "<date>") counts.date++;
    else if (/^<(?:time|stay)>$/.test(label)) counts.other++;
  }
  return counts;
}

/** Without commas, the way home or an alternative still starts a new matter: "a vegan meal back Friday". */
function endOfMatter(remains: Remains, clause: Clause, from: number): number {
  let to = from;
  while (to < Math.min(clause.to, from + LONGEST_MATTER) && !NEW_MATTER.test(remains.wordAt(to)))
    to++;
  return Math.min(to, clause.to);
}

/** "Friday doesn't work", "business class is not for me" */
function isOfSubject(remains: Remains, clause: Clause, negator: number): boolean {
  const { message } = remains;
  return (
    negator - clause.from < 10 &&
    message.between(clause.from, negator).includes("<") &&
    SUBJECT.test(message.between(clause.from, negator)) &&
    DENIES_SUBJECT.test(wordsOf(message, negator - 1, Math.min(clause.to, negator + 4)))
  );
}

/** From a negation that nothing read, to the end of what it may deny. */
function deniedIn(remains: Remains, clause: Clause): Span | undefined {
  for (let from = clause.from; from < clause.to; from++) {
    if (!remains.isLooseNegator(from)) continue;
    if (isOfSubject(remains, clause, from))
      return { from: clause.from, to: endOfMatter(remains, clause, from) };
    let to = from + 1;
    while (to < clause.to && remains.labelAt(to) === "") to++;
    const isSpent = remains.count({ from: from + 1, to }, (index) => remains.isLeft(index)) > 0;
    const isOwnClause =
      from === clause.from && /^(?:on|in|at|n[oa]|em|de)$/.test(remains.wordAt(to - 1));
    if (
      DENIES_ONE_NOUN.test(remains.wordAt(from)) &&
      isSpent &&
      remains.isOfRoute(to) &&
      !isOwnClause
    )
      continue;
    return to < clause.to ? { from, to: endOfMatter(remains, clause, to + 1) } : undefined;
  }
  return undefined;
}

type Survey = { remains: Remains; all: Counts; hasTrip: boolean };

function hasUnreadContent(remains: Remains, clause: Clause): boolean {
  const matters = (index: number): boolean =>
    remains.isLooseNegator(index) ||
    (remains.isLeft(index) && !remains.isUnused(index) && !COURTESY.test(remains.wordAt(index)));
  // "Business if the policy allows" asks for business.
  const condition = clause.words.split(" ").findIndex((word) => /^(?:if|se)$/.test(word));
  const to = condition < 0 ? clause.to : clause.from + condition;
  return (
    remains.count({ from: clause.from, to }, matters) > 0 &&
    !remains.message.isCorrectedBetween(clause.from - 2, clause.to)
  );
}

/** An hour, a cabin or a hotel beside words that nothing read, which may well rule it out: "I dread mornings". */
function halfReadIn({ remains }: Survey, clause: Clause): Aside | undefined {
  const { from, to, words } = clause;
  const labels = remains.message.between(from, to);
  const isChoice =
    JUDGED.test(labels) || (/<(?:wish|hotel)>/.test(labels) && CABIN_OR_CHAIN.test(words));
  const isAskedFor = ASKS_FOR.test(words) && clause.negation === undefined;
  const isHalfRead =
    isChoice &&
    !isAskedFor &&
    !/<(?:place|date)>/.test(labels) &&
    !AN_EVENT.test(words) &&
    hasUnreadContent(remains, clause);
  return isHalfRead
    ? { from, to, isWish: !isAboutOtherThings(words) || clause.negation !== undefined }
    : undefined;
}

/** A statement about something else, beside a request that stands without it. */
function remarkIn({ remains, all }: Survey, clause: Clause): Aside | undefined {
  const { words, from, to } = clause;
  const own = countsIn(remains, clause);
  const hasRequestElsewhere = own.place < 2 && all.place - own.place > (own.place > 0 ? 1 : 0);
  const hasSpareDate = own.date > 0 && all.date > own.date;
  if (!hasRequestElsewhere || OF_THE_JOURNEY.test(words) || (WANTING.test(words) && !hasSpareDate))
    return undefined;
  const left = remains.count(clause, (index) => remains.isLeft(index) && !remains.isUnused(index));
  const leftover = remains.leftoverOf(clause, clause);
  const isChatty = left > 1 && leftover.unread.some((word) => CHAT_WORDS.has(word));
  // "Gatwick sucks"
  const judgesPlace =
    own.place > 0 &&
    own.date === 0 &&
    hasUnreadContent(remains, clause) &&
    !leftover.unread.some((word) => CHAT_WORDS.has(word));
  if (left === 0 || !(STATES.test(words) || isAboutOtherThings(words) || isChatty || judgesPlace))
    return undefined;
  // "My son has a game on Saturday" may be a day to keep free, and a cabin or a hotel may be wanted after all.
  const mayBeBusy =
    own.date + own.other > 0 &&
    OF_THE_WRITER.test(words) &&
    !isClearlyChat(words) &&
    !(hasSpareDate && THESE_DAYS.test(words));
  const mayBeWanted =
    /<(?:wish|hotel|time|stay)>/.test(remains.message.between(from, to)) &&
    !isAboutOtherThings(words);
  return {
    from,
    to,
    isWish:
      mayBeBusy ||
      (judgesPlace && !isClearlyChat(words)) ||
      (clause.negation !== undefined && !isClearlyChat(words)) ||
      mayBeWanted ||
      looksLikeWish(leftover),
  };
}

/** The times and days of something that is only quoted, as in "a car from Monday to Friday". */
function detailsOf(
  { remains, all, hasTrip }: Survey,
  clause: Clause,
  mention: Mention,
): Aside | undefined {
  const followsRoute =
    countsIn(remains, {
      from: Math.max(clause.from, mention.from - LONGEST_MATTER),
      to: mention.from,
    }).place > 0;
  const span = {
    from: followsRoute ? mention.from : Math.max(clause.from, mention.from - LONGEST_MATTER),
    to: endOfMatter(remains, clause, mention.to),
  };
  const own = countsIn(remains, span);
  const placesElsewhere = all.place - own.place;
  if (own.place + own.date + own.other === 0 || (placesElsewhere === 0 && !hasTrip))
    return undefined;
  const sparesPlaces =
    own.place === 0 || placesElsewhere > (mention.part && own.place === 1 ? 0 : 1);
  const sparesDates = own.date === 0 || all.date > own.date || (hasTrip && all.place === 0);
  // In "a king bed March 3 to 5" the days are the room's.
  const isOfRoom =
    mention.part === "hotel" &&
    own.date > 0 &&
    !/check|hotel/.test(wordsOf(remains.message, mention.from, mention.to));
  return sparesPlaces && sparesDates && !isOfRoom ? { ...span, isWish: true } : undefined;
}

export function asidesIn(remains: Remains, scene: Scene, mentions: Mention[]): Aside[] {
  const { message, clauses, context } = scene;
  const all = countsIn(remains, { from: 0, to: message.tokens.length });
  const survey = { remains, all, hasTrip: context.departDate !== undefined };
  const isOfMention = message.tokens.map(() => false);
  for (const { from, to } of mentions) isOfMention.fill(true, from, to);
  const holdsAnything = (span: Span): boolean =>
    remains.count(
      span,
      (index) => /^<(?!skip|fix)/.test(message.at(index)) && !isOfMention[index],
    ) > 0;

  const ofClauses = clauses.filter(holdsAnything).map((clause) => {
    const denied = deniedIn(remains, clause);
    // "I don't suppose you could get me Boston to Denver" is still a request.
    const isWholeRoute = denied && all.place > 1 && countsIn(remains, denied).place === all.place;
    return denied && !isWholeRoute && holdsAnything(denied)
      ? { ...denied, isWish: true }
      : (remarkIn(survey, clause) ?? halfReadIn(survey, clause));
  });
  const ofMentions = mentions
    .filter(({ effects }) => effects.some(isQuoted))
    .map((mention) => detailsOf(survey, scene.clauseAt(mention.from), mention));
  return [...ofClauses, ...ofMentions].filter((aside) => aside !== undefined);
}

export function skipAsides({ message }: Scene, asides: Aside[]): void {
  for (const { from, to } of asides) {
    for (let index = from; index < to; index++) {
      if (!message.isFree(index)) continue;
      message.mark({ from: index, to: index + 1 }, "skip");
      message.doubt({ from: index, to: index + 1 });
    }
  }
}
