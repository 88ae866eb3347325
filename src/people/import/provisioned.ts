// The people whom an identity provider owns. A file may name them as managers, and nothing more.
import { remember } from "../../travel/memoize.js";
import { fold } from "../../travel/text.js";
import type { DirectoryPerson } from "../person.js";
import { spokenName } from "./columns/details.js";
import { idKey, readEmail } from "./columns/values.js";
import type { RosterEntry } from "./entry.js";
import { someOf, type Finding } from "./findings.js";
import { idsAgree, sharesAName } from "./match-people.js";
import { idBesideName } from "./staff-index.js";
import type { StaffRow } from "./staff.js";

export type Provisioned = Pick<
  DirectoryPerson,
  "email" | "aliases" | "name" | "employeeId" | "active"
>;

/** Finds whom a manager's cell means, by address, employee id or name. They are in no row. */
export function provisionedFinder(people: Provisioned[]): (cell: string) => StaffRow[] {
  const index = new Map<string, StaffRow[]>();
  for (const { email, aliases, name, employeeId, active } of people) {
    const status = active ? "employed" : "left";
    const row: StaffRow = { row: { number: 0, cells: [] }, email, name, legalName: null, status };
    const ids = employeeId === null ? [] : [`id ${idKey(employeeId)}`];
    for (const key of [email, ...aliases, ...ids, `name ${fold(name)}`])
      remember(index, key, () => []).push(row);
  }
  return (cell) => {
    if (index.size === 0) return [];
    const email = readEmail(cell);
    if (email !== null) return index.get(email) ?? [];
    const named = index.get(`name ${fold(spokenName(cell))}`);
    const numbered = index.get(`id ${idKey(idBesideName(cell) ?? cell)}`);
    return named && numbered
      ? named.filter((it) => numbered.includes(it))
      : (named ?? numbered ?? []);
  };
}

/** Finds whose old address a row still has. Addresses get reused, so the name must agree too. */
export function formerHolders(
  people: DirectoryPerson[],
  emailsById: ReadonlyMap<string, string[]> = new Map(),
): (entry: RosterEntry) => DirectoryPerson | undefined {
  const holders = new Map<string, DirectoryPerson[]>();
  for (const person of people)
    for (const email of emailsById.get(person.id) ?? [])
      remember(holders, email, () => []).push(person);
  return (entry) =>
    holders
      .get(entry.email)
      ?.find((person) => sharesAName(entry, person) && idsAgree(entry, person) !== false);
}

export function leftAloneWarning(entries: RosterEntry[]): Finding[] {
  if (entries.length === 0) return [];
  const rows =
    entries.length === 1 ? "1 row is" : `${entries.length.toLocaleString("en-US")} rows are`;
  const who = someOf(entries, 3, ({ email }) => email);
  const message = `${rows} left alone, since your identity provider manages ${who} through SCIM. Change them there.`;
  return [{ code: "provisioned", rows: entries.map(({ row }) => row), message }];
}

/** The file's own cycles are found as it is read. These run through a manager that it does not set. */
export function cyclesThroughProvisioned(
  listed: { entry: RosterEntry; person: DirectoryPerson }[],
  after: Map<string, DirectoryPerson>,
): Finding[] {
  return listed.flatMap(({ entry, person }) => {
    const manager = after.get(person.managerId ?? "");
    if (!manager?.provisioned) return [];
    const above = new Set([manager]);
    for (const { managerId } of above) above.add(after.get(managerId ?? "") ?? manager);
    if (!above.has(person)) return [];
    const message = `Managers form a cycle: your identity provider has ${manager.email} under ${person.email}. Give one of them another manager, or none.`;
    return { code: "cycle", rows: [entry.row], message };
  });
}
