import { columnLetters } from "../../../spreadsheet/sheet.js";
import { fold } from "../../../travel/text.js";
import { FIELDS, rankOf, type Field } from "./fields.js";
import { quoted, someOf, type ImportFindings } from "../findings.js";
import { isStatusWord, statusOfWords } from "./status-words.js";
import {
  cellOf,
  columnNamed,
  isBlank,
  type Column,
  type ColumnChoice,
  type Table,
} from "./table.js";
import { readEmail } from "./values.js";

/** The columns taken for each field, the best first. A field with none is left as it is stored. */
export type Layout = Record<Field, Column[]>;

/** Fields that use every column that fits. The others take only the best. */
const DRAW_ON_ALL = new Set<Field>([
  "sign_in",
  "aliases",
  "manager",
  "manager_key",
  "phone",
  "status",
]);

/** Taking the wrong one of two columns for these would mistake one person for another. */
const NEVER_GUESSED: Field[] = ["email", "name", "given_name", "family_name", "date_of_birth"];

const NOT_FOR_WORK =
  /person|pessoal|priva|particular|home|recover|second|other|alternat|emerg|manager|supervis|gestor|approv/i;

export function labelOf({ header, index }: Column): string {
  return `${quoted(header)} (${columnLetters(index)})`;
}

export function chooseColumns(table: Table, map: ColumnChoice[], report: ImportFindings): Layout {
  const chosen = map.map(({ field, column: name }) => {
    const column = name === "" ? undefined : columnNamed(table.columns, name);
    if (name !== "" && !column) {
      const message = `--map ${field}: there is no column ${quoted(name)}. ${columnList(table)}`;
      report.problems.add("unknown_column", table.header.number, message);
    }
    return { field, column };
  });
  const isChosen = (field: Field): boolean => chosen.some((choice) => choice.field === field);
  const spoken = new Set(
    chosen.filter(({ field }) => field !== "manager_key").map(({ column }) => column),
  );

  const columnsFor = (field: Field): Column[] => {
    if (isChosen(field)) {
      return chosen.flatMap((choice) => (choice.field === field && choice.column) || []);
    }
    const fitting = table.columns
      .filter((column) => field === "manager_key" || !spoken.has(column))
      .filter((column) => rankOf(field, column.meaning) >= 0 && suits(field, column, table))
      .sort(
        (a, b) =>
          rankOf(field, a.meaning) - rankOf(field, b.meaning) ||
          Number(isPrimary(b)) - Number(isPrimary(a)),
      );
    if (NEVER_GUESSED.includes(field)) checkTie(field, fitting, table, report);
    return DRAW_ON_ALL.has(field) ? fitting : fitting.slice(0, 1);
  };
  const layout = Object.fromEntries(FIELDS.map((field) => [field, columnsFor(field)])) as Layout;

  if (!isChosen("manager")) layout.manager = withoutFallbacks(layout.manager);
  settleNames(layout, isChosen, table);
  if (!isChosen("family_name")) layout.family_name = withOtherParts(layout.family_name, table);
  if (!isChosen("status") && layout.status.length === 0) askAboutStatus(layout, table, report);
  if (layout.email.length === 0) layout.email = layout.sign_in.splice(0, 1);
  if (layout.email.length === 0 && !isChosen("email")) layout.email = onlyAddresses(table);
  if (layout.email.length === 0 && report.problems.isEmpty) {
    const message =
      `No column holds work emails. Name one with --map email=COLUMN. ` + columnList(table);
    report.problems.add("no_email_column", table.header.number, message);
  }
  return layout;
}

/** Under an unknown header, the one column that gives every row an address of its own. */
function onlyAddresses({ columns, rows }: Table): Column[] {
  const found = columns.filter((column) => {
    if (column.meaning !== "" || NOT_FOR_WORK.test(column.header)) return false;
    const addresses = new Set(rows.flatMap((row) => readEmail(cellOf(row, column)) ?? []));
    return addresses.size >= rows.length * 0.9;
  });
  return found.length === 1 ? found : [];
}

/** Advice for a field that has no column, unless its column is there and merely empty. */
export function mapAdvice(field: Field, { columns }: Pick<Table, "columns">): string {
  const isEmpty = columns.some(({ meaning }) => meaning === field);
  return isEmpty ? "" : ` If one does, add --map ${field}=COLUMN.`;
}

function columnList({ columns }: Table): string {
  const named = columns.filter(({ header }) => header !== "");
  return `The file has ${someOf(named, 60, labelOf)}.`;
}

