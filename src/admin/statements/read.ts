// Turns a statement's file into lines. What is in doubt is refused, with the option that settles it.
import { readSpreadsheet } from "../../spreadsheet/read.js";
import { megabytes, UnreadableFile, type Row } from "../../spreadsheet/sheet.js";
import { provenOrder, readingsOf, type DateOrder } from "../../spreadsheet/written-dates.js";
import type { LocalDate } from "../../travel/dates.js";
import { memoize } from "../../travel/memoize.js";
import { times, type Money } from "../../travel/money.js";
import { currenciesNamed } from "../../travel/typed-amounts.js";
import { Refusal } from "../refusal.js";
import { isNegative, provenMark, readBankAmount, sideNamed, type BankAmount } from "./amounts.js";
import { quoted, withoutCardNumbers } from "./card-numbers.js";
import { cellOf, findTable, type AmountColumn, type StatementTable } from "./columns.js";
import { foreignAmountIn } from "./foreign-amounts.js";
import { MAX_STATEMENT_BYTES, MAX_STATEMENT_LINES, type StatementOptions } from "./options.js";
import { kindOf, type LineKind } from "./line-kinds.js";

export type StatementLine = {
  row: number;
  date: LocalDate;
  /** As the file has it, so it may hold a card's number. */
  description: string;
  /** The row's other text, where a code may be too. */
  references: string;
  /** What it has in a column of bookings' codes. */
  bookingCode: string;
  kind: LineKind | null;
  /** With the file's own sign, or above zero for a debit. */
  amount: Money;
  /** The file calls it a debit or a credit, so its sign is not in doubt. */
  hasSide: boolean;
  /** What it came to in the seller's currency, without a sign. */
  foreign: Money | null;
};

export type Statement = {
  format: string;
  /** The headers of the columns that were used. */
  columns: { date: string; amount: string[] };
  /** Set when the file names no currency. */
  assumedCurrency: string | null;
  lines: StatementLine[];
  /** Rows below the header that are no lines: totals, notes and declined payments. */
  skipped: { row: number; text: string }[];
};

type Context = { companyCurrency: string; today: LocalDate };

const WRITTEN_DATE = /\d{1,2}[/.]\d{1,2}[/.]\d{4}/g;
const DECLINED = /^(declined|reverted|failed|recusad[ao]|negad[ao]|abgelehnt)$/i;
const NAMED_CURRENCY =
  /(?:currency|moeda|w(?:ä|ae)hrung|amounts in|valores em|beträge in)\W+(\S+)/i;

