// Finds whoever is to travel besides the writer, or in their place, in the writer's own words.
// A false alarm costs one click, and a miss buys a ticket for the wrong person, so doubtful cases count.
import type { Wishes } from "../../../travel/proposal.js";
import type { Message, Span } from "../text/message.js";
import { containing, ending, exactly, phrase, piece, starting } from "../text/patterns.js";
import {
  peopleAt,
  personNameAt,
  ROLE,
  SEVERAL,
  type PersonMention,
  type PeopleSearch,
} from "./mentions.js";
import { signsOfSomebodyElse } from "./signs.js";
import { placesIn } from "../places/readings.js";
import type { PlaceMention } from "../places/evidence.js";
import { isFirstName, markNamesLikeDates } from "./names.js";
import { knownNameAt, type NameLookup } from "../places/names.js";
import { OCASIAO, OCCASION } from "../purpose.js";
import { FIRST_NAMES } from "../text/vocabulary.js";

const ORGANISATION = ending`(?:client|customer|partner|cliente)s?`;
const OCCASION_NEXT = starting`(?:(?!(?:to|for|at|in|on|para|pr[ao]) )[a-z]+ ){0,2}
  (?:${OCCASION}|office|team|account|site|dinner|lunch|party|wedding|farewell|lecture|orientation)s?`;

const HEADS = piece`people|persons|adults|passengers|travell?ers|guests|pax|of us|tickets|seats|children|kids|criancas|
  rooms|pessoas|adultos|passageir[oa]s|viajantes|hospedes|passagens|bilhetes|assentos|quartos`;
const GROUP = phrase`(?<!(?:meet|meeting|see|visit|interview|train|with|to|(?:${OCCASION}) for) )
  (?:${SEVERAL}|a pair of)
  (?: (?:plane|air|airline|flight|hotel|economy|business|class|round|trip|one|way|more)){0,3} ${HEADS}|
  (?:family|party|group|grupo|familia) (?:of|de) (?:${SEVERAL})|(?:all|each|pair) of us|us (?:both|all)|
  (?:we are|we (?:will|would) be|well be|somos|seremos|nos|vamos(?= em)) (?:em )?(?:${SEVERAL})(?! dias| noites| de| days?| nights?| weeks?| hours?| minutes?| months?| years?)|
  (?:me|myself|eu) (?:(?:plus|e mais|mais) (?:one|uma?|${SEVERAL})|[1-9])(?= [.,;]|$)|plus one(?! day| night)|
  (?:[1-9]|one|an?|uma?) (?:child|kid|infant|crianca|bebe)|acompanhantes?|
  (?<=[^ ] )x [2-9](?= [.,;]|$)|(?:pra|para a) gente`;
const FOR_A_NUMBER = phrase`(?:for|para|pra) (?:${SEVERAL})
  (?=$| [.,;?]| <| (?:from|to|on|in|at|please|and|de|para|pra|em|no|na|dia)(?: |$))`;

const TRAVELS = piece`(?:(?:also|all|both|tambem) )?(?:
  (?:(?:needs?|wants?|has|have|would like|will need|plans?|(?:is|are) (?:going|planning|looking)) to|
  will|must|should) (?:fly|go|travel|come|join|get (?:to|from)|be (?:in|at|flying|travell?ing)|book)|
  (?:needs?|wants?|would like|will need|requires?)(?: an?| some)?(?: <wish>)? (?:flights?|trip|
  tickets?|<hotel>|<place>)|
  (?:is|are|will be) (?:also )?(?:flying|going(?! to [a-z])|travell?ing|coming|heading|joining)|
  fly|flies|travels|goes to|is off to|
  (?:precisam?|precisamos|quer|querem|queremos|tem que|temos que|vai|vao|vamos) (?:ir|viajar|voar|
  estar|de (?:uma? )?(?:voos?|passagem|passagens|<hotel>))|
  (?:vai|vao|vamos|viajam?|viajamos|iremos) (?:para|pr[ao]|de|d[oa]|comigo|junto|tambem))`;
