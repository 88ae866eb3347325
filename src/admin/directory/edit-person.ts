// Editing or adding one person by hand.
import { randomUUID } from "node:crypto";
import {
  EDITABLE_FIELDS,
  FIELD_NAMES,
  LEFT_BY_PROVIDER,
  editsLeftBy,
  isSameValue,
  valueOf,
  type EditableField,
} from "../../people/edits/fields.js";
import { planEdit, type Edit } from "../../people/edits/plan-edit.js";
import { readChange, type PersonChange } from "../../people/edits/read-change.js";
import { asStaff } from "../../people/guests.js";
import { isBlank } from "../../people/import/columns/table.js";
import { readEmail } from "../../people/import/columns/values.js";
import { quoted, someOf } from "../../people/import/findings.js";
import { newcomer } from "../../people/import/plan.js";
import type { DirectoryPerson } from "../../people/person.js";
import type { Queryable } from "../../store/db/database.js";
import { statusAction, type AdminAction } from "../../store/access/admin-actions.js";
import { readDirectory, writePlan } from "../../store/people/directory.js";
import { handEdits, saveEdits } from "../../store/people/edits.js";
import { followUp } from "../../store/people/follow-up.js";
import { peopleNamed, personByEmail } from "../../store/people/people.js";
import { localDateAt } from "../../travel/dates.js";
import { tidy } from "../../travel/text.js";
import type { StorageContext } from "../operation.js";
import { Refusal } from "../refusal.js";

/** `admins` are the emails in the settings. `editorId` is the admin who is editing, if it is a person. */
export type Editor = { admins: string[]; editorId?: string | undefined };

/** `notes` say what else follows from it, in whole sentences. */
export type Edited = {
  id: string;
  name: string;
  active: boolean;
  changed: EditableField[];
  notes: string[];
};

/** Its entries for the Activity list. */
export function actionsFor({ id, active, changed }: Edited): AdminAction[] {
  const fields = changed.filter((field) => field !== "active");
  const actions: AdminAction[] = [];
  if (fields.length > 0)
    actions.push({ action: "edited_person", detail: [id, ...fields].join(" ") });
  if (changed.includes("active")) actions.push(statusAction(id, active));
  return actions;
}

/** Changes the fields that are given, and no others. */
export function editPerson(
  context: StorageContext,
  id: string,
  change: PersonChange,
  editor: Editor,
): Promise<Edited> {
  return save(context, change, editor, async (tx) => {
    const [person] = await readDirectory(tx, context.cipher, { id, inDirectory: true });
    if (!person) throw new Refusal("not_found", "There is no such person in the directory.");
    return person;
  });
}

/** Someone who was known only from chat keeps their trips, as they would by an import. */
export function addPerson(
  context: StorageContext,
  change: Omit<PersonChange, "active"> & { email: string; name: string },
  editor: Editor,
): Promise<Edited> {
  return save(context, { ...change, active: true }, editor, async (tx) => {
    const email = readEmail(tidy(change.email)) ?? "";
    const fromChat = { email, inDirectory: false, provisioned: false };
    const [known] = await readDirectory(tx, context.cipher, fromChat);
    return known
      ? asStaff(known)
      : { ...newcomer(randomUUID(), { email }), inDirectory: false, active: false };
  });
}

