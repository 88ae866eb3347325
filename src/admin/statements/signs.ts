// Some banks write a charge as 412.50, and others as -412.50.
import type { BilledTransaction } from "../../store/transactions/billed.js";
import { times } from "../../travel/money.js";
import { Refusal } from "../refusal.js";
import { dayNumber, keyOf, POSTING_DAYS, sumsOn } from "./match.js";
import type { LineKind } from "./line-kinds.js";
import type { StatementLine } from "./read.js";

export type ChargeSign = "positive" | "negative";

const SIGN_OF: Record<LineKind, number> = {
  purchase: 1,
  bank_charge: 1,
  payment: -1,
  refund: -1,
  balance: 0,
};

/** One line in four may mislead, as "Annual fee waived" does. */
const CLEAR_MAJORITY = 3;

/** Null when every line says whether it is a debit or a credit. Refuses if nothing shows the sign. */
export function chargeSignOf(
  lines: StatementLine[],
  transactions: BilledTransaction[],
): ChargeSign | null {
  const signed = lines.filter(({ hasSide, kind }) => !hasSide && kind !== "balance");
  if (signed.length === 0) return null;
  const isAll = (sign: number): boolean =>
    signed.every(({ amount }) => amount.amountMinorUnits * sign > 0);
  // Where only the debits are marked, the rest are credits, and the other way round.
  const marked = lines.filter(({ hasSide, kind }) => hasSide && kind !== "balance");
  if (marked.length > 0 && isAll(1))
    return marked.every(({ amount }) => amount.amountMinorUnits > 0) ? "negative" : "positive";

  const known = new Set(
    transactions.flatMap(({ amount, companyAmount, date }) =>
      [amount, companyAmount ?? amount].map((sum) => `${keyOf(sum)} ${dayNumber(date)}`),
    ),
  );
  const fits = (line: StatementLine, sign: number): boolean =>
    sumsOn(line).some((sum) =>
      POSTING_DAYS.some((late) =>
        known.has(`${keyOf(times(sum, sign))} ${dayNumber(line.date) - late}`),
      ),
    );
  const votes = signed.map(
    (line) =>
      (line.kind ? SIGN_OF[line.kind] : 0) * Math.sign(line.amount.amountMinorUnits) ||
      Number(fits(line, 1)) - Number(fits(line, -1)),
  );
  const positive = votes.filter((vote) => vote > 0).length;
  const negative = votes.filter((vote) => vote < 0).length;
  if (positive > 0 && positive >= negative * CLEAR_MAJORITY) return "positive";
  if (negative > 0 && negative >= positive * CLEAR_MAJORITY) return "negative";
  // With no minus sign anywhere, it is a plain list of charges.
  if (isAll(1) && negative === 0) return "positive";
  throw new Refusal(
    "unclear_signs",
    "The statement does not show whether a charge is written as 100.00 or as -100.00: neither its " +
      "words nor Wayleave's transactions settle it. Choose --charges positive or --charges negative.",
  );
}

/** With every charge above zero, as in the books. */
export function withChargesPositive(
  lines: StatementLine[],
  sign: ChargeSign | null,
): StatementLine[] {
  if (sign !== "negative") return lines;
  return lines.map((line) => (line.hasSide ? line : { ...line, amount: times(line.amount, -1) }));
}