const TRAVELS_NEXT = starting`(?:, )?${TRAVELS}`;
/** An unfamiliar word before "need a flight" is likelier a greeting than a name. */
const THIRD_PERSON = starting`needs|wants|has|is|will|would|must|should|requires|flies|travels|goes|
  also|precisa|quer|tem|vai|viaja|tambem`;
const CLAUSE_START = phrase`(?<=^|(?:[.,;?]|<skip>|<fix>|and|both|but|so|hi|hey|hello|that|e|mas|oi|que) )
  [^ ]+`;
const WE_OR_THEY = phrase`(?:we|she|he|they|a gente|nos|el[ea]s?)(?= ${TRAVELS}(?: |$))|
  (?:were|shes|hes|theyre)(?= (?:flying|going to <place>|travell?ing|heading))|
  (?:precisamos|queremos)(?= ir| viajar| voar| estar| de (?:uma? )?(?:voo|passage|<hotel>))|
  (?:vamos|iremos|viajamos)(?= para| pra| pro| viajar| de | a <place>)`;

const ON_BEHALF = phrase`on behalf of|obo|in the name of|in(?= \w+s name)|(?:em|no) nome d[eoa]|
  (?:travell?er|passenger|guest)s?(?: name)?(?: is| are| will be)?|
  (?:passageir[oa]|viajante|hospede)s?(?: eh| sao| sera)?|quem (?:viaja|vai) eh`;
const FOR = phrase`for|para|pr[ao]s?|(?<=(?<!mesm[oa] )(?:passagem|viagem|voo|reserva) )d[oa]`;
const SENDING = phrase`book|get|send|fly|bring|put|add|include|manda|mandar|mande|leva|trazer|
  inclui|incluir|adiciona|adicionar`;
const SENT_NEXT = starting`an?|on|onto|to|from|in|out|into|too|as well|flights?|trip|tickets?|travel|
  <\w+>|para|pr[ao]|de|n[oa]|tambem|$`;
const ALONG = piece`with|plus|bringing|taking|com|levando|levar`;
const WITH = phrase`${ALONG}`;
const WITH_WRITER = exactly`${ALONG}|and|e`;
const JOINS = containing`too|also|along|as well|join\w*|with me|tambem|juntos?|comigo`;
const MEETS = piece`${OCCASION}|${OCASIAO}|meet|stay|staying|check|checked|talk|talked|speak|
  spoke|work|working|dinner|lunch|call|agreed|cleared|confirmed|ok|fine|falar|falei|falou|encontrar|
  encontro|jantar|almoco|ficar|fico|combinei|combinado`;
const MEETING = containing`${MEETS}`;
const TRAVELLING = ending`fly|flying|go|going|travel|travell?ing|coming|along|together|vou|viajo|
  viajar|viajando|ir|junto`;
const BOOKING = ending`^|book|booking|reserve|reservation|this|is|its|one|trip|travel|flights?|
  tickets?|seat|<hotel>|reservar?|comprar?|emitir|passagem|passagens|viagem|voo|eh`;
const LEAVING = ending`leave|leaves|leaving|depart|departs|departing|head|headed|heading|bound|off|
  look|looking|search|searching|ask|asking|wait|waiting|pay|paying|thanks|sorry|work|works|working|
  covering|good|fine|ok|except|a pe`;
const TOWARDS = exactly`to|para|pr[ao]`;
const MONTH = exactly`(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*|dia`;
const SIGN_OF_SOMEBODY = exactly`(?!team|client|customer|partner|group|famil|equipe|grupo)${ROLE}|
  behalf|she|he|shes|hes|her|him`;
/** The clause speaks of somebody who is met, asked or quoted, and who does not travel. */
const ONLY_MENTIONS = containing`${MEETS}|signed off|thumbs up|go ahead|(?:on|to) me|okayed|okd|same \w+ as|bill (?:it|this|that|to|the)|per|as the|this is <?(?!for)\w+|who is|you are|say|said|says|told|itinerary|tell|asked|asks|ask|(?:wants|needs) me|
  approv\w+|recommend\w+|suggest\w+|invited|knows?|pay|pays|cc|fyi|thanks|receipt|covering|see|visit|visiting|im|(?:drop|drive|pick|take)s? me|
  my name|from (?:finance|sales|hr|legal|marketing|accounting|ops|engineering)|
  disse|liberou|entrevistar|pediu|mandou|avis\w+|aprov\w+|autoriz\w+|sou|mesm[oa]|d[oa] (?:financeiro|rh|comercial|juridico)`;
