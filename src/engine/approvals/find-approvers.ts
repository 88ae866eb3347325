// Turns the policy's approvers into people who can answer today.
import type { Approver } from "../../policy/verdict.js";
import type { Detour, Seat } from "../../trip/approval/approval.js";
import { newParts, type Trip } from "../../trip/context.js";
import type { Work } from "../../trip/effects.js";
import { roleFor } from "../../trip/approval/entitlement.js";
import type { ResultEvent } from "../../trip/events.js";
import type { Engine } from "../engine.js";
import { timeZoneOf } from "../../delivery/accounts.js";
import { delegateFor, nextAfter, obstacleFor, peopleFor } from "./substitutes.js";

export async function route(
  engine: Engine,
  trip: Trip,
  { asks, admission }: Extract<Work, { type: "route" }>,
): Promise<ResultEvent> {
  const seats: Seat[] = [];
  const detours: Detour[] = [];
  if (admission) {
    const { personIds } = await holdersFor(engine, trip, [{ kind: "admins" }], false);
    seats.push({
      stage: -1,
      role: "admission",
      kinds: newParts(trip).map(({ kind }) => kind),
      personIds,
      answer: null,
    });
  }
  for (const { stage, anyOf, kind } of asks) {
    const found = await holdersFor(engine, trip, anyOf, true);
    const role = roleFor(anyOf);
    const twin = seats.find(
      (seat) =>
        seat.stage === stage &&
        seat.role === role &&
        seat.personIds.join() === found.personIds.join(),
    );
    if (twin) twin.kinds = [...new Set([...twin.kinds, kind])];
    else seats.push({ stage, role, kinds: [kind], personIds: found.personIds, answer: null });
    detours.push(
      ...found.detours.filter(({ from }) => !detours.some((known) => known.from === from)),
    );
  }
  const timeZone = await timeZoneOf(engine, [seats[0]?.personIds[0], trip.requesterId]);
  return { type: "routed", route: { seats, detours, timeZone } };
}

/** Somebody is passed over only when nobody else who is named can answer. */
export async function holdersFor(
  engine: Engine,
  trip: Trip,
  anyOf: Approver[],
  mayDetour: boolean,
): Promise<{ personIds: string[]; detours: Detour[] }> {
  const personIds: string[] = [];
  const blocked: Omit<Detour, "to">[] = [];
  const detours: Detour[] = [];
  for (const person of await peopleFor(engine, trip, anyOf)) {
    const why = await obstacleFor(engine, trip, person);
    const to = why === "away" && mayDetour ? await delegateFor(engine, trip, person.id) : [];
    if (why === null) personIds.push(person.id);
    else if (to.length > 0) detours.push({ from: person.id, why, to });
    else blocked.push({ from: person.id, why });
  }
  if (personIds.length + detours.length === 0 && mayDetour) {
    // With nobody named at all, as for the chief executive, the trip is in effect their own to approve.
    const [first = { from: trip.travellerId, why: "own_trip" as const }] = blocked;
    detours.push({ ...first, to: await nextAfter(engine, trip, first) });
  }
  return { personIds: [...new Set([...personIds, ...detours.flatMap(({ to }) => to)])], detours };
}