async function save(
  { database, cipher, queue, nowMs }: StorageContext,
  change: PersonChange,
  { admins, editorId }: Editor,
  find: (tx: Queryable) => Promise<DirectoryPerson>,
): Promise<Edited> {
  const edited = await database.prisma.$transaction(async (tx) => {
    // Holds off an import and other edits, so that two of them cannot close a cycle of managers.
    await tx.$executeRaw`LOCK TABLE person IN SHARE ROW EXCLUSIVE MODE`;
    const person = await find(tx);
    const { entry, problems } = readChange(change, person, localDateAt(nowMs(), "UTC"));
    if (problems.length > 0) throw new Refusal("bad_input", problems.join(" "));

    const addresses = [...admins, entry.email, ...entry.aliases];
    const others = await readDirectory(tx, cipher, {
      NOT: { id: person.id },
      OR: [{ email: { in: addresses } }, { aliases: { hasSome: addresses } }],
    });
    const managers = await managersFrom(tx, change.manager, person);
    const splitsName = !change.name?.includes(",");
    const by = { admins, importerId: editorId };
    const plan = planEdit({ person, entry, splitsName, managers, others }, by);
    if (plan.kind === "refused") throw new Refusal(plan.code, plan.message);

    const { after } = plan;
    const isAdded = !person.inDirectory;
    const differs = (field: EditableField): boolean =>
      !isSameValue(valueOf(person, field), valueOf(after, field));
    const isRecut = after.details.familyName !== person.details.familyName;
    const changed = EDITABLE_FIELDS.filter(
      (field) =>
        change[field] !== undefined &&
        (differs(field) || (field === "name" && isRecut) || (field === "active" && isAdded)),
    );
    refuseProvidersFields(person, changed);
    const outcome = { id: person.id, name: after.name, active: after.active, changed };
    if (changed.length === 0) return { ...outcome, notes: [] };

    await writePlan(tx, cipher, plan);
    const earlier = await handEdits(tx, cipher, person.id);
    const edit = { before: person, after, atMs: nowMs() };
    await saveEdits(tx, cipher, editsLeftBy(edit, changed, earlier));
    await followUp(tx, queue);
    const notes = isAdded ? [] : await consequences(tx, after, changed);
    if (plan.losesConsole) notes.push("They lose the console, so update WAYLEAVE_ADMINS.");
    return { ...outcome, notes };
  });
  queue.wake(["timer"]);
  return edited;
}

function refuseProvidersFields(person: DirectoryPerson, changed: EditableField[]): void {
  const theirs = changed.filter((field) => !LEFT_BY_PROVIDER.includes(field));
  if (!person.provisioned || theirs.length === 0) return;
  const fields = someOf(theirs, Infinity, (field) => FIELD_NAMES[field]);
  throw new Refusal(
    "provisioned",
    `Your identity provider, such as Okta or Entra, sets this person's ${fields}. Make the change there.`,
  );
}

async function managersFrom(
  tx: Queryable,
  given: PersonChange["manager"],
  { managerId }: DirectoryPerson,
): Promise<Edit["managers"]> {
  if (given === undefined) return null;
  const typed = tidy(given ?? "");
  if (isBlank(typed)) return [];
  const email = readEmail(typed);
  const found = email
    ? [(await personByEmail(tx, [email])) ?? []].flat()
    : (await peopleNamed(tx, typed)).filter(({ inDirectory }) => inDirectory);
  const [manager, second] = found;
  if (!manager || second) {
    const emails = someOf(found.map((one) => one.email).sort(), 5, String);
    const message = manager
      ? `The manager ${quoted(typed)} fits ${emails}. Give the manager's email instead.`
      : `The manager ${quoted(typed)} is not in the directory. Correct it, or add them first.`;
    throw new Refusal("bad_manager", message);
  }
  if (manager.id === managerId) return null;

  const line = new Map([[manager.id, manager]]);
  for (let aboveId = manager.managerId; aboveId !== null && !line.has(aboveId);) {
    const above = await tx.person.findUniqueOrThrow({ where: { id: aboveId } });
    line.set(above.id, above);
    aboveId = above.managerId;
  }
  return [...line.values()];
}

async function consequences(
  tx: Queryable,
  { id, active, managerId }: DirectoryPerson,
  changed: EditableField[],
): Promise<string[]> {
  const where = { managerId: id, active: true, inDirectory: true };
  const hasLeft = changed.includes("active") && !active;
  const reports = hasLeft ? await tx.person.count({ where }) : 0;
  const asksFor = { travellerId: id, status: "awaiting_approval" };
  const isWaiting = changed.includes("manager") && (await tx.trip.count({ where: asksFor })) > 0;
  const nextApprover = managerId ? "the new one" : "the policy's fallback approver, or an admin";
  return [
    isWaiting &&
      active &&
      `A request of theirs that waits for the old manager moves to ${nextApprover}, with the same deadline. One that an admin reassigned stays where it is.`,
    reports > 0 &&
      `${reports === 1 ? "One person needs" : `${reports.toLocaleString("en-US")} people need`} a new manager. Until then their requests go to the next manager up, or to a fallback approver if the policy names one.`,
  ].filter((note) => note !== false);
}
