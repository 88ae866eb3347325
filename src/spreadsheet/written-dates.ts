import { fold } from "../travel/text.js";
import { addDays, type LocalDate } from "../travel/dates.js";
import { FILE_LANGUAGES } from "../travel/places/aliases.js";

export type DateOrder = "dmy" | "mdy";

let monthNames: string[][] | undefined;

/** From 1, for a month's name or its start. 0 for any other word, and for "jui" (juin or juillet). */
export function monthNamed(word: string): number {
  if (!monthNames) {
    const formats = ["en", "pt", "de-AT", ...FILE_LANGUAGES].map(
      (language) => new Intl.DateTimeFormat(language, { month: "long", timeZone: "UTC" }),
    );
    monthNames = Array.from({ length: 12 }, (_, month) =>
      formats.map((format) => fold(format.format(Date.UTC(2024, month)))),
    );
    // German and Dutch shorten March without its vowels.
    monthNames[2]?.push("mrz", "mrt", "maerz");
  }
  const start = fold(word);
  const fitting = monthNames.flatMap((names, month) =>
    start.length >= 3 && names.some((name) => name.startsWith(start)) ? month + 1 : [],
  );
  return fitting.length === 1 ? (fitting[0] ?? 0) : 0;
}

const TIME = /[T ,]+\d{1,2}:\d\d.*$/i;
const NUMERIC = /^(\d{1,2})([-/. ]) ?(\d{1,2})\2 ?(\d{4}|\d\d)$/;

/** Midnight east of Greenwich, written in UTC, falls on the day before. */
const MAYBE_THE_DAY_BEFORE = /T(1[3-9]|2\d):.*Z$/;

/**
 * The order that a column's own header and dates prove, if they prove exactly one. With no other
 * proof, dots mean day first: no country writes 01.06.2027 for the sixth of January.
 */
export function provenOrder(header: string, cells: Iterable<string>): DateOrder | null {
  const proven = new Set<DateOrder>();
  let isDotted: boolean | undefined;
  if (/(dd|tt|jj|gg)\Wmm\W[yaj]/i.test(header)) proven.add("dmy");
  if (/mm\Wdd\W[ya]/i.test(header)) proven.add("mdy");
  for (const cell of cells) {
    const [, first, mark, second] = NUMERIC.exec(cell.replace(TIME, "")) ?? [];
    if (mark !== undefined) isDotted = mark === "." && isDotted !== false;
    if (Number(first) > 12 && Number(first) <= 31 && Number(second) <= 12) proven.add("dmy");
    if (Number(second) > 12 && Number(second) <= 31 && Number(first) <= 12) proven.add("mdy");
  }
  if (proven.size === 0 && isDotted) return "dmy";
  return proven.size === 1 ? ([...proven][0] ?? null) : null;
}

/**
 * Every day that a cell can mean: none, one, or two for 03/04/1990 in an unknown order. A
 * two-digit year is the last such year up to `latestYear`.
 */
export function readingsOf(cell: string, order: DateOrder | null, latestYear: number): LocalDate[] {
  if (cell.length > 40 || MAYBE_THE_DAY_BEFORE.test(cell)) return [];
  const text = cell
    .normalize("NFKC")
    .replace(TIME, "")
    .replace(/\p{Pd}/gu, "-")
    .replace(/(?<=^\d+)\.0$/, "");
  const day = (year = "", month: string | number = "", date = ""): LocalDate[] => {
    const fullYear = year.length === 2 ? latestYear - ((latestYear - Number(year)) % 100) : year;
    const iso = `${fullYear}-${String(month).padStart(2, "0")}-${date.padStart(2, "0")}`;
    const instantMs = Date.parse(`${iso}T00:00Z`);
    return !Number.isNaN(instantMs) && new Date(instantMs).toISOString().startsWith(iso)
      ? [iso]
      : [];
  };
  const eitherWay = (first = "", second = "", year = "", known = order): LocalDate[] => [
    ...new Set([
      ...(known === "mdy" ? [] : day(year, second, first)),
      ...(known === "dmy" ? [] : day(year, first, second)),
    ]),
  ];

  const yearFirst = /^(\d{4})[-/. 年](\d{1,2})[-/. 月](\d{1,2})日?$/.exec(text);
  if (yearFirst) return day(yearFirst[1], yearFirst[2], yearFirst[3]);
  const numeric = NUMERIC.exec(text);
  if (numeric) return eitherWay(numeric[1], numeric[3], numeric[4]);
  if (/^\d{8}$/.test(text)) {
    const compact = /^(19|20|99)/.test(text)
      ? day(text.slice(0, 4), text.slice(4, 6), text.slice(6))
      : [];
    return compact.length > 0
      ? compact
      : eitherWay(text.slice(0, 2), text.slice(2, 4), text.slice(4));
  }
  // A date that lost its format in Excel is a count of days.
  if (/^[1-6]\d{4}$/.test(text)) return [addDays("1899-12-30", Number(text))];

  const words = fold(text).match(/\d+|[a-z]{3,}/g) ?? [];
  const month = words.map(monthNamed).findLast((number) => number > 0) ?? 0;
  const [first, second, third] = words.filter((word) => /^\d/.test(word));
  if (month === 0 || first === undefined || second === undefined || third !== undefined) return [];
  return first.length === 4 ? day(first, month, second) : day(second, month, first);
}
