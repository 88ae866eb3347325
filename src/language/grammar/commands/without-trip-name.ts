// Finds where a message names a trip, and takes the name out so that the rest can be read.
import { townsNamed } from "../../../travel/places/places.js";
import type { ReadingContext, TripName } from "../../../travel/proposal.js";
import { fold } from "../../../travel/text.js";
import { MONTHS } from "../dates/phrases.js";
import { nameAt } from "../places/gazetteer.js";
import { Message, type Span } from "../text/message.js";
import { containing, exactly, numbered, starting } from "../text/patterns.js";
import { TRIP_ID } from "../text/tokens.js";
import { keyAt } from "../places/towns.js";
import { HAS, LONGEST_PLACE_WORDS, THAT_WAITS, tripNameOf, WEEKDAYS } from "./trip-names.js";

/** A message's text with the name taken out: "cancel my Denver trip" becomes "cancel my trip". */
export type Unnamed = { text: string; trip?: TripName };

const WHOLE_ID = new RegExp(
  String.raw`(?:\b(?:(?:my|the|a|minha) )?(?:trip|booking|request|viagem|reserva|pedido) )?\(?#?${TRIP_ID.source}\)?`,
  "i",
);
/** In "my flight WL-7K2QX9AB" and "the hotel on WL-7K2QX9AB", the id says only whose part it is. */
const ID_AFTER_PART = new RegExp(
  String.raw`(?<=\b(?:flight|hotel|room|car|train|ticket|voo|quarto|carro|trem|passagem))(?: of| for| on| in| d[ae])? ${WHOLE_ID.source}`,
  "i",
);
const OF_ID = new RegExp(String.raw`\b(?:of|for|on|from|in|d[aeo]|na) ${WHOLE_ID.source}`, "i");
const LONGEST_MODIFIER_WORDS = 5;

const TRIP_NOUN = exactly`trips?|bookings?|reservations?|requests?|itinerary|one|thing|viagem|viagens|
  reservas?|pedidos?|solicitacao`;
const PART_NOUN = exactly`flights?|hotel|room|stay|tickets?|return|outbound|departure|approval|
  voos?|passagem|hospedagem|quarto|volta|ida|aprovacao`;
const OWNER = exactly`my|our|minhas?|meus?|nossa`;
const DETERMINER = exactly`my|our|the|this|that|minhas?|meus?|nossa|[dn]?[oa]s?|[dn]?es[st][ae]`;
const NO_MODIFIER = exactly`[.,;?()]|an?|um|uma|of|for|from|in|on|at|with|and|but|or|not|only|just|
  is|was|it|i|me|em|para|pra|com|e|mas|so|nao|cancel\w*|keep`;
const STAYS_IN_TEXT = exactly`flights?|hotel|return|outbound|inbound|plane|air|whole|entire`;
/** "My train ticket" is a part, where "my train trip" may say which trip. */
const KIND_OF_PART = exactly`trains?|rail|trem|trens`;
const OPENS_DETAIL = exactly`to|in|for|on|at|from|with|of|that|i|next|this|tomorrow|today|tonight|
  para|pra|pro|a|em|de|d[oa]|n[oa]|com|que|dia|amanha|hoje|pendente|anterior`;
const ENDS_DETAIL = starting`[.,;?()]|but|and|if|unless|because|was|is|are|has|got|just|been|go|went|
  only|off|needs?|approved|booked|confirmed|cancell?ed|delayed|on time|yet|instead|
  mas|e|se|porque|foi|esta|ta|ja|atrasou|so|precisa`;
const SAYS_IT_WAITS = starting`${THAT_WAITS}`;
const NAMES_A_PART = containing`flights?|hotel|room|return|outbound|nights?|leg|voos?|passagem|
  hospedagem|quarto|volta|ida|noites?|diarias?|trecho`;
const DATE_WORD = /^(?:\d[\d/.-]*(?:th)?|the|of|dia|de|feira|next|this|week|tomorrow|amanha)$/;
const THEN_A_CHANGE = starting`to|by|back|forward|up|out|(?:an?|one|two|three|\d+) (?:days?|weeks?)|
  para|pra|pro|em (?:um|uma|dois|duas|\d+)|(?:um|uma|dois|duas|\d+) (?:dias?|semanas?)`;

const NTH_HOTEL = new Map([
  ...numbered("first 1th primeiro, second 2th segundo, third 3th terceiro, fourth 4th", 1),
  ...numbered("last ultimo", -1),
]);
const POSTPONES = exactly`move|push|postpone|reschedule|delay|adia|adiar|antecipa|antecipar|remarca|remarcar`;

const isNoun = (word: string): boolean => TRIP_NOUN.test(word) || PART_NOUN.test(word);

/** "My Denver trip": where it starts, where its nouns start, and where they end. */
type NounPhrase = Span & { noun: number; isOwned: boolean; isOfTrip: boolean };

