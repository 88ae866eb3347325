// What can be edited by hand, and the record that an edit leaves.
import type { DirectoryPerson } from "../person.js";

export const EDITABLE_FIELDS = [
  "name",
  "email",
  "aliases",
  "manager",
  "department",
  "costCentre",
  "legalEntity",
  "grade",
  "groups",
  "homeAirport",
  "country",
  "locale",
  "active",
] as const;
export type EditableField = (typeof EDITABLE_FIELDS)[number];

export const FIELD_NAMES: Record<EditableField, string> = {
  name: "name",
  email: "email",
  aliases: "other addresses",
  manager: "manager",
  department: "department",
  costCentre: "cost centre",
  legalEntity: "legal entity",
  grade: "grade",
  groups: "groups",
  homeAirport: "home airport",
  country: "country",
  locale: "language",
  active: "status",
};

/** An identity provider overwrites every other field of the people whom it owns. */
export const LEFT_BY_PROVIDER: readonly EditableField[] = ["grade", "homeAirport"];

/** A manager is an id. */
export type FieldValue = string | string[] | boolean | null;

/** `was` is the value before the field's first edit. For someone added by hand, `active` was null. */
export type HandEdit = { personId: string; field: EditableField; was: FieldValue; atMs: number };

export type EditRecords = { made: HandEdit[]; ended: HandEdit[] };

export function valueOf(person: DirectoryPerson, field: EditableField): FieldValue {
  return field === "manager" ? person.managerId : person[field];
}

export function isSameValue(one: FieldValue, other: FieldValue): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** The edits that these changed fields leave. A field that is put back as it was is no longer one. */
export function editsLeftBy(
  change: { before: DirectoryPerson | undefined; after: DirectoryPerson; atMs: number },
  fields: readonly EditableField[],
  earlier: HandEdit[],
): EditRecords {
  const { before, after, atMs } = change;
  const records: EditRecords = { made: [], ended: [] };
  for (const field of fields) {
    const first = earlier.find((edit) => edit.field === field);
    const isAdded = !before || (field === "active" && !before.inDirectory);
    const was = first ? first.was : isAdded ? null : valueOf(before, field);
    const list = isSameValue(was, valueOf(after, field)) ? records.ended : records.made;
    list.push({ personId: after.id, field, was, atMs });
  }
  return records;
}
