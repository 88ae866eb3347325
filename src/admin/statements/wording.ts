// How a match reads, alike in the console and on the command line.
import { daysBetween } from "../../travel/dates.js";
import { formatMoney, times, totals } from "../../travel/money.js";
import { MOST_DAYS_LATE, type Match } from "./match.js";
import type { Statement } from "./read.js";
import type { ChargeSign } from "./signs.js";

const EVIDENCE = {
  ticket: "ticket number",
  confirmation: "confirmation code",
  trip: "trip id",
  amount_and_date: "amount and date alone",
};

export function readingOf(
  { format, columns, assumedCurrency }: Omit<Statement, "lines">,
  charges: ChargeSign | null,
): string {
  const amounts = columns.amount.map((header) => `"${header}"`).join(" and ");
  return [
    `Read as ${format}, with dates from "${columns.date}" and amounts from ${amounts}.`,
    charges === "negative" && "The file's charges are negative, and are shown here as positive.",
    assumedCurrency && `It names no currency, so ${assumedCurrency} is assumed (--currency).`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function noteOn(match: Match): string {
  if (!("by" in match)) return "";
  const { line, transactions, by } = match;
  if (match.status === "matched") {
    const days = daysBetween(transactions[0]?.date ?? line.date, line.date);
    return [
      `By ${EVIDENCE[by]}.`,
      transactions.length > 1 && "The fare and the fee together.",
      days > MOST_DAYS_LATE && `Booked ${days} days earlier: check that it was not billed before.`,
    ]
      .filter(Boolean)
      .join(" ");
  }
  const same = `Same ${EVIDENCE[by]}`;
  if (match.why === "extra") {
    return line.amount.amountMinorUnits < 0
      ? `${same}, but Wayleave has no further refund for it.`
      : `${same}, but Wayleave has no further charge for it. It may be an extra, or billed twice.`;
  }
  const [ours = line.amount] = totals(transactions.map(({ amount }) => amount));
  const recorded = formatMoney(ours, "en");
  if (!match.difference) return `${same}, but Wayleave has ${recorded}, in another currency.`;
  const sign = Math.sign(match.difference.amountMinorUnits);
  const gap = formatMoney(times(match.difference, sign), "en");
  const isMore = sign === Math.sign(ours.amountMinorUnits);
  return `${same}, but ${gap} ${isMore ? "more" : "less"} than Wayleave's ${recorded}.`;
}
