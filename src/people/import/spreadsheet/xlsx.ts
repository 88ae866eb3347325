// read-excel-file reads the cells. It sets no limits, and leaves out a few things that change what a
// table says: hidden sheets, merged cells, errors and leading zeros. This file adds those.
import { posix } from "node:path";
import { zipSync } from "fflate";
import readExcelFile from "read-excel-file/universal";
import { memoize } from "../../../travel/memoize.js";
import { SizeLimits, columnLetters, type Row, type Sheet } from "./sheet.js";
import { tidy } from "./text.js";
import type { Archive } from "./zip.js";

export const WORKBOOK_PATH = "xl/workbook.xml";
const LINKS_PATH = "xl/_rels/workbook.xml.rels";

const ROW_OR_CELL =
  /<(?:\w+:)?(row)\b[^<>]*>|<(?:\w+:)?c\b([^<>]*?)(?:\/>|>(.*?)(?:<\/(?:\w+:)?c>|$))/gs;

export async function readXlsx(archive: Archive): Promise<Sheet[]> {
  // Latin-1 gives back every byte as it was, and all the markup is ASCII.
  const xmlAt = async (path: string): Promise<string> =>
    (await archive.read(path)).toString("latin1");
  const files: Record<string, Uint8Array> = {};
  const handOver = (path: string, xml: string): string => {
    files[path] = Buffer.from(xml, "latin1");
    return xml;
  };

  const workbook = (await xmlAt(WORKBOOK_PATH)).replace('date1904="true"', 'date1904="1"');
  const links = tagsIn(handOver(LINKS_PATH, await xmlAt(LINKS_PATH)), "Relationship").map(
    (tag) => ({
      id: attribute(tag, "Id"),
      type: posix.basename(attribute(tag, "Type")),
      path: attribute(tag, "Target")
        .replace(/^(?!\/)/, "/xl/")
        .slice(1),
    }),
  );
  let paddings: number[] = [];
  for (const { type, path } of links.filter((link) => archive.has(link.path))) {
    if (type === "sharedStrings") files[path] = await archive.read(path);
    if (type === "styles") paddings = zeroPaddings(handOver(path, await xmlAt(path)));
  }
  const limits = new SizeLimits();
  const listed: { hidden: boolean; merges: string[] }[] = [];
  for (const tag of tagsIn(handOver(WORKBOOK_PATH, workbook), "sheet")) {
    const link = links.find(({ id, type }) => id === attribute(tag, "id") && type === "worksheet");
    const xml = link ? handOver(link.path, asShown(await xmlAt(link.path), paddings, limits)) : "";
    const merges = tagsIn(xml, "mergeCell").map((merge) => attribute(merge, "ref"));
    listed.push({ hidden: /hidden/i.test(attribute(tag, "state")), merges });
  }

  const sheets = await readExcelFile(zipSync(files, { level: 0 }));
  // A sheet that holds only a chart has no data, whatever the library's types say.
  return sheets.map(({ sheet, data }, at) => {
    const table = (data ?? []).map((row) => row.map(cellText));
    for (const range of listed[at]?.merges ?? []) fillDown(table, range, limits);
    const rows = table.flatMap((cells, index): Row | [] => {
      const width = cells.findLastIndex((cell) => cell !== "") + 1;
      return width === 0 ? [] : { number: index + 1, cells: cells.slice(0, width) };
    });
    return { name: tidy(sheet), hidden: listed[at]?.hidden ?? false, rows };
  });
}

/** Dates come out as YYYY-MM-DD however they are shown, since 03/04 is ambiguous. */
function cellText(value: unknown): string {
  if (typeof value === "string") return tidy(value);
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  if (value instanceof Date) return /^\d{4}-\d\d-\d\d/.exec(value.toJSON())?.[0] ?? "#NUM!";
  if (typeof value !== "number") return "";
  // Excel keeps 15 digits. The rest is binary noise, as in 126.10000000000001.
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
}

/**
 * The sheet with each cell's address filled in, which some exports leave out and the library needs,
 * and with text in the cells that it would misread. Throws if the sheet is too large.
 */
function asShown(xml: string, paddings: number[], limits: SizeLimits): string {
  let [row, column, lastFilledRow, width] = [0, 0, 0, 0];
  const rewritten = xml.replace(
    ROW_OR_CELL,
    (tag, isRow?: string, given: string = "", content?: string) => {
      if (isRow) {
        [row, column] = [Number(attribute(tag, "r")) || row + 1, 0];
        // Given its number, the library would build every empty row above it.
        return tag.replace(/\sr=["']\d+["']/, "");
      }
      const address = attribute(given, "r");
      [row, column] = address ? positionOf(address) : [row, column + 1];
      if (!content) return "";
      if (row > lastFilledRow) limits.countRow();
      [lastFilledRow, width] = [Math.max(lastFilledRow, row), Math.max(width, column)];
      const text = misreadText(given, content, paddings);
      if (address && text === null) return tag;
      const start = `<c r="${columnLetters(column - 1)}${row}"`;
      return text === null
        ? `${start}${given}>${content}</c>`
        : `${start} t="str"><v>${text}</v></c>`;
    },
  );
  limits.checkColumns(width);
  // The library fills in the whole rectangle.
  limits.countCells(lastFilledRow * width);
  return rewritten;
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
  return digits && Number(value) >= 0 ? cellText(Number(value)).padStart(digits, "0") : null;
}

/** For each cell style, the digits that it pads a number to: 5 for the format 00000, or else 0. */
function zeroPaddings(styles: string): number[] {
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

/** A cell that is merged down several rows, such as a team's manager, belongs to each of them. */
function fillDown(table: string[][], range: string, limits: SizeLimits): void {
  const [[firstRow, column] = [0, 0], [lastRow] = [0]] = range.split(":").map(positionOf);
  const value = table[firstRow - 1]?.[column - 1];
  if (!value) return;
  const below = table.slice(firstRow, lastRow);
  limits.countCells(below.length);
  for (const cells of below) if (cells.some(Boolean)) cells[column - 1] = value;
}

/** "C7" is row 7 and column 3. */
function positionOf(address: string): [row: number, column: number] {
  const digitsAt = address.search(/\d/);
  const letters = Buffer.from(address.slice(0, digitsAt));
  return [Number(address.slice(digitsAt)), letters.reduce((sum, code) => sum * 26 + code - 64, 0)];
}

function tagsIn(xml: string, name: string): string[] {
  return xml.match(new RegExp(`<(?:\\w+:)?${name}\\b(?:"[^"<]*"|[^"<>])*>`, "g")) ?? [];
}

const attributePattern = memoize((name: string) => new RegExp(`[\\s:]${name}=(["'])(.*?)\\1`));

/** Empty when the tag lacks it. */
function attribute(tag: string, name: string): string {
  return attributePattern(name).exec(tag)?.[2] ?? "";
}
