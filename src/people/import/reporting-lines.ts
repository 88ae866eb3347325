import { columnLetters } from "../../spreadsheet/sheet.js";
import { labelOf } from "./columns/columns.js";
import { quoted, someOf, type ImportFindings } from "./findings.js";
import { provisionedFinder, type Provisioned } from "./provisioned.js";
import type { StaffRow } from "./staff.js";
import { idBesideName, type StaffIndex } from "./staff-index.js";
import { cellOf, isBlank, type Column } from "./columns/table.js";

/** A column that names managers, with the column of ids that it points into, if it does. */
type ManagerColumn = { column: Column; key: Column | undefined; read(listed: StaffRow): string };

type Find = StaffIndex["find"];

export type ReportingLines = {
  sources: ManagerColumn[];
  managers: Map<StaffRow, StaffRow>;
  /** The emails of managers who have left, by their reports. */
  leavers: Map<StaffRow, string>;
};

const NO_MANAGER =
  /^(no[ _]manager|0+|na|sem gestor|não (se aplica|possui)|board( of directors)?)$/i;
const MAX_REFERENCE_LENGTH = 500;

export function readReportingLines(
  index: StaffIndex,
  options: { allowUnknownManagers?: boolean | undefined; provisioned?: Provisioned[] | undefined },
  report: ImportFindings,
): ReportingLines {
  const people = index.staff.filter(({ email, status }) => email !== null && status === "employed");
  const outsideFile = provisionedFinder(options.provisioned ?? []);
  const find: Find = (cell, key) => {
    const found = index.find(cell, key);
    return found.length > 0 ? found : outsideFile(cell);
  };
  const sources = usefulSources(index, find, people, report);
  const managers = new Map<StaffRow, StaffRow>();
  const leavers = new Map<StaffRow, string>();
  const unknown = options.allowUnknownManagers ? report.warnings : report.problems;

  for (const person of people) {
    const { number } = person.row;
    const [first, ...others] = sources
      .map((source) => ({ source, cell: source.read(person) }))
      .filter(({ cell }) => cell !== "")
      .map(({ source, cell }) => ({ source, cell, found: find(cell, source.key) }));
    if (!first) continue;
    const { cell, source } = first;

    if (first.found.length === 0) {
      const fix = options.allowUnknownManagers
        ? "Their reports have no manager."
        : "Add them, correct the cell, or import without them by --allow-unknown-managers.";
      const message = `The manager ${quoted(cell)} is not in the file. ${fix}`;
      unknown.add("unknown_manager", number, message);
      continue;
    }
    // A second manager column can narrow down the candidates, or contradict the first.
    let { found } = first;
    for (const other of others.filter((one) => one.found.length > 0)) {
      found = common(found, other.found);
      if (found.length > 0) continue;
      const message =
        `${labelOf(source.column)} and ${labelOf(other.source.column)} name different managers. ` +
        `Correct one, or choose with --map manager=${columnLetters(source.column.index)}.`;
      report.problems.add("conflicting_managers", number, message);
      break;
    }

    const [manager] = found;
    if (found.length > 1) {
      const message = `The manager ${quoted(cell)} fits ${someOf(found, 5, described)}. Give the manager's email instead.`;
      report.problems.add("ambiguous_manager", number, message);
    } else if (manager?.status === "employed" && manager.email !== null) {
      managers.set(person, manager);
    } else if (manager) {
      const why = { left: "has left", outsider: "is a guest or a bot", employed: "has no email" };
      // Those who were already under a leaver stay so.
      const result = manager.status === "left" ? "need a new one" : "have no manager";
      const message = `The manager, ${described(manager)}, ${why[manager.status]}. Their reports ${result}.`;
      report.warnings.add("absent_manager", number, message);
      if (manager.status === "left" && manager.email !== null) leavers.set(person, manager.email);
    }
  }
  dropChiefAsOwnManager(people, managers, report);
  reportCycles(managers, report);
  return { sources, managers, leavers };
}

function described({ name, email, row }: StaffRow): string {
  const where = row.number > 0 ? `row ${row.number}` : "your identity provider";
  return `${email ?? quoted(name ?? "")} in ${where}`;
}

/** The people in both lists. Two long lists are ambiguous anyway, so they are not compared. */
function common(some: StaffRow[], others: StaffRow[]): StaffRow[] {
  const [few, many] = some.length <= others.length ? [some, others] : [others, some];
  return few.length > 100 ? few : few.filter((one) => many.includes(one));
}

