// Decides which mentions stand, and quotes back whatever else looks like a wish.
import type { Wishes } from "../../../travel/proposal.js";
import { mergeWishes, topicOf, type Wish, type WishTopic } from "../../../travel/wishes.js";
import { wordsOf, type Clause } from "../text/clauses.js";
import type { Span } from "../text/message.js";
import { exactly, starting } from "../text/patterns.js";
import { isQuoted, type Effect, type Scene } from "./meaning.js";
import type { Mention } from "./mentions.js";
import type { Remains } from "./remains.js";
import type { Aside } from "./set-aside.js";
import { isClearlyChat, looksLikeWish } from "./small-talk.js";

const LOOK_AROUND = 6;
/** Past this many, the rest of a message's unknown wishes are quoted as one. */
const MOST_UNKNOWN = 8;
const LONGEST_QUOTE_CHARS = 200;
const FORBIDS = starting`dont|cant|cannot|wont|never|avoid\w*|except|but|not (?:on|in|to)|
  nao (?:posso|quero|pode|n[oa])|nunca|evit\w+|menos|exceto`;
const JOINS = exactly`and|or|e|ou|plus`;
const OPENS_PHRASE = exactly`and|or|with|that|which|has|have|having|includes?|including|plus|e|ou|com|que|tenha`;
const CLOSES_PHRASE = exactly`and|or|with|for|to|so|as|if|when|since|in|on|at|from|near|by|that|which|i|im|e|ou|com|pra|para|
  se|em|n[oa]|que|por|perto|<.*`;

/** Whether an unread word bears on it, as in "United lost my bag" and "allergic to pets". */
function isQualified(remains: Remains, mention: Mention, clause: Clause): boolean {
  const hasStance = mention.effects.some((effect) => "stance" in effect);
  const reaches = (step: 1 | -1, edge: number, stop: RegExp): boolean => {
    for (let seen = 0, index = edge; seen < LOOK_AROUND; seen++, index += step) {
      if (index < clause.from || index >= clause.to || remains.labelAt(index) !== "") return false;
      if (stop.test(remains.wordAt(index))) return false;
      if (remains.isLeft(index) || remains.isLooseNegator(index)) return true;
    }
    return false;
  };
  return (
    reaches(-1, mention.list.from - 1, hasStance ? JOINS : OPENS_PHRASE) ||
    reaches(1, mention.list.to, CLOSES_PHRASE)
  );
}

/** A mention that cannot be taken whole becomes one that was not understood. */
export function checked(
  remains: Remains,
  scene: Scene,
  mentions: Mention[],
  asides: Aside[],
): Mention[] {
  return mentions.map((mention) => {
    if (mention.effects.every((effect) => isQuoted(effect) || effect.kind === "answer"))
      return mention;
    const isInChat = asides.some(
      ({ from, to, isWish }) => !isWish && from <= mention.from && mention.from < to,
    );
    const stands = !isInChat && !isQualified(remains, mention, scene.clauseAt(mention.from));
    return stands ? mention : { ...mention, effects: [{ kind: "unknown" }] };
  });
}

/** "On United, no wait, Delta" */
function isCorrected(
  { message }: Scene,
  mention: Mention,
  effect: Effect,
  next: Mention | undefined,
): boolean {
  return (
    next !== undefined &&
    "stance" in effect &&
    next.effects.some(
      (other) => other.kind === effect.kind && "stance" in other && other.stance === effect.stance,
    ) &&
    message.isCorrectedBetween(mention.to, next.from)
  );
}

/** The mention with the words around it, as far as the next thing that was read. */
function runAround(remains: Remains, mention: Mention, clause: Clause, isTaken: boolean[]): Span {
  const goesOn = (index: number): boolean =>
    index >= clause.from &&
    index < clause.to &&
    !isTaken[index] &&
    !remains.isOfRoute(index) &&
    !/^<(?:wish|fix|time)>$/.test(remains.labelAt(index));
  let { from, to } = mention;
  while (goesOn(from - 1) && !JOINS.test(remains.wordAt(from - 1))) from--;
  while (goesOn(to) && !JOINS.test(remains.wordAt(to))) to++;
  return { from, to };
}

/** The rules for dates and places take "I can't fly on Friday" for half of a correction. With no other half, it is a wish. */
function rulesOutDayOrPlace(remains: Remains, { negation, to }: Clause): boolean {
  if (negation === undefined || !FORBIDS.test(wordsOf(remains.message, negation, to))) return false;
  let at = negation;
  while (at < to && remains.labelAt(at) === "") at++;
  const label = remains.labelAt(at);
  const isDenied = at < to && remains.isOfRoute(at) && remains.message.isNegated(at);
  return isDenied && !remains.message.between(to, to + 12).includes(label);
}

