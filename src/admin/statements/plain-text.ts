// A matched statement for a terminal: the totals, then what needs a look, then what is in order.
import { formatMoney, type Money } from "../../travel/money.js";
import { table } from "../plain-text.js";
import { GROUP_NAMES } from "./groups.js";
import type { ReportLine, StatementReport } from "./reconcile.js";

const written = (amount: Money): string => formatMoney(amount, "en");

export function describeStatement(report: StatementReport): string {
  const { from, to, reading, summary, lines, notOnStatement, skipped } = report;
  const section = (title: string, head: string[], rows: (string | number | null)[][]): string[] =>
    rows.length > 0 ? [`${title}\n${table([head, ...rows])}`] : [];
  const linesThat = (status: ReportLine["status"]): string[] =>
    section(
      GROUP_NAMES[status],
      ["ROW", "DATE", "AMOUNT", "TRIP", "VENDOR", "DESCRIPTION", ""],
      lines
        .filter((line) => line.status === status)
        .map(({ row, date, amount, tripId, vendor, description, note }) => {
          return [row, date, written(amount), tripId, vendor, description, note];
        }),
    );
  return [
    `Statement from ${from} to ${to}. ${reading}`,
    table(
      summary.map(({ group, count, totals }) => {
        return [GROUP_NAMES[group], count, totals.map(written).join(" + ")];
      }),
    ),
    ...linesThat("differs"),
    ...linesThat("possible"),
    ...linesThat("no_trip"),
    ...section(
      GROUP_NAMES.not_on_statement,
      ["DATE", "AMOUNT", "TRIP", "TYPE", "VENDOR", "CODE", "SOURCE"],
      notOnStatement.map(
        ({ date, amount, tripId, type, vendor, tickets, confirmation, source }) => {
          return [
            date,
            written(amount),
            tripId,
            type,
            vendor,
            tickets.join() || confirmation,
            source,
          ];
        },
      ),
    ),
    ...linesThat("matched"),
    ...linesThat("not_a_purchase"),
    ...section(
      GROUP_NAMES.skipped,
      ["ROW", "TEXT"],
      skipped.map(({ row, text }) => [row, text]),
    ),
  ].join("\n\n");
}
