// The words of a message that may be a trip's id, a supplier's confirmation code or a flight's number.
// Many a code looks like a word, so only the writer's own orders can say which of them are.
import type { ReadingContext, TripName } from "../travel/proposal.js";
import type { PartKind } from "../travel/offers.js";
import { tripNameOf } from "./grammar/commands/trip-names.js";
import { Message } from "./grammar/text/message.js";
import { CONFIRMATION_CODE, TRIP_ID } from "./grammar/text/tokens.js";
import { isEverydayWord } from "./grammar/text/vocabulary.js";

export type TypedCode = {
  /** In capitals. */
  code: string;
  /** As typed, with a label such as "confirmation code". */
  words: string;
  name: TripName;
  /** Its shape and its place leave no doubt that it is meant as a code, whether or not a trip has it. */
  isSure: boolean;
};

const LABEL = String.raw`(?:(?:my|the|o) )?(?:confirmation|reservation|pnr|localizador|booking(?= code| number| ref))(?: code| number| ref| reference)?[ :#]{1,3}`;
const WORD = new RegExp(
  String.raw`(?<![\p{L}\d-])(${LABEL})?([a-z\d][a-z\d-]{5,19})(?![\p{L}\d@])`,
  "giu",
);
const LEADS_TO_A_CODE =
  /\b(?:cancel\w{0,2}|move|status|trip|booking|flight|viagem|reserva|voo) [#(]?$/i;
const LONGEST_LEAD = 12;
const FLIGHT_NUMBER =
  /\b(?:[Ff]light|[Vv]oo|[Cc]ancel\w{0,2}|[Mm]ove) (?:[A-Z][A-Z\d] ?|\d[A-Z] ?|[a-z]{2})\d{2,4}\b/;

export function codesIn(text: string, context: ReadingContext): TypedCode[] {
  return [...text.matchAll(WORD)].flatMap(({ 0: words, 1: label, 2: typed = "", index }) => {
    const isId = TRIP_ID.test(typed);
    const mayBeCode =
      /\d/.test(typed) || (typed.length === 6 && !isEverydayWord(typed.toLowerCase()));
    const name = (isId || mayBeCode) && tripNameOf(typed, context);
    // "Denver", "Friday" and "2027-03-10" are none.
    if (!name || name.terms[0]?.places.length !== 0) return [];
    const before = text.slice(Math.max(0, index - LONGEST_LEAD), index);
    const isPlaced = label !== undefined || LEADS_TO_A_CODE.test(before);
    const isNumber = /^\d{7,}$/.test(typed) && (isPlaced || /hotel $/i.test(before));
    const isSure = isId || isNumber || (isPlaced && looksLikeAnAirlines(typed, text));
    return [{ code: typed.toUpperCase(), words, name, isSure }];
  });
}

function looksLikeAnAirlines(typed: string, text: string): boolean {
  // Capitals say something only among words in lower case.
  const standsOut = /^[A-Z\d]{6}$/.test(typed) && /[A-Z]/.test(typed) && /\p{Ll}/u.test(text);
  return (standsOut || CONFIRMATION_CODE.test(typed)) && !namesAFlight(`flight ${typed}`);
}

/** "Flight WN 1350", but not "my flight is 45 minutes late". */
export function namesAFlight(text: string): boolean {
  return FLIGHT_NUMBER.test(text);
}

const ARTICLE = String.raw`(?: (?:the|my|[oa])(?: booking| reserva)?| booking| reserva)? \(?$`;
const KEEPS_OR_CANCELS = new RegExp(
  String.raw`\b(cancel\w{0,2}|drop|keep|mant[eé]\w+)${ARTICLE}`,
  "i",
);
const MOVES = new RegExp(
  String.raw`\b(move|extend|shorten|change|mud[ae]r?|estend[ae]r?)${ARTICLE}`,
  "i",
);
const NOUNS: Partial<Record<PartKind, [english: string, portuguese: string]>> = {
  flight: ["the flight", "o voo"],
  hotel: ["the hotel", "o hotel"],
  car: ["the car", "o carro"],
};

/**
 * Puts a trip's id in place of a confirmation code. A code that a verb acts on is one order's, so
 * "extend 48213907" becomes "extend the hotel WL-7K2QX9AB". A flight that moves takes its trip along.
 */
export function withIdForCode(
  text: string,
  words: string,
  order: { tripId: string; kind: PartKind },
  locale: string,
): string {
  const at = text.indexOf(words);
  const [before, after] = [text.slice(0, at), text.slice(at + words.length)];
  const lead = KEEPS_OR_CANCELS.exec(before) ?? (order.kind !== "flight" && MOVES.exec(before));
  const noun = NOUNS[order.kind]?.[new Message(text, locale).isPortuguese ? 1 : 0];
  const opening = lead && noun ? `${before.slice(0, lead.index)}${lead[1]} ${noun} ` : before;
  return opening + order.tripId + after;
}
