// Trips as an admin looks them up.
import { isSelfReported } from "../../trip/parts-and-orders.js";
import { firstBreak } from "../../audit/chain.js";
import { eventEntrySchema } from "../../audit/entries.js";
import { loadBooking } from "../../delivery/view-data/booking.js";
import { formatterIn } from "../../messages/formatter.js";
import { decisionsIn, peopleIn, storyOf } from "../../messages/story/story.js";
import { openListings } from "../../store/trips/listings.js";
import { isUnreleased, pausedTrips } from "../../store/backup/paused-trips.js";
import { loadRecords } from "../../store/trips/audit-chains.js";
import type { Queryable } from "../../store/db/database.js";
import type { Page } from "../../store/db/page.js";
import { tripsPage, type TripKey, type TripsWanted } from "../../store/trips/pages.js";
import { damagedTrips, loadTrip, type StoredTrip } from "../../store/trips/trips.js";
import { toDecimal, type Money } from "../../travel/money.js";
import { holdersOf, type Approval } from "../../trip/approval/approval.js";
import { publicNameOf } from "../../trip/machine.js";
import { asListed } from "../../trip/summary.js";
import { damageOf } from "../../engine/recovery/damaged-trips.js";
import type { Amount, TripReport, TripSummary } from "./trip-shapes.js";

export async function listTrips(db: Queryable, wanted: TripsWanted): Promise<TripSummary[]> {
  return (await pageOfTrips(db, wanted)).items;
}

/** Newest first. */
export async function pageOfTrips(
  db: Queryable,
  wanted: TripsWanted,
): Promise<Page<TripSummary, TripKey>> {
  const { items: trips, last } = await tripsPage(db, wanted);
  const travellerOf = (trip: (typeof trips)[number]): string =>
    "snapshot" in trip ? trip.snapshot.trip.travellerId : trip.travellerId;
  const people = await db.person.findMany({
    where: { id: { in: [...new Set(trips.map(travellerOf))] } },
    select: { id: true, email: true },
  });
  const emails = new Map(people.map(({ id, email }) => [id, email]));
  const unchecked = await uncheckedTrips(db);
  const summaries = trips.map((trip): TripSummary => {
    const traveller = emails.get(travellerOf(trip)) ?? "";
    if ("snapshot" in trip) return summaryOf(trip, traveller, unchecked);
    return {
      id: trip.id,
      status: "needs_attention",
      traveller,
      state: "damaged",
      route: [],
      startsOn: null,
      createdAt: new Date(trip.createdAtMs).toISOString(),
    };
  });
  // Reading a trip can find it damaged, which changes its status.
  return { items: summaries.filter(({ status }) => status === (wanted.status ?? status)), last };
}

export async function reportOn(
  db: Queryable,
  tripId: string,
  nowMs: number,
): Promise<TripReport | null> {
  const stored = await loadTrip(db, tripId);
  if (!stored) {
    if ((await damagedTrips(db, tripId)).length > 0) throw damageOf(tripId);
    return null;
  }
  const { trip } = stored.snapshot;
  const records = (await loadRecords(db, tripId)).filter(({ seq }) => seq <= stored.head.seq);
  const decisions = decisionsIn(records);
  const ids = [trip.travellerId, trip.requesterId, ...peopleIn(decisions)];
  const people = new Map(
    (await db.person.findMany({ where: { id: { in: ids } } })).map((person) => [person.id, person]),
  );
  const states = [
    "drafting",
    ...records
      .flatMap(({ entry }) => eventEntrySchema.safeParse(entry).data?.state ?? [])
      .map(publicNameOf),
  ];
  const story = storyOf(decisions, {
    travellerId: trip.travellerId,
    requesterId: trip.requesterId,
    booking: await loadBooking({ listings: openListings(db) }, stored),
    policies: [],
    format: formatterIn("en"),
    codes: "whole",
    nameOf: (id) => people.get(id)?.name ?? id,
  });
  const open = trip.approvals.find(({ outcome }) => outcome === null);
  const traveller = people.get(trip.travellerId)?.email ?? "";
  const amount = (money: Money): Amount => ({ amount: toDecimal(money), currency: money.currency });

  return {
    ...summaryOf(stored, traveller, await uncheckedTrips(db, tripId)),
    path: states.filter((state, index) => state !== states[index - 1]),
    waitingFor: open ? holdersOf(open).flatMap((id) => people.get(id)?.email ?? []) : [],
    deadline: open ? new Date(open.deadlineMs).toISOString() : null,
    nextTimer: nextTimerOf(open, nowMs),
    arranger:
      trip.requesterId === trip.travellerId ? null : (people.get(trip.requesterId)?.email ?? ""),
    selfReported: isSelfReported(trip),
    orders: trip.orders.map(({ kind, supplier, reference, state }) => ({
      kind,
      supplier,
      reference,
      status: state.status,
      confirmation: state.confirmation,
      tickets: state.tickets,
      total: amount(state.total),
      charged: amount(state.charged),
      credit: state.credit ? amount(state.credit) : null,
    })),
    strays: (trip.strays ?? []).map(({ supplier, state: { status, confirmation, charged } }) => ({
      supplier,
      status,
      confirmation,
      charged: amount(charged),
    })),
    unanswered: trip.call?.reference ?? null,
    story: story.flatMap(({ at, lines }) => lines.map((line) => ({ at, line }))),
    audit: {
      records: records.length,
      head: stored.head.hash,
      intact: firstBreak(records, stored.head) === null,
    },
  };
}

function nextTimerOf(approval: Approval | undefined, nowMs: number): TripReport["nextTimer"] {
  if (!approval) return null;
  const timers = [
    ["reminder", approval.remindAtMs],
    ["escalation", approval.escalateAtMs],
    ["deadline", approval.deadlineMs],
  ] as const;
  const [what, atMs] = timers.find(([, dueMs]) => dueMs > nowMs) ?? timers[2];
  return { what, at: new Date(atMs).toISOString() };
}

async function uncheckedTrips(db: Queryable, tripId?: string): Promise<Set<string>> {
  return new Set((await pausedTrips(db, tripId)).filter(isUnreleased).map(({ id }) => id));
}

function summaryOf(stored: StoredTrip, traveller: string, unchecked: Set<string>): TripSummary {
  return { ...asListed(stored, traveller), ...(unchecked.has(stored.id) && { unchecked: true }) };
}
