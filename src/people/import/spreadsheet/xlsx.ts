import { posix } from "node:path";
import { SaxesParser } from "saxes";
import { numberFormat, plainNumber, type NumberFormat } from "./number-format.js";
import { Allowance, SharedText, MAX_COLUMNS, tooLarge, type Row, type Sheet } from "./sheet.js";
import { tidy } from "./text.js";
import { damagedWorkbook, type Archive } from "./zip.js";

type Attributes = Record<string, string | undefined>;
type Visitor = {
  open?: (tag: string, attributes: Attributes) => void;
  /** `text` is what stood directly before the closing tag. */
  close?: (tag: string, text: string) => void;
};
type Link = { id: string; type: string; path: string };
type Workbook = { strings: string[]; formats: NumberFormat[]; allowance: Allowance };

const MAX_DEPTH = 64;

/** Where the workbook's own part is, or null when the archive is something else. */
export function workbookPath(archive: Archive): string | null {
  const path = linksOf(archive, "").find((link) => link.type === "officeDocument")?.path;
  return path !== undefined && /workbook\d*\.xml$/i.test(path) ? path : null;
}

export function readXlsx(archive: Archive, path: string): Sheet[] {
  const listed: Attributes[] = [];
  let from1904 = false;
  visit(archive, path, {
    open(tag, attributes) {
      if (tag === "sheet") listed.push(attributes);
      if (tag === "workbookPr") from1904 ||= ["1", "true"].includes(attributes.date1904 ?? "");
    },
  });

  const links = linksOf(archive, path);
  const partOf = (type: string): string | undefined =>
    links.find((link) => link.type === type && archive.has(link.path))?.path;
  const [stringsPath, stylesPath] = [partOf("sharedStrings"), partOf("styles")];
  const workbook: Workbook = {
    strings: stringsPath ? readStrings(archive, stringsPath) : [],
    formats: stylesPath ? readFormats(archive, stylesPath, from1904) : [],
    allowance: new Allowance(),
  };

  const linkById = new Map(links.map((link) => [link.id, link]));
  return listed.flatMap((attributes) => {
    const id = Object.entries(attributes).find(([name]) => name.endsWith(":id"))?.[1];
    const link = linkById.get(id ?? "");
    if (link?.type !== "worksheet") return [];
    return {
      name: tidy(attributes.name ?? ""),
      hidden: (attributes.state ?? "visible") !== "visible",
      rows: readRows(archive, link.path, workbook),
    };
  });
}

function linksOf(archive: Archive, part: string): Link[] {
  const folder = posix.dirname(part);
  const path = posix.join(folder, "_rels", `${posix.basename(part)}.rels`);
  const links: Link[] = [];
  if (!archive.has(path)) return links;
  visit(archive, path, {
    open(tag, { Id = "", Type = "", Target = "" }) {
      if (tag !== "Relationship") return;
      const target = Target.startsWith("/") ? Target.slice(1) : posix.join(folder, Target);
      links.push({ id: Id, type: posix.basename(Type), path: target });
    },
  });
  return links;
}

function readStrings(archive: Archive, path: string): string[] {
  const strings: string[] = [];
  const allowance = new Allowance();
  const runs = new TextRuns();
  visit(archive, path, {
    close(tag, text) {
      runs.close(tag, text);
      if (tag !== "si") return;
      allowance.spendCells(1);
      strings.push(runs.take());
    },
  });
  return strings;
}

/** One value's text, which formatting splits into runs. */
class TextRuns {
  #runs: string[] = [];

  close(tag: string, text: string): void {
    if (tag === "t" || tag === "v") this.#runs.push(text);
    // The last run was a pronunciation guide, which the cell does not show.
    if (tag === "rPh") this.#runs.pop();
  }

