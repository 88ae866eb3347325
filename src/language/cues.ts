// Signs that a message should not be taken at face value, for when acting on it would cost something.
import type { ReadingContext } from "../travel/proposal.js";
import { NOT } from "./grammar/cancellations.js";
import { DISMISSAL, plainIntent } from "./grammar/intents.js";
import { Message } from "./grammar/text/message.js";
import { containing, starting } from "./grammar/text/patterns.js";
import { readWishes } from "./grammar/wishes.js";

const CANCELS = containing`cancel\w*|withdraw|abort|call off|desist\w+|not going|is off|vou mais`;
const DISMISSES = containing`${DISMISSAL}`;
const STALLS = starting`wait|hold on|hang on|one sec\w*|hm+|umm+|uh+|let me|not sure|
  pera\w*|espera|calma|deixa eu|nao sei`;
const HOLDS_BACK = containing`(?:${NOT}) (?:send|book|buy|submit|ask|(?:envi|mand|compr|reserv)[ae])|
  not yet|ainda nao|instead|(?:ill|i will) take|vou de|pera\w*`;

/** "Never mind" and the like, which may take back only the last message and not the trip. */
export function isDismissal(text: string, { locale }: ReadingContext): boolean {
  const { words } = new Message(text, locale);
  return DISMISSES.test(words) && !CANCELS.test(words);
}

/** A question or second thoughts, where a statement was asked for. */
export function isHesitation(text: string, { locale }: ReadingContext): boolean {
  const { words } = new Message(text, locale);
  return words.endsWith("?") || STALLS.test(words) || HOLDS_BACK.test(words);
}

/** The places by which "cancel my Denver trip" names a trip, and whether it gives any other detail. */
export function tripNamedIn(
  text: string,
  context: ReadingContext,
): { places: string[]; saysMore: boolean } {
  const message = new Message(text, context.locale);
  if (plainIntent(message, context)) return { places: [], saysMore: false };
  const { origin, destination, date } = readWishes(message, { ...context, asked: undefined });
  const places = [origin, destination].flatMap((it) => (it?.kind === "known" ? [it.code] : []));
  const isVague = [origin, destination].some((it) => it && it.kind !== "known");
  const unread = message.unread().filter((word) => !CANCELS.test(word.toLowerCase()));
  return { places, saysMore: isVague || date !== undefined || unread.length > 0 };
}
