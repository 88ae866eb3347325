// Rewrites the few cells of a worksheet's XML that read-excel-file would misread.
import { memoize } from "../travel/memoize.js";
import { MAX_ROWS, columnLetters, type SizeLimits } from "./sheet.js";

const ROW_OR_CELL =
  /<(?:\w+:)?(row)\b[^<>]*>|<(?:\w+:)?c\b([^<>]*?)(?:\/>|>(.*?)(?:<\/(?:\w+:)?c>|$))/gs;

/**
 * Fills in cells' addresses, which some exports leave out and the library needs, and turns errors
 * and zero-padded numbers into text. Throws if the sheet is too large.
 */
export function withReadableCells(xml: string, paddings: number[], limits: SizeLimits): string {
  let [row, column, lastFilledRow, width] = [0, 0, 0, 0];
  let [rewritten, copiedUpTo] = ["", 0];
  // `replace` would hold every match of a large sheet at once.
  for (const { 0: tag, 1: isRow, 2: given = "", 3: content, index } of xml.matchAll(ROW_OR_CELL)) {
    const replaceWith = (text: string): void => {
      rewritten += xml.slice(copiedUpTo, index) + text;
      copiedUpTo = index + tag.length;
    };
    if (isRow) {
      [row, column] = [Number(attribute(tag, "r")) || row + 1, 0];
      // Given its number, the library would build every empty row above it.
      if (row > MAX_ROWS) replaceWith(tag.replace(/\sr=["']\d+["']/, ""));
      continue;
    }
    const address = attribute(given, "r");
    [row, column] = address ? positionOf(address) : [row, column + 1];
    if (!content) {
      if (!address || row > MAX_ROWS) replaceWith("");
      continue;
    }
    if (row > lastFilledRow) limits.countRow();
    [lastFilledRow, width] = [Math.max(lastFilledRow, row), Math.max(width, column)];
    const text = misreadText(given, content, paddings);
    if (address && text === null) continue;
    const rest = text === null ? `${given}>${content}` : ` t="str"><v>${text}</v>`;
    replaceWith(`<c r="${columnLetters(column - 1)}${row}"${rest}</c>`);
  }
  limits.checkColumns(width);
  // The library fills in the whole rectangle.
  limits.countCells(lastFilledRow * width);
  return rewritten + xml.slice(copiedUpTo);
}

/** What a cell shows, if the library would take it for empty or drop its leading zeros. */
function misreadText(attributes: string, content: string, paddings: number[]): string | null {
  const type = attribute(attributes, "t") || "n";
  if (type !== "n" && type !== "e") return null;
  const value = /<(?:\w+:)?v>([^<]*)/.exec(content)?.[1] ?? "";
  if (type === "e") return value;
  // A formula that was never calculated has an unknown value.
  if (value === "") return /<(?:\w+:)?f\b/.test(content) ? "#N/A" : null;
  const digits = paddings[Number(attribute(attributes, "s"))];
  return digits && Number(value) >= 0 ? String(Number(value)).padStart(digits, "0") : null;
}

/** For each cell style, the digits that it pads a number to: 5 for the format 00000, or else 0. */
export function zeroPaddings(styles: string): number[] {
  const codes = new Map(
    tagsIn(styles, "numFmt").map((tag) => [
      attribute(tag, "numFmtId"),
      attribute(tag, "formatCode"),
    ]),
  );
  return tagsIn(styles.split("cellXfs")[1] ?? "", "xf").map(
    (tag) => /^0{2,40}(?=;|$)/.exec(codes.get(attribute(tag, "numFmtId")) ?? "")?.[0].length ?? 0,
  );
}

/** "C7" is row 7 and column 3. */
export function positionOf(address: string): [row: number, column: number] {
  const digitsAt = address.search(/\d/);
  const letters = Buffer.from(address.slice(0, digitsAt));
  return [Number(address.slice(digitsAt)), letters.reduce((sum, code) => sum * 26 + code - 64, 0)];
}

export function tagsIn(xml: string, name: string): string[] {
  return xml.match(new RegExp(`<(?:\\w+:)?${name}\\b(?:"[^"<]*"|[^"<>])*>`, "g")) ?? [];
}

const attributePattern = memoize((name: string) => new RegExp(`[\\s:]${name}=(["'])(.*?)\\1`));

/** Empty when the tag lacks it. */
export function attribute(tag: string, name: string): string {
  return attributePattern(name).exec(tag)?.[2] ?? "";
}
