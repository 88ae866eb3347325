// Keeps the console's rows in step with a trip, so that no list or report has to read snapshots.
import sql, { type Sql } from "sql-template-tag";
import { z } from "zod";
import { fold } from "../../people/import/spreadsheet/text.js";
import { SANDBOX } from "../../suppliers/sandbox/listing.js";
import { dateOf, MINUTE_MS } from "../../travel/dates.js";
import { moneySchema } from "../../travel/money.js";
import {
  arrivalOf,
  departureOf,
  offerSchema,
  segmentsOf,
  type Offer,
} from "../../travel/offers.js";
import { cityName, iataCode } from "../../travel/places/places.js";
import { answersOf } from "../../trip/approval/approval.js";
import { isSelfReported, type Order, type Stray, type Trip } from "../../trip/context.js";
import { codeOf, dayOf } from "../../trip/request/draft.js";
import { statusOf } from "../../trip/machine.js";
import type { Part } from "../../trip/part.js";
import { insert, IS_SAVED } from "../db/atomic-write.js";
import type { Transaction } from "../db/database.js";
import type { OrderFact, TripFact } from "../generated/client.js";
import { loadPerson } from "../people/people.js";
import { execute, query, rowOf, textArray } from "../db/sql.js";
import type { StoredTrip } from "../trips/trips.js";

const carriedSchema = z.object({
  approvalId: z.int().nullable(),
  askedAtMs: z.number(),
  /** The price of each flight or room when approval for it was first asked. */
  asked: z.array(z.object({ terms: z.string(), total: moneySchema })),
  /** Changes whenever the orders' rows must. */
  orders: z.string(),
});
type Carried = z.infer<typeof carriedSchema>;

const NOTHING_CARRIED: Carried = { approvalId: null, askedAtMs: 0, asked: [], orders: "" };

