// Compares a card's or a supplier's statement with the books. Nothing of the statement is stored.
import type { Staff } from "../../delivery/ports.js";
import { billedTransactions, type BilledTransaction } from "../../store/transactions/billed.js";
import { surveyOf, type Survey } from "../../store/transactions/period.js";
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import { addDays, daysBetween, localDateAt, type LocalDate } from "../../travel/dates.js";
import { totals, type Money } from "../../travel/money.js";
import { Refusal } from "../refusal.js";
import { withoutCardNumbers } from "./card-numbers.js";
import { codesIn } from "./codes.js";
import { matchLines, MOST_DAYS_LATE, type Match } from "./match.js";
import { MAX_STATEMENT_DAYS, type StatementOptions } from "./options.js";
import { readStatement, shown, type Statement, type StatementLine } from "./read.js";
import { chargeSignOf, withChargesPositive, type ChargeSign } from "./signs.js";
import { noteOn, readingOf } from "./wording.js";

export type ListedTransaction = Omit<BilledTransaction, "event">;

export type ReportLine = Pick<StatementLine, "row" | "date" | "description" | "amount"> & {
  foreignAmount: Money | null;
  status: Match["status"];
  by: Extract<Match, { by: string }>["by"] | null;
  tripId: string | null;
  /** Its transactions' airline or hotel, or else their supplier. */
  vendor: string | null;
  transactions: ListedTransaction[];
  /** The line less its transactions. */
  difference: Money | null;
  /** How it matched or differs, in a few words. */
  note: string;
};

export type StatementReport = Omit<Statement, "lines"> & {
  from: LocalDate;
  to: LocalDate;
  /** How the file writes a charge. Null if it says "debit" and "credit". */
  charges: ChargeSign | null;
  /** How many of the period's rows were not compared, since no real money moved in them. */
  sandboxRowsLeftOut: number;
  /** What has no transaction at all, if either. */
  empty: Survey["empty"];
  /** How the file was read, in a sentence or two. */
  reading: string;
  summary: { group: Match["status"] | "not_on_statement"; count: number; totals: Money[] }[];
  /** In the file's order, with charges above zero. */
  lines: ReportLine[];
  /** The period's transactions that are on no line. */
  notOnStatement: ListedTransaction[];
};

const GROUPS = [
  "matched",
  "possible",
  "differs",
  "no_trip",
  "not_on_statement",
  "not_a_purchase",
] as const;

export async function reconcile(
  {
    db,
    policies,
    company,
    nowMs,
  }: Pick<Stores, "db" | "policies" | "nowMs"> & Pick<Staff, "company">,
  file: Uint8Array,
  { withSandbox, ...options }: StatementOptions & { withSandbox: boolean },
): Promise<StatementReport> {
  const { lines: written, ...statement } = await readStatement(file, options, {
    companyCurrency: (await policies.current()).currency,
    today: localDateAt(nowMs(), company.timeZone),
  });
  const dates = written.map(({ date }) => date).toSorted();
  const { from = dates[0] ?? "", to = dates.at(-1) ?? "" } = options;
  if (from > to) throw new Refusal("bad_input", `The period would end on ${to}, before ${from}.`);
  const span = [...dates, from, to].toSorted();
  const [first = from, last = to] = [span[0], span.at(-1)];
  if (daysBetween(first, last) > MAX_STATEMENT_DAYS) {
    throw new Refusal(
      "too_large",
      `The statement runs from ${first} to ${last}, and the limit is ${MAX_STATEMENT_DAYS} days. ` +
        "Correct those dates, or download a shorter period.",
    );
  }
  const transactions = await billedTransactions(db, {
    from: addDays(first, -MOST_DAYS_LATE),
    to: addDays(last, 1),
    // A database may log what it is asked.
    codes: [...new Set(written.flatMap(codesIn))].filter((it) => withoutCardNumbers(it) === it),
    withSandbox,
  });
  const charges = options.charges ?? chargeSignOf(written, transactions);
  const matches = matchLines(withChargesPositive(written, charges), transactions);

  const onLines = new Set(matches.flatMap((match) => match.transactions));
  const notOnStatement = transactions
    .filter((one) => one.date >= from && one.date <= to && !onLines.has(one))
    .map(listed);
  const lines = matches.map(reportLine);
  const summary = GROUPS.map((group) => {
    const rows: { amount: Money }[] =
      group === "not_on_statement"
        ? notOnStatement
        : lines.filter(({ status }) => status === group);
    return { group, count: rows.length, totals: totals(rows.map(({ amount }) => amount)) };
  });
  const { leftOut: sandboxRowsLeftOut, empty } = await surveyOf(db, { from, to, withSandbox });
  const reading = readingOf(statement, charges);
  return {
    from,
    to,
    ...statement,
    charges,
    reading,
    sandboxRowsLeftOut,
    empty,
    summary,
    lines,
    notOnStatement,
  };
}

function listed({ event: _event, ...transaction }: BilledTransaction): ListedTransaction {
  return transaction;
}

function reportLine(match: Match): ReportLine {
  const { line, status, transactions } = match;
  return {
    row: line.row,
    date: line.date,
    description: shown(line.description),
    amount: line.amount,
    foreignAmount: line.foreign,
    status,
    by: "by" in match ? match.by : null,
    tripId: "tripId" in match ? match.tripId : (transactions[0]?.tripId ?? null),
    vendor: transactions.map(({ vendor, supplier }) => vendor || supplier)[0] ?? null,
    transactions: transactions.map(listed),
    difference: "difference" in match ? match.difference : null,
    note: noteOn(match),
  };
}
