// Moves a waiting request when the directory changes who its approver is: a new manager, a new role.
import type { StoredTrip } from "../../store/trips/trips.js";
import type { Detour } from "../../trip/approval/approval.js";
import { isEntitled, namedFor } from "../../trip/approval/entitlement.js";
import { apply } from "../apply.js";
import type { Engine } from "../engine.js";
import { peopleFor } from "./substitutes.js";
import { holdersFor } from "./find-approvers.js";

/** Runs after an import, and again at an approver's click, which may come before that has. */
export async function followDirectory(engine: Engine, stored: StoredTrip): Promise<StoredTrip> {
  const { trip } = stored.snapshot;
  const approval = trip.approvals.find(({ outcome }) => outcome === null);
  if (!approval) return stored;
  const detours: Detour[] = [];
  for (const [position, seat] of approval.seats.entries()) {
    const anyOf = seat.answer ? undefined : namedFor(trip, approval, seat);
    if (!anyOf) continue;
    const named = (await peopleFor(engine, trip, anyOf)).map(({ id }) => id);
    const former = seat.personIds.filter((id) => !isEntitled(approval, id, named));
    if (former.length === 0) continue;

    let next = await holdersFor(engine, trip, anyOf, true);
    // An import that leaves someone with no manager must not end their request.
    if (next.personIds.length === 0)
      next = await holdersFor(engine, trip, [{ kind: "admins" }], false);
    const to = next.personIds;
    const moves = former
      .filter((id) => !to.includes(id))
      .map((from): Detour => ({ from, to, why: "reorganised" }));
    if (moves.length > 0)
      detours.push(...[...moves, ...next.detours].map((move) => ({ ...move, seat: position })));
  }
  if (detours.length === 0) return stored;
  return (await apply(engine, stored, { type: "detour", approvalId: approval.id, detours })).stored;
}
