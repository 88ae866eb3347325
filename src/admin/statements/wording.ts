// How a match reads, alike in the console and on the command line.
import { daysBetween } from "../../travel/dates.js";
import { formatMoney, times, totals } from "../../travel/money.js";
import { convertedSum, MOST_DAYS_LATE, sumsOn, type Match } from "./match.js";
import type { Statement } from "./read.js";
import type { ChargeSign } from "./signs.js";

const EVIDENCE = {
  ticket: "ticket number",
  confirmation: "confirmation code",
  trip: "trip id",
  amount_and_date: "the seller's name, amount and date",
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
  const [ours = line.amount] = totals(transactions.map(({ amount }) => amount));
  const recorded = formatMoney(ours, "en");
  const isAlike = sumsOn(line).some(({ currency }) => currency === ours.currency);
  const converted = isAlike ? null : convertedSum(transactions);
  const worth = converted && `${formatMoney(converted, "en")} at the recorded rate`;
  if (match.status !== "differs") {
    const days = daysBetween(transactions[0]?.date ?? line.date, line.date);
    return [
      match.status === "possible" ? "By amount and date alone." : `By ${EVIDENCE[by]}.`,
      worth && `Wayleave's ${recorded} is ${worth}.`,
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
  if (!match.difference) {
    const lacking = `no rate for ${line.amount.currency}`;
    return `${same}, but Wayleave has ${recorded}, in another currency, and ${lacking}.`;
  }
  const sign = Math.sign(match.difference.amountMinorUnits);
  const gap = formatMoney(times(match.difference, sign), "en");
  const way = sign === Math.sign(ours.amountMinorUnits) ? "more" : "less";
  if (!converted) return `${same}, but ${gap} ${way} than Wayleave's ${recorded}.`;
  // The share tells a card's own exchange rate from a wrong amount.
  const share = Math.abs((100 * match.difference.amountMinorUnits) / converted.amountMinorUnits);
  return `${same}, but ${gap} (${share.toFixed(1)}%) ${way} than Wayleave's ${recorded}, which is ${worth}.`;
}
