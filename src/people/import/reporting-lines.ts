import { columnLetters } from "./spreadsheet/sheet.js";
import { labelOf } from "./columns/columns.js";
import { quoted, someOf, type Report } from "./findings.js";
import type { Listed } from "./staff.js";
import { idBesideName, type StaffIndex } from "./staff-index.js";
import { cellOf, isBlank, type Column } from "./columns/table.js";

/** A column that names managers, with the column of ids that it points into, if it does. */
export type Source = { column: Column; key: Column | undefined; read(listed: Listed): string };

export type ReportingLines = { sources: Source[]; managers: Map<Listed, Listed> };

const NO_MANAGER =
  /^(no[ _]manager|0+|na|sem gestor|não (se aplica|possui)|board( of directors)?)$/i;
const MAX_REFERENCE_LENGTH = 500;

export function readReportingLines(
  index: StaffIndex,
  options: { allowUnknownManagers?: boolean | undefined },
  report: Report,
): ReportingLines {
  const people = index.staff.filter(({ email, status }) => email !== null && status === "employed");
  const sources = usefulSources(index, people, report);
  const managers = new Map<Listed, Listed>();
  const unknown = options.allowUnknownManagers ? report.warnings : report.problems;

  for (const person of people) {
    const { number } = person.row;
    const [first, ...others] = sources
      .map((source) => ({ source, cell: source.read(person) }))
      .filter(({ cell }) => cell !== "")
      .map(({ source, cell }) => ({ source, cell, found: index.find(cell, source.key) }));
    if (!first) continue;
    const { cell, source } = first;

    if (first.found.length === 0) {
      const fix = options.allowUnknownManagers
        ? "Their reports have no manager."
        : "Add them, correct the cell, or import without them by --allow-unknown-managers.";
      unknown.add(
        "unknown_manager",
        number,
        `The manager ${quoted(cell)} is not in the file. ${fix}`,
      );
      continue;
    }
    // Columns can settle each other's doubts, or contradict each other.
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
      const message = `The manager, ${described(manager)}, ${why[manager.status]}. Their reports have no manager.`;
      report.warnings.add("absent_manager", number, message);
    }
  }
  freeTheChief(people, managers, report);
  reportCycles(managers, report);
  return { sources, managers };
}

function described({ name, email, row }: Listed): string {
  return `${email ?? quoted(name ?? "")} in row ${row.number}`;
}

/** Thousands of namesakes on both sides are ambiguous anyway, and not worth comparing. */
function common(some: Listed[], others: Listed[]): Listed[] {
  const [few, many] = some.length <= others.length ? [some, others] : [others, some];
  return few.length > 100 ? few : few.filter((one) => many.includes(one));
}

/** Leaves out a column that finds nobody, such as another system's ids, if there is a better one. */
function usefulSources(index: StaffIndex, people: Listed[], report: Report): Source[] {
  const sources = index.layout.manager.map((column) => {
    const read = readerOf(column, index.columns);
    const cells = [...new Set(people.map(read))].filter((cell) => cell !== "");
    const key = keyFor(column, cells, index, report);
    const foundCount = cells.filter((cell) => index.find(cell, key).length > 0).length;
    // An address is never another system's id: one that finds nobody is an unknown manager.
    const isUseful = foundCount > cells.length / 2 || cells.some((cell) => cell.includes("@"));
    return { column, key, read, isUseful, foundCount };
  });
  const useful = sources.filter(({ isUseful }) => isUseful);
  if (useful.length > 0) return useful;
  // An organisation's name need not hold its manager's at all.
  return sources.filter(
    ({ column, foundCount }) => column.meaning !== "supervisory" || foundCount > 0,
  );
}

function readerOf(column: Column, columns: Column[]): (listed: Listed) => string {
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
  report: Report,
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
function freeTheChief(people: Listed[], managers: Map<Listed, Listed>, report: Report): void {
  const haveReports = new Set(
    [...managers].flatMap(([one, manager]) => (one === manager ? [] : manager)),
  );
  const tops = people.filter((one) => haveReports.has(one) && (managers.get(one) ?? one) === one);
  const [chief] = tops;
  if (tops.length !== 1 || !chief || !managers.delete(chief)) return;
  const message = `${chief.email} is their own manager, so is taken to head the company with none.`;
  report.warnings.add("own_manager", chief.row.number, message);
}

function reportCycles(managers: Map<Listed, Listed>, { problems }: Report): void {
  const seen = new Set<Listed>();
  for (const start of managers.keys()) {
    const path: Listed[] = [];
    let at: Listed | undefined = start;
    for (; at && !seen.has(at); at = managers.get(at)) {
      seen.add(at);
      path.push(at);
    }
    if (!at || !path.includes(at)) continue;
    const cycle = path.slice(path.indexOf(at));
    const emails = cycle.map(({ email }) => email);
    const shown = [...emails.slice(0, 8), ...(emails.length > 8 ? ["…"] : []), at.email];
    const message = `Managers form a cycle: ${shown.join(" → ")}. Give one of them another manager, or none.`;
    problems.add(
      "cycle",
      cycle.map(({ row }) => row.number),
      message,
    );
  }
}
