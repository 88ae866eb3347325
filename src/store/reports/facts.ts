// Keeps the console's rows in step with a trip, so that no list or report has to read snapshots.
import { isDeepStrictEqual } from "node:util";
import sql, { type Sql } from "sql-template-tag";
import { z } from "zod";
import { fold } from "../../travel/text.js";
import { SANDBOX } from "../../suppliers/sandbox/listing.js";
import { MINUTE_MS } from "../../travel/dates.js";
import { offerKind, vendorOf, type Offer } from "../../travel/offers.js";
import { cityName, codeOrTown, iataCode, placeByCode } from "../../travel/places/places.js";
import { answersOf } from "../../trip/approval/approval.js";
import type { Order, Stray, Trip } from "../../trip/context.js";
import { isSelfReported, partIn } from "../../trip/parts-and-orders.js";
import { codeOf, dayOf, hasJourney } from "../../trip/request/draft.js";
import { FLIGHT } from "../../trip/part-id.js";
import { isFeeder, linkEndOf, linkLegOf } from "../../trip/request/rail-wishes.js";
import { statusOf, type Snapshot } from "../../trip/machine.js";
import type { EntryRef, Listing } from "../../trip/offers/listing.js";
import type { Part } from "../../trip/part.js";
import { IS_SAVED } from "../db/atomic-write.js";
import { upsert } from "../db/upsert.js";
import type { OrderFact, TripFact } from "../generated/client.js";
import { jsonb, textArray } from "../db/sql.js";
import { verdictForReports } from "../../trip/pre-approval/covering.js";

export const orderDetailSchema = z.object({
  tickets: z.array(z.string()),
  /** A hotel's, or where a car is picked up. */
  place: z.string().nullable(),
  dropOff: z.string().optional(),
  slices: z.array(
    z.object({
      flights: z.array(z.string()),
      /** With connections, in order. */
      airports: z.array(z.string()),
      departs: z.string(),
      arrives: z.string(),
    }),
  ),
});
type OrderDetail = z.infer<typeof orderDetailSchema>;

type TripState = { snapshot: Snapshot; createdAtMs: number };

/** The listings that `factWrites` needs. There are none unless an order has changed. */
export function listingsForFacts(before: Snapshot | null, { trip }: Snapshot): string[] {
  return haveOrdersChanged(before, trip)
    ? boughtOrders(trip).map((order) => entryOf(trip, order).listingId)
    : [];
}

/**
 * The writes, each on condition of `IS_SAVED`, that bring the rows from `before` to `after`. There
 * are none if nothing in the rows changes. `before` is null for a trip that is not yet stored.
 */
export function factWrites(
  before: Snapshot | null,
  after: TripState,
  listings: readonly Listing[],
  nowMs: number,
): Sql[] {
  const { trip } = after.snapshot;
  const isNewRequest = trip.approvals.at(-1)?.id !== before?.trip.approvals.at(-1)?.id;
  const request = isNewRequest
    ? { askedAtMs: nowMs, asked: trip.parts.map(({ terms, total }) => ({ terms, total })) }
    : { asked: [] };
  // The `carried` column holds what the snapshot does not keep: when approval was last asked for,
  // and every price that it was asked for, oldest first.
  const carried = sql`(
    SELECT earlier || latest || jsonb_build_object(
      'asked', coalesce(earlier -> 'asked', '[]') || (latest -> 'asked'))
    FROM coalesce((SELECT carried FROM trip_fact WHERE trip_id = ${trip.id}), '{}') AS earlier,
         CAST(${jsonb(request)} AS jsonb) AS latest)`;
  const facts = tripFacts(after.snapshot);
  const isSame = before !== null && !isNewRequest && isDeepStrictEqual(facts, tripFacts(before));
  return [
    ...(isSame ? [] : [tripWrite(facts, after.createdAtMs, carried)]),
    ...(haveOrdersChanged(before, trip) ? orderWrites(trip, listings, carried, nowMs) : []),
  ];
}

function boughtOrders({ orders }: Trip): Order[] {
  return orders.filter(
    ({ wasConfirmed, state }) =>
      wasConfirmed || state.status === "reserved" || state.charged.amountMinorUnits !== 0,
  );
}

