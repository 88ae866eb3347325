// What is shown above every page, the buying switch, and the record of what admins did.
import { z } from "zod";
import { buyingStatus, setBuying } from "../admin/buying.js";
import { webhookStatus, type WebhookStatus } from "../admin/webhooks/operations.js";
import { describeProblem } from "../messages/wording/channels/delivery.js";
import { EDITABLE_FIELDS, FIELD_NAMES } from "../people/edits/fields.js";
import type { Queryable } from "../store/db/database.js";
import { loggedActions, type LoggedAction } from "../store/access/admin-actions.js";
import { countWaiting, peopleById } from "../store/reports/lists.js";
import { deliveryProblems } from "../store/messages/delivery-problems.js";
import { countAttention } from "./attention.js";
import { parseInput, type ApiRequest } from "./handler.js";

export type Overview = {
  now: string;
  attention: number;
  approvals: number;
  buying: { paused: boolean; by: string | null; since: string | null };
  delivery: { found: string; fix: string; since: string }[];
  webhooks: WebhookStatus["problem"];
};

/** `about` is the person to whom it was done. */
export type ActivityRow = LoggedAction & { about?: { id: string; name: string } };

export type Activity = { actions: ActivityRow[]; more: boolean };

const PAGE_SIZE = 50;
const ABOUT_A_PERSON = /_person$|^marked_(away|back)$/;

export async function overview({ engine }: ApiRequest): Promise<Overview> {
  const { paused, by, since } = await buyingStatus(engine);
  return {
    now: new Date(engine.nowMs()).toISOString(),
    attention: await countAttention(engine),
    approvals: await countWaiting(engine.db),
    buying: { paused, by, since },
    webhooks: engine.webhooks ? (await webhookStatus(engine)).problem : null,
    delivery: (await deliveryProblems(engine.db)).map((problem) => ({
      ...describeProblem(problem, "en"),
      since: new Date(problem.sinceMs).toISOString(),
    })),
  };
}

export async function switchBuying({ engine, user, body, audit }: ApiRequest): Promise<void> {
  const { paused } = parseInput(z.object({ paused: z.boolean() }), body);
  await setBuying(engine, { paused, by: user.email });
  await audit({ action: paused ? "paused_buying" : "resumed_buying" });
}

export async function activity({ engine, query }: ApiRequest): Promise<Activity> {
  const { before } = parseInput(
    z.object({ before: z.coerce.number().pipe(z.int32()).optional() }),
    query,
  );
  const actions = await loggedActions(engine.db, before, PAGE_SIZE + 1);
  return {
    actions: await withPeople(engine.db, actions.slice(0, PAGE_SIZE)),
    more: actions.length > PAGE_SIZE,
  };
}

/** An entry is never erased, so its detail has the person's id, and then the fields that changed. */
async function withPeople(db: Queryable, actions: LoggedAction[]): Promise<ActivityRow[]> {
  const wordsOf = ({ action, detail }: LoggedAction): string[] =>
    ABOUT_A_PERSON.test(action) ? detail.split(" ") : [];
  const people = await peopleById(
    db,
    actions.flatMap((row) => wordsOf(row)[0] ?? []),
  );
  return actions.map((row) => {
    const [id = "", ...changed] = wordsOf(row);
    const person = people.get(id);
    if (!person) return row;
    const fields = EDITABLE_FIELDS.filter((field) => changed.includes(field));
    const detail = fields.map((field) => FIELD_NAMES[field]).join(", ");
    return { ...row, detail, about: { id, name: person.name } };
  });
}