export async function readStatement(
  bytes: Uint8Array,
  options: StatementOptions,
  { companyCurrency, today }: Context,
): Promise<Statement> {
  if (bytes.length > MAX_STATEMENT_BYTES) throw tooLarge(megabytes(MAX_STATEMENT_BYTES));
  const { format, sheets } = await readSpreadsheet(bytes).catch((error: unknown) => {
    throw error instanceof UnreadableFile ? new Refusal(error.code, error.message) : error;
  });
  const table = findTable(sheets, options);
  if (table.rows.length > MAX_STATEMENT_LINES)
    throw tooLarge(`${MAX_STATEMENT_LINES.toLocaleString("en")} lines`);

  const titles = table.titles.map(({ cells }) => cells.join(" ")).join("\n");
  const dateOf = dateReader(table, titles, options.dateOrder, Number(today.slice(0, 4)) + 1);
  const dates = table.rows.map(dateOf);
  const dated = table.rows.filter((_, at) => dates[at]);
  checkWidths(table.header, dated);

  const [titled] = currenciesNamed(NAMED_CURRENCY.exec(titles)?.[1] ?? "").filter(
    (code, _, all) => all.length === 1 || code === companyCurrency,
  );
  const currency = options.currency ?? titled ?? companyCurrency;
  const amountOf = amountReader(table, dated, currency);

  const lines: StatementLine[] = [];
  const skipped: Statement["skipped"] = [];
  const lastDated = dated.at(-1)?.number ?? 0;
  table.rows.forEach((row, at) => {
    const date = dates[at];
    const words = table.descriptions.map((column) => cellOf(row, column)).filter(Boolean);
    const description = words.join(" · ").replaceAll("\n", " ");
    const isDeclined = table.others.some((column) => DECLINED.test(cellOf(row, column)));
    const amounts = date && !isDeclined && amountOf(row);
    if (amounts) {
      const kind = kindOf([...words, ...table.sides.map((column) => cellOf(row, column))]);
      const references = table.others.map((column) => cellOf(row, column)).join(" ");
      const bookingCode = table.bookingCodes.map((column) => cellOf(row, column)).join(" ");
      const text = { description, references, bookingCode };
      return void lines.push({ row: row.number, date, ...text, kind, ...amounts });
    }
    const isSum = kindOf(row.cells) === "balance";
    const hasAmount = table.billed.some((column) => /[1-9]/.test(cellOf(row, column)));
    const dateCell = cellOf(row, table.dates[0]);
    // Past the last line come notes of any kind. Among the lines, a sum of money must not be lost.
    const isAmongLines = row.number < lastDated && lines.length > 0;
    if (!date && hasAmount && !isSum && (isAmongLines || /^\d/.test(dateCell))) {
      throw new Refusal(
        "unreadable_date",
        `Row ${row.number} has an amount, but ${dateCell ? `${quoted(dateCell)} is no whole date` : "no date"}. ` +
          "Write its date with the year, as in 2027-03-15, or delete the row.",
      );
    }
    // Some banks put a ticket's details on rows of their own, under its line.
    const above = lines.at(-1);
    const follows = above && above.row > (skipped.at(-1)?.row ?? 0) && row.number - above.row <= 5;
    if (follows && description && !dateCell && !hasAmount && !isSum)
      above.description += ` · ${description}`;
    else skipped.push({ row: row.number, text: shown(row.cells.filter(Boolean).join(" · ")) });
  });
  if (lines.length === 0) {
    const message = `No row below the header in row ${table.header.number} has a date and an amount.`;
    throw new Refusal("empty_statement", `${message} Download the statement again.`);
  }
  for (const line of lines)
    line.foreign ??= foreignAmountIn(line.description, line.amount.currency);

  const namesCurrency =
    options.currency ??
    titled ??
    table.billed.find(
      (column) =>
        column.currency.length > 0 ||
        column.currencyColumn ||
        dated.some((row) => /\p{Sc}|[A-Z]{3}/u.test(cellOf(row, column))),
    );
  return {
    format,
    columns: {
      date: shown(table.dates[0]?.header ?? ""),
      amount: table.billed.map(({ header }) => shown(header)),
    },
    assumedCurrency: namesCurrency ? null : currency,
    lines,
    skipped,
  };
}

/** The statement's own text, as it may be printed. */
export function shown(text: string): string {
  return withoutCardNumbers(text).slice(0, 200);
}

function tooLarge(limit: string): Refusal {
  const message = `The statement is over the limit of ${limit}. Download a shorter period.`;
  return new Refusal("too_large", message);
}

function dateReader(
  { dates: columns, rows }: StatementTable,
  titles: string,
  given: DateOrder | undefined,
  latestYear: number,
): (row: Row) => LocalDate | null {
  const cells = new Set(columns.flatMap((column) => rows.map((row) => cellOf(row, column))));
  const headers = columns.map(({ header }) => header).join(" ");
  const order =
    given ??
    provenOrder(headers, cells) ??
    provenOrder(headers, [...cells, ...(titles.match(WRITTEN_DATE) ?? [])]);
  // Matching allows for a day's difference, so a time and its zone can be dropped.
  const readings = memoize((cell: string) =>
    readingsOf(cell.replace(/T\d\d:.*$/, ""), order, latestYear),
  );
  return (row) => {
    const cell = columns.map((column) => cellOf(row, column)).find((it) => /\d/.test(it)) ?? "";
    const [date = null, other] = readings(cell);
    if (!other) return date;
    throw new Refusal(
      "unclear_dates",
      `${quoted(cell)} in row ${row.number} could be ${date} or ${other}, and the other dates do not ` +
        "settle it. Choose --date-order dmy (day first) or --date-order mdy (month first).",
    );
  };
}

