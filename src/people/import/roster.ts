import { readSpreadsheet, type Spreadsheet } from "../../spreadsheet/read.js";
import { UnreadableFile, columnLetters } from "../../spreadsheet/sheet.js";
import type { LocalDate } from "../../travel/dates.js";
import { entryReader } from "./entry-reader.js";
import { chooseColumns, mapAdvice, type Layout } from "./columns/columns.js";
import type { RosterEntry, Roster } from "./entry.js";
import { FIELDS, type Field } from "./columns/fields.js";
import { Findings, quoted, type Finding, type ImportFindings } from "./findings.js";
import type { Provisioned } from "./provisioned.js";
import { readReportingLines } from "./reporting-lines.js";
import { personRows } from "./columns/person-rows.js";
import { listsLegalNames, readStaff, type StaffRow } from "./staff.js";
import { StaffIndex } from "./staff-index.js";
import { statusReader, type StatedStatuses } from "./columns/status.js";
import { cellOf, findTable, type ColumnChoice, type Table } from "./columns/table.js";
import { idKey, readEmails } from "./columns/values.js";
import type { DateOrder } from "../../spreadsheet/written-dates.js";

export type ReadingOptions = StatedStatuses & {
  today: LocalDate;
  map?: ColumnChoice[] | undefined;
  sheet?: string | undefined;
  dateOrder?: DateOrder | undefined;
  allowUnknownManagers?: boolean | undefined;
  /** They can be managers without being in the file. */
  provisioned?: Provisioned[] | undefined;
};

/** How a file was understood. */
export type FileSummary = {
  source: { format: string; sheet: string | null; headerRow: number } | null;
  columns: { field: Field; header: string; letter: string }[];
  unusedColumns: string[];
};

/** A roster with problems must not be applied. */
export type Reading = FileSummary & { roster: Roster; problems: Finding[]; warnings: Finding[] };

/** Reads an HR system's or a directory's export. A bad file gives problems, and no rejection. */
export async function readRoster(bytes: Uint8Array, options: ReadingOptions): Promise<Reading> {
  try {
    return rosterIn(await readSpreadsheet(bytes), options);
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    const problems = [{ code: error.code, rows: [], message: error.message }];
    return { ...nothingRead(), problems, warnings: [] };
  }
}

function nothingRead(): Omit<Reading, keyof ImportFindings> {
  const roster = {
    entries: [],
    listsAliases: false,
    splitsNames: false,
    listsLegalNames: false,
    withoutEmail: [],
  };
  return { source: null, columns: [], unusedColumns: [], roster };
}

export function rosterIn(spreadsheet: Spreadsheet, options: ReadingOptions): Reading {
  const report: ImportFindings = { problems: new Findings(), warnings: new Findings() };
  const reading = { ...nothingRead(), ...readInto(report, spreadsheet, options) };
  if (reading.roster.entries.every(({ active }) => !active) && report.problems.isEmpty) {
    report.problems.add("no_people", [], "The file lists no current staff. Export it again.");
  }
  return { ...reading, problems: report.problems.list(), warnings: report.warnings.list() };
}

