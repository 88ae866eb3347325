// Amounts, durations and seasons, as a travel manager writes them.
import { everydayDigits } from "../../travel/currencies.js";
import { localDateSchema, type LocalDate, type LocalTime } from "../../travel/dates.js";
import type { Language } from "../../travel/language.js";
import { minorUnitDigits, money, type Money } from "../../travel/money.js";
import { Mistake } from "./mistakes.js";

export type Written = string | number;
export type Label = Record<Language, string>;

const CURRENCIES = new Set(Intl.supportedValuesOf("currency"));
const SYMBOLS = new Map(
  Object.entries({ "£": "GBP", "€": "EUR", R$: "BRL", US$: "USD", "₹": "INR" }),
);
const CURRENCY_MARK = /^(?:[a-z]{3}|[a-z]{0,2}\p{Sc})?$/iu;
const MARKS = new Map(Object.entries({ dollar: "$", euro: "€", pound: "£", reais: "R$" }));
const DOLLARS = ["USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN"];

export function readLabel(written: Written | Partial<Label>): Label {
  if (typeof written !== "object") return { en: String(written), "pt-BR": String(written) };
  const either = written.en ?? written["pt-BR"];
  if (either === undefined) throw new Mistake(`Give the words under "en", "pt-BR" or both.`);
  return { en: either, "pt-BR": written["pt-BR"] ?? either };
}

/** "late_booking" as "Late booking". */
export function labelFromName(name: string): Label {
  return readLabel(name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " "));
}

export function readCurrency(written: string): string {
  const code = written.toUpperCase();
  if (CURRENCIES.has(code)) return code;
  throw new Mistake(`"${written}" is not a currency. Use its three letters, such as USD or BRL.`);
}

function currencyOfMark(mark: string, usual: string): string {
  if (mark === "") return usual;
  const fits = mark === "$" ? DOLLARS : mark === "¥" ? ["JPY", "CNY"] : null;
  if (fits === null) return SYMBOLS.get(mark) ?? readCurrency(mark);
  if (fits.includes(usual)) return usual;
  throw new Mistake(`"${mark}" names several currencies. Write the code, such as ${fits[0]}.`);
}

/** "1,650.50" and "1.650,50" as "1650.50". Null where it could be read in two ways. */
function plainDecimal(number: string, digits: number): string | null {
  const [, whole = "", mark, fraction = ""] = /^(.*?)(?:([.,])(\d+))?$/.exec(number) ?? [];
  const groups = /^\d+$|^\d{1,3}([., ])\d{3}(?:\1\d{3})*$/.exec(whole);
  if (!groups) return null;
  const bare = whole.replace(/\D/g, "");
  if (mark === undefined) return bare;
  const separator = groups[1];
  if (separator === mark) return fraction.length === 3 ? bare + fraction : null;
  if (separator !== undefined || fraction.length !== 3) return `${bare}.${fraction}`;
  if (digits === 3) return mark === "." ? `${bare}.${fraction}` : null;
  // Yen have no decimals, so "24.000" is thousands.
  return (mark === "," || digits === 0) && bare.length <= 3 ? bare + fraction : null;
}

/** 600, "1,650.00", "600 USD", "600 euros" or "£200". Without a code or sign, it is in `usualCurrency`. */
export function readAmount(written: Written, usualCurrency: string): Money {
  const text = String(written).replace(/\s+/g, " ").trim();
  const [, before = "", number, word = ""] =
    /^([^\d\s.,-]*) ?(\d(?:[\d., ]{0,18}\d)?) ?([^\d\s]*)$/.exec(text) ?? [];
  const after = MARKS.get(word.toLowerCase().replace(/(?<!i)s$/, "")) ?? word;
  if (number === undefined || !CURRENCY_MARK.test(after || before)) {
    throw new Mistake(`"${text}" is not an amount. Write it like 600 or 600.50 ${usualCurrency}.`);
  }
  const currency = currencyOfMark(after || before, usualCurrency);
  const digits = minorUnitDigits(currency);
  const decimal = plainDecimal(number, everydayDigits(currency));
  if (decimal === null || /[^0]/.test(decimal.split(".")[1]?.slice(digits) ?? "")) {
    throw new Mistake(
      `"${text}" is not a clear amount of ${currency}, which has ${digits} decimal places. ` +
        `Leave out the thousands separator, as in 1650.`,
    );
  }
  const amount = money(decimal, currency);
  if (!Number.isSafeInteger(amount.amountMinorUnits)) throw new Mistake(`"${text}" is too large.`);
  return amount;
}

