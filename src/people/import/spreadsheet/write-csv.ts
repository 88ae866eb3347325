// CSV that Excel opens as it was meant, and in which no cell can become a formula.

/** A `code` is text that Excel must not take for a number, such as a cost centre of 0042. */
export type Cell = string | { code: string } | { number: string };

/** Without the mark, Excel reads UTF-8 as the machine's own code page. */
export const CSV_START = "\uFEFF";

// Where the list separator is a semicolon, Excel starts a new cell after one, quoted or not.
const FORMULA = /(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;
/** Leading zeros are dropped, a long number is rounded, and 12E345 becomes a power of ten. */
const ALTERED_NUMBER = /^(0\d+|\d{12,}|\d+e\d+)$/i;

export function csvLine(cells: readonly Cell[]): string {
  return `${cells.map(written).join(",")}\r\n`;
}

function written(cell: Cell): string {
  if (typeof cell === "string") return text(cell);
  if ("code" in cell) return ALTERED_NUMBER.test(cell.code) ? `'${cell.code}` : text(cell.code);
  return /^-?\d+(\.\d+)?$/.test(cell.number) ? cell.number : text(cell.number);
}

function text(value: string): string {
  const inert = value.replace(/\p{Cc}+/gu, " ").replace(FORMULA, "$1'");
  return /[",;]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
