// Finds a statement's table below its titles, and what each column holds. Headers may be in
// English, Portuguese or German.
import { columnLetters, type Row, type Sheet } from "../../spreadsheet/sheet.js";
import { fold } from "../../travel/text.js";
import { currenciesNamed } from "../../travel/typed-amounts.js";
import { Refusal } from "../refusal.js";
import { quoted } from "./card-numbers.js";

/** The header of a column of bookings' codes. A plain "Reference" is the bank's own. */
const BOOKING_CODE =
  /confirmation|locali[sz]ador|locator|\bpnr\b|(booking|reservation) ?(ref|code)|(buchungs|reservierungs)code|codigo d[ae] reserva/;

/** The first pattern that fits a folded header gives its role. */
// prettier-ignore
const ROLES = [
  ["unused", /\b(balance|saldo|kontostand|running|rate|cotacao|cambio|limite?|due date|vencimento)\b|kurs\b/],
  ["unused", /^(card|account|acct|cartao|conta|konto|iban)( (no|nr|number|num))?$|(karten|konto)(nummer| ?nr)|(numero|final) do cartao/],
  ["unused", /\b(travel|departure|flight|check ?(in|out)|statement) date|^data d[aeo] (viagem|embarque|voo)|(reise|flug)datum/],
  ["posted", /\bpost(ed|ing)?\b|\b(value|clearing|processed|settlement|completed) date|date (processed|of receipt)|^buchung(stag|sdatum)?$|wertstellung|valuta|^data (d[eo] )?(lancamento|processamento)/],
  ["posted", /^((created|issued|booked|paid|processed)( at| on)?|(transaction )?time ?stamp|datetime|criado em|erstellt( am)?|zeitstempel)( utc)?$/],
  ["date", /\b(date|data)\b|datum\b|umsatztag|kauftag|^(day|dia|tag)$/],
  ["side", /^(d c|c d|dr cr|cr dr|s h|debit (or )?credit|credit (or )?debit|soll haben|debito credito)( (indicator|code|flag|kennzeichen))?$/],
  ["currency", /\b(currency|ccy|curr?|moeda|waehrung)( code)?$|wa(e)?hrung$|^moeda\b|^wkz$/],
  ["debit", /^(debits?|debitos?|charges?|soll|belastung(en)?|ausgang|saidas?|withdrawals?|(money|paid) out)( amount)?$|^(amount|valor|betrag) (debit|debito|soll)$/],
  ["credit", /^(credits?|creditos?|haben|gutschrift(en)?|eingang|entradas?|deposits?|refunds?|payments?( (and )?credits)?|(money|paid) in)( amount)?$|^(amount|valor|betrag) (credit|credito|haben)$/],
  ["unused", /\b(tax|taxes|vat|net|netto|liquido|fee|fees|iof|impostos?|taxas?|mwst|commission)\b|steuer|nettobetrag/],
  ["amount", /\b(amount|amt|valor|value|montante|total|gross|brutto)\b|betrag\b|^umsatz$|summe$/],
  ["type", /\b(type|tipo|category|categoria|kategorie)\b|(typ|umsatzart)$/],
  ["description", /descri|merchant|payee|details|narrative|memo|particulars|vendor|supplier|airline|^(title|name|text)$|reason|historico|estabelecimento|lancamento|fornecedor|titulo|beschreibung|verwendungszweck|buchungstext|ha(e)?ndler|empfa(e)?nger|ticket|bilhete/],
  ["description", /auftraggeber|begue?nstigte|zahlungs(pflichtig|beteiligt)|counter ?party|beneficiar|favorecido|recipient|^(partner|hotel|carrier)( ?name)?$/],
  ["description", BOOKING_CODE],
] as const;

type Role = (typeof ROLES)[number][0] | "other";

const FOREIGN = /foreign|original|\borig\b|local|source|estrangeir|origem|fremd|urspr|ausland/;
const BILLED = /bill(ed|ing)|settle|cobrad|faturad|abrechnung|buchungs/;
const TOTAL = /total|gross|brutto|gesamt/;
const MAX_TITLE_ROWS = 50;