/** `isTaken` marks the words that are read or quoted already. */
function unknownRuns(
  remains: Remains,
  clauses: Clause[],
  asides: Aside[],
  isTaken: boolean[],
): Span[] {
  const asideAt = new Map<number, Aside>();
  for (const aside of asides) for (let at = aside.from; at < aside.to; at++) asideAt.set(at, aside);
  const isWish = (run: Span, clause: Clause): boolean => {
    // A denied cabin, day or name is a wish, whatever else is said of it.
    const isDenied = (at: number): boolean =>
      clause.negation !== undefined &&
      (remains.isUnused(at) ||
        (at > clause.negation && remains.isLeft(at) && remains.message.isCapitalised(at)));
    const aside = asideAt.get(run.to - 1);
    if (!aside && remains.count(run, isDenied) > 0 && !isClearlyChat(clause.words)) return true;
    if (aside)
      return (
        aside.isWish &&
        remains.count(run, (at) => remains.isLeft(at) || remains.isLooseNegator(at)) > 0
      );
    return looksLikeWish(remains.leftoverOf(run, clause));
  };
  return clauses.flatMap((clause) =>
    !isTaken[clause.negation ?? 0] && rulesOutDayOrPlace(remains, clause)
      ? [clause]
      : remains
          .runsOf(clause, (index) => isTaken[index] === true)
          .filter((run) => isWish(run, clause)),
  );
}

type Placed = { at: number; wish: Wish };

function quotesOf(remains: Remains, runs: Span[]): Placed[] {
  const joined: Span[] = [];
  for (const { from, to } of runs.toSorted((a, b) => a.from - b.from)) {
    const last = joined.at(-1);
    if (last && (from <= last.to || joined.length > MOST_UNKNOWN)) last.to = Math.max(last.to, to);
    else joined.push({ from, to });
  }
  return joined.map((run, index) => {
    const words = index < MOST_UNKNOWN ? remains.quote(run) : remains.message.said(run);
    return { at: run.from, wish: { kind: "unknown", words: words.slice(0, LONGEST_QUOTE_CHARS) } };
  });
}

/** Only one wish on a topic can stand. In "aisle out, window back" the first must not go unremarked. */
function withoutClashes({ message, clauseAt }: Scene, placed: Placed[]): Wish[] {
  const keyOf = ({ wish }: Placed): string => JSON.stringify(topicOf(wish));
  const lastOn = new Map(placed.map((one) => [keyOf(one), one]));
  const firstOn = new Map(placed.toReversed().map((one) => [keyOf(one), one]));
  // "A rental car, ideally a Ford" is declined once.
  const distinct = placed.filter(
    (one) => one.wish.kind !== "unsupported" || firstOn.get(keyOf(one)) === one,
  );
  return distinct.map((one) => {
    const last = lastOn.get(keyOf(one)) ?? one;
    const { words, ...stated } = one.wish;
    const isSame =
      JSON.stringify({ ...last.wish, words: undefined }) === JSON.stringify(stated) &&
      !isQuoted(one.wish);
    const isMeant =
      isSame ||
      last.at === one.at ||
      message.isCorrectedBetween(one.at, Math.min(last.at, clauseAt(one.at).to + LOOK_AROUND));
    if (isMeant || words === last.wish.words || one.wish.kind === "unsupported") return one.wish;
    // Two requests on one topic are both passed on.
    return one.wish.kind === "request"
      ? { ...one.wish, topic: undefined }
      : { kind: "unknown", words };
  });
}

/** In the order written. Words that were not understood stay unread, so that a model is asked. */
export function settled(
  remains: Remains,
  scene: Scene,
  mentions: Mention[],
  asides: Aside[],
): Required<Pick<Wishes, "further" | "takenBack">> {
  const { message } = scene;
  const isTaken = message.tokens.map(() => false);
  for (const { from, to } of mentions) isTaken.fill(true, from, to);
  const placed: Placed[] = [];
  const takenBack: WishTopic[] = [];
  const [read, unknown]: [Span[], Span[]] = [[], []];

  for (const [index, mention] of mentions.entries()) {
    const clause = scene.clauseAt(mention.from);
    const isOpen = mention.effects.some(isQuoted);
    const run = isOpen ? runAround(remains, mention, clause, isTaken) : mention;
    isTaken.fill(true, run.from, run.to);
    // Without its negation, a quotation would say the opposite.
    const from =
      mention.attitude === "unclear" ? Math.min(run.from, clause.negation ?? run.from) : run.from;
    if (mention.effects[0]?.kind === "unknown") {
      // A complaint about an airline is a hint, and "I just had breakfast" is not.
      const isChat =
        clause.negation === undefined &&
        (unknown.at(-1)?.to ?? -1) < run.from &&
        mention.part !== "flight" &&
        isClearlyChat(clause.words) &&
        !looksLikeWish({ ...remains.leftoverOf(clause, clause), unread: [clause.words] });
      if (!isChat) unknown.push({ from, to: run.to });
      continue;
    }
    const words = (
      isOpen ? remains.quote({ from, to: run.to }, mention) : message.said(mention)
    ).slice(0, LONGEST_QUOTE_CHARS);
    for (const effect of mention.effects) {
      if (effect.kind === "taken_back") takenBack.push(effect.topic);
      else if (!isCorrected(scene, mention, effect, mentions[index + 1]))
        placed.push({ at: mention.from, wish: { ...effect, words } });
    }
    read.push(run);
  }
  placed.push(
    ...quotesOf(remains, [...unknown, ...unknownRuns(remains, scene.clauses, asides, isTaken)]),
  );
  for (const span of read) message.excuse(span);
  for (const span of unknown) message.doubt(span);

  const inOrder = withoutClashes(
    scene,
    placed.toSorted((a, b) => a.at - b.at),
  );
  return { further: mergeWishes([], { further: inOrder }), takenBack };
}
