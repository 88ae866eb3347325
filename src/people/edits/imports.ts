// How hand edits and imports meet: what a file sets, and which edits it undoes.
import { z } from "zod";
import { remember } from "../../travel/memoize.js";
import type { Roster, RosterEntry } from "../import/entry.js";
import type { Finding } from "../import/findings.js";
import type { DirectoryPerson } from "../person.js";
import { EDITABLE_FIELDS, FIELD_NAMES, editsLeftBy, isSameValue, valueOf } from "./fields.js";
import type { EditableField, EditRecords, HandEdit } from "./fields.js";

const fieldsSchema = z.array(z.enum(EDITABLE_FIELDS));

/** What a file set. The next one is expected to be like it. */
export const coverageSchema = z.object({
  fields: fieldsSchema,
  /** By person id, those of `fields` that it left alone, as for a cell that could not be read. */
  skipped: z.record(z.string(), fieldsSchema),
});
export type Coverage = z.infer<typeof coverageSchema>;

type People = ReadonlyMap<string, DirectoryPerson>;

/** `after` is everyone as the import leaves them, by id. */
export function coverageOf({ entries, listsAliases }: Roster, after: People): Coverage {
  const sets = (entry: RosterEntry | undefined, field: EditableField): boolean =>
    entry !== undefined && (field === "aliases" ? listsAliases : entry[field] !== undefined);
  const fields = EDITABLE_FIELDS.filter((field) => entries.some((entry) => sets(entry, field)));
  const byEmail = new Map(entries.map((entry) => [entry.email, entry]));
  const skipped: Coverage["skipped"] = {};
  for (const { id, email, active, inDirectory, provisioned } of after.values()) {
    if (!active || !inDirectory || provisioned) continue;
    const unset = fields.filter((field) => !sets(byEmail.get(email), field));
    if (unset.length > 0) skipped[id] = unset;
  }
  return { fields, skipped };
}

export function fieldsSetFor(
  { id, provisioned }: DirectoryPerson,
  { fields, skipped }: Coverage,
): EditableField[] {
  return provisioned ? [] : fields.filter((field) => !skipped[id]?.includes(field));
}

/** The edits that end with this import: a leaver's, and those of the fields that the file sets. */
export function endedEdits(edits: HandEdit[], coverage: Coverage, after: People): HandEdit[] {
  return edits.filter(({ personId, field }) => {
    const person = after.get(personId);
    if (!person || person.provisioned) return false;
    return !person.active || fieldsSetFor(person, coverage).includes(field);
  });
}

/** What an admin changed in the directory's own download is as much by hand as an edit on the page. */
export function editsInDownload(
  writes: DirectoryPerson[],
  stored: People,
  edits: HandEdit[],
  atMs: number,
): EditRecords {
  const earlier = new Map<string, HandEdit[]>();
  for (const edit of edits) remember(earlier, edit.personId, () => []).push(edit);
  const records = writes
    .filter(({ inDirectory }) => inDirectory)
    .map((after) => {
      const before = stored.get(after.id);
      const fields = EDITABLE_FIELDS.filter((field) =>
        before?.inDirectory
          ? !isSameValue(valueOf(before, field), valueOf(after, field))
          : field === "active" && after.active,
      );
      return editsLeftBy({ before, after, atMs }, fields, earlier.get(after.id) ?? []);
    });
  return { made: records.flatMap((it) => it.made), ended: records.flatMap((it) => it.ended) };
}

export function undoneEdits(edits: HandEdit[], before: People, after: People): Finding[] {
  return edits.flatMap(({ personId, field, was }) => {
    const [old, now] = [before.get(personId), after.get(personId)];
    if (!old || !now || isSameValue(valueOf(old, field), valueOf(now, field))) return [];
    const shown = (person: DirectoryPerson, people: People): string => {
      const value = valueOf(person, field);
      const text = field === "manager" ? people.get(String(value))?.name : value;
      return [text ?? []].flat().join(", ") || "none";
    };
    const who = `${old.name} <${old.email}>`;
    const message =
      field !== "active"
        ? `The file undoes an edit by hand: the ${FIELD_NAMES[field]} of ${who} goes from ${shown(old, before)} to ${shown(now, after)}.`
        : now.active
          ? `The file brings back ${who}, who was deactivated by hand.`
          : `The file deactivates ${who}, who was ${was === null ? "added" : "reactivated"} by hand.`;
    return { code: "undoes_edit", rows: [], message };
  });
}