export type Column = { index: number; header: string; role: Role; currency: string[] };

/** A column of amounts, and the column that gives their currency. */
export type AmountColumn = Column & { currencyColumn: Column | undefined };

export type StatementTable = {
  titles: Row[];
  header: Row;
  rows: Row[];
  /** The day of the purchase comes before the day on which it was posted. */
  dates: Column[];
  /** One column, or a debit and a credit column. */
  billed: AmountColumn[];
  foreign: AmountColumn | undefined;
  /** These may say "debit" or "credit". */
  sides: Column[];
  descriptions: Column[];
  /** Those of the descriptions that hold a booking's code. */
  bookingCodes: Column[];
  /** These are searched for codes too, but never shown. */
  others: Column[];
};

export type TableChoice = { sheet?: string | undefined; amountColumn?: string | undefined };

export function cellOf(row: Row, column: Column | undefined): string {
  return (column && row.cells[column.index]) ?? "";
}

export function findTable(sheets: Sheet[], choice: TableChoice): StatementTable {
  const names = (some: Sheet[]): string => some.map(({ name }) => quoted(name ?? "")).join(", ");
  const offered = sheets.filter(({ name, hidden }) =>
    choice.sheet === undefined || name === null ? !hidden : fold(name) === fold(choice.sheet),
  );
  if (offered.length === 0)
    throw new Refusal("unknown_sheet", `Choose a sheet with --sheet: ${names(sheets)}.`);
  if (offered.every(({ rows }) => rows.length === 0))
    throw new Refusal("empty_statement", "The file is empty. Download it again.");

  const found = offered.flatMap((sheet) => {
    const at = headerIndex(sheet, choice);
    return at < 0 ? [] : { ...sheet, at };
  });
  if (found.length > 1) {
    const message = `The sheets ${names(found)} all look like statements. Choose one with --sheet.`;
    throw new Refusal("several_sheets", message);
  }
  const { rows = [], at = 0 } = found[0] ?? {};
  const header = rows[at];
  if (!header) {
    throw new Refusal(
      "no_header",
      "No row names both a date column and an amount column. Add or correct the row above the " +
        "first line, as in: Date,Description,Amount",
    );
  }
  return tableOf({ titles: rows.slice(0, at), header, rows: rows.slice(at + 1) }, choice);
}

/** The row that names the most columns, since a summary above may name a date and a total too. */
function headerIndex({ rows }: Sheet, choice: TableChoice): number {
  const scores = rows.slice(0, MAX_TITLE_ROWS).map((row) => {
    const roles = columnsOf(row, choice).map(({ role }) => role);
    const has = (...wanted: Role[]): boolean => roles.some((role) => wanted.includes(role));
    const fits = has("date", "posted") && has("amount", "debit");
    return fits ? roles.filter((role) => role !== "other" && role !== "unused").length : 0;
  });
  const best = Math.max(0, ...scores);
  return best === 0 ? -1 : scores.indexOf(best);
}

function columnsOf({ cells }: Row, { amountColumn }: TableChoice): Column[] {
  return cells.map((header, index) => {
    const words = header.split(/[\s()[\]_/,]+/).filter(Boolean);
    // "All" and "Top" are words, unless they are written as codes are.
    const signs = words.filter((word) => !/^\p{L}+$/u.test(word) || /^[A-Z]{3}$/.test(word));
    const sign = signs.find((word) => currenciesNamed(word).length > 0);
    const name = fold(
      words
        .filter((word) => word !== sign && !(sign && /^(in|em)$/i.test(word)))
        .join(" ")
        .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " "),
    );
    const isAmount = (sign && name === "") || (amountColumn && fold(header) === fold(amountColumn));
    const role = isAmount ? "amount" : (ROLES.find(([, it]) => it.test(name))?.[0] ?? "other");
    return { index, header, role, currency: sign ? currenciesNamed(sign) : [] };
  });
}

