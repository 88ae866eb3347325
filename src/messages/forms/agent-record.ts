// The form in which an agent records what they paid for a booking, or got back for a cancellation.
import { isWithin, type Money } from "../../travel/money.js";
import type { Formatter } from "../formatter.js";
import type { Form } from "../view.js";
import { amountWords } from "../wording/amounts.js";
import { amountField, readAmountField } from "./amount.js";
import { locatorField, readLocator } from "./quote.js";
import { checkValues, parsed, type Parsed, type Values } from "./values.js";

/** `limit` is the most that may be paid, or for a refund what was charged. */
type Recording = { isRefund: boolean; limit: Money };

export function recordForm({ isRefund, limit }: Recording, typed: Values, format: Formatter): Form {
  const words = format.agency;
  const label = (isRefund ? words.refunded : words.finalPrice)(limit.currency);
  return {
    title: words.record,
    intro: isRefund ? undefined : words.limitNote,
    fields: [
      amountField("amount", label, typed.amount),
      ...(isRefund ? [] : [locatorField(format, true, typed.locator)]),
    ],
    submitLabel: words.save,
    closeLabel: format.forms.close,
  };
}

export function readRecord(
  what: Recording,
  given: Record<string, string>,
  format: Formatter,
): Parsed<{ amount: Money; locator: string }> {
  const { isRefund, limit } = what;
  const { values, errors } = checkValues(recordForm(what, given, format), given, format);
  const amount = readAmountField("amount", { values, errors }, limit.currency, format);
  const locator = readLocator(values, errors, format);
  if (!amount) return { errors };
  const { unlikeBooking, aboveCharge } = amountWords[format.language];
  // Another currency is refused: no exchange rate of ours would match the company's statement.
  if (amount.currency !== limit.currency)
    errors.amount = unlikeBooking(amount.currency, limit.currency);
  else if (isWithin(amount, limit)) {
    if (!isRefund && !locator) errors.locator ??= format.forms.required(format.agency.locator);
  } else if (isRefund) errors.amount = aboveCharge(format.money(limit));
  // A price above the limit is recorded as not bought, so it cannot come with a booking's locator.
  else if (locator) errors.locator = format.agency.boughtAboveLimit(format.money(limit));
  return parsed({ amount, locator }, errors);
}
