// The record of what admins and their tokens did.
import { actorName } from "../../people/actors.js";
import type { Queryable } from "../db/database.js";

const ADMIN_ACTIONS = [
  "signed_in",
  "signed_out",
  "settled",
  "checked",
  "reassigned",
  "cancelled",
  "began_a_change",
  "confirmed_a_change",
  "dropped_a_change",
  "entered_passenger_details",
  "verified_trip",
  "exported_trip",
  "downloaded_receipt",
  "exported_spend",
  "exported_who_is_where",
  "asked_who_is_safe",
  "asked_again_who_is_safe",
  "applied_policy",
  "imported_people",
  "exported_people",
  "added_person",
  "edited_person",
  "deactivated_person",
  "reactivated_person",
  "paused_buying",
  "resumed_buying",
  "set_budget",
  "removed_budget",
  "tested_webhooks",
  "resent_webhooks",
  "discarded_webhooks",
  "marked_away",
  "marked_back",
  "created_token",
  "revoked_token",
] as const;
export type AdminAction = {
  action: (typeof ADMIN_ACTIONS)[number];
  tripId?: string;
  detail?: string;
};

export type LoggedAction = {
  seq: number;
  at: string;
  name: string;
  action: string;
  tripId: string | null;
  detail: string;
};

export function statusAction(personId: string, active: boolean): AdminAction {
  return { action: active ? "reactivated_person" : "deactivated_person", detail: personId };
}

export async function logAction(
  db: Queryable,
  personId: string,
  { action, tripId, detail = "" }: AdminAction,
  nowMs: number,
): Promise<void> {
  await db.adminAction.createMany({
    data: { at: new Date(nowMs), personId, action, tripId, detail },
  });
}

/** Newest first. */
export async function loggedActions(
  db: Queryable,
  before: number | undefined,
  limit: number,
): Promise<LoggedAction[]> {
  const rows = await db.adminAction.findMany({
    where: { seq: { lt: before } },
    orderBy: { seq: "desc" },
    take: limit,
  });
  const people = await db.person.findMany({
    where: { id: { in: rows.map(({ personId }) => personId) } },
    select: { id: true, name: true },
  });
  const names = new Map(people.map(({ id, name }) => [id, name]));
  return rows.map(({ personId, at, ...row }) => ({
    ...row,
    at: at.toISOString(),
    name: names.get(personId) ?? actorName(personId) ?? personId,
  }));
}
