// A group's members are edited as sets of ids, so that adding one never reads the other 25,000.
import { fieldOf, type Edit } from "./edits.js";
import { ScimError } from "./errors.js";
import { comparisonsIn, type Condition } from "./filter.js";

/** With `isWholeList`, everyone who is not in `added` goes. */
export type MemberChange = { isWholeList: boolean; added: Set<string>; removed: Set<string> };

export function isAboutMembers({ steps }: Edit): boolean {
  return steps[0]?.attribute.name === "members";
}

export function memberChangeIn(edits: Edit[]): MemberChange {
  const change: MemberChange = { isWholeList: false, added: new Set(), removed: new Set() };
  for (const { op, steps, value } of edits.filter(isAboutMembers)) {
    if (steps.length > 1)
      throw new ScimError("mutability", "A member cannot be edited. Remove one, and add another.");
    const filter = steps[0]?.filter;
    const listed = [value ?? []].flat().map(idOf);
    // Entra lists those to remove as the value. Only with no value at all does "remove" mean everyone.
    if (!filter && (op === "replace" || (op === "remove" && (value ?? null) === null))) {
      change.isWholeList = true;
      change.added.clear();
    }
    const going = filter && op !== "add" ? idsIn(filter) : op === "remove" ? listed : [];
    for (const id of going) {
      change.added.delete(id);
      change.removed.add(id);
    }
    for (const id of op === "remove" ? [] : listed) {
      change.removed.delete(id);
      change.added.add(id);
    }
  }
  return change;
}

function idOf(member: unknown): string {
  const id = typeof member === "string" ? member : fieldOf(member, "value");
  if (typeof id === "string") return id;
  throw new ScimError("invalidValue", 'Each member needs a "value": the id of a user.');
}

function idsIn(filter: Condition): string[] {
  if (filter.op === "or") return filter.conditions.flatMap(idsIn);
  const [only] = comparisonsIn(filter);
  if (filter.op === "eq" && only?.name === "value") return [String(only.value)];
  throw new ScimError("invalidFilter", 'Choose members by id, as in: members[value eq "ID"]');
}
