import type { Trip } from "../../context.js";
import type { Notice } from "../../effects.js";
import { answersOf } from "../approval.js";
import { peopleNamed, type Organisation } from "./organisation.js";

/**
 * Whoever the policy says to inform. After a change or cancellation, also those who approved the
 * trip; and the manager, of an emergency change or an approved trip's cancellation.
 */
export async function whoIsInformed(
  org: Organisation,
  trip: Trip,
  what: Notice,
): Promise<string[]> {
  const approvers = trip.approvals
    .flatMap(answersOf)
    .flatMap(({ by, approved }) => (approved ? [by] : []));
  const wasApproved = trip.parts.some(({ approved }) => approved);
  const manager =
    what === "emergency" || (what === "cancelled" && wasApproved)
      ? [{ kind: "manager", level: 1 } as const]
      : [];
  const named = await peopleNamed(org, trip, [
    ...manager,
    ...trip.parts.flatMap(({ verdict }) => verdict.informed),
  ]);
  // Those who were just asked about it see the outcome on their approval card instead.
  const latest = trip.approvals.at(-1);
  const isChange = what === "changed" || what === "changed_by_admin";
  const isJustDecided =
    what === "booked" ||
    (isChange && latest?.netCost && !trip.parts.some(({ provision }) => provision));
  const seen = isJustDecided && latest && !latest.ahead ? latest.asked : [];
  const ids = [
    ...named.filter(({ active }) => active).map(({ id }) => id),
    ...(what === "booked" ? [] : approvers),
  ];
  return [...new Set(ids)].filter(
    (id) => ![trip.travellerId, trip.requesterId, ...seen].includes(id),
  );
}