export const orderDetailSchema = z.object({
  tickets: z.array(z.string()),
  /** A hotel's. */
  place: z.string().nullable(),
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
export type OrderDetail = z.infer<typeof orderDetailSchema>;

/** What the next row is worked out from. */
export const lastFactsRow = rowOf({
  inPolicy: z.boolean().nullable(),
  rules: z.array(z.string()),
  approvalMinutes: z.int().nullable(),
  carried: carriedSchema.catch(NOTHING_CARRIED),
});
type LastFacts = z.infer<typeof lastFactsRow>;

/** These stay as they were on the day of the purchase. */
const firstBoughtRow = rowOf({
  reference: z.string(),
  boughtOn: z.string(),
  department: z.string().nullable(),
  costCentre: z.string().nullable(),
  real: z.boolean(),
  lostMinorUnits: z.int(),
});

export async function factWrites(
  db: Transaction,
  stored: StoredTrip,
  old: LastFacts | null,
  nowMs: number,
): Promise<Sql[]> {
  const { trip } = stored.snapshot;
  const before = old?.carried ?? NOTHING_CARRIED;
  const carried = carry(before, trip, nowMs);
  return [
    ...insert("trip_fact", [{ ...factsOf(stored, old, carried), carried }], ["tripId"]),
    ...(carried.orders === before.orders ? [] : await orderWrites(db, trip, carried, nowMs)),
  ];
}

/** For an erasure. The amounts stay, since they are the company's. */
export async function forgetInConsole(tx: Transaction, personId: string): Promise<void> {
  const data = { department: null, costCentre: null };
  await tx.orderFact.updateMany({ where: { travellerId: personId }, data });
  await tx.consolePass.deleteMany({ where: { personId } });
}

function boughtOrders({ orders }: Trip): Order[] {
  return orders.filter(
    ({ wasConfirmed, state }) =>
      wasConfirmed || state.status === "reserved" || state.charged.amountMinorUnits !== 0,
  );
}

/** No part stands on them, but the company has paid for them all the same. */
function paidStrays({ strays = [] }: Trip): Stray[] {
  return strays.filter(({ state }) => state.charged.amountMinorUnits !== 0);
}

function partFor({ parts, kept }: Trip, { reference }: Order): Part | undefined {
  return [...parts, ...(kept?.parts ?? [])].find(({ order }) => order === reference);
}

function carry(before: Carried, trip: Trip, nowMs: number): Carried {
  const approvalId = trip.approvals.at(-1)?.id ?? null;
  const isNew = approvalId !== before.approvalId;
  const firstAsked = (isNew ? trip.parts : [])
    .filter(({ terms }) => !before.asked.some((known) => known.terms === terms))
    .map(({ terms, total }) => ({ terms, total }));
  const marks = boughtOrders(trip).map(({ reference, edition, state }) =>
    [
      reference,
      edition,
      state.status,
      state.confirmation,
      state.tickets.length,
      state.charged.amountMinorUnits,
      state.credit?.amountMinorUnits,
    ].join(),
  );
  return {
    approvalId,
    askedAtMs: isNew ? nowMs : before.askedAtMs,
    asked: [...before.asked, ...firstAsked],
    orders: [
      ...marks,
      ...paidStrays(trip).map(({ state }) =>
        [state.id, state.status, state.charged.amountMinorUnits].join(),
      ),
    ].join(";"),
  };
}

function placesOf({ kept, draft }: Trip): string[] {
  const { legs, flight } = kept?.draft ?? draft;
  const places = [flight ? legs[0].origin : undefined, ...legs.map((leg) => leg.destination)];
  return places.flatMap((place) => codeOf(place) ?? []);
}

function factsOf(
  { id, snapshot, createdAtMs }: StoredTrip,
  old: LastFacts | null,
  { askedAtMs }: Carried,
): Omit<TripFact, "carried"> {
  const { trip } = snapshot;
  const status = statusOf(snapshot);
  const places = placesOf(trip);
  const approval = trip.approvals.at(-1);
  const isWaiting = approval?.outcome === null;
  const isAnswered = approval?.outcome === "approved" || approval?.outcome === "declined";
  const answeredAtMs = isAnswered ? answersOf(approval).at(-1)?.atMs : undefined;
  const bought = boughtOrders(trip).flatMap((order) => partFor(trip, order) ?? []);
  const broken = (isWaiting ? trip.parts : bought).flatMap(({ verdict }) =>
    verdict.checks.filter(({ outcome }) => outcome !== "allow" && outcome !== "warn"),
  );
  const words = [
    id,
    ...places.flatMap((code) => [iataCode(code), cityName(code, "en")]),
    ...trip.orders.map(({ state }) => state.confirmation),
  ];
  const createdAt = new Date(createdAtMs);
  return {
    tripId: id,
    travellerId: trip.travellerId,
    createdAt,
    month: createdAt.toISOString().slice(0, 7),
    status,
    route: places.map(iataCode).join("-"),
    startsOn: dayOf((trip.kept ?? trip).draft.legs[0].date) ?? null,
    selfReported: isSelfReported(trip),
    words: fold(words.join(" ")),
    inPolicy:
      bought.length > 0
        ? bought.every(({ verdict }) => verdict.standing === "in_policy")
        : (old?.inPolicy ?? null),
    rules: [...new Set([...(old?.rules ?? []), ...broken.map(({ rule }) => rule)])],
    deadline: isWaiting ? new Date(approval.deadlineMs) : null,
    approvalMinutes:
      old?.approvalMinutes ??
      (answeredAtMs === undefined
        ? null
        : Math.max(0, Math.round((answeredAtMs - askedAtMs) / MINUTE_MS))),
    disruptedUntil:
      trip.disruption && status !== "cancelled"
        ? new Date(
            Math.max(trip.nowMs, ...(trip.kept ?? trip).parts.map(({ endsAtMs }) => endsAtMs)),
          )
        : null,
  };
}

async function orderWrites(
  db: Transaction,
  trip: Trip,
  { asked }: Carried,
  nowMs: number,
): Promise<Sql[]> {
  const ofTrip = sql`FROM order_fact WHERE trip_id = ${trip.id}`;
  const earlier = await query(db, firstBoughtRow, sql`SELECT * ${ofTrip}`);
  const person = await loadPerson(db, trip.travellerId);
  const rows = [];
  for (const order of [...boughtOrders(trip), ...paidStrays(trip)]) {
    const { kind, supplier, state } = order;
    const isOwn = "reference" in order;
    const reference = isOwn ? order.reference : state.id;
    const part = isOwn ? partFor(trip, order) : undefined;
    const old = earlier.find((row) => row.reference === reference);
    const offer = isOwn ? await offerAt(db, (part ?? order).entry) : undefined;
    const then = asked.find(({ terms }) => terms === part?.terms)?.total;
    const rise =
      then?.currency === state.total.currency
        ? state.total.amountMinorUnits - then.amountMinorUnits
        : 0;
    const boughtOn = old?.boughtOn ?? new Date(nowMs).toISOString().slice(0, 10);
    rows.push({
      tripId: trip.id,
      reference,
      travellerId: trip.travellerId,
      boughtOn,
      month: boughtOn.slice(0, 7),
      department: (old ?? person).department,
      costCentre: (old ?? person).costCentre,
      kind,
      supplier,
      real:
        old?.real ?? part?.real ?? (supplier !== SANDBOX && trip.parts.every(({ real }) => real)),
      status: state.status,
      confirmation: state.confirmation,
      route: placesOf(trip).map(iataCode).join("-"),
      currency: state.charged.currency,
      chargedMinorUnits: state.charged.amountMinorUnits,
      creditMinorUnits: state.credit?.amountMinorUnits ?? 0,
      lostMinorUnits: old?.lostMinorUnits ?? Math.max(0, rise),
      ...itineraryOf(offer, state.tickets),
    });
  }
  const kept = textArray(rows.map(({ reference }) => reference));
  return [
    sql`DELETE ${ofTrip} AND reference <> ALL (${kept}) AND ${IS_SAVED}`,
    ...insert("order_fact", rows, ["tripId", "reference"]),
  ];
}

export async function offerAt(
  db: Transaction,
  { listingId, index }: Order["entry"],
): Promise<Offer | undefined> {
  const [offer] = await execute(
    db,
    sql`SELECT body -> 'entries' -> ${index}::int -> 'offer' FROM listing WHERE id = ${listingId}`,
  );
  return offerSchema.safeParse(offer).data;
}

/** A stray order has no offer. With no dates it counts as spend, and puts nobody anywhere. */
function itineraryOf(
  offer: Offer | undefined,
  tickets: string[],
): Pick<OrderFact, "vendor" | "startsOn" | "endsOn" | "co2Kg"> & { detail: OrderDetail } {
  if (!offer) {
    const detail = { tickets, place: null, slices: [] };
    return { vendor: "", startsOn: "", endsOn: "", co2Kg: null, detail };
  }
  if (offer.kind === "hotel") {
    const { property, checkIn, checkOut } = offer;
    const detail = { tickets, place: property.place, slices: [] };
    return { vendor: property.name, startsOn: checkIn, endsOn: checkOut, co2Kg: null, detail };
  }
  const slices = offer.slices.map((slice) => ({
    flights: slice.segments.map(({ airline, flightNumber }) => airline + flightNumber),
    airports: [departureOf(slice).airport, ...slice.segments.map(({ arrives }) => arrives.airport)],
    departs: departureOf(slice).localTime,
    arrives: arrivalOf(slice).localTime,
  }));
  // Across the date line a flight can land on the day before it left.
  const days = slices.flatMap(({ departs, arrives }) => [dateOf(departs), dateOf(arrives)]).sort();
  return {
    vendor: segmentsOf(offer)[0]?.airlineName ?? "",
    startsOn: days[0] ?? "",
    endsOn: days.at(-1) ?? "",
    co2Kg: offer.co2Kg === null ? null : Math.round(offer.co2Kg),
    detail: { tickets, place: null, slices },
  };
}