export function readNumber(written: Written): number {
  if (/^\d{1,9}(\.\d+)?$/.test(String(written))) return Number(written);
  throw new Mistake(`"${written}" is not a number. Write it like 14 or 2.5.`);
}

/** Null if it has no percent sign. */
export function readPercent(written: Written): number | null {
  const text = String(written).trim();
  return text.endsWith("%") ? readNumber(text.slice(0, -1).trim()) : null;
}

/** "5h", "5h40", "5.5 hours", "90 min" or "2 days". */
export function readMinutes(written: Written): number {
  const text = String(written).toLowerCase().replace(/\s+/g, "");
  const [, days] = /^(\d+)d(?:ays?)?$/.exec(text) ?? [];
  const [, hours, rest = "0"] =
    /^(\d+(?:\.\d+)?)h(?:ours?|rs?)?(?:(\d\d?)(?:m|min|minutes)?)?$/.exec(text) ?? [];
  const [, minutes] = /^(\d+)(?:m|mins?|minutes)$/.exec(text) ?? [];
  if (days !== undefined) return Number(days) * 24 * 60;
  if (hours !== undefined) return Math.round(Number(hours) * 60) + Number(rest);
  if (minutes !== undefined) return Number(minutes);
  throw new Mistake(`"${written}" is not a length of time. Write it like 5h, 5h30 or 90 min.`);
}

export type Comparison = "over" | "at_least" | "under" | "at_most";
export type Bound = { is: Comparison; value: number };

const COMPARISONS: [RegExp, Comparison][] = [
  [/^(?:over|more than) (.+)$/i, "over"],
  [/^at least (.+)$|^(.+) or more$/i, "at_least"],
  [/^(?:under|less than) (.+)$/i, "under"],
  [/^(?:at most|up to) (.+)$|^(.+) or less$/i, "at_most"],
];

export function readBound(written: Written, readValue: (text: string) => number): Bound {
  for (const [pattern, is] of COMPARISONS) {
    const [, after, before] = pattern.exec(String(written).trim()) ?? [];
    const value = after ?? before;
    if (value !== undefined) return { is, value: readValue(value) };
  }
  throw new Mistake(
    `Say which side of "${written}" you mean: start with "over", "at least", "under" or "at most".`,
  );
}

export function meets(actual: number, { is, value }: Bound): boolean {
  if (is === "over") return actual > value;
  if (is === "at_least") return actual >= value;
  return is === "under" ? actual < value : actual <= value;
}

export function readEnds(written: string, example: string): [string, string] {
  const [first, last, more] = written.trim().split(/\s+(?:to|and|-)\s+|\s*–\s*|(?<=:\d\d)-/);
  if (first && last && more === undefined) return [first, last];
  throw new Mistake(`"${written}" needs a start and an end, like "${example}".`);
}

/** Includes both ends. If `to` comes before `from`, it runs through midnight or New Year. */
export type Span = { from: string; to: string };

export function inSpan(point: string, { from, to }: Span): boolean {
  return from <= to ? from <= point && point <= to : from <= point || point <= to;
}

function readClock(written: string): string {
  const clock = written.padStart(5, "0");
  if (/^([01]\d|2[0-3]):[0-5]\d$|^24:00$/.test(clock)) return clock;
  throw new Mistake(`"${written}" is not a time of day. Use the 24-hour clock, like 07:00.`);
}

export function readClockSpan(written: string): Span {
  const [from, to] = readEnds(written, "07:00 to 21:00");
  return { from: readClock(from), to: readClock(to) };
}

export function isDate(text: string): boolean {
  return localDateSchema.safeParse(text).success;
}

export function readDate(written: string): LocalDate {
  if (isDate(written)) return written;
  throw new Mistake(`"${written}" is not a date. Write it like 2027-03-10.`);
}

export function localTimeOf(written: string): LocalTime | null {
  const [, date = "", hour = "", minute] =
    /^(\S{10})[T ]+([01]?\d|2[0-3])[:h]([0-5]\d)$/.exec(written.trim()) ?? [];
  return isDate(date) ? `${date}T${hour.padStart(2, "0")}:${minute}` : null;
}

export function inSeason(date: LocalDate, season: Span): boolean {
  return inSpan(date.slice(-season.from.length), season);
}