function nounPhrasesIn(message: Message): NounPhrase[] {
  const phrases: NounPhrase[] = [];
  const isPossessive = (at: number): boolean =>
    /['’]s$/.test(message.tokens[at]?.raw ?? "") &&
    !/^(?:it|that|what|where|when|how|there|let)s$/.test(message.at(at));
  const opens = (at: number): boolean =>
    isPossessive(at) ||
    (DETERMINER.test(message.at(at)) && (message.isPortuguese || message.at(at).length > 2)) ||
    message.at(at) === "my";
  for (let noun = 0; noun < message.tokens.length; noun++) {
    // In "extend the hotel by one night", "one" is a number.
    const isCount =
      message.at(noun) === "one" && /^(?:night|day|week|more|extra)$/.test(message.at(noun + 1));
    if (!isNoun(message.at(noun)) || isCount) continue;
    let from = noun - 1;
    const goesOn = (): boolean =>
      from >= Math.max(0, noun - LONGEST_MODIFIER_WORDS) && !NO_MODIFIER.test(message.at(from));
    while (!opens(from) && goesOn()) from--;
    // "Denver trip: a day later" has no article.
    const place = [3, 2, 1]
      .map((back) => noun - back)
      .find((at) => at >= 0 && nameAt(message, at)?.to === noun);
    if (!opens(from) && place !== undefined && message.at(noun) === "trip") {
      phrases.push({ from: place, noun, to: noun + 1, isOwned: false, isOfTrip: true });
      continue;
    }
    // Portuguese often leaves the article out: "cancelar viagem de Denver".
    const followsVerb =
      TRIP_NOUN.test(message.at(noun)) || message.at(noun - 1).startsWith("cancel");
    if (!opens(from) && !(message.isPortuguese && followsVerb && !/^uma?$/.test(message.at(from))))
      continue;
    if (!opens(from)) from = noun;
    const isOwned = OWNER.test(message.at(from)) || isPossessive(from);
    if (isPossessive(from) && from > 1 && message.isCapitalised(from - 1)) from--;
    let to = noun + 1;
    while (
      isNoun(message.at(to)) ||
      (/^d[eoa]$/.test(message.at(to)) && isNoun(message.at(to + 1)))
    )
      to++;
    const isOfTrip = message
      .between(noun, to)
      .split(" ")
      .some((word) => TRIP_NOUN.test(word));
    phrases.push({
      from,
      noun,
      to,
      isOwned,
      isOfTrip: isOfTrip && !/^(?:one|thing)$/.test(message.at(noun)),
    });
    noun = to;
  }
  return phrases;
}

/** Where the clause says nothing but its verb and its object, all that follows the noun describes it. */
function endOfDetail(message: Message, from: number): number {
  if (!OPENS_DETAIL.test(message.at(from))) return from;
  let to = from;
  while (to < message.tokens.length && !ENDS_DETAIL.test(message.after(to))) to++;
  const detail = message.between(from, to);
  // "The booking for the hotel" says which part, and "the trip with the hotel" which trip.
  return NAMES_A_PART.test(detail) && !HAS.test(detail) ? from : to;
}

/** Where the name of a town that the trip in hand goes to ends, if one begins here. */
function endOfOwnTown(message: Message, from: number, context: ReadingContext): number | undefined {
  const own = context.stops ?? [context.destination];
  return [LONGEST_PLACE_WORDS, 3, 2, 1]
    .map((length) => from + length)
    .filter((to) => to <= message.tokens.length)
    .find((to) => townsNamed(keyAt(message, { from, to })).some(({ code }) => own.includes(code)));
}

/** In a change, what follows may be the new place or day. It names the trip only if the change comes after. */
function endOfDetailInChange(message: Message, from: number, context: ReadingContext): number {
  let to = from;
  const cue = message.at(from);
  const isWayBack = cue === "from" && message.at(from - 1) === "return";
  const isCued = isWayBack || /^(?:to|in|for|para|pra|pro|a|em|de|d[oa]|n[oa])$/.test(cue);
  const place = isCued && nameAt(message, from + 1);
  if (place && !MONTHS.has(place.key)) to = place.to;
  if (isCued) to = Math.max(to, endOfOwnTown(message, from + 1, context) ?? to);
  const isDateWord = (word: string): boolean =>
    DATE_WORD.test(word) || (word !== "out" && MONTHS.has(word)) || WEEKDAYS.has(word);
  if (/^(?:on|in|from|of|for|de|d[oa]|em|n[oa]|next|tomorrow)$/.test(message.at(to))) {
    let end = to + 1;
    while (isDateWord(message.at(end)) && !THEN_A_CHANGE.test(message.after(end))) end++;
    const isDate = end > to + 1 || message.at(to) === "tomorrow";
    if (isDate && THEN_A_CHANGE.test(message.after(end))) return end;
  }
  const mayBeNewPlace = /^(?:to|para|pra|pro)$/.test(cue);
  return mayBeNewPlace && !THEN_A_CHANGE.test(message.after(to)) ? from : to;
}

type Use = "object" | "change" | "wish";

function withoutId(text: string, id: string, context: ReadingContext, use: Use): Unnamed {
  const isPortuguese = new Message(text, context.locale).isPortuguese;
  const rest =
    use === "object" && NAMES_A_PART.test(fold(text)) && OF_ID.test(text)
      ? text.replace(OF_ID, "")
      : text
          .replace(ID_AFTER_PART, "")
          .replace(WHOLE_ID, isPortuguese ? "minha viagem" : "my trip");
  const [trip, besides] = [tripNameOf(id, context), withoutTripName(rest, context, use)];
  // In "cancel the Boston hotel on WL-7K2QX9AB", a trip must fit both.
  const places = (use === "object" && besides.trip?.terms.filter((it) => it.places[0])) || [];
  if (!trip || places.length === 0) return { text: besides.text, trip };
  const words = `${besides.trip?.words} ${id}`;
  return { text: besides.text, trip: { words, terms: [...trip.terms, ...places] } };
}

/**
 * `object`: the clause has only a verb and its object. `change`: it also says what the trip is to become.
 * `wish`: it has no such verb, so only "trip" and the like, or "my" with a place, name a trip.
 */
export function withoutTripName(text: string, context: ReadingContext, use: Use): Unnamed {
  const id = TRIP_ID.exec(text)?.[0];
  if (id) return withoutId(text, id, context, use);

  const message = new Message(text, context.locale);
  // In "postpone Denver by a week" the place stands for the trip.
  const verb = message.tokens.findIndex(({ word }) => POSTPONES.test(word));
  const moved = use === "change" && verb >= 0 && nameAt(message, verb + 1);
  if (moved && THEN_A_CHANGE.test(message.after(moved.to)) && !nameAt(message, moved.to + 1)) {
    const name = message.said({ from: verb + 1, to: moved.to });
    const trip = message.isPortuguese ? "a viagem" : "my trip";
    return { text: text.replace(name, trip), trip: tripNameOf(name, context) };
  }
  for (const { from, noun, to, isOwned, isOfTrip } of nounPhrasesIn(message)) {
    // In "switch to the morning flight" the flight is what is wanted.
    const isWanted = /^(?:to|for|take|want|prefer|para|pra|pro|por)$/.test(message.at(from - 1));
    if (use !== "object" && !isOfTrip && !isOwned && (use === "wish" || isWanted)) continue;
    const waits = SAYS_IT_WAITS.exec(message.after(to))?.[0].trim();
    const detail = to + (waits?.split(" ").length ?? 0);
    const end =
      use === "object"
        ? endOfDetail(message, detail)
        : endOfDetailInChange(message, detail, context);
    const start = DETERMINER.test(message.at(from)) ? from + 1 : from;
    const modifiers = Array.from({ length: Math.max(0, noun - start) }, (_, at) => start + at);
    const isOfTrain = !isOfTrip && modifiers.some((at) => KIND_OF_PART.test(message.at(at)));
    const kept = modifiers.filter(
      (at) =>
        STAYS_IN_TEXT.test(message.at(at)) ||
        (isOfTrain && (KIND_OF_PART.test(message.at(at)) || /^d[ea]$/.test(message.at(at)))),
    );
    const described = modifiers.filter((at) => !kept.includes(at));
    const first = described[0];
    const said = [
      first !== undefined && message.said({ from: first, to: (described.at(-1) ?? first) + 1 }),
      end > to && message.said({ from: to, to: end }),
    ];
    const isAll =
      /^(?:all|both|todas)$/.test(message.at(from - 1)) && message.at(noun).endsWith("s");
    const nth = message.at(noun) === "hotel" ? NTH_HOTEL.get(message.at(noun - 1)) : undefined;
    const trip: TripName | undefined =
      nth && described.length === 1 && end === to
        ? { words: "", terms: [], has: "hotel", nth }
        : tripNameOf([isAll && "all", ...said].filter(Boolean).join(" "), context);
    if (!trip || (use === "wish" && !isOfTrip && !trip.terms.some(({ places }) => places[0])))
      continue;
    const nouns = /^(?:one|thing)$/.test(message.at(noun))
      ? "trip"
      : message.said({ from: noun, to });
    const rest = [
      message.said({ from: 0, to: isAll ? from - 1 : from }),
      start > from ? message.said({ from, to: start }) : from < noun && "the",
      ...kept.map((at) => message.at(at)),
      nouns,
      end < message.tokens.length && message.said({ from: end, to: message.tokens.length }),
    ];
    const words = message.said({ from, to: end });
    return { text: rest.filter(Boolean).join(" "), trip: { ...trip, words } };
  }
  return { text };
}