function tableOf(
  parts: Pick<StatementTable, "titles" | "header" | "rows">,
  choice: TableChoice,
): StatementTable {
  const columns = columnsOf(parts.header, choice);
  const withRole = (...roles: Role[]): Column[] =>
    roles.flatMap((role) => columns.filter((column) => column.role === role));
  const filled = (column: Column): number =>
    parts.rows.filter((row) => /[1-9\p{L}]/u.test(cellOf(row, column))).length;

  const amounts = withRole("amount");
  const billed = billedColumns(columns, choice, filled);
  const rest = amounts.filter((column) => !billed.includes(column));
  const foreign = rest.find(isForeign) ?? rest[0];

  // A plain "Currency" belongs to the amount beside it, unless only foreign lines have one.
  const ownerOf = (currency: Column): Column | undefined => {
    if (isForeign(currency)) return foreign;
    if (!foreign || BILLED.test(fold(currency.header))) return billed[0];
    const away = ({ index }: Column): number => Math.abs(index + 0.1 - currency.index);
    const isNearer = billed.some((column) => away(column) < away(foreign));
    const isOnlyAbroad = parts.rows.every(
      (row) => !cellOf(row, currency) === !cellOf(row, foreign),
    );
    return isNearer && !(isOnlyAbroad && filled(foreign) < parts.rows.length) ? billed[0] : foreign;
  };
  const currencyOf = (owner: Column | undefined): Column | undefined =>
    withRole("currency").find((currency) => ownerOf(currency) === owner);

  const descriptions = withRole("description");
  return {
    ...parts,
    dates: withRole("date", "posted"),
    billed: billed.map((column) => ({ ...column, currencyColumn: currencyOf(billed[0]) })),
    foreign: foreign && { ...foreign, currencyColumn: currencyOf(foreign) },
    sides: withRole("side", "type"),
    descriptions: descriptions.length > 0 ? descriptions : withRole("other"),
    bookingCodes: descriptions.filter(({ header }) => BOOKING_CODE.test(fold(header))),
    others: descriptions.length > 0 ? withRole("other") : [],
  };
}

function isForeign({ header }: Column): boolean {
  return FOREIGN.test(fold(header));
}

function billedColumns(
  columns: Column[],
  { amountColumn }: TableChoice,
  filled: (column: Column) => number,
): Column[] {
  if (amountColumn) {
    const chosen =
      columns.find(({ header }) => fold(header) === fold(amountColumn)) ??
      columns.find(({ index }) => columnLetters(index) === amountColumn);
    if (chosen) return [{ ...chosen, role: "amount" }];
    throw new Refusal("unknown_column", `The statement has no column ${quoted(amountColumn)}.`);
  }
  const [debit, credit] = ["debit", "credit"].map((role) => columns.find((it) => it.role === role));
  if (debit && credit) return [debit, credit];

  const amounts = columns.filter(({ role }) => role === "amount");
  if (debit && amounts.every(isForeign)) return [{ ...debit, role: "amount" }];
  const rank = (column: Column): number => {
    const name = fold(column.header);
    return isForeign(column) ? 0 : BILLED.test(name) ? 3 : TOTAL.test(name) ? 2 : 1;
  };
  // Every line has a billed amount, and only some have a foreign one.
  const order = (a: Column, b: Column): number => rank(b) - rank(a) || filled(b) - filled(a);
  const [best, next] = amounts.toSorted(order);
  if (best && next && order(best, next) === 0) {
    const [first, second] = [best, next].map(
      ({ header, index }) => `${quoted(header)} (${columnLetters(index)})`,
    );
    throw new Refusal(
      "unclear_amount_column",
      `Either ${first} or ${second} could be the amount that was billed. ` +
        `Choose one, as in --amount-column ${columnLetters(next.index)}.`,
    );
  }
  return best ? [best] : [];
}
