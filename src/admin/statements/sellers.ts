// The words by which a line can point to whoever sold a booking.
import type { BilledTransaction } from "../../store/transactions/billed.js";
import { fold } from "../../travel/text.js";
import type { StatementLine } from "./read.js";

/** Too common to point to one seller. */
const COMMON =
  /^(.|the|an|el|la|le|de|st|new|air|airlines?|airways|hotels?|inn|grand|city|travel|agency)$/;
const NO_SELLER = /\b(united (states|kingdom|arab emirates)|american express)\b/g;

/** The first telling word of the airline's or hotel's name, and the supplier's name. */
export function sellersOf({ vendor, supplier }: BilledTransaction): string[] {
  const telling = (words: string[]): string[] => words.filter((it) => it && !COMMON.test(it));
  return [...telling(fold(vendor).split(" ")).slice(0, 1), ...telling([fold(supplier)])];
}

export function wordsOn({ description }: StatementLine): string[] {
  return (
    fold(description)
      .replace(NO_SELLER, "")
      .match(/\p{L}+|\d+/gu) ?? []
  );
}
