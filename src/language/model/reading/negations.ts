// Finds the negations in the clause that a model's quote comes from.
import { clausesOf, isNegator } from "../../grammar/text/clauses.js";
import { Message } from "../../grammar/text/message.js";
import { wordsOf } from "../quotes.js";

type QuoteInClause = {
  /** The quote, widened to take in any negation before it. */
  words: string;
  /** How many negations stand before the quote, in it, and after it. */
  before: number;
  within: number;
  after: number;
  isOneClause: boolean;
};

/** Null for words that the writer struck out, or that are only markup. */
export type QuoteFinder = (said: string) => QuoteInClause | null;

/** `denials` are the quotes that the model reported as negative. Their negations bear on no earlier words. */
export function quoteFinder(text: string, locale: string, denials: string[]): QuoteFinder {
  const message = new Message(text, locale);
  const clauses = clausesOf(message);
  const { tokens } = message;
  const offset = tokens[0]?.start ?? 0;
  const tokenAt = (position: number): number =>
    tokens.findLastIndex(({ start }) => start <= offset + position);
  const words = wordsOf(message.said({ from: 0, to: tokens.length }));
  const spanOf = (said: string): { from: number; to: number } | null => {
    const sought = wordsOf(said);
    const at = words.findLastIndex((_, start) =>
      sought.every(({ folded }, step) => words[start + step]?.folded === folded),
    );
    const [first, last] = [words[at], words[at + sought.length - 1]];
    return first && last ? { from: tokenAt(first.start), to: tokenAt(last.end - 1) + 1 } : null;
  };
  const denied = denials.flatMap((said) => spanOf(said) ?? []);

  return (said) => {
    const span = spanOf(said);
    if (!span) return null;
    const touched = clauses.filter(({ from, to }) => from < span.to && span.from < to);
    const negations = touched.flatMap(({ negation, to }) =>
      [...tokens.keys()].slice(negation ?? to, to).filter((at) => isNegator(message, at)),
    );
    const before = negations.filter((at) => at < span.from);
    const later = negations.filter((at) => at >= span.to);
    return {
      words: message.said({ from: before[0] ?? span.from, to: span.to }),
      before: before.length,
      within: negations.length - before.length - later.length,
      after: later.filter((at) => !denied.some(({ from, to }) => from <= at && at < to)).length,
      isOneClause: touched.length === 1,
    };
  };
}
