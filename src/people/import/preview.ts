import type { DirectoryPerson } from "../person.js";

type Value = string | string[] | null;

/** For a personal detail there is only `field`, since its values must not be shown. */
export type FieldChange = { field: string; from?: Value; to?: Value };

export type Named = { email: string; name: string };

export type Preview = {
  /** Everyone who can book afterwards, sorted by email. */
  people: (Named & { manager: string | null })[];
  /** Includes people who were rehired, and people who were known only from chat. */
  added: Named[];
  changed: (Named & { changes: FieldChange[] })[];
  removed: Named[];
  unchangedCount: number;
};

type People = Map<string, DirectoryPerson>;

const SHOWN_FIELDS = [
  ["email", "email"],
  ["name", "name"],
  ["aliases", "aliases"],
  ["employeeId", "employee_id"],
  ["department", "department"],
  ["costCentre", "cost_centre"],
  ["legalEntity", "legal_entity"],
  ["grade", "grade"],
  ["groups", "groups"],
  ["homeAirport", "home_airport"],
  ["country", "country"],
  ["locale", "locale"],
] as const;

const PRIVATE_FIELDS = [
  ["givenName", "given_name"],
  ["familyName", "family_name"],
  ["birthDate", "date_of_birth"],
  ["gender", "gender"],
  ["phone", "phone"],
] as const;

/** Compares two directories. Both maps are keyed by person id. */
export function previewOf(
  before: People,
  after: People,
): { preview: Preview; changedIds: Set<string> } {
  const preview: Preview = { people: [], added: [], changed: [], removed: [], unchangedCount: 0 };
  const changedIds = new Set<string>();
  const isStaff = (person: DirectoryPerson): boolean => person.active && person.inDirectory;
  const managerOf = ({ managerId }: DirectoryPerson): string | null =>
    after.get(managerId ?? "")?.email ?? null;

  for (const person of [...after.values()].sort((a, b) => (a.email < b.email ? -1 : 1))) {
    const { id, email, name } = person;
    const old = before.get(id);
    const changes = old ? changesOf(old, person, managerOf) : [];
    const isAsBefore = old?.active === person.active && old.inDirectory === person.inDirectory;
    if (!isAsBefore || changes.length > 0) changedIds.add(id);

    if (old?.active && !person.active) preview.removed.push({ email: old.email, name: old.name });
    if (!isStaff(person)) continue;
    preview.people.push({ email, name, manager: managerOf(person) });
    if (!old || !isStaff(old)) preview.added.push({ email, name });
    else if (changes.length > 0) preview.changed.push({ email, name, changes });
    else preview.unchangedCount += 1;
  }
  return { preview, changedIds };
}

function changesOf(
  old: DirectoryPerson,
  person: DirectoryPerson,
  managerOf: (person: DirectoryPerson) => string | null,
): FieldChange[] {
  const changes: FieldChange[] = [];
  for (const [key, field] of SHOWN_FIELDS) {
    const [from, to] = [old[key], person[key]];
    if (from !== to && JSON.stringify(from) !== JSON.stringify(to))
      changes.push({ field, from, to });
  }
  if (old.managerId !== person.managerId) {
    changes.push({ field: "manager", from: managerOf(old), to: managerOf(person) });
  }
  for (const [key, field] of PRIVATE_FIELDS) {
    if (old.details[key] !== person.details[key]) changes.push({ field });
  }
  // A copy drops the spare capacity that `push` leaves, which adds up over a large company.
  return changes.slice();
}