/** Leaves out a column that finds nobody, such as another system's ids, if there is a better one. */
function usefulSources(
  index: StaffIndex,
  find: Find,
  people: StaffRow[],
  report: ImportFindings,
): ManagerColumn[] {
  const sources = index.layout.manager.map((column) => {
    const read = readerOf(column, index.columns);
    const cells = [...new Set(people.map(read))].filter((cell) => cell !== "");
    const key = keyFor(column, cells, index, report);
    const foundCount = cells.filter((cell) => find(cell, key).length > 0).length;
    // A column of emails is always used, so that an unknown manager in it is reported.
    const isUseful = foundCount > cells.length / 2 || cells.some((cell) => cell.includes("@"));
    return { column, key, read, isUseful, foundCount };
  });
  const useful = sources.filter(({ isUseful }) => isUseful);
  if (useful.length > 0) return useful;
  // A supervisory organisation's name may not include a manager, so it needs at least one match.
  return sources.filter(
    ({ column, foundCount }) => column.meaning !== "supervisory" || foundCount > 0,
  );
}

function readerOf(column: Column, columns: Column[]): (listed: StaffRow) => string {
  const lastName = column.meaning.includes("first")
    ? columns.find(({ meaning }) => meaning === column.meaning.replace("first", "last"))
    : undefined;
  return ({ row }) => {
    let cell = `${cellOf(row, column)} ${cellOf(row, lastName)}`
      .trim()
      .slice(0, MAX_REFERENCE_LENGTH);
    // Workday names an organisation "Sales (Ben Specimen)".
    if (column.meaning === "supervisory")
      cell = /\(((?:[^()]|\([^()]*\))*)\)(?: \(\w+\))?$/.exec(cell)?.[1] ?? "";
    return isBlank(cell) || NO_MANAGER.test(cell) ? "" : cell;
  };
}

/** Which of the file's id columns a manager's id points into: the one where most are found. */
function keyFor(
  column: Column,
  cells: string[],
  index: StaffIndex,
  report: ImportFindings,
): Column | undefined {
  const ids = cells.map((cell) => idBesideName(cell) ?? cell);
  const words = column.meaning.split(" ");
  const keys = [...new Set([...index.layout.manager_key, ...index.layout.employee_id])].map(
    (key) => ({
      key,
      foundCount: ids.filter((id) => index.byId(id, key).length > 0).length,
      // "Reports To Position ID" says where it points.
      isNamed: key.meaning === words.filter((word) => word !== "manager").join(" "),
    }),
  );
  const [best, ...rest] = keys
    .filter(({ foundCount }) => foundCount > 0)
    .sort((a, b) => Number(b.isNamed) - Number(a.isNamed) || b.foundCount - a.foundCount);
  if (!best) return undefined;
  const rival = rest.find(
    ({ key, foundCount, isNamed }) =>
      foundCount === best.foundCount &&
      isNamed === best.isNamed &&
      ids.some((id) => index.byId(id, key)[0] !== index.byId(id, best.key)[0]),
  );
  if (rival) {
    const message =
      `The ids in ${labelOf(column)} fit both ${labelOf(best.key)} and ${labelOf(rival.key)}. ` +
      `Say which with --map manager_key=COLUMN.`;
    report.problems.add("ambiguous_column", [], message);
  }
  return best.key;
}

/** Some systems make the chief executive their own manager. In anyone else that is a cycle. */
function dropChiefAsOwnManager(
  people: StaffRow[],
  managers: Map<StaffRow, StaffRow>,
  report: ImportFindings,
): void {
  const haveReports = new Set(
    [...managers].flatMap(([one, manager]) => (one === manager ? [] : manager)),
  );
  const tops = people.filter((one) => haveReports.has(one) && (managers.get(one) ?? one) === one);
  const [chief] = tops;
  if (tops.length !== 1 || !chief || !managers.delete(chief)) return;
  const message = `${chief.email} is their own manager, so is taken to head the company with none.`;
  report.warnings.add("own_manager", chief.row.number, message);
}

function reportCycles(managers: Map<StaffRow, StaffRow>, { problems }: ImportFindings): void {
  const seen = new Set<StaffRow>();
  for (const start of managers.keys()) {
    const path: StaffRow[] = [];
    let at: StaffRow | undefined = start;
    for (; at && !seen.has(at); at = managers.get(at)) {
      seen.add(at);
      path.push(at);
    }
    if (!at || !path.includes(at)) continue;
    const cycle = path.slice(path.indexOf(at));
    const message = describeCycle(cycle.map(({ email }) => email));
    const rows = cycle.map(({ row }) => row.number);
    problems.add("cycle", rows, message);
  }
}

/** Each reports to the next, and the last to the first. */
export function describeCycle(emails: (string | null)[]): string {
  const shown = [...emails.slice(0, 8), ...(emails.length > 8 ? ["…"] : []), emails[0]];
  return `Managers form a cycle: ${shown.join(" → ")}. Give one of them another manager, or none.`;
}
