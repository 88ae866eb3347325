// A form's field for an amount of money.
import { isWithin, times, type Money } from "../../travel/money.js";
import { amountAdvice, readAmount } from "../../travel/typed-amounts.js";
import type { Field } from "../view.js";
import type { Formatter } from "../formatter.js";
import type { Errors, Values } from "./values.js";

/** One zero too many, or a misplaced decimal mark, is out by at least this factor. */
const SLIP_FACTOR = 10;

/** So far above the other that one of them was probably mistyped. Zero is never a slip. */
export function isFarAbove(amount: Money, other: Money): boolean {
  return other.amountMinorUnits > 0 && isWithin(times(other, SLIP_FACTOR), amount);
}

export function amountField(name: string, label: string, initial?: string): Field {
  return { kind: "text", name, label, maxLength: 40, initial };
}

/** In whichever currency was typed. Null, with the reason added to `errors`, if it is not clear. */
export function readAmountField(
  name: string,
  { values, errors }: { values: Values; errors: Errors },
  usualCurrency: string,
  { locale, language }: Formatter,
): Money | null {
  const reading = readAmount(values[name] ?? "", usualCurrency, locale);
  if (reading.kind === "amount") return reading.amount;
  errors[name] ??= amountAdvice(reading, language);
  return null;
}
