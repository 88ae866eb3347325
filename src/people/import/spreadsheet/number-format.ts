import { DAY_MS } from "../../../travel/dates.js";

/** Turns a stored number into text. */
export type NumberFormat = (value: number) => string;

/** Excel keeps 15 digits; the rest is binary noise, as in 126.10000000000001. */
export const plainNumber: NumberFormat = (value) =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));

/** Formats that a workbook refers to by number alone. The later ranges are East Asian. */
const BUILT_IN_DATES = [
  [14, 17],
  [22, 22],
  [27, 31],
  [34, 36],
  [50, 58],
] as const;

/**
 * Dates come out as YYYY-MM-DD however they are shown, since 03/04 is ambiguous and the stored
 * day is not. Zeros that a format puts before an id are kept.
 */
export function numberFormat(
  id: number,
  code: string | undefined,
  from1904: boolean,
): NumberFormat {
  const pattern = code?.split(";")[0]?.replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, "");
  const isDate =
    pattern === undefined
      ? BUILT_IN_DATES.some(([first, last]) => id >= first && id <= last)
      : /[dy]|mmm/i.test(pattern) && !/standard/i.test(pattern);
  if (isDate) return (value) => dateOfSerial(value, from1904) ?? plainNumber(value);
  if (pattern !== undefined && /^0{2,40}$/.test(pattern)) {
    return (value) => plainNumber(value).padStart(value < 0 ? 0 : pattern.length, "0");
  }
  return plainNumber;
}

function dateOfSerial(serial: number, from1904: boolean): string | null {
  if (serial < 0 || serial > 2_950_000) return null;
  // Excel counts a 29 February 1900 that never was.
  const dayZero = from1904 ? "1904-01-01" : serial < 60 ? "1899-12-31" : "1899-12-30";
  return new Date(Date.parse(dayZero) + Math.round(serial * DAY_MS)).toISOString().slice(0, 10);
}