/** Whether the column's values fit the field, as its header does. An empty column never fits. */
function suits(field: Field, column: Column, { rows }: Table): boolean {
  const some = (test: (cell: string) => boolean): boolean =>
    rows.some((row) => {
      const cell = cellOf(row, column);
      return !isBlank(cell) && test(cell);
    });
  if (field === "email" || field === "sign_in") return some((cell) => cell.includes("@"));
  // "Estado" is a status in Spain, and a state of the federation in Brazil.
  if (field === "status" && column.meaning.includes("state")) return some(isStatusWord);
  if (field === "manager")
    return some((cell) => !/^(yes|no|y|n|true|false|sim|não|ja|nein|oui|non)$/i.test(cell));
  if (field === "name" && column.meaning === "person")
    return some((cell) => /\p{L} \p{L}/u.test(cell));
  if (field.endsWith("name")) return some((cell) => /\p{L}/u.test(cell));
  // Rows numbered 1, 2, 3 get other numbers in the next export.
  if (field === "employee_id" && column.meaning === "id") {
    return rows.some((row, at) => !["", String(at + 1)].includes(cellOf(row, column)));
  }
  return some(() => true);
}

function isPrimary({ header }: Column): boolean {
  return /primary|principal/i.test(header);
}

function checkTie(
  field: Field,
  [first, second]: Column[],
  table: Table,
  report: ImportFindings,
): void {
  if (!first || !second || first.meaning !== second.meaning) return;
  const [one, other] = [first, second].map((column) =>
    table.rows.map((row) => cellOf(row, column).toLowerCase()),
  );
  if (isPrimary(first) !== isPrimary(second) || one?.every((cell, at) => cell === other?.[at]))
    return;
  report.problems.add(
    "ambiguous_column",
    table.header.number,
    `Both ${labelOf(first)} and ${labelOf(second)} could be ${field}. ` +
      `Choose with --map ${field}=${columnLetters(first.index)}.`,
  );
}

/** Columns for an approver or a supervisory organisation are used only if none names a manager. */
function withoutFallbacks(columns: Column[]): Column[] {
  const proper = columns.filter(({ meaning }) => meaning.includes("manager"));
  return proper.length > 0 ? proper : columns.slice(0, 1);
}

/** Dutch files keep "van der" in a column of its own, and Spanish ones the second surname. */
function withOtherParts([family]: Column[], { columns }: Table): Column[] {
  const meaning = (wanted: string): Column[] => columns.filter((one) => one.meaning === wanted);
  return family ? [...meaning("prefix"), family, ...meaning("last second")] : [];
}

/** A column of statuses under an unknown header would let every leaver book. */
function askAboutStatus(
  layout: Layout,
  { columns, rows, header }: Table,
  report: ImportFindings,
): void {
  const taken = new Set(Object.values(layout).flat());
  for (const column of columns.filter((one) => !taken.has(one))) {
    const cells = [...new Set(rows.map((row) => cellOf(row, column)))].filter((it) => !isBlank(it));
    if (!cells.every(isStatusWord) || !cells.some((cell) => statusOfWords(cell) === "left"))
      continue;
    report.problems.add(
      "ambiguous_column",
      header.number,
      `${labelOf(column)} may say who has left. If so, add --map status=${columnLetters(column.index)}. If not, add --map status= with no column.`,
    );
  }
}

function settleNames(layout: Layout, isChosen: (field: Field) => boolean, { rows }: Table): void {
  const hasFamily = layout.family_name.length > 0;
  if (isChosen("name") && layout.name.length > 0) {
    if (!isChosen("given_name")) layout.given_name = [];
    if (!isChosen("family_name")) layout.family_name = [];
  } else if (hasFamily && layout.given_name.length === 0) {
    // "Nome" beside "Sobrenome", or "Name" beside "Surname", is the given name.
    if (layout.name[0]?.meaning === "name") layout.given_name = layout.name.splice(0);
  } else if (!hasFamily && layout.given_name.length > 0 && layout.name[0]?.meaning === "name") {
    // And a "Name" that never holds the "First name" beside it is the family name.
    const isWhole = rows.some((row) => {
      const given = fold(cellOf(row, layout.given_name[0]));
      return given !== "" && ` ${fold(cellOf(row, layout.name[0]))} `.includes(` ${given} `);
    });
    if (!isWhole) layout.family_name = layout.name.splice(0);
  }
}
