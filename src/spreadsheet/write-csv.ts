// CSV that Excel opens as it was meant, and in which no cell can become a formula.
import Papa from "papaparse";

/** A `code` is text that Excel must not take for a number, such as a cost centre of 0042. */
export type Cell = string | { code: string } | { number: string };

/** Without the mark, Excel reads UTF-8 as the machine's own code page. */
export const CSV_START = "\uFEFF";

// Where the list separator is a semicolon, Excel starts a new cell after one, quoted or not.
const FORMULA = /(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;
/** Leading zeros are dropped, a long number is rounded, and 12E345 becomes a power of ten. */
const ALTERED_NUMBER = /^(0\d+|\d{12,}|\d+e\d+)$/i;

export function csvLine(cells: readonly Cell[]): string {
  const quotes = (value: string): boolean => value.includes(";");
  return `${Papa.unparse([cells.map(written)], { quotes })}\r\n`;
}

function written(cell: Cell): string {
  if (typeof cell === "string") return text(cell);
  if ("code" in cell) return ALTERED_NUMBER.test(cell.code) ? `'${cell.code}` : text(cell.code);
  return /^-?\d+(\.\d+)?$/.test(cell.number) ? cell.number : text(cell.number);
}

/** Papa Parse's own `escapeFormulae` guards only the start of a value. */
function text(value: string): string {
  return value.replace(/\p{Cc}+/gu, " ").replace(FORMULA, "$1'");
}
