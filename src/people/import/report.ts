import { someOf, type Finding } from "./findings.js";
import { planImport, type Plan } from "./plan.js";
import type { FieldChange, Named, Preview } from "./preview.js";
import type { Reading, FileSummary } from "./roster.js";

/** All that an import has to say. `--json` prints it as it is. */
export type ImportReport = FileSummary &
  Preview & {
    applied: boolean;
    /** False when the file was judged alone, with no stored directory beside it. */
    compared: boolean;
    previewId: ImportResult["previewId"];
    problems: Finding[];
    warnings: Finding[];
  };

export type ImportResult = Pick<Plan, "preview" | "problems" | "warnings"> & {
  applied: boolean;
  /** Names what a dry run would do, so that an import can do exactly that or nothing. */
  previewId: string | null;
};

const MAX_LINES = 20;

export function reportOf(
  { source, columns, unusedColumns, warnings }: Reading,
  { preview, problems, applied, previewId, warnings: ofPlan }: ImportResult,
): ImportReport {
  return {
    applied,
    compared: true,
    previewId,
    problems,
    warnings: [...ofPlan, ...warnings],
    source,
    columns,
    unusedColumns,
    ...preview,
  };
}

/** What a file says by itself, with no directory beside it. */
export function reportAlone(reading: Reading): ImportReport {
  const { roster, problems } = reading;
  let lastId = 0;
  const newId = (): string => String(++lastId);
  const { preview } = planImport(roster, [], { allowMassDeactivation: true, newId });
  if (problems.length > 0) preview.added = [];
  const result = { preview, problems, warnings: [], applied: false, previewId: null };
  return { ...reportOf(reading, result), compared: false };
}

export function describeImport(file: string, report: ImportReport): string {
  const { added, changed, removed, problems, warnings } = report;
  const named = ({ name, email }: Named): string => (name === email ? email : `${name} <${email}>`);
  const managers = new Map(report.people.map(({ email, manager }) => [email, manager]));
  return [
    describeColumns(file, report),
    section("Added", added, (person) => {
      const manager = managers.get(person.email);
      return `+ ${named(person)}, ${manager ? `reports to ${manager}` : "no manager"}`;
    }),
    section(
      "Changed",
      changed,
      (one) => `~ ${named(one)}: ${one.changes.map(describeChange).join("; ")}`,
    ),
    section("Removed", removed, (person) => `- ${named(person)}`),
    section("Warnings", warnings, describeFinding),
    section("Problems", problems, describeFinding),
    outcomeOf(report),
  ]
    .filter((part) => part !== "")
    .join("\n\n");
}

function describeColumns(file: string, { source, columns, unusedColumns }: FileSummary): string {
  if (!source) return file;
  const sheet = source.sheet === null ? "" : `, sheet "${source.sheet}"`;
  const fields = [...new Set(columns.map(({ field }) => field))];
  const taken = fields.map((field) => {
    const own = columns.filter((column) => column.field === field);
    return `  ${field.padEnd(15)}${own.map(({ header, letter }) => `${header} (${letter})`).join(", ")}`;
  });
  const unused = someOf(unusedColumns, Infinity, (header) => header);
  return [
    `${file}: ${source.format}${sheet}, header in row ${source.headerRow}`,
    ...taken,
    ...(unused === "" ? [] : [`  Not used: ${unused}`]),
  ].join("\n");
}

function section<Item>(title: string, items: Item[], describe: (item: Item) => string): string {
  if (items.length === 0) return "";
  const lines = items.slice(0, MAX_LINES).map(describe);
  if (items.length > MAX_LINES)
    lines.push(`… and ${count(items.length - MAX_LINES)} more; --json lists all`);
  return [`${title} (${count(items.length)})`, ...lines.map((line) => `  ${line}`)].join("\n");
}

function describeChange({ field, from, to }: FieldChange): string {
  const show = (value: FieldChange["from"]): string => [value ?? []].flat().join(", ") || "none";
  return to === undefined ? field : `${field} ${show(from)} → ${show(to)}`;
}

export function describeFinding({ rows, message }: Finding): string {
  if (rows.length === 0) return message;
  return `${rows.length === 1 ? "Row" : "Rows"} ${someOf(rows, 10, String)}: ${message}`;
}

function outcomeOf(report: ImportReport): string {
  if (report.problems.length > 0) return "Nothing was imported.";
  const { added, changed, removed, unchangedCount } = report;
  const counts =
    `${count(added.length)} added, ${count(changed.length)} changed, ` +
    `${count(removed.length)} removed, ${count(unchangedCount)} unchanged`;
  if (report.applied) return `Imported: ${counts}.`;
  const alone = report.compared ? "" : " There was no directory to compare with.";
  return `Dry run, nothing saved: ${counts}.${alone}`;
}

function count(people: number): string {
  return people.toLocaleString("en-US");
}
