// Giving a waiting request back to an approver whose absence is over, or who is reactivated.
import type { Trip } from "../../context.js";
import type { TripEvent } from "../../events.js";
import { absentFrom, withAbsenceEnded, type Approval, type ApprovalSlot } from "../approval.js";
import { isEntitled, namedFor } from "../entitlement.js";
import { peopleNamed, type Organisation } from "./organisation.js";
import { currentAbsence, obstacleFor } from "./substitutes.js";

/** For one person who is back, or null if nobody is. Whoever only stood in for them gives it up. */
export async function comeBack(org: Organisation, trip: Trip): Promise<TripEvent | null> {
  const waiting = trip.approvals.find(({ outcome }) => outcome === null);
  if (!waiting) return null;
  for (const personId of absentFrom(waiting)) {
    if (await currentAbsence(org, personId)) continue;
    const [person] = await org.people([personId]);
    const hasLeft = waiting.detours.some(({ from, why }) => from === personId && why === "left");
    if (hasLeft && !person?.active) continue;
    const canAnswer = person !== undefined && !(await obstacleFor(org, trip, person));
    const approval = withAbsenceEnded(waiting, personId, org.nowMs);
    const slots = [];
    for (const [position, slot] of approval.slots.entries()) {
      if (slot.answer || !canAnswer) continue;
      const named = await peopleNamedFor(org, trip, approval, slot);
      if (!isEntitled(approval, personId, named)) continue;
      const leaving = slot.personIds.filter((id) => !isEntitled(approval, id, named));
      slots.push({ position, leaving });
    }
    return { type: "cameBack", approvalId: approval.id, personId, slots };
  }
  return null;
}

async function peopleNamedFor(
  org: Organisation,
  trip: Trip,
  approval: Approval,
  slot: ApprovalSlot,
): Promise<string[]> {
  const anyOf =
    slot.role === "admission" ? [{ kind: "admins" } as const] : namedFor(trip, approval, slot);
  return (await peopleNamed(org, trip, anyOf ?? [])).map(({ id }) => id);
}
