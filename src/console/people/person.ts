// One person: their fields, what the next import would do to each, and saving an edit.
import { z } from "zod";
import {
  actionsFor,
  addPerson,
  editPerson,
  type Edited,
} from "../../admin/directory/edit-person.js";
import { HttpError } from "../../api/http/errors.js";
import {
  EDITABLE_FIELDS,
  valueOf,
  type EditableField,
  type FieldValue,
} from "../../people/edits/fields.js";
import { fieldsSetFor } from "../../people/edits/imports.js";
import { personChangeSchema } from "../../people/edits/read-change.js";
import { groupsCell } from "../../people/import/columns/values.js";
import { readDirectory } from "../../store/people/directory.js";
import { handEdits, lastImport } from "../../store/people/edits.js";
import { searchPeople } from "../../store/reports/people.js";
import { countryName } from "../../travel/places/places.js";
import { parseInput, type ApiRequest } from "../handler.js";
import { listed, type Listed } from "./directory.js";

export type TextField = Exclude<EditableField, "active">;

/** Values are as they would be typed. */
type FieldState = {
  value: string;
  /** Whether the last import set it. */
  isImported: boolean;
  edit: { at: string; was: string } | null;
};

export type PersonPage = Listed & {
  active: boolean;
  isYou: boolean;
  /** How many active people have them as their manager. */
  reports: number;
  /** What their identity provider sent as their manager, while Wayleave cannot use it. */
  awaitedManager: string | null;
  fields: Record<EditableField, FieldState>;
  /** `listedThem` as someone who works here. Null when no import is on record. */
  lastImport: { at: string; listedThem: boolean } | null;
};

const idSchema = z.object({ id: z.string().max(100) });

export async function person({ engine, params, user }: ApiRequest): Promise<PersonPage> {
  const { db, cipher } = engine;
  const { id } = parseInput(idSchema, params);
  const [row] = await searchPeople(db, [...engine.rosters.keys()], { id }, 1);
  const [stored] = await readDirectory(db, cipher, { id });
  if (!row || !stored)
    throw new HttpError(404, "not_found", "There is no such person in the directory.");
  const edits = new Map((await handEdits(db, cipher, id)).map((edit) => [edit.field, edit]));
  const managerIds = [stored.managerId, edits.get("manager")?.was];
  const managers = await db.person.findMany({
    where: { id: { in: managerIds.filter((one) => typeof one === "string") } },
  });
  const typed = (field: EditableField, value: FieldValue): string => {
    if (Array.isArray(value)) return field === "groups" ? groupsCell(value) : value.join("; ");
    const text = String(value ?? "");
    if (field === "country" && /^[A-Z]{2}$/.test(text)) return countryName(text, "en");
    const manager = field === "manager" && managers.find((one) => one.id === value);
    return manager ? `${manager.name} <${manager.email}>` : text;
  };

  const last = await lastImport(db);
  const imported = last ? fieldsSetFor(stored, last) : [];
  const stateOf = (field: EditableField): FieldState => {
    const edit = edits.get(field);
    return {
      value: typed(field, valueOf(stored, field)),
      isImported: imported.includes(field),
      edit: edit ? { at: new Date(edit.atMs).toISOString(), was: typed(field, edit.was) } : null,
    };
  };
  const fields = Object.fromEntries(EDITABLE_FIELDS.map((field) => [field, stateOf(field)]));
  const status = edits.get("active");
  const sent = await db.scimUser.findUnique({ where: { id }, select: { awaitedManager: true } });
  return {
    ...listed(row),
    active: stored.active,
    isYou: id === user.personId,
    reports: await db.person.count({ where: { managerId: id, active: true, inDirectory: true } }),
    awaitedManager: sent?.awaitedManager ?? null,
    fields: fields as PersonPage["fields"],
    lastImport: last && {
      at: new Date(last.atMs).toISOString(),
      listedThem: status ? status.was === true : stored.active,
    },
  };
}

export async function savePerson({
  engine,
  params,
  body,
  user,
  audit,
}: ApiRequest): Promise<Edited> {
  const { id } = parseInput(idSchema, params);
  const editor = { admins: engine.admins, editorId: user.personId };
  const edited = await editPerson(engine, id, parseInput(personChangeSchema, body), editor);
  for (const action of actionsFor(edited)) await audit(action);
  return edited;
}

export async function newPerson({ engine, body, user, audit }: ApiRequest): Promise<Edited> {
  const schema = personChangeSchema.omit({ active: true }).required({ email: true, name: true });
  const editor = { admins: engine.admins, editorId: user.personId };
  const added = await addPerson(engine, parseInput(schema, body), editor);
  await audit({ action: "added_person", detail: added.id });
  return added;
}