/** Orders that belong to no part of the trip, but that the company has paid for. */
function paidStrays({ strays = [] }: Trip): Stray[] {
  return strays.filter(({ state }) => state.charged.amountMinorUnits !== 0);
}

function partFor({ parts, bookingBeforeChange }: Trip, { reference }: Order): Part | undefined {
  return [...parts, ...(bookingBeforeChange?.parts ?? [])].find(({ order }) => order === reference);
}

function entryOf(trip: Trip, order: Order): EntryRef {
  return (partFor(trip, order) ?? order).entry;
}

function haveOrdersChanged(before: Snapshot | null, after: Trip): boolean {
  const summary = (trip: Trip): unknown[] =>
    [...boughtOrders(trip), ...paidStrays(trip)].map(({ state, ...order }) => [
      "reference" in order ? [order.reference, order.edition] : state.id,
      state.status,
      state.tickets.join(),
    ]);
  return !isDeepStrictEqual(before ? summary(before.trip) : [], summary(after));
}

type Chosen = Pick<Trip, "draft" | "parts">;

/** With `flown`, a city that has several airports gives way to the one that those flights use. */
function placesOf({ draft }: Chosen, flown: Part["slices"] = []): string[] {
  const { legs } = draft;
  const used = (code: string | undefined, airport = ""): string | undefined => {
    const place = placeByCode(code ?? "");
    return place?.kind === "metro" && place.airports.includes(airport) ? airport : code;
  };
  const stops = legs.map((leg, at) => used(codeOf(leg.destination), flown[at]?.to));
  const origin = hasJourney(draft) ? used(codeOf(legs[0].origin), flown[0]?.from) : undefined;
  const byTrain = isFeeder(draft) ? undefined : linkEndOf(draft);
  return [origin, ...stops.toSpliced(linkLegOf(draft) + 1, 0, byTrain)].flatMap(
    (code) => code ?? [],
  );
}

/** Such as "ORD-SFO". While a change is open it is the old route, unless `chosen` is the trip itself. */
export function routeOf(trip: Trip, chosen: Chosen = trip.bookingBeforeChange ?? trip): string {
  return placesOf(chosen, trip.orders.length > 0 ? partIn(chosen, FLIGHT)?.slices : [])
    .map((code) => codeOrTown(code).replace("+", ""))
    .join("-");
}

type TripFacts = Omit<TripFact, "createdAt" | "approvalMinutes" | "carried"> & {
  answeredAtMs: number | null;
};

function tripFacts(snapshot: Snapshot): TripFacts {
  const { trip } = snapshot;
  const status = statusOf(snapshot);
  const booked = trip.bookingBeforeChange ?? trip;
  const places = [...placesOf(booked), ...booked.draft.hotels.flatMap(({ place }) => place ?? [])];
  const approval = trip.approvals.at(-1);
  const isWaiting = approval?.outcome === null;
  const isAnswered = approval?.outcome === "approved" || approval?.outcome === "declined";
  const bought = boughtOrders(trip).flatMap((order) => partFor(trip, order) ?? []);
  const broken = (isWaiting ? trip.parts : bought).flatMap(({ verdict }) =>
    verdict.checks.filter(({ outcome }) => outcome !== "allow" && outcome !== "warn"),
  );
  const words = [
    trip.id,
    ...places.flatMap((code) => [iataCode(code), cityName(code, "en")]),
    ...trip.orders.map(({ state }) => state.confirmation),
  ];
  return {
    tripId: trip.id,
    travellerId: trip.travellerId,
    status,
    route: routeOf(trip),
    startsOn: dayOf((trip.bookingBeforeChange ?? trip).draft.legs[0].date) ?? null,
    selfReported: isSelfReported(trip),
    words: fold(words.join(" ")),
    inPolicy:
      bought.length > 0
        ? bought.every((it) => verdictForReports(it).standing === "in_policy")
        : null,
    rules: [...new Set(broken.map(({ rule }) => rule))],
    deadline: isWaiting ? new Date(approval.deadlineMs) : null,
    answeredAtMs: isAnswered ? (answersOf(approval).at(-1)?.atMs ?? null) : null,
    disruptedUntil:
      trip.disruption && status !== "cancelled"
        ? new Date(
            Math.max(
              trip.nowMs,
              ...(trip.bookingBeforeChange ?? trip).parts.map(({ endsAtMs }) => endsAtMs),
            ),
          )
        : null,
  };
}

