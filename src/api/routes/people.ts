import { z } from "zod";
import type { Engine } from "../../engine/engine.js";
import { personChangeSchema } from "../../people/edits/read-change.js";
import { peoplePage } from "../../store/people/pages.js";
import { personByEmail } from "../../store/people/people.js";
import { awayOf, awaySchema, setAway, type AbsenceRequest, type Away } from "../../admin/away.js";
import { actionsFor, editPerson } from "../../admin/directory/edit-person.js";
import {
  listedPeople,
  listedPersonSchema,
  type ListedPerson,
} from "../../admin/directory/listed.js";
import { HttpError } from "../http/errors.js";
import { dayInput, emailInput, flagInput } from "../input.js";
import { listRoute } from "../paging.js";
import { BASE, named, route, type Caller, type Route } from "../route.js";

const params = z.object({ person: z.string().describe("Their id, or any email of theirs.") });

// An address decides whose chat account speaks for a person, and who is an admin. A group makes an
// approver, and `active` would bring a dismissed admin back. So a token changes none of those.
const changeSchema = personChangeSchema.pick({
  name: true,
  manager: true,
  department: true,
  costCentre: true,
  legalEntity: true,
  grade: true,
  homeAirport: true,
  country: true,
  locale: true,
});

const absenceSchema = z.strictObject({
  from: dayInput.optional().describe("The first day away. Today if left out."),
  until: dayInput.describe("The last day away."),
  delegate: emailInput.nullish().describe("Their own manager if left out."),
});

const away = { path: "/people/{person}/away", params, answer: named("Away", awaySchema) };

async function personIn(engine: Engine, idOrEmail: string): Promise<ListedPerson> {
  const byEmail = await personByEmail(engine.db, [idOrEmail.toLowerCase()]);
  const [person] = await listedPeople(engine, [byEmail?.id ?? idOrEmail]);
  if (person) return person;
  const message = `Nobody has that id or email. ${BASE}/people lists everyone.`;
  throw new HttpError(404, "no_such_person", message);
}

async function markAway(
  caller: Caller,
  person: string,
  absence: AbsenceRequest | null,
): Promise<Away> {
  const { engine } = caller;
  const { id, email } = await personIn(engine, person);
  const saved = await setAway(engine, { email, absence, companyZone: engine.company.timeZone });
  await caller.audit({ action: absence ? "marked_away" : "marked_back", detail: id });
  return saved;
}

export const PEOPLE_ROUTES: Route[] = [
  listRoute(
    {
      path: "/people",
      operationId: "listPeople",
      summary: "List the directory, by email",
      name: "Person",
      item: listedPersonSchema,
      key: z.string(),
      filters: { all: flagInput.describe("Adds leavers, guests and people known only from chat.") },
    },
    async ({ engine }, wanted) => {
      const { items: ids, last } = await peoplePage(engine.db, wanted);
      return { items: await listedPeople(engine, ids), last };
    },
  ),
  route(
    {
      method: "get",
      path: "/people/{person}",
      operationId: "getPerson",
      summary: "One person",
      params,
      answer: listedPersonSchema,
    },
    ({ engine }, { person }) => personIn(engine, person),
  ),
  route(
    {
      method: "patch",
      path: "/people/{person}",
      operationId: "editPerson",
      summary: "Edit one person",
      description:
        "A field that is left out stays as it is, and null erases one. Waiting requests follow a new manager. The next import of a file that has the field overwrites it.",
      params,
      body: named("PersonChange", changeSchema),
      answer: listedPersonSchema,
      conflict:
        "The manager cannot be theirs, or SCIM sets that field, or they are not in the directory.",
    },
    async (caller, { person }, change) => {
      const { engine } = caller;
      const { id, inDirectory } = await personIn(engine, person);
      if (!inDirectory) {
        const message =
          "They are a guest, or known only from chat. An admin can add them to the directory in the console.";
        throw new HttpError(409, "not_in_directory", message);
      }
      const edited = await editPerson(engine, id, change, { admins: engine.admins });
      for (const action of actionsFor(edited)) await caller.audit(action);
      return personIn(engine, id);
    },
  ),
  route(
    { ...away, method: "get", operationId: "getAway", summary: "When an approver is away" },
    async ({ engine }, { person }) => awayOf(engine, await personIn(engine, person)),
  ),
  route(
    {
      ...away,
      method: "put",
      operationId: "setAway",
      summary: "Mark an approver as away, so that their requests go to a delegate",
      description: "It replaces any earlier absence. Days are in the person's own time zone.",
      body: named("Absence", absenceSchema),
      conflict: "They have left, or the delegate is not an active colleague.",
    },
    (caller, { person }, absence) => markAway(caller, person, absence),
  ),
  route(
    {
      ...away,
      method: "delete",
      operationId: "clearAway",
      summary: "Mark an approver as back",
      conflict: "They have left.",
    },
    (caller, { person }) => markAway(caller, person, null),
  ),
];