const WRITER_TRAVELS = containing`(?:i|im|ive|ill)(?: \w+){0,2} (?:fly|flying|go|going|be in|get to|to get to)|
  (?:wants?|needs?) me|vou|viajo`;
const ALSO = containing`too|also|so (?:is|does|will)|along|together|as well|join\w*|tambem|juntos?`;
/** After one of these, an unfamiliar name is a firm, a place or a thing. */
const LEADS_TO_A_THING = ending`at|the|to|of|from|with|in|on|our|my|an|(?<!com |e )a|by|via|through|near|
  or|have|use|go|apparently|is|are|it|no|not|hi|hey|hello|dear|re|project|
  na|em|(?<!eh )d[eoa]|com|pel[oa]|um|uma|oi|ola|projeto|<place>|<skip>`;
const OPENS_AS_A_NAME = starting`, (?:our|my|noss[oa]|meu|minha)|me|should|could|must|has an?|(?:is )?the one`;
const FIELD_NAME = exactly`route|itinerary|request|details|leg|rota|roteiro|pedido`;
const SIGNS_OFF = ending`(?:thanks|best|regards|cheers|abs|abracos?|att|obrigad[oa]|valeu) [,;.]`;
const LONGEST_QUOTE_CHARS = 200;

function isWhomItIsFor(search: PeopleSearch, cue: Span, people: PersonMention): boolean {
  const { message, guesser, placesAreTaken } = search;
  const before = message.before(cue.from);
  const words = message.between(people.from, people.to);
  if (LEAVING.test(before)) return false;
  // "For the Smith audit" names no traveller, but "book for Jane Smith: audit in Boston" does.
  const isSetApart =
    (people.kind === "sure" && BOOKING.test(before)) ||
    message.said({ from: people.to - 1, to: people.to + 1 }).includes(":");
  if (!isSetApart && OCCASION_NEXT.test(message.after(people.to))) return false;
  if (people.kind === "described") return BOOKING.test(before) || !ORGANISATION.test(words);
  if (people.kind === "sure") return true;
  // "Para" also leads to places and to verbs, so an unfamiliar word there needs more to be a name.
  if (message.at(cue.from) !== "for") {
    const hasArticle = people.from > cue.to || /^(?:pro|d[oa])$/.test(message.at(cue.from));
    const isVerb = !message.isCapitalised(people.from) && /[aei]r$/.test(message.at(people.from));
    if (isVerb || placesAreTaken) return !isVerb;
    if (hasArticle && people.to - people.from > 1) return true;
    const isSetAsName = hasArticle || people.to - people.from > 1 || BOOKING.test(before);
    return (
      isSetAsName &&
      search.goesElsewhere(people.from) &&
      guesser.spelledLike(words, "famous").length === 0
    );
  }
  return BOOKING.test(before) || /(?:>|[,.;])$/.test(before);
}

/** "Austin Reed to Denver" */
function isSentSomewhere(search: PeopleSearch, { from, to, kind }: PersonMention): boolean {
  const { message } = search;
  const isFullName = kind === "sure" && to - from > 1 && isFirstName(message.at(from));
  return isFullName && TOWARDS.test(message.at(to)) && knownNameAt(search, to + 1) !== null;
}

/** One unfamiliar word with a capital, where a person could stand: "sort Kwame out", "Kwame too". */
function isLoneName(message: Message, { from, to }: Span): boolean {
  if (!message.isCapitalised(from) || message.isInCapitals(from)) return false;
  if (/^[.,;?]?$/.test(message.at(from - 1))) {
    const isHeading =
      message.said({ from, to: to + 1 }).includes(":") &&
      message.at(to) === "<place>" &&
      !FIELD_NAME.test(message.at(from));
    const next = message.between(to, to + 4);
    return isHeading || ALSO.test(next) || OPENS_AS_A_NAME.test(next);
  }
  // In another language, or within a longer title, a capital says little.
  const endsTitle = from > 1 && message.isCapitalised(from - 1) && message.isFree(from - 1);
  return message.language !== null && !endsTitle && !LEADS_TO_A_THING.test(message.before(from));
}

