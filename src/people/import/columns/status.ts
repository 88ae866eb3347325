import type { Row } from "../../../spreadsheet/sheet.js";
import { fold } from "../../../travel/text.js";
import type { LocalDate } from "../../../travel/dates.js";
import { labelOf, type Layout } from "./columns.js";
import { quoted, type ImportFindings } from "../findings.js";
import {
  NO,
  statusOfWords,
  YES,
  type Status,
  type StatusReading as Reading,
} from "./status-words.js";
import { cellOf, holdsEmail, isBlank, type Column, type Table } from "./table.js";
import { provenOrder, readingsOf, type DateOrder } from "../../../spreadsheet/written-dates.js";

/** What the admin says of statuses that Wayleave does not know. An empty cell is "empty". */
export type StatedStatuses = {
  activeStatus?: string[] | undefined;
  leaverStatus?: string[] | undefined;
};

type Dates = { today: LocalDate; order: DateOrder | undefined };

/** The Senior payroll system's code for a dismissal, and Active Directory's bit for a disabled account. */
const SENIOR_DISMISSED = 7;
const ACCOUNT_DISABLED = 2;

function readerOf(column: Column, rows: Row[]): (cell: string) => Reading {
  const words = column.meaning.split(" ");
  const employedIf = (is: boolean): Reading => (is ? "employed" : "left");
  if (words.includes("sitafa")) return (cell) => employedIf(Number(cell) !== SENIOR_DISMISSED);
  if (words.includes("uac")) return (cell) => employedIf((Number(cell) & ACCOUNT_DISABLED) === 0);

  const values = new Set(rows.map((row) => cellOf(row, column)));
  // T and F are true and false only on their own: beside A, they are "terminated" and "férias".
  const letters = [...values].map(fold).filter((word) => word.length === 1);
  const isYesOrNo = letters.every((word) => YES.test(word) || NO.test(word));
  const isBlankNormal = values.has("") && !words.includes("active") && !words.includes("inactive");
  const read = (cell: string): Reading => {
    const word = fold(cell);
    const isTruth = (YES.test(word) || NO.test(word)) && (word.length > 1 || isYesOrNo);
    if (isTruth && !(isBlankNormal && /^[tf]$/.test(word)) && !words.includes("type")) {
      return employedIf(YES.test(word) !== words.includes("inactive"));
    }
    const reading = statusOfWords(cell);
    return words.includes("type") && reading !== "outsider" ? "unsaid" : reading;
  };
  const readings = new Map([...values].map((cell) => [cell, read(cell)]));
  return (cell) => readings.get(cell) ?? "unknown";
}

/**
 * A row whose status is unclear stops the import. Taking it for active would let a leaver
 * spend, and taking it for a leaver would end an employee's trips.
 */
export function statusReader(
  table: Table,
  layout: Layout,
  options: Dates & StatedStatuses,
  { problems, warnings }: ImportFindings,
): (row: Row) => Status {
  const stated = new Map<string, Status>([
    ...(options.activeStatus ?? []).map((it) => [fold(it), "employed"] as const),
    ...(options.leaverStatus ?? []).map((it) => [fold(it), "left"] as const),
  ]);
  const readers = layout.status.map((column) => {
    const read = readerOf(column, table.rows);
    // Under "Active", Workday writes "Yes" or nothing, and people forget to fill it in.
    const blank = column.meaning.split(" ").includes("active") ? "unknown" : "unsaid";
    return (row: Row): { column: Column; cell: string; reading: Reading } => {
      const cell = cellOf(row, column);
      const said = stated.size > 0 ? stated.get(isBlank(cell) ? "empty" : fold(cell)) : undefined;
      return { column, cell, reading: said ?? (isBlank(cell) ? blank : read(cell)) };
    };
  });
  const [leaving] = layout.leaving_date;
  const hasLeft = leavingReader(table, leaving, options);
  const addresses = [...layout.email, ...layout.sign_in];
  return (row) => {
    if (addresses.some((column) => /#ext#/i.test(cellOf(row, column)))) return "outsider";
    const found = readers.map((read) => read(row));
    const says = (wanted: Reading): boolean => found.some(({ reading }) => reading === wanted);
    if (says("outsider")) return "outsider";
    if (says("left")) return "left";
    const isMarked = /\((terminated|inactive|desligad[oa])\)$/i.test(cellOf(row, layout.name[0]));
    const isPast = hasLeft(row);
    // A status outranks a leaving date, which someone who was hired again still has.
    if (!says("employed") && (isMarked || isPast)) return "left";
    // With no address, nobody is imported either way.
    if (!holdsEmail(row)) return "employed";

    const unknown = found.filter(({ reading }) => reading === "unknown");
    for (const { column, cell } of unknown) {
      const [what, value] = isBlank(cell)
        ? ["An empty cell", "empty"]
        : [quoted(cell), quoted(cell)];
      const message =
        `${what} in ${labelOf(column)} is not a status that Wayleave knows. ` +
        `Say what it means, with --active-status ${value} or --leaver-status ${value}.`;
      problems.add("unknown_status", row.number, message);
    }
    if (leaving && isPast) {
      const message = `The date in ${labelOf(leaving)} is past, but the status says that they work here, so they can book.`;
      warnings.add("active_after_leaving_date", row.number, message);
    } else if (leaving && isPast === null && !says("employed")) {
      const message = `The date in ${labelOf(leaving)} does not show whether they have left. If it could be day or month first, add --date-order dmy or mdy. Otherwise correct it.`;
      problems.add("unclear_leaving_date", row.number, message);
      return "left";
    }
    return unknown.length > 0 ? "left" : "employed";
  };
}

/** Whether a row's leaving date is past. Null if it cannot be told. */
function leavingReader(
  table: Table,
  column: Column | undefined,
  { today, order: statedOrder }: Dates,
): (row: Row) => boolean | null {
  if (!column) return () => false;
  const hireColumns = table.columns.filter(({ meaning }) => /^(date )?hire$/.test(meaning));
  const cells = [column, ...hireColumns].flatMap((one) =>
    table.rows.map((row) => cellOf(row, one)),
  );
  const order = statedOrder ?? provenOrder(column.header, cells);
  const daysIn = (cell: string): LocalDate[] =>
    readingsOf(cell, order, Number(today.slice(0, 4)) + 20);
  return (row) => {
    const cell = cellOf(row, column);
    if (!/[1-9]/.test(cell)) return false;
    const days = daysIn(cell.replace(/T\d.*$/, ""));
    const hires = hireColumns.flatMap((hire) => daysIn(cellOf(row, hire)));
    // Payroll systems write a day around 1900 for "never".
    const isPast = days.map(
      (day) => day < today && day > "1950" && !hires.some((hire) => hire > day),
    );
    const isClear = days.length > 0 && isPast.every((one) => one === isPast[0]);
    return isClear ? isPast[0] === true : null;
  };
}
