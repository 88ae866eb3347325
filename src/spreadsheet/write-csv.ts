// CSV that Excel opens as it was meant, and in which no cell can become a formula.
import Papa from "papaparse";

/** A `code` is text that Excel must not take for a number or a date, such as a cost centre of 0042 or MAR-01. */
export type Cell = string | { code: string } | { number: string };

/** Without the mark, Excel reads UTF-8 as the machine's own code page. */
export const CSV_START = "\uFEFF";

// Where the list separator is a semicolon, Excel starts a new cell after one, quoted or not.
const FORMULA = /(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;
const MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)";
const ALTERED_FORMS = [
  // Zeros at either end are dropped, a long number is rounded, and 12E345 becomes a power of ten.
  /0\d+([.,]\d+)?|\d+[.,]\d*0|\d{12,}|\d+e\d+/.source,
  // These become dates or times.
  /\d\d?[-/.](\d\d?|\d{4})|\d{4}[-/]\d\d?|(\d\d?|\d{4})[-/.]\d\d?[-/.]\d{1,4}|\d+:\d+/.source,
  `${MONTH}[-/ ]?(\\d\\d?|\\d{4})|\\d\\d?[-/ ]?${MONTH}`,
];
/** Text that Excel would save as something else. */
export const ALTERED_BY_EXCEL = new RegExp(`^(${ALTERED_FORMS.join("|")})$`, "i");

export function csvLine(cells: readonly Cell[]): string {
  const quotes = (value: string): boolean => value.includes(";");
  return `${Papa.unparse([cells.map(written)], { quotes })}\r\n`;
}

function written(cell: Cell): string {
  if (typeof cell === "string") return text(cell);
  if ("code" in cell) return ALTERED_BY_EXCEL.test(cell.code) ? `'${cell.code}` : text(cell.code);
  return /^-?\d+(\.\d+)?$/.test(cell.number) ? cell.number : text(cell.number);
}

/** Papa Parse's own `escapeFormulae` guards only the start of a value. */
function text(value: string): string {
  return value.replace(/\p{Cc}+/gu, " ").replace(FORMULA, "$1'");
}
