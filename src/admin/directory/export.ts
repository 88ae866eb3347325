// The directory as a CSV file that, imported again, changes nothing.
import { groupsCell } from "../../people/import/columns/values.js";
import type { DirectoryPerson } from "../../people/person.js";
import { CSV_START, csvLine, type Cell } from "../../spreadsheet/write-csv.js";
import { readDirectory } from "../../store/people/directory.js";
import type { StorageContext } from "../operation.js";

type Column = (person: DirectoryPerson, manager: DirectoryPerson | undefined) => Cell;

const code = (value: string | null): Cell => ({ code: value ?? "" });

/** An import leaves alone what has no column here: legal names, birth dates, genders and phones. */
const COLUMNS: Record<string, Column> = {
  Email: ({ email }) => email,
  // Under "Name" it would be split again for tickets, and replace the legal name.
  "Display name": ({ name }) => name,
  Manager: (_, manager) => manager?.email ?? "",
  Department: ({ department }) => code(department),
  "Cost centre": ({ costCentre }) => code(costCentre),
  "Legal entity": ({ legalEntity }) => code(legalEntity),
  Grade: ({ grade }) => code(grade),
  Groups: ({ groups }) => code(groupsCell(groups)),
  "Home airport": ({ homeAirport }) => homeAirport ?? "",
  Country: ({ country }) => country ?? "",
  Locale: ({ locale }) => locale ?? "",
  "Employee ID": ({ employeeId }) => code(employeeId),
  Aliases: ({ aliases }) => aliases.join("; "),
  Status: ({ active }) => (active ? "Active" : "Inactive"),
};

/** A few may have been deleted or renamed. No HR system spells so many of its own like these. */
const HEADERS_OF_A_DOWNLOAD = 11;

export function isDownload(headers: string[]): boolean {
  return Object.keys(COLUMNS).filter((it) => headers.includes(it)).length >= HEADERS_OF_A_DOWNLOAD;
}

/** Everyone who works here, and any leaver whom one of them still has as a manager. */
export async function exportDirectory({
  database,
  cipher,
}: StorageContext): Promise<{ csv: string; count: number }> {
  const everyone = await readDirectory(database.prisma, cipher);
  const byId = new Map(everyone.map((person) => [person.id, person]));
  const managerIds = new Set(everyone.map(({ active, managerId }) => active && managerId));
  const lines = everyone
    .filter(({ id, active, inDirectory }) => (active ? inDirectory : managerIds.has(id)))
    .sort((a, b) => (a.email < b.email ? -1 : 1))
    .map((person) => {
      const manager = byId.get(person.managerId ?? "");
      return csvLine(Object.values(COLUMNS).map((cell) => cell(person, manager)));
    });
  return { csv: CSV_START + csvLine(Object.keys(COLUMNS)) + lines.join(""), count: lines.length };
}