/** Words that can introduce people, each with the test of whether those people are travelling. */
const CUES: [RegExp, (search: PeopleSearch, cue: Span, people: PersonMention) => boolean][] = [
  [
    ON_BEHALF,
    ({ message }, cue, { kind, from }) =>
      kind !== "likely" ||
      message.isCapitalised(from) ||
      cue.to - cue.from > 1 ||
      message.at(cue.from) === "obo",
  ],
  [FOR, isWhomItIsFor],
  [
    SENDING,
    ({ message, placesAreTaken }, _, { kind, from, to }) =>
      SENT_NEXT.test(message.after(to)) &&
      (kind !== "likely" ||
        (placesAreTaken && /^(?:fly|send|bring)$/.test(message.at(from - 1))) ||
        (message.isCapitalised(from) && (placesAreTaken || /^(?:an?|on)$/.test(message.at(to))))),
  ],
  [
    WITH,
    ({ message }, cue, { kind, from, to }) => {
      const isTravelling = TRAVELLING.test(message.before(cue.from));
      const isPerson =
        kind === "likely"
          ? isTravelling && message.isCapitalised(from)
          : !ORGANISATION.test(message.between(from, to));
      return (
        isPerson &&
        !OCCASION_NEXT.test(message.after(to)) &&
        (isTravelling || !MEETING.test(message.before(cue.from)))
      );
    },
  ],
];

/** Reads in stages, because names can look like dates and places, and those can look like names. */
export class Travellers {
  readonly #scene: NameLookup;
  readonly #found: Span[] = [];
  #mayBeSeveral = false;
  /** They are quoted only if nobody is found. */
  #signs: ReturnType<typeof signsOfSomebodyElse> = { denials: [], lesser: [] };

  constructor(lookup: NameLookup) {
    this.#scene = lookup;
  }

