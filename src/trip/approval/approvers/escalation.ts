// When approvers stay silent, the next person up is asked as well. The first can still answer.
import type { Trip } from "../../context.js";
import type { TripEvent } from "../../events.js";
import { holdersOf, type Detour } from "../approval.js";
import type { Organisation } from "./organisation.js";
import { substitutesFor } from "./substitutes.js";

/** A request is escalated once. With nobody to escalate to, its approvers are reminded instead. */
export async function escalate(
  org: Organisation,
  trip: Trip,
  approvalId: number,
): Promise<TripEvent | null> {
  const approval = trip.approvals.find(({ id }) => id === approvalId);
  if (!approval || approval.detours.some(({ why }) => why === "silent")) return null;
  const holders = holdersOf(approval);
  // One person must not come to give two yeses that the policy wants from different people.
  const taken = approval.slots.flatMap((slot) => slot.personIds);
  const detours: Detour[] = [];
  for (const { role, answer, personIds } of approval.slots) {
    const [from] = personIds;
    if (!from || answer || role === "admission" || !holders.includes(from)) continue;
    if (detours.some((known) => known.from === from)) continue;
    const to = await substitutesFor(org, trip, { from, why: "silent" }, taken);
    if (to.length > 0) detours.push({ from, to, why: "silent" });
    taken.push(...to);
  }
  return detours.length > 0
    ? { type: "detour", approvalId, detours }
    : { type: "remind", approvalId };
}
