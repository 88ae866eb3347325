import { answersOf } from "../../trip/approval/approval.js";
import type { Trip } from "../../trip/context.js";
import type { Notice } from "../../trip/effects.js";
import type { Engine } from "../engine.js";
import { peopleFor } from "./substitutes.js";

/** Whoever the policy names, and after a booking whoever approved it or must review it. */
export async function informedOf(engine: Engine, trip: Trip, what: Notice): Promise<string[]> {
  const approvers = trip.approvals
    .flatMap(answersOf)
    .flatMap(({ by, approved }) => (approved ? [by] : []));
  const wasApproved = trip.parts.some(({ approved }) => approved);
  const manager =
    what === "emergency" || (what === "cancelled" && wasApproved)
      ? [{ kind: "manager", level: 1 } as const]
      : [];
  const named = await peopleFor(engine, trip, [
    ...manager,
    ...trip.parts.flatMap(({ verdict }) => verdict.informed),
  ]);
  // Someone who has just approved this very thing sees the outcome on their card.
  const latest = trip.approvals.at(-1);
  const isJustDecided =
    what === "booked" ||
    (what === "changed" && latest?.netCost && !trip.parts.some(({ provision }) => provision));
  const seen = isJustDecided && latest ? latest.asked : [];
  const ids = [
    ...named.filter(({ active }) => active).map(({ id }) => id),
    ...(what === "booked" ? [] : approvers),
  ];
  return [...new Set(ids)].filter(
    (id) => ![trip.travellerId, trip.requesterId, ...seen].includes(id),
  );
}