/** A separator inside a value would move the amount into another column. */
function checkWidths(header: Row, rows: Row[]): void {
  const widths = rows.map(({ width = 0 }) => width).toSorted((a, b) => a - b);
  const usual = Math.max(header.width ?? 0, widths[0] ?? 0);
  const odd = rows.find(
    ({ width = 0, cells, looksJoined }) =>
      looksJoined || width > usual || (width > 0 && cells.length > (header.width ?? 0)),
  );
  if (!odd) return;
  throw new Refusal(
    "damaged",
    `Row ${odd.number} has more values than the header, or a quotation mark left open. Put ` +
      "quotation marks around any value that holds the separator, or download the file again.",
  );
}

type Amounts = Pick<StatementLine, "amount" | "hasSide" | "foreign">;

function amountReader(
  { billed, foreign, sides }: StatementTable,
  rows: Row[],
  usualCurrency: string,
): (row: Row) => Amounts | null {
  const markIn = (columns: AmountColumn[]) =>
    provenMark(columns.flatMap((column) => rows.map((row) => cellOf(row, column))));
  const mark = markIn(billed);
  const foreignMark = (foreign && markIn([foreign])) ?? mark;

  const currencyIn = (row: Row, column: AmountColumn): string => {
    const cell = cellOf(row, column.currencyColumn);
    const named = cell ? currenciesNamed(cell) : column.currency;
    if (named.includes(usualCurrency) || (named.length === 0 && !cell)) return usualCurrency;
    return named.length === 1 ? (named[0] ?? "") : "";
  };
  const billedIn = (row: Row, column: AmountColumn): BankAmount | null => {
    const cell = cellOf(row, column);
    if (/^[\p{Pd}\p{Sc}\s]*$/u.test(cell)) return null;
    const currency = currencyIn(row, column);
    const named = cellOf(row, column.currencyColumn);
    if (!currency && named) {
      const message = `${quoted(named)} in row ${row.number} is no one currency. Write a code such as USD.`;
      throw new Refusal("unclear_currency", message);
    }
    const amount = currency ? readBankAmount(cell, currency, mark) : "unclear_currency";
    if (typeof amount !== "string") return amount.size.amountMinorUnits === 0 ? null : amount;
    const problem = {
      unreadable: "is not an amount. Correct it, or name the right column with --amount-column",
      unclear_separator: "could have thousands or decimals. Write it with its cents, as in 1234.00",
      unclear_currency: "is in an unclear currency. Give its code, as in --currency USD",
    }[amount];
    throw new Refusal(amount, `${quoted(cell)} in row ${row.number} ${problem}.`);
  };
  // "Type: Credit" marks a side only in a column that says nothing else.
  const sideColumn = sides.find((column) =>
    rows.every((row) => !cellOf(row, column) || sideNamed(cellOf(row, column))),
  );

  // A debit or a credit column has one sign throughout, except where an entry is reversed.
  const usuallyNegative = billed.map((column) => {
    const filled = rows.map((row) => cellOf(row, column)).filter((cell) => /[1-9]/.test(cell));
    return filled.filter(isNegative).length * 2 > filled.length;
  });

  return (row) => {
    const [first, second] = billed.map((column) => billedIn(row, column));
    const found = first ?? second;
    if (!found) return null;
    const abroad =
      foreign &&
      readBankAmount(cellOf(row, foreign), currencyIn(row, foreign) || usualCurrency, foreignMark);
    const isAbroad = typeof abroad === "object" && abroad.size.currency !== found.size.currency;
    const side = found.side ?? sideNamed(cellOf(row, sideColumn));
    const foreignAmount = isAbroad && abroad.size.amountMinorUnits > 0 ? abroad.size : null;
    if (billed.length === 2) {
      const [debit = 0, credit = 0] = [first, second].map(
        (it, at) =>
          (it?.size.amountMinorUnits ?? 0) * (it?.isNegative === usuallyNegative[at] ? 1 : -1),
      );
      const amount = { ...found.size, amountMinorUnits: debit - credit };
      return { amount, hasSide: true, foreign: foreignAmount };
    }
    const isBelowZero = side ? side === "credit" : found.isNegative;
    const amount = times(found.size, isBelowZero ? -1 : 1);
    return { amount, hasSide: side !== null, foreign: foreignAmount };
  };
}
