// Finding trips, and everything that happened on one.
import { z } from "zod";
import { firstBreak } from "../audit/chain.js";
import { exportTrip } from "../admin/trips/audit-export.js";
import { answersFrom } from "../admin/finance/answers.js";
import { loadRecords } from "../store/trips/audit-chains.js";
import { searchTrips, tripRows, type TripRow } from "../store/reports/lists.js";
import type { Listings } from "../store/trips/listings.js";
import { loadTrip, type StoredTrip } from "../store/trips/trips.js";
import { localDateSchema } from "../travel/dates.js";
import type { Money } from "../travel/money.js";
import type { Order, Trip } from "../trip/context.js";
import { labelOf } from "../trip/kinds/kinds.js";
import { STATUSES } from "../trip/statuses.js";
import { HttpError, Download, parseInput, type ApiRequest } from "./handler.js";
import { timelineOf, type TimelineItem } from "../admin/reports/timeline.js";

export type OrderLine = {
  kind: string;
  label: string | null;
  supplier: string;
  reference: string;
  status: string;
  confirmation: string;
  tickets: string[];
  charged: Money;
  credit: Money | null;
};

export type TripPage = TripRow & {
  sandbox: boolean;
  orders: OrderLine[];
  answers: Record<string, string>;
  timeline: TimelineItem[];
  audit: { records: number; head: string; intact: boolean };
};

export type TripList = { trips: TripRow[]; more: boolean };

const PAGE_SIZE = 50;

const filterSchema = z.object({
  q: z.string().max(200).optional(),
  status: z.enum(STATUSES).optional(),
  only: z.enum(["exceptions", "self_reported"]).optional(),
  from: localDateSchema.optional(),
  to: localDateSchema.optional(),
  after: z.string().optional(),
});

export async function trips({ engine, query }: ApiRequest): Promise<TripList> {
  const found = await searchTrips(engine.db, parseInput(filterSchema, query), PAGE_SIZE + 1);
  return { trips: found.slice(0, PAGE_SIZE), more: found.length > PAGE_SIZE };
}

function idIn({ params }: ApiRequest): string {
  return parseInput(z.object({ id: z.string().toUpperCase() }), params).id;
}

function noSuchTrip(): HttpError {
  return new HttpError(404, "no_such_trip", "There is no trip with that id.");
}

export async function tripIn(request: ApiRequest): Promise<StoredTrip> {
  const stored = await loadTrip(request.engine.db, idIn(request));
  if (!stored) throw noSuchTrip();
  return stored;
}

function lineOf(
  { kind, supplier, state }: Pick<Order, "kind" | "supplier" | "state">,
  reference: string,
  label: string | null,
): OrderLine {
  const { status, confirmation, tickets, charged, credit = null } = state;
  return { kind, label, supplier, reference, status, confirmation, tickets, charged, credit };
}

export function strayLine(stray: Pick<Order, "kind" | "supplier" | "state">): OrderLine {
  return lineOf(stray, stray.state.id, "Stray order");
}

export async function ordersOf(listings: Listings, trip: Trip): Promise<OrderLine[]> {
  const { orders, parts, bookingBeforeChange, strays = [] } = trip;
  const lines = orders.map(async (one) => {
    const { reference, entry } = one;
    const part = [...parts, ...(bookingBeforeChange?.parts ?? [])].find(
      ({ order }) => order === reference,
    );
    // An order that is being undone belongs to no part any more.
    return lineOf(one, reference, part?.label ?? labelOf((await listings.entry(entry)).offer));
  });
  return [...(await Promise.all(lines)), ...strays.map(strayLine)];
}

export async function trip(request: ApiRequest): Promise<TripPage> {
  const { db, vault } = request.engine;
  const id = idIn(request);
  // A trip whose snapshot is damaged still has its records, and they are what an admin needs then.
  const context = (await loadTrip(db, id).catch(() => null))?.snapshot.trip;
  const [row] = await tripRows(db, [id]);
  const chain = await db.trip.findUnique({
    where: { id },
    select: { auditSeq: true, auditHead: true },
  });
  if (!row || !chain) throw noSuchTrip();
  const head = { seq: chain.auditSeq, hash: chain.auditHead };
  const records = (await loadRecords(db, id)).filter(({ seq }) => seq <= head.seq);
  const { purpose = "", answers = "" } = context?.draft ?? {};
  const sealed = await vault.open([purpose, answers]);
  return {
    ...row,
    sandbox: context?.parts.some(({ real }) => !real) ?? false,
    orders: context ? await ordersOf(request.engine.listings, context) : [],
    answers: answersFrom(sealed.get(purpose), sealed.get(answers)),
    timeline: await timelineOf(request.engine, records),
    audit: { records: records.length, head: head.hash, intact: firstBreak(records, head) === null },
  };
}

export async function exportOne(request: ApiRequest): Promise<Download> {
  const tripId = idIn(request);
  const file = await exportTrip(request.engine, tripId);
  if (!file) throw noSuchTrip();
  await request.audit({ action: "exported_trip", tripId });
  return new Download(`${tripId}.json`, [JSON.stringify(file, null, 2)]);
}
