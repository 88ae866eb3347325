import { columnLetters, type Row, type Sheet } from "../../../spreadsheet/sheet.js";
import { fold } from "../../../travel/text.js";
import { FIELDS, rankOf, type Field } from "./fields.js";
import { quoted, someOf, type ImportFindings } from "../findings.js";
import { meaningOf } from "./headers.js";

export type Column = { index: number; header: string; meaning: string };
export type Table = { sheet: string | null; header: Row; columns: Column[]; rows: Row[] };

/** The admin's own choice of a column for a field, by header or letter. "" takes none. */
export type ColumnChoice = { field: Field; column: string };

const MAX_TITLE_ROWS = 50;

export function cellOf(row: Row, column: Column | undefined): string {
  return (column && row.cells[column.index]) ?? "";
}

/** A cell that stands for "nothing here". An error such as #N/A does not: its value is unknown. */
export function isBlank(cell: string): boolean {
  return /^([-–—.]*|n\/a|null|none|\(none\)|\(blank\)|nenhum|\(vazio\))$/i.test(cell);
}

export function columnNamed(columns: Column[], name: string): Column | undefined {
  const alike = columns.filter(({ header }) => header !== "" && fold(header) === fold(name));
  return (
    alike.find(({ header }) => header === name) ??
    alike[0] ??
    columns.find(({ index }) => columnLetters(index) === name)
  );
}

/** Finds the one sheet that lists people, and its header below any title rows. */
export function findTable(
  sheets: Sheet[],
  wanted: { sheet?: string | undefined; map: ColumnChoice[] },
  { problems }: ImportFindings,
): Table | null {
  const names = (some: Sheet[]): string => someOf(some, 12, ({ name }) => quoted(name ?? ""));
  const { sheet: wantedName } = wanted;
  const offered = sheets.filter(({ name, hidden }) =>
    wantedName === undefined || name === null ? !hidden : fold(name) === fold(wantedName),
  );
  if (wantedName !== undefined && offered.length === 0) {
    const message = `There is no sheet ${quoted(wantedName)}. The workbook has ${names(sheets)}.`;
    problems.add("unknown_sheet", [], message);
    return null;
  }

  const filled = offered.filter(({ rows }) => rows.length > 0);
  const found = filled.flatMap((sheet) => {
    const table = tableIn(sheet, wanted.map);
    return table ? { sheet, table } : [];
  });
  const withEmails = found.filter(({ table }) => table.rows.some(holdsEmail));
  if (withEmails.length > 1) {
    const which = names(withEmails.map(({ sheet }) => sheet));
    const message = `The sheets ${which} all list people. Choose one with --sheet, or join them.`;
    problems.add("several_sheets", [], message);
    return null;
  }

  const table = (withEmails[0] ?? found[0])?.table;
  if (table) return table;
  if (filled.length === 0) problems.add("no_people", [], "The file is empty. Export it again.");
  else {
    const message =
      "No row names the columns. Add one above the people, such as: email,name,manager";
    problems.add("no_header", [], message);
  }
  return null;
}

export function holdsEmail(row: Row): boolean {
  return row.cells.some((cell) => cell.includes("@"));
}

function tableIn(sheet: Sheet, map: ColumnChoice[]): Table | null {
  const top = sheet.rows.slice(0, MAX_TITLE_ROWS);
  const scores = top.map((row, at) => {
    if (holdsEmail(row)) return 0;
    const meanings = row.cells.map(meaningOf);
    const fits = (field: Field): boolean => meanings.some((one) => rankOf(field, one) >= 0);
    const chosen = map.filter(({ column }) => column !== "" && row.cells.includes(column));
    // With no known word anywhere, the header is the full row just above the first address.
    const next = top[at + 1];
    const isAbove = next && holdsEmail(next) && row.cells.length >= Math.min(2, next.cells.length);
    return (
      FIELDS.filter(fits).length + (fits("email") ? 3 : 0) + chosen.length * 3 + (isAbove ? 0.5 : 0)
    );
  });
  const best = Math.max(...scores);
  // The first row within half a point of the best wins: SuccessFactors puts labels under its header.
  const at = best < 1 ? scores.indexOf(best) : scores.findIndex((score) => score > best - 1);
  const header = top[at];
  if (!header || best === 0) return null;
  return {
    sheet: sheet.name,
    header,
    columns: columnsOf(header, top[at - 1]),
    rows: sheet.rows.slice(at + 1),
  };
}

/** Under a row of group names, a second "Email" below "Manager" is the manager's. */
function columnsOf(header: Row, above: Row | undefined): Column[] {
  const groups = above?.number === header.number - 1 ? above.cells : [];
  let group = "";
  return header.cells.map((cell, index) => {
    group = groups[index] || group;
    const isRepeated = header.cells.indexOf(cell) !== header.cells.lastIndexOf(cell);
    const text = isRepeated && meaningOf(group) === "manager" ? `${group} ${cell}` : cell;
    return { index, header: text.replaceAll("\n", " "), meaning: meaningOf(text) };
  });
}
