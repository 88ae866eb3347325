// Moves waiting requests on: from leavers, from people who are away, and from those who stay silent.
import { setImmediate as yieldToRequests } from "node:timers/promises";
import { managersOf } from "../../store/people/people.js";
import { saveAbsence } from "../../store/people/preferences.js";
import { tripsHeldUp, waitingRequests, type StoredTrip } from "../../store/trips/trips.js";
import { holdersOf, type Detour } from "../../trip/approval/approval.js";
import type { Absence } from "../../people/person.js";
import { apply, requireTrip } from "../apply.js";
import { raiseLeaversTrips } from "../recovery/leavers.js";
import type { Writes } from "../commit.js";
import type { Engine } from "../engine.js";
import { followDirectory } from "./reorganisation.js";
import { absenceOf, nextAfter, obstacleFor } from "./substitutes.js";

/** Runs after an import, and when somebody's absence begins. */
export async function handOver(engine: Engine): Promise<void> {
  for (const stored of await tripsHeldUp(engine.db, engine.nowMs())) {
    const { travellerId, approvals } = stored.snapshot.trip;
    const waitingOn =
      approvals.at(-1)?.seats.flatMap((seat) => (seat.answer ? [] : seat.personIds)) ?? [];
    const people = await engine.db.person.findMany({
      where: { id: { in: [travellerId, ...waitingOn] } },
    });
    if (people.some(({ id, active }) => id === travellerId && !active)) {
      await apply(engine, stored, { type: "travellerLeft" });
      continue;
    }
    for (const { id, active } of people.filter((person) => person.id !== travellerId)) {
      if (!active || (await absenceOf(engine, id)))
        await passOver(engine, stored.id, id, active ? "away" : "left");
    }
  }
}

export async function afterImport(engine: Engine): Promise<void> {
  await handOver(engine);
  await raiseLeaversTrips(engine);
  for await (const stored of waitingRequests(engine.db)) {
    await followDirectory(engine, stored);
    // The embedded database answers in microtasks, which would starve the server's requests.
    await yieldToRequests();
  }
}

/** Someone who is away keeps a request that nobody else could take; anyone else loses it. */
export async function passOver(
  engine: Engine,
  tripId: string,
  from: string,
  why: Detour["why"],
): Promise<void> {
  const stored = await requireTrip(engine, tripId);
  const { trip } = stored.snapshot;
  const approval = trip.approvals.at(-1);
  const seats =
    approval?.seats.filter(({ answer, personIds }) => !answer && personIds.includes(from)) ?? [];
  if (!approval || seats.length === 0) return;
  const passedAlready = approval.detours
    .filter((detour) => detour.why === "unreachable")
    .map((detour) => detour.from);
  const isShared = seats.every(({ personIds }) => personIds.length > 1);
  const mayMove = seats.every(({ role }) => role !== "admission") && (why === "away" || !isShared);
  const to = mayMove ? await successorsOf(engine, stored, { from, why }, passedAlready) : [];
  if (why === "away" && to.length === 0 && !isShared) return;
  await apply(engine, stored, {
    type: "detour",
    approvalId: approval.id,
    detours: [{ from, to, why }],
  });
}

async function successorsOf(
  engine: Engine,
  { snapshot: { trip } }: StoredTrip,
  detour: Omit<Detour, "to">,
  except: string[],
): Promise<string[]> {
  const wasManager = trip.approvals
    .at(-1)
    ?.seats.some(({ role, personIds }) => role === "manager" && personIds.includes(detour.from));
  const [manager] =
    detour.why === "left" && wasManager ? await managersOf(engine.db, trip.travellerId, 1) : [];
  return manager && !(await obstacleFor(engine, trip, manager))
    ? [manager.id]
    : nextAfter(engine, trip, detour, except);
}

/** The next person up is asked as well. Those who hold the request can still answer it. */
export async function escalate(engine: Engine, tripId: string, approvalId: number): Promise<void> {
  const stored = await requireTrip(engine, tripId);
  const { trip } = stored.snapshot;
  const approval = trip.approvals.find(({ id }) => id === approvalId);
  if (!approval || approval.detours.some(({ why }) => why === "silent")) return;
  const holders = holdersOf(approval);
  const detours: Detour[] = [];
  for (const { role, answer, personIds } of approval.seats) {
    const [from] = personIds;
    if (
      !from ||
      answer ||
      role === "admission" ||
      !holders.includes(from) ||
      detours.some((known) => known.from === from)
    )
      continue;
    // One person must not come to hold two of the yeses that the policy wants from different people.
    const seated = approval.seats.flatMap((seat) => seat.personIds);
    const to = await nextAfter(engine, trip, { from, why: "silent" }, [
      ...seated,
      ...detours.flatMap((known) => known.to),
    ]);
    if (to.length > 0) detours.push({ from, to, why: "silent" });
  }
  await apply(
    engine,
    stored,
    detours.length > 0 ? { type: "detour", approvalId, detours } : { type: "remind", approvalId },
  );
}

/** What storing an absence takes: requests move now if it has begun, and otherwise when it does. */
export function absenceWrites(
  { newId, nowMs }: Pick<Engine, "newId" | "nowMs">,
  personId: string,
  absence: Absence | null,
): Writes {
  const startAtMs = absence && absence.fromMs > nowMs() ? absence.fromMs : undefined;
  return {
    also: (tx) => saveAbsence(tx, personId, absence),
    jobs: absence ? [{ id: newId(), queue: "timer", data: { kind: "absence" }, startAtMs }] : [],
  };
}