  /** Before any other rule: "2 adults" and "April Jackson" hold no date. */
  takeBeforeDates(): void {
    const { message } = this.#scene;
    this.#signs = signsOfSomebodyElse(message);
    for (const denial of this.#signs.denials) message.mark(denial, "skip");
    message.take(GROUP, "skip", (group) => {
      const isDay =
        MONTH.test(message.at(group.from - 1)) &&
        /^\d/.test(message.at(group.from)) &&
        !/^(?:\d.*|of|de)$/.test(message.at(group.from - 2));
      if (isDay) return false;
      this.#found.push(group);
      // The rules for hotels and cabins still need the rest of "two hotel rooms".
      if (/rooms|quartos|economy|business|way|trip/.test(message.between(group.from, group.to)))
        message.mark({ from: group.from, to: group.from + 1 }, "skip");
      else message.mark(group, "skip");
      return false;
    });
    markNamesLikeDates(this.#scene);
  }

  /** Once before places are taken, for "Austin Reed", and once after, for an "Austin" that is left. */
  takePeople(placesAreTaken: boolean): void {
    const { message } = this.#scene;
    const destinations = [...message.tokens.keys()].filter(
      (index) => TOWARDS.test(message.at(index - 1)) && knownNameAt(this.#scene, index),
    );
    const goesElsewhere = (index: number): boolean => destinations.some((at) => at !== index);
    const search = { ...this.#scene, placesAreTaken, goesElsewhere };
    const claim = (from: number, people: Span): void => {
      this.#found.push(people);
      const next = message.between(people.to, people.to + 5);
      if (WITH_WRITER.test(message.at(from)) || JOINS.test(next)) this.#mayBeSeveral = true;
      message.mark({ from, to: people.to }, "skip");
    };
    message.take(CLAUSE_START, "skip", ({ from }) => {
      const people = message.at(from) === "<skip>" ? null : peopleAt(search, from);
      const after = people ? message.after(people.to) : "";
      const travels =
        TRAVELS_NEXT.test(after) && (people?.kind !== "likely" || THIRD_PERSON.test(after));
      if (people && (travels || isSentSomewhere(search, people))) claim(from, people);
      return false;
    });
    for (const [pattern, travels] of CUES) {
      message.take(pattern, "skip", (cue) => {
        const people = message.isFree(cue.from) ? peopleAt(search, cue.to) : null;
        if (people && travels(search, cue, people) && !message.isNegated(cue.from))
          claim(pattern === SENDING ? cue.to : cue.from, people);
        return false;
      });
    }
  }

  /** "For 4" and "we". Runs after dates and places, which could have accounted for those words. */
  takeUnnamed(): void {
    const { message } = this.#scene;
    message.take(
      FOR_A_NUMBER,
      "skip",
      ({ from, to }) => void this.#found.push({ from: from + 1, to }),
    );
    if (this.#found.length === 0) this.#found.push(...this.#signs.denials);
    if (this.#found.length === 0)
      message.take(WE_OR_THEY, "skip", (who) => void this.#found.push(who));
  }

  /** Last of all: a person whom nothing accounts for may be the traveller, in unfamiliar wording. */
  takeLeftOver(origin: PlaceMention | undefined): void {
    this.#takeStrayName();
    // In "Kwame to Denver" the first word is like no place, so both questions are asked.
    const isNoPlace =
      origin?.cue === "none" &&
      /^(?:to|para|pr[ao]|-)$/.test(this.#scene.message.at(origin.to)) &&
      placesIn(origin.reading).length === 0 &&
      !this.#scene.message.isInCapitals(origin.from);
    const sign = this.#signs.lesser[0] ?? (isNoPlace ? origin : undefined);
    if (!sign || this.#found.length > 0) return;
    this.#found.push(sign);
    this.#mayBeSeveral = true;
  }

  #takeStrayName(): void {
    const { message } = this.#scene;
    const isWritersOwn = WRITER_TRAVELS.test(message.words) && !ALSO.test(message.words);
    if (isWritersOwn) return;
    const isFirstFind = this.#found.length === 0;
    const search = { ...this.#scene, placesAreTaken: true, goesElsewhere: () => true };
    for (const index of message.tokens.keys()) {
      const word = message.at(index);
      if (!message.isUnread(index) && word !== "<person>") continue;
      const name = personNameAt(search, index);
      const isFullName =
        name?.to === index + 2 &&
        message.isCapitalised(index) &&
        !/^(?:with|from|to|have|<place>)$/.test(message.at(index - 1));
      // An unused place, as in "not Austin, Houston", is no sign of anybody.
      const isPerson = isFullName || FIRST_NAMES.has(word) || SIGN_OF_SOMEBODY.test(word);
      if (knownNameAt(search, index) && !isPerson) continue;
      const isName =
        name && (name.kind === "sure" || isFullName || (isFirstFind && isLoneName(message, name)));
      const span = isName ? name : null;
      // Once somebody is found, "she" or "my boss" is likely the same person.
      const isSign = isFirstFind && SIGN_OF_SOMEBODY.test(word);
      if (!span && !isSign && !isFirstName(word.replace(/s$/, ""))) continue;
      const to = span?.to ?? index + 1;
      const clause = `${message.before(index).replace(/.*[.,;?]/, "")} ${message.after(index).replace(/[.,;?].*/, "")}`;
      if (ONLY_MENTIONS.test(clause) || OCCASION_NEXT.test(message.after(to))) continue;
      if (SIGNS_OFF.test(message.before(index)) && /^[.;]?$/.test(message.after(to))) return;
      if (/^@wayleave$/i.test(message.said({ from: index, to }))) continue;
      this.#found.push({ from: word === "behalf" ? index - 1 : index, to });
      this.#mayBeSeveral = true;
      return;
    }
  }

  /** Everyone who was found goes into `forWhom`, so that nobody is dropped unnoticed. */
  get wishes(): Pick<Wishes, "forWhom" | "mayBeSeveral"> {
    const { message } = this.#scene;
    const words = this.#found.toSorted((a, b) => a.from - b.from).map((span) => message.said(span));
    const forWhom = [...new Set(words)].join(", ").slice(0, LONGEST_QUOTE_CHARS);
    if (!forWhom) return {};
    const isWriterGoing = WRITER_TRAVELS.test(message.words);
    return this.#mayBeSeveral || isWriterGoing ? { forWhom, mayBeSeveral: true } : { forWhom };
  }
}
