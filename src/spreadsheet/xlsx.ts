// read-excel-file reads the cells. It sets no limits, and leaves out a few things that change what a
// table says: hidden sheets, merged cells, errors and leading zeros. Those are added here.
import { posix } from "node:path";
import { zipSync } from "fflate";
import readExcelFile from "read-excel-file/universal";
import { SizeLimits, type Row, type Sheet } from "./sheet.js";
import { tidy } from "../travel/text.js";
import { attribute, positionOf, tagsIn, withReadableCells, zeroPaddings } from "./xlsx-cells.js";
import type { Archive } from "./zip.js";

export const WORKBOOK_PATH = "xl/workbook.xml";
const LINKS_PATH = "xl/_rels/workbook.xml.rels";

type SheetLayout = { hidden: boolean; merges: string[] };

export async function readXlsx(archive: Archive): Promise<Sheet[]> {
  const limits = new SizeLimits();
  const { zip, layouts } = await repack(archive, limits);
  const sheets = await readExcelFile(zip);
  // A sheet that holds only a chart has no data, whatever the library's types say.
  return sheets.map(({ sheet, data }, at) => {
    const table = (data ?? []).map((row) => row.map(cellText));
    for (const range of layouts[at]?.merges ?? []) fillDown(table, range, limits);
    const rows = table.flatMap((cells, index): Row | [] => {
      const width = cells.findLastIndex((cell) => cell !== "") + 1;
      return width === 0 ? [] : { number: index + 1, cells: cells.slice(0, width) };
    });
    return { name: tidy(sheet), hidden: layouts[at]?.hidden ?? false, rows };
  });
}

/** A workbook of only the parts that the library needs, all within our limits. */
async function repack(
  archive: Archive,
  limits: SizeLimits,
): Promise<{ zip: Uint8Array; layouts: SheetLayout[] }> {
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
  const layouts: SheetLayout[] = [];
  for (const tag of tagsIn(handOver(WORKBOOK_PATH, workbook), "sheet")) {
    const link = links.find(({ id, type }) => id === attribute(tag, "id") && type === "worksheet");
    const xml = link
      ? handOver(link.path, withReadableCells(await xmlAt(link.path), paddings, limits))
      : "";
    const merges = tagsIn(xml, "mergeCell").map((merge) => attribute(merge, "ref"));
    layouts.push({ hidden: /hidden/i.test(attribute(tag, "state")), merges });
  }
  return { zip: zipSync(files, { level: 0 }), layouts };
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

/** A cell that is merged down several rows, such as a team's manager, belongs to each of them. */
function fillDown(table: string[][], range: string, limits: SizeLimits): void {
  const [[firstRow, column] = [0, 0], [lastRow] = [0]] = range.split(":").map(positionOf);
  const value = table[firstRow - 1]?.[column - 1];
  if (!value) return;
  const below = table.slice(firstRow, lastRow);
  limits.countCells(below.length);
  for (const cells of below) if (cells.some(Boolean)) cells[column - 1] = value;
}
