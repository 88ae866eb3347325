// Moving a waiting request from an approver who has left, is away, or cannot be reached.
import type { Trip } from "../../context.js";
import type { TripEvent } from "../../events.js";
import type { Detour } from "../approval.js";
import type { Organisation } from "./organisation.js";
import { currentAbsence, obstacleFor, substitutesFor } from "./substitutes.js";

/** The request's approvers who have left or are away, unless the traveller has left, which ends it. */
export async function whoIsMissing(
  org: Organisation,
  { travellerId, approvals }: Trip,
): Promise<"traveller" | Omit<Detour, "to">[]> {
  const waitingOn =
    approvals.at(-1)?.slots.flatMap((slot) => (slot.answer ? [] : slot.personIds)) ?? [];
  const missing: Omit<Detour, "to">[] = [];
  for (const { id, active } of await org.people([...new Set([travellerId, ...waitingOn])])) {
    if (id === travellerId && !active) return "traveller";
    if (id !== travellerId && (!active || (await currentAbsence(org, id))))
      missing.push({ from: id, why: active ? "away" : "left" });
  }
  return missing;
}

/** Null when nothing moves. Someone who is away keeps a request that nobody else could take. */
export async function handOver(
  org: Organisation,
  trip: Trip,
  { from, why }: Omit<Detour, "to">,
): Promise<TripEvent | null> {
  const approval = trip.approvals.at(-1);
  const theirs = approval?.slots.filter(({ personIds }) => personIds.includes(from)) ?? [];
  const open = theirs.filter(({ answer }) => !answer);
  if (!approval || open.length === 0) return null;
  const isShared = open.every(({ personIds }) => personIds.length > 1);
  const needsSubstitute =
    open.every(({ role }) => role !== "admission") && (why === "away" || !isShared);

  let to: string[] = [];
  if (needsSubstitute) {
    // When a manager leaves, the traveller's new manager comes before the leaver's own.
    const managerLeft = why === "left" && theirs.some(({ role }) => role === "manager");
    const [manager] = managerLeft ? await org.managers(trip.travellerId, 1) : [];
    const unreachable = approval.detours.flatMap((old) =>
      old.why === "unreachable" ? [old.from] : [],
    );
    to =
      manager && !(await obstacleFor(org, trip, manager))
        ? [manager.id]
        : await substitutesFor(org, trip, { from, why }, unreachable);
  }
  if (why === "away" && to.length === 0 && !isShared) return null;
  return { type: "detour", approvalId: approval.id, detours: [{ from, to, why }] };
}
