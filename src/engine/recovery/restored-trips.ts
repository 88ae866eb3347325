// Compares each trip from a backup with its suppliers, before the server handles any click, timer
// or message. trip/recovery/restored-trip.ts decides what becomes of it.
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import type { Runtime, Sellers } from "../../delivery/ports.js";
import {
  endNeedlessPauses,
  endPause,
  groupsPausedSinceMs,
  markDoubtful,
  pausedTrips,
  type Pause,
} from "../../store/backup/paused-trips.js";
import type { Job } from "../../store/queue/job.js";
import { loadTrip, type StoredTrip } from "../../store/trips/trips.js";
import { DAY_MS, MINUTE_MS } from "../../travel/dates.js";
import type { Trip } from "../../trip/context.js";
import type { Finding, TripEvent } from "../../trip/events.js";
import {
  decideCurrentTrip,
  decideRestoredTrip,
  exchangedTicket,
  fitsRoute,
  type Doubt,
} from "../../trip/recovery/restored-trip.js";
import { apply } from "../apply.js";
import { commit } from "../commit.js";
import type { Engine } from "../engine.js";
import { toAdmins } from "../../delivery/lanes.js";
import { repeatableId } from "../../travel/ids.js";
import {
  asFinding,
  listOrders,
  ordersFor,
  type Seen,
  type SupplierLists,
} from "./restored-orders.js";
import { compareRestoredGroups } from "./restored-groups.js";
import { withFlights } from "../buying/poll-bookings.js";
import { recordOf } from "../buying/supplier-reads.js";

const RETRY_EVERY_MS = 5 * MINUTE_MS;

/** The job that has a running server look at the paused trips. */
export function comparisonJob(id: string, startAtMs?: number): Job {
  return { id, queue: "timer", data: { kind: "restored" }, startAtMs };
}

/** With `tripId`, that trip alone. */
export async function compareRestoredTrips(engine: Engine, tripId?: string): Promise<void> {
  if (!tripId) await endNeedlessPauses(engine.db);
  const paused = await pausedTrips(engine.db, tripId);
  const groupsSinceMs = await groupsPausedSinceMs(engine.db);
  if (paused.length === 0 && groupsSinceMs === null) return;
  engine.log.info({ trips: paused.length }, "Comparing restored trips with the suppliers");
  const oldestMs = paused.reduce(
    (ms, { createdAt }) => Math.min(ms, Date.parse(createdAt)),
    groupsSinceMs ?? Infinity,
  );
  const lists = await listOrders(engine, oldestMs - DAY_MS);
  // First, so that no member's trip goes on before it knows of what they bought on another.
  if (groupsSinceMs !== null) await compareRestoredGroups(engine, lists);

  const doubts: { doubt: Doubt; isNew: boolean }[] = [];
  for (const { id } of paused) {
    // Read again, since another replica may be working through the same trips.
    const [now] = await pausedTrips(engine.db, id);
    const stored = now && (await loadTrip(engine.db, id));
    if (!now || !stored) continue;
    const doubt = await compare(engine, stored, now.pause, lists);
    await (doubt ? markDoubtful(engine.db, id, doubt) : endPause(engine.db, id));
    if (doubt) doubts.push({ doubt, isNew: now.pause === "unchecked" });
  }
  await followUp(engine, doubts, groupsSinceMs !== null && lists.isUnanswered);
}

/** Null when the trip goes on, and otherwise why it waits for an admin. */
async function compare(
  engine: Engine,
  stored: StoredTrip,
  pause: Pause,
  lists: SupplierLists,
): Promise<Doubt | null> {
  const { trip } = stored.snapshot;
  // Whatever the backup was about to send may have been sent since, so it is never carried out.
  const move = async (event: TripEvent): Promise<StoredTrip> =>
    (await apply(engine, stored, event, { abandons: "all" })).stored;
  if (pause === "current") {
    const event = decideCurrentTrip(trip);
    if (event) await move(event);
    return null;
  }

  const seen = await ordersFor(engine, trip, lists);
  const findings: Finding[] = [];
  for (const order of seen.orders) findings.push(await asFinding(engine, trip, order));
  const exchange = await exchangeIn(engine, trip, seen.orders);
  const { event, doubt } = decideRestoredTrip(stored.snapshot, {
    findings,
    ordersDoubt: seen.doubt,
    listsDoubt: lists.doubt,
    hasDiverged: exchange === "diverged",
    vouched: pause === "released",
  });
  // Its status message may show an order that the supplier does not list yet, so it is not redrawn.
  if (!event && (!doubt || pause === "unchecked"))
    await apply(engine, stored, { type: "restoredAsItWas" }, { keepsStatus: true });
  const moved = event && (await move(event));
  if (moved && !doubt && exchange && exchange !== "diverged") await apply(engine, moved, exchange);
  return doubt;
}

/** The event that gives the trip its new flights, if its ticket was exchanged after the backup. */
async function exchangeIn(
  ports: Stores & Runtime & Sellers,
  trip: Trip,
  orders: Seen[],
): Promise<TripEvent | "diverged" | null> {
  const exchanged = exchangedTicket(trip, orders);
  if (!exchanged) return null;
  const { ticket, now } = exchanged;
  const { offer } = await ports.listings.entry(ticket.entry);
  const [first, ...rest] = (await recordOf(ports, now))?.slices ?? [];
  if (offer.kind !== "flight" || !first || !fitsRoute(trip, [first, ...rest])) return "diverged";
  const { record: _compared, ...state } = now.state;
  const part = await withFlights(ports, trip, ticket, {
    ...offer,
    slices: [first, ...rest],
    total: state.total,
  });
  return { type: "reread", reference: ticket.reference, order: state, disruption: null, part };
}

/** The admins hear once how many trips wait for them. A supplier that was silent is asked again. */
async function followUp(
  engine: Engine,
  doubts: { doubt: Doubt; isNew: boolean }[],
  doGroupsWait: boolean,
): Promise<void> {
  const waiting = doubts.filter(({ isNew }) => isNew).length;
  if (waiting > 0) engine.log.warn({ trips: waiting }, "Restored trips wait for an admin");
  const lines = [
    `Wayleave was restored from a backup, and could not compare ${waiting} of its trips with the suppliers.`,
    "Nothing is bought, cancelled or reported for them meanwhile. The console's Needs attention, or “wayleave restore --paused”, says why for each.",
  ];
  const againAtMs = (Math.floor(engine.nowMs() / RETRY_EVERY_MS) + 1) * RETRY_EVERY_MS;
  await commit(engine, {
    posts: waiting > 0 ? toAdmins(engine, (email) => ({ kind: "warning", email, lines })) : [],
    jobs:
      doGroupsWait || doubts.some(({ doubt }) => doubt === "no_answer")
        ? [comparisonJob(repeatableId(`restored ${againAtMs}`), againAtMs)]
        : [],
  });
}