function readInto(
  report: ImportFindings,
  spreadsheet: Spreadsheet,
  options: ReadingOptions,
): Partial<Reading> {
  const map = options.map ?? [];
  const table = findTable(spreadsheet.sheets, { sheet: options.sheet, map }, report);
  if (!table || table.rows.length === 0) return {};
  const { format } = spreadsheet;
  const layout = chooseColumns(table, map, report);
  const [emailColumn] = layout.email;
  if (!emailColumn || !report.problems.isEmpty) return summaryOf(format, table, layout);

  const rows = personRows(table, emailColumn, report);
  const dates = { today: options.today, order: options.dateOrder };
  const statusOf = statusReader({ ...table, rows }, layout, { ...options, ...dates }, report);
  const staff = readStaff(rows, layout, statusOf, report);
  if ([layout.name, layout.given_name, layout.family_name].flat().length === 0) {
    const message = `No column holds names, so new people go by their emails.${mapAdvice("name", table)}`;
    report.warnings.add("no_name_column", [], message);
  }
  const index = new StaffIndex(staff, layout, table.columns);
  const { sources, managers, leavers } = readReportingLines(index, options, report);
  if (sources.length === 0) {
    const message = `No column names managers, so none is set or changed.${mapAdvice("manager", table)}`;
    report.warnings.add("no_manager_column", [], message);
  }
  const entryOf = entryReader(rows, layout, dates, report);

  const entries = staff.flatMap((listed): RosterEntry | [] => {
    const { row, email, name, status } = listed;
    if (status === "outsider") {
      const message = "Left out, as a guest, a bot or a shared mailbox.";
      report.warnings.add("outsider", row.number, message);
      return [];
    }
    if (email === null) return [];
    const aliases = aliasesOf(listed, layout);
    // Of a leaver, only enough to turn them away.
    if (status === "left")
      return { row: row.number, email, active: false, name: name ?? undefined, aliases };
    const manager = sources.length > 0 ? (managers.get(listed)?.email ?? null) : undefined;
    const entry = entryOf(listed, { email, aliases, manager });
    const managerWhoLeft = leavers.get(listed);
    return managerWhoLeft === undefined ? entry : { ...entry, managerWhoLeft };
  });
  dropSharedAliases(entries, report);
  dropSharedIds(entries, report);

  const withoutEmail = staff
    .filter(({ email, status }) => email === null && status === "employed")
    .map(({ name, row }) => ({ name, employeeId: cellOf(row, layout.employee_id[0]) || null }));
  const used = {
    ...layout,
    manager: sources.map(({ column }) => column),
    manager_key: [...new Set(sources.flatMap(({ key }) => key ?? []))],
  };
  return {
    ...summaryOf(format, table, used),
    roster: {
      entries,
      listsAliases: layout.aliases.length > 0,
      splitsNames: layout.family_name.length === 0,
      listsLegalNames: listsLegalNames(layout),
      withoutEmail,
    },
  };
}

function summaryOf(format: string, table: Table, layout: Layout): FileSummary {
  const taken = new Set(Object.values(layout).flat());
  return {
    source: { format, sheet: table.sheet, headerRow: table.header.number },
    columns: FIELDS.flatMap((field) =>
      layout[field].map(({ header, index }) => ({ field, header, letter: columnLetters(index) })),
    ),
    unusedColumns: table.columns
      .filter((column) => column.header !== "" && !taken.has(column))
      .map(({ header }) => header),
  };
}

function aliasesOf({ row, email }: StaffRow, layout: Layout): string[] {
  const all = [...layout.sign_in, ...layout.aliases].flatMap((column) =>
    readEmails(cellOf(row, column)),
  );
  return [...new Set(all)].filter((alias) => alias !== email);
}

/** An address that could let one person's chat account in as another's belongs to neither. */
function dropSharedAliases(entries: RosterEntry[], { warnings }: ImportFindings): void {
  const owners = new Map(
    entries.filter(({ active }) => active).map((entry) => [entry.email, entry]),
  );
  const shared = new Set<string>();
  for (const entry of entries.filter(({ active }) => active)) {
    for (const alias of entry.aliases) {
      const owner = owners.get(alias);
      if (!owner) owners.set(alias, entry);
      else {
        shared.add(alias);
        const message = `${alias} belongs to more than one person, so it is nobody's alias.`;
        warnings.add("shared_alias", [owner.row, entry.row], message);
      }
    }
  }
  // A leaver's address is often forwarded to a colleague, which does not make it the colleague's.
  const leavers = new Set(entries.filter(({ active }) => !active).map(({ email }) => email));
  for (const entry of entries.filter(({ aliases }) => aliases.length > 0)) {
    entry.aliases = entry.aliases.filter(
      (alias) => !shared.has(alias) && !leavers.has(alias) && (entry.active || !owners.has(alias)),
    );
  }
}

/** Branches often number their staff separately, and such an id cannot say who somebody is. */
function dropSharedIds(entries: RosterEntry[], { warnings }: ImportFindings): void {
  const owners = new Map<string, RosterEntry>();
  for (const entry of entries) {
    if (!entry.employeeId) continue;
    const owner = owners.get(idKey(entry.employeeId));
    if (!owner) owners.set(idKey(entry.employeeId), entry);
    else {
      const message = `The employee id ${quoted(entry.employeeId)} is shared, so only emails tell these people apart.`;
      warnings.add("shared_employee_id", [owner.row, entry.row], message);
      owner.employeeId = entry.employeeId = null;
    }
  }
}
