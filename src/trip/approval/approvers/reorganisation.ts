// Moving a waiting request when the directory changes who its approver is: a new manager, a new role.
import type { Trip } from "../../context.js";
import type { TripEvent } from "../../events.js";
import type { Detour } from "../approval.js";
import { isEntitled, namedFor } from "../entitlement.js";
import { peopleNamed, type Organisation } from "./organisation.js";
import { availableAdmins, whoAnswersFor } from "./who-is-asked.js";

/** Null when everyone who holds the request is still entitled to. */
export async function reorganise(org: Organisation, trip: Trip): Promise<TripEvent | null> {
  const approval = trip.approvals.find(({ outcome }) => outcome === null);
  if (!approval) return null;
  const detours: Detour[] = [];
  for (const [position, slot] of approval.slots.entries()) {
    const anyOf = slot.answer ? undefined : namedFor(trip, approval, slot);
    if (!anyOf) continue;
    const named = (await peopleNamed(org, trip, anyOf)).map(({ id }) => id);
    const former = slot.personIds.filter((id) => !isEntitled(approval, id, named));
    if (former.length === 0) continue;

    let next = await whoAnswersFor(org, trip, anyOf);
    // An import that leaves someone with no manager must not end their request.
    if (next.personIds.length === 0)
      next = { personIds: await availableAdmins(org, trip), detours: [] };
    const to = next.personIds;
    const moves = former
      .filter((id) => !to.includes(id))
      .map((from): Detour => ({ from, to, why: "reorganised" }));
    if (moves.length > 0)
      detours.push(...[...moves, ...next.detours].map((move) => ({ ...move, slot: position })));
  }
  return detours.length > 0 ? { type: "detour", approvalId: approval.id, detours } : null;
}
