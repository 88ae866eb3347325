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

export function valueOf(person: DirectoryPerson, field: EditableField): FieldValue {
  return field === "manager" ? person.managerId : person[field];
}

export function isSameValue(one: FieldValue, other: FieldValue): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