function tripWrite({ answeredAtMs, ...facts }: TripFacts, createdAtMs: number, carried: Sql): Sql {
  const approvalMinutes = sql`(
    SELECT greatest(0, round(waited_ms / ${MINUTE_MS}::int))
    FROM CAST(${answeredAtMs}::numeric - (${carried} ->> 'askedAtMs')::numeric AS numeric) AS waited_ms
    WHERE waited_ms IS NOT NULL)`;
  const row = { ...facts, createdAt: new Date(createdAtMs) };
  return upsert("trip_fact", { ...row, approvalMinutes, carried }, ["tripId"], {
    inPolicy: "coalesce(excluded.in_policy, trip_fact.in_policy)",
    rules: `trip_fact.rules ||
            ARRAY(SELECT rule FROM unnest(excluded.rules) AS rule WHERE rule <> ALL (trip_fact.rules))`,
    approvalMinutes: "coalesce(trip_fact.approval_minutes, excluded.approval_minutes)",
  });
}

/** These stay as they were on the day of the purchase. */
const AS_FIRST_BOUGHT = {
  boughtAt: "order_fact.bought_at",
  real: "order_fact.real",
  lostMinorUnits: "order_fact.lost_minor_units",
};

function orderWrites(trip: Trip, listings: readonly Listing[], carried: Sql, nowMs: number): Sql[] {
  const rows = [...boughtOrders(trip), ...paidStrays(trip)].map((order) => {
    const { kind, supplier, state } = order;
    const isOwn = "reference" in order;
    const part = isOwn ? partFor(trip, order) : undefined;
    const firstAsked = sql`jsonb_path_query_first(
      ${carried}, '$.asked[*] ? (@.terms == $terms).total', ${jsonb({ terms: part?.terms ?? null })})`;
    return {
      tripId: trip.id,
      reference: isOwn ? order.reference : state.id,
      travellerId: trip.travellerId,
      boughtAt: new Date(nowMs),
      kind,
      supplier,
      real: part?.real ?? (supplier !== SANDBOX && trip.parts.every(({ real }) => real)),
      status: state.status,
      currency: state.charged.currency,
      lostMinorUnits: sql`greatest(0, (
        SELECT ${state.total.amountMinorUnits}::bigint - (asked ->> 'amountMinorUnits')::bigint
        FROM ${firstAsked} AS asked WHERE asked ->> 'currency' = ${state.total.currency}))`,
      ...itineraryOf(isOwn ? offerAt(listings, entryOf(trip, order)) : undefined, state.tickets),
    };
  });
  const references = textArray(rows.map(({ reference }) => reference));
  return [
    sql`DELETE FROM order_fact
        WHERE trip_id = ${trip.id} AND reference <> ALL (${references}) AND ${IS_SAVED}`,
    ...rows.map((row) => upsert("order_fact", row, ["tripId", "reference"], AS_FIRST_BOUGHT)),
  ];
}

function offerAt(listings: readonly Listing[], { listingId, index }: EntryRef): Offer | undefined {
  const listing = listings.find(({ id }) => id === listingId);
  if (!listing) throw new Error(`The listing ${listingId} is needed for an order's row.`);
  return listing.entries[index]?.offer;
}

/** A stray order has no offer, so no dates. It places nobody anywhere. */
function itineraryOf(
  offer: Offer | undefined,
  tickets: string[],
): Pick<OrderFact, "vendor" | "startsOn" | "endsOn" | "co2Kg"> & { detail: OrderDetail } {
  if (!offer) {
    const detail = { tickets, place: null, slices: [] };
    return { vendor: "", startsOn: "", endsOn: "", co2Kg: null, detail };
  }
  const { place, dropOff, slices, ...when } = offerKind(offer.kind).itinerary(offer);
  return { ...when, vendor: vendorOf(offer), detail: { tickets, place, dropOff, slices } };
}