  take(): string {
    const text = this.#runs
      .splice(0)
      .join("")
      .replace(/_x([\da-f]{4})_/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
    // A copy, because V8 keeps a whole piece of XML alive for the sake of one slice of it.
    return text.length < 13 ? tidy(text) : Buffer.from(tidy(text)).toString();
  }
}

function readFormats(archive: Archive, path: string, from1904: boolean): NumberFormat[] {
  const codes = new Map<number, string | undefined>();
  const formats: NumberFormat[] = [];
  let inCellStyles = false;
  visit(archive, path, {
    open(tag, { numFmtId, formatCode }) {
      const id = Number(numFmtId ?? 0);
      if (tag === "numFmt") codes.set(id, formatCode?.slice(0, 255));
      if (tag === "cellXfs") inCellStyles = true;
      if (tag === "xf" && inCellStyles) formats.push(numberFormat(id, codes.get(id), from1904));
    },
    close(tag) {
      if (tag === "cellXfs") inCellStyles = false;
    },
  });
  return formats;
}

function readRows(archive: Archive, path: string, workbook: Workbook): Row[] {
  const rows = new Map<number, Row>();
  const runs = new TextRuns();
  const shared = new SharedText();
  let cells: string[] = [];
  let number = 0;
  let column = -1;
  let cell: Attributes = {};
  let hasFormula = false;
  visit(archive, path, {
    open(tag, attributes) {
      if (tag === "c") {
        cell = attributes;
        hasFormula = false;
        column = cell.r ? columnOf(cell.r) : column + 1;
      } else if (tag === "f") hasFormula = true;
      else if (tag === "row") {
        number = Number(attributes.r) || number + 1;
        column = -1;
      } else if (tag === "mergeCell") fillDown(rows, attributes.ref ?? "", workbook.allowance);
    },
    close(tag, text) {
      runs.close(tag, text);
      if (tag === "c") {
        const stored = runs.take();
        // A formula that was never calculated has an unknown value, which is not an empty one.
        const unknown = hasFormula && stored === "" && cell.t !== "str";
        put(cells, column, unknown ? "#N/A" : shared.of(valueOf(stored, cell, workbook), column));
      } else if (tag === "row" && cells.length > 0) {
        workbook.allowance.spendRow(cells.length);
        rows.set(number, { number, cells: cells.slice() });
        cells = [];
      }
    },
  });
  return [...rows.values()];
}

function valueOf(
  stored: string,
  { t: type = "n", s: style }: Attributes,
  workbook: Workbook,
): string {
  if (stored === "") return "";
  if (type === "b") return stored === "1" ? "TRUE" : "FALSE";
  if (type === "d") return stored.slice(0, 10);
  if (type === "s") {
    const text = workbook.strings[Number(stored)];
    if (text === undefined) throw damagedWorkbook();
    return text;
  }
  if (type !== "n" || !Number.isFinite(Number(stored))) return stored;
  return (workbook.formats[Number(style ?? 0)] ?? plainNumber)(Number(stored));
}

function put(cells: string[], column: number, value: string): void {
  if (value === "") return;
  if (column >= MAX_COLUMNS) throw tooLarge(`has values past the limit of ${MAX_COLUMNS} columns`);
  while (cells.length < column) cells.push("");
  cells[column] = value;
}

/** A cell that is merged down several rows, such as a team's manager, belongs to each of them. */
function fillDown(rows: Map<number, Row>, range: string, allowance: Allowance): void {
  const [, letters = "", first, last] = /^([A-Z]+)(\d+):[A-Z]+(\d+)$/.exec(range) ?? [];
  const column = columnOf(letters);
  const value = rows.get(Number(first))?.cells[column];
  if (!value) return;
  allowance.spendCells(Math.max(0, Number(last) - Number(first)));
  for (let number = Number(first) + 1; number <= Number(last); number += 1) {
    const cells = rows.get(number)?.cells;
    if (!cells) continue;
    allowance.spendCells(Math.max(0, column - cells.length));
    put(cells, column, value);
  }
}

function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at += 1) {
    column = column * 26 + (reference.charCodeAt(at) & 31);
  }
  return Math.max(0, column - 1);
}

/** Streams one XML part. The parser expands no entities, so there is no entity bomb. */
function visit(archive: Archive, path: string, { open, close }: Visitor): void {
  const parser = new SaxesParser({ position: false, xmlns: false } as const);
  const decoder = new TextDecoder();
  const localName = (name: string): string => name.slice(name.indexOf(":") + 1);
  let text = "";
  let depth = 0;
  parser.on("error", () => {
    throw damagedWorkbook();
  });
  parser.on("text", (more) => (text += more));
  parser.on("cdata", (more) => (text += more));
  parser.on("opentag", (tag) => {
    if (++depth > MAX_DEPTH) throw damagedWorkbook();
    text = "";
    open?.(localName(tag.name), tag.attributes);
  });
  parser.on("closetag", (tag) => {
    depth -= 1;
    close?.(localName(tag.name), text);
    text = "";
  });
  archive.read(path, (piece) => parser.write(decoder.decode(piece, { stream: true })));
  parser.close();
}
