// A trip from a backup knows nothing of what was bought, cancelled or declined later. A server
// compares each with its suppliers before it takes a click, rings a timer or sends a message.
import {
  endNeedlessPauses,
  endPause,
  markDoubtful,
  pausedTrips,
  type Doubt,
  type Pause,
} from "../../store/backup/paused-trips.js";
import type { Job } from "../../store/queue/job.js";
import { loadTrip, type StoredTrip } from "../../store/trips/trips.js";
import { DAY_MS, MINUTE_MS } from "../../travel/dates.js";
import { arrivalOf } from "../../travel/offers.js";
import type { SupplierOrder } from "../../travel/supply.js";
import { isSelfReported, liveOrders, type Trip } from "../../trip/context.js";
import type { Finding, TripEvent } from "../../trip/events.js";
import { statusOf, type Snapshot } from "../../trip/machine.js";
import { flightQueryOf } from "../../trip/request/queries.js";
import { newsIn, wasBooked } from "../../trip/purchase/restoring.js";
import { apply } from "../apply.js";
import { commit } from "../commit.js";
import type { Engine } from "../engine.js";
import { toAdmins } from "../effects.js";
import { repeatableId } from "../../travel/ids.js";
import {
  asFinding,
  listOrders,
  ordersFor,
  type Seen,
  type SupplierLists,
} from "./restored-orders.js";
import { withFlights } from "../buying/poll-bookings.js";
import { recordOf } from "../buying/supplier-writes.js";

const RETRY_EVERY_MS = 5 * MINUTE_MS;

/** The job that has a running server look at the paused trips. */
export function comparisonJob(id: string, startAtMs?: number): Job {
  return { id, queue: "timer", data: { kind: "restored" }, startAtMs };
}

/** With `tripId`, that trip alone. */
export async function compareRestoredTrips(engine: Engine, tripId?: string): Promise<void> {
  if (!tripId) await endNeedlessPauses(engine.db);
  const paused = await pausedTrips(engine.db, tripId);
  if (paused.length === 0) return;
  engine.log.info({ trips: paused.length }, "Comparing restored trips with the suppliers");
  const oldestMs = paused.reduce(
    (ms, { createdAt }) => Math.min(ms, Date.parse(createdAt)),
    Infinity,
  );
  const lists = await listOrders(engine, oldestMs - DAY_MS);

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
  await followUp(engine, doubts);
}

/** Null when the trip goes on, and otherwise why it waits for an admin. */
async function compare(
  engine: Engine,
  stored: StoredTrip,
  pause: Pause,
  lists: SupplierLists,
): Promise<Doubt | null> {
  const { trip } = stored.snapshot;
  const { purchases } = trip;
  // Whatever the backup was about to send may have been sent since, so it is never carried out.
  const move = async (event: TripEvent): Promise<StoredTrip> =>
    (await apply(engine, stored, event, { abandons: "all" })).stored;
  if (pause === "current") {
    if (trip.approvals.at(-1)?.silence === "accept")
      await move({ type: "restored", purchases, findings: [], vouched: true });
    return null;
  }

  const seen = await ordersFor(engine, trip, lists);
  const findings: Finding[] = [];
  for (const order of seen.orders) findings.push(await asFinding(engine, trip, order));
  const news = newsIn(trip, findings);
  const exchange = await exchangeIn(engine, trip, seen.orders);
  const doubt =
    seen.doubt ??
    (couldHaveBought(stored.snapshot) ? lists.doubt : null) ??
    (trip.call && !news.some(({ reference }) => reference === trip.call?.order)
      ? "in_flight"
      : null) ??
    (exchange === "unreadable" ? "diverged" : null);

  const vouched = pause === "released";
  if (doubt && !vouched) {
    if (trip.setback !== "restored") await move({ type: "restoreUnchecked", purchases });
    return doubt;
  }
  if (news.length === 0 && waitsUnharmed(stored)) return null;
  const moved = await move({ type: "restored", purchases, findings: news, vouched });
  if (exchange && exchange !== "unreadable") await apply(engine, moved, exchange);
  return null;
}

/** A plain booking is checked by reading its own orders. Anything else needs the suppliers' lists. */
function couldHaveBought({ trip }: Snapshot): boolean {
  return !isSelfReported(trip) && (trip.kept !== null || !wasBooked(trip));
}

/** Nobody's yes is pending in it, so it can simply go on from where the backup has it. */
function waitsUnharmed({ snapshot }: StoredTrip): boolean {
  const { state, trip } = snapshot;
  if (state === "needsAttention") return trip.setback !== "restored" && trip.call === null;
  const isUnderWay = ["awaiting_approval", "booking"].includes(statusOf(snapshot));
  return (
    state === "awaitingTicket" || !(isUnderWay || state === "routing" || state === "protecting")
  );
}

/** The event that gives the trip its new flights, if its ticket was exchanged after the backup. */
async function exchangeIn(
  engine: Engine,
  trip: Trip,
  orders: Seen[],
): Promise<TripEvent | "unreadable" | null> {
  const ticket = liveOrders(trip).find(
    ({ kind, state }) => kind === "flight" && state.status === "confirmed",
  );
  const now = orders.find(({ state }) => state.id === ticket?.state.id);
  if (!ticket || now?.state.status !== "confirmed") return null;
  // Where the airline issues no ticket numbers, a new total is what shows an exchange.
  const mark = ({ tickets, total }: SupplierOrder): string | number =>
    ticket.state.tickets.length > 0 ? tickets.join() : total.amountMinorUnits;
  if (mark(now.state) === mark(ticket.state)) return null;

  const { offer } = await engine.listings.entry(ticket.entry);
  const [first, ...rest] = (await recordOf(engine, now))?.slices ?? [];
  const wanted = flightQueryOf((trip.kept ?? trip).draft).slices;
  const isSameJourney =
    first &&
    wanted.length === rest.length + 1 &&
    [first, ...rest].every((slice, at) =>
      wanted[at]?.destinations.includes(arrivalOf(slice).airport),
    );
  if (offer.kind !== "flight" || !isSameJourney) return "unreadable";
  const { record: _compared, ...state } = now.state;
  const part = await withFlights(engine, trip, ticket, {
    ...offer,
    slices: [first, ...rest],
    total: state.total,
  });
  return { type: "reread", reference: ticket.reference, order: state, disruption: null, part };
}

/** The admins hear once how many trips wait for them. A supplier that was silent is asked again. */
async function followUp(engine: Engine, doubts: { doubt: Doubt; isNew: boolean }[]): Promise<void> {
  const waiting = doubts.filter(({ isNew }) => isNew).length;
  if (waiting > 0) engine.log.warn({ trips: waiting }, "Restored trips wait for an admin");
  const lines = [
    `Wayleave was restored from a backup, and could not compare ${waiting} of its trips with the suppliers.`,
    "Nothing is bought, cancelled or reported for them meanwhile. The console's Needs attention, or “wayleave restore --paused”, says why for each.",
  ];
  const againAtMs = (Math.floor(engine.nowMs() / RETRY_EVERY_MS) + 1) * RETRY_EVERY_MS;
  await commit(engine, {
    posts: waiting > 0 ? toAdmins(engine, (email) => ({ kind: "warning", email, lines })) : [],
    jobs: doubts.some(({ doubt }) => doubt === "no_answer")
      ? [comparisonJob(repeatableId(`restored ${againAtMs}`), againAtMs)]
      : [],
  });
}
