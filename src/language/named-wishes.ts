// Every wish that a message states, in its own words, whatever the message as a whole is read as.
import type { Reading, ReadingContext } from "../travel/proposal.js";
import { Message } from "./grammar/text/message.js";
import { readNamingWishes } from "./grammar/wishes.js";
import type { NamedWish } from "./grammar/wishes/implied.js";
import { MAX_MESSAGE_CHARS } from "./read.js";

export type { NamedWish };

export function wishesNamedIn(
  text: string,
  { proposal, others }: Reading,
  context: ReadingContext,
): NamedWish[] {
  if (text.length > MAX_MESSAGE_CHARS || /^(?:foreign_language|pick)$/.test(proposal.kind))
    return [];
  const { named } = readNamingWishes(new Message(text, context.locale), context);
  // The rules for wishes cannot read a command, which is no reason to call it a wish.
  const isCommand = proposal.kind !== "trip" && proposal.kind !== "not_understood";
  const isOfCommand = (words: string): boolean =>
    isCommand || (others ?? []).some((other) => other.words.includes(words));
  return named.filter(({ kind, words }) => kind !== "unknown" || !isOfCommand(words));
}
