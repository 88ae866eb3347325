// Turns the approvers that a policy names into people who can answer today.
import type { Approver } from "../../../policy/verdict.js";
import type { Trip } from "../../context.js";
import { newParts } from "../../parts-and-orders.js";
import type { Parties } from "../../request/by-admin.js";
import type { Work } from "../../effects.js";
import type { ResultEvent } from "../../events.js";
import type { Detour, ApprovalSlot } from "../approval.js";
import { roleFor } from "../entitlement.js";
import { peopleNamed, type Organisation } from "./organisation.js";
import { watchForSkipped } from "./skipped.js";
import { delegateFor, obstacleFor, substitutesFor } from "./substitutes.js";

export async function findApprovers(
  organisation: Organisation,
  trip: Trip,
  { asks, admission }: Extract<Work, { type: "route" }>,
): Promise<Extract<ResultEvent, { type: "routed" }>> {
  const { org, skipped } = watchForSkipped(organisation);
  const slots: ApprovalSlot[] = [];
  const detours: Detour[] = [];
  if (admission) {
    const partIds = newParts(trip).map(({ id }) => id);
    const personIds = await availableAdmins(org, trip);
    slots.push({ stage: -1, role: "admission", partIds, personIds, answer: null });
  }
  for (const { stage, anyOf, partId } of asks) {
    const found = await whoAnswersFor(org, trip, anyOf);
    const role = roleFor(anyOf);
    const same = slots.find(
      (slot) =>
        slot.stage === stage &&
        slot.role === role &&
        slot.personIds.join() === found.personIds.join(),
    );
    if (same) same.partIds = [...new Set([...same.partIds, partId])];
    else slots.push({ stage, role, partIds: [partId], personIds: found.personIds, answer: null });
    detours.push(
      ...found.detours.filter(({ from }) => !detours.some((known) => known.from === from)),
    );
  }
  detours.push(...skipped({ slots, detours }));
  const timeZone = await org.timeZone([slots[0]?.personIds[0], trip.requesterId]);
  return { type: "routed", route: { slots, detours, timeZone } };
}

/** Nobody substitutes for an admin. */
export async function availableAdmins(org: Organisation, trip: Trip): Promise<string[]> {
  const ids: string[] = [];
  for (const admin of await peopleNamed(org, trip, [{ kind: "admins" }]))
    if (!(await obstacleFor(org, trip, admin))) ids.push(admin.id);
  return ids;
}

/** The named people who can answer, and the delegates of those away. Others only if that is nobody. */
export async function whoAnswersFor(
  org: Organisation,
  trip: Parties,
  anyOf: Approver[],
): Promise<{ personIds: string[]; detours: Detour[] }> {
  const personIds: string[] = [];
  const blocked: Omit<Detour, "to">[] = [];
  const detours: Detour[] = [];
  for (const person of await peopleNamed(org, trip, anyOf)) {
    const why = await obstacleFor(org, trip, person);
    const to = why === "away" ? await delegateFor(org, trip, person.id) : [];
    if (why === null) personIds.push(person.id);
    else if (to.length > 0) detours.push({ from: person.id, why, to });
    else blocked.push({ from: person.id, why });
  }
  if (personIds.length + detours.length === 0) {
    // Someone with no manager, such as the chief executive, is treated as their own approver.
    const [first = { from: trip.travellerId, why: "own_trip" as const }] = blocked;
    detours.push({ ...first, to: await substitutesFor(org, trip, first) });
  }
  return { personIds: [...new Set([...personIds, ...detours.flatMap(({ to }) => to)])], detours };
}
