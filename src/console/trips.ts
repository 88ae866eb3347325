// Finding trips, and everything that happened on one.
import { z } from "zod";
import { HttpError } from "../api/http/errors.js";
import { firstBreak } from "../audit/chain.js";
import { Refusal } from "../admin/refusal.js";
import { exportTrip } from "../admin/trips/audit-export.js";
import { obstacleToCancelling } from "../admin/trips/cancel.js";
import { hasBookingToChange } from "../admin/trips/change/view.js";
import { signOffsOf, type SignOff } from "../admin/reports/sign-offs.js";
import { decisionsIn } from "../messages/story/story.js";
import { isAltered } from "../admin/trips/verify.js";
import type { Vault } from "../store/trips/sealed.js";
import { isOver } from "../trip/lifetime.js";
import { answersFrom, questionLabels } from "../admin/finance/answers.js";
import { loadRecords } from "../store/trips/audit-chains.js";
import { withTrouble, type ListedTrip } from "../admin/reports/trouble.js";
import { loadBooking } from "../delivery/view-data/booking.js";
import { formatterIn, type Formatter } from "../messages/formatter.js";
import { partInWords } from "../messages/story/telling.js";
import { loadTransactions } from "../store/transactions/rows.js";
import type { Transaction } from "../trip/booking/transactions.js";
import { disruptedTrips, searchTrips, tripRows } from "../store/reports/lists.js";
import type { Stores } from "../store/unit-of-work/unit-of-work.js";
import { loadTrip, type StoredTrip } from "../store/trips/trips.js";
import { isTimeZone, localDateSchema } from "../travel/dates.js";
import { nothingIn, type Money } from "../travel/money.js";
import type { Stray } from "../trip/context.js";
import { extraLabel, extrasIn } from "../travel/extras.js";
import { labelOf } from "../trip/kinds/kinds.js";
import { STATUSES } from "../trip/statuses.js";
import { Download, parseInput, type ApiRequest } from "./handler.js";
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

export type TransactionLine = { at: string } & Pick<
  Transaction,
  "id" | "type" | "kind" | "source" | "amount" | "value" | "tax" | "tickets"
>;

export type TripPage = ListedTrip & {
  sandbox: boolean;
  orders: OrderLine[];
  answers: Record<string, string>;
  questionLabels: Record<string, string>;
  transactions: TransactionLine[];
  signOffs: SignOff[];
  /** What an admin can do to it now. */
  offers: { cancel: boolean; change: "new" | "open" | null };
  summary: TimelineItem[];
  timeline: TimelineItem[];
  audit: { records: number; head: string; intact: boolean };
};

export type TripList = { trips: ListedTrip[]; more: boolean };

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
  const filter = parseInput(filterSchema, query);
  if (filter.from && filter.to && filter.from > filter.to)
    throw new Refusal("bad_input", "“Starts from” is after “Starts by”. Swap them.");
  const found = await searchTrips(engine.db, filter, PAGE_SIZE + 1);
  return {
    trips: await withTrouble(engine, found.slice(0, PAGE_SIZE)),
    more: found.length > PAGE_SIZE,
  };
}

/** Soonest first. */
export async function disrupted({ engine }: ApiRequest): Promise<TripList> {
  const found = await disruptedTrips(engine.db, engine.nowMs(), PAGE_SIZE + 1);
  return {
    trips: await withTrouble(engine, found.slice(0, PAGE_SIZE)),
    more: found.length > PAGE_SIZE,
  };
}

export function idIn({ params }: ApiRequest): string {
  return parseInput(z.object({ id: z.string().toUpperCase() }), params).id;
}

export function noSuchTrip(): HttpError {
  return new HttpError(404, "no_such_trip", "There is no trip with that id.");
}

export async function tripIn(request: ApiRequest): Promise<StoredTrip> {
  const stored = await loadTrip(request.engine.db, idIn(request));
  if (!stored) throw noSuchTrip();
  return stored;
}

export function strayLine({ kind, supplier, state }: Omit<Stray, "kept">): OrderLine {
  const { id: reference, status, confirmation, tickets, charged, credit = null } = state;
  return {
    kind,
    label: "Stray order",
    supplier,
    reference,
    status,
    confirmation,
    tickets,
    charged,
    credit,
  };
}

/** What stands, what is only held, what was cancelled, and then any strays. */
export async function ordersOf(
  { listings }: Pick<Stores, "listings">,
  stored: StoredTrip,
): Promise<OrderLine[]> {
  const { items, holds, cancelled } = await loadBooking({ listings }, stored);
  const lines = [...items, ...holds, ...cancelled].map((item): OrderLine => {
    const { kind, supplier, reference, status, confirmation, tickets, bought } = item;
    const what = partInWords({ kind, label: labelOf(bought) }, formatterIn("en"));
    const label = [what, ...(extrasIn(bought)?.items ?? []).map(extraLabel)].join(", ");
    const [charged = nothingIn(bought.total.currency)] = item.paid;
    const [credit = null] = item.credit;
    return { kind, label, supplier, reference, status, confirmation, tickets, charged, credit };
  });
  return [...lines, ...(stored.snapshot.trip.strays ?? []).map(strayLine)];
}

/** `?zone=` is the reader's time zone, for the times inside sentences. */
export function readersFormat({ engine, query }: ApiRequest): Formatter {
  const { zone = "" } = parseInput(z.object({ zone: z.string().max(100).optional() }), query);
  return formatterIn("en", null, zone && isTimeZone(zone) ? zone : engine.company.timeZone);
}

/** An altered text must not keep the page from opening, since that is where it is verified. */
function forgiving(vault: Vault): Vault {
  const openOne = (digest: string): Promise<Map<string, unknown>> =>
    vault.open([digest]).catch((error: unknown) => {
      if (!isAltered(error)) throw error;
      return new Map([[digest, "(This text has been altered, and cannot be read.)"]]);
    });
  return {
    ...vault,
    open: (digests) =>
      vault.open(digests).catch(async () => {
        const opened = await Promise.all(digests.map(openOne));
        return new Map(opened.flatMap((one) => [...one]));
      }),
  };
}

/** A request that ended with nothing bought has nothing to cancel. */
function offeredFor(stored: StoredTrip | null, nowMs: number): TripPage["offers"] {
  if (!stored) return { cancel: false, change: null };
  const { snapshot } = stored;
  const isOpen = snapshot.trip.bookingBeforeChange !== null;
  return {
    cancel: !obstacleToCancelling(stored, nowMs) && !isOver(snapshot, nowMs),
    change: hasBookingToChange(snapshot, nowMs) ? (isOpen ? "open" : "new") : null,
  };
}

export async function trip(request: ApiRequest): Promise<TripPage> {
  const { engine } = request;
  const { db } = engine;
  const vault = forgiving(engine.vault);
  const id = idIn(request);
  // A trip whose snapshot is damaged still has its records, and they are what an admin needs then.
  const stored = await loadTrip(db, id).catch(() => null);
  const [row] = await withTrouble(engine, await tripRows(db, [id]));
  const chain = await db.trip.findUnique({
    where: { id },
    select: { auditSeq: true, auditHead: true, travellerId: true, requesterId: true },
  });
  if (!row || !chain) throw noSuchTrip();
  const head = stored?.head ?? { seq: chain.auditSeq, hash: chain.auditHead };
  const records = (await loadRecords(db, id)).filter(({ seq }) => seq <= head.seq);
  const booking = stored
    ? await loadBooking(engine, stored)
    : { items: [], cancelled: [], transactions: await loadTransactions(db, id) };
  const format = readersFormat(request);
  const context = stored?.snapshot.trip;
  const { purpose = "", answers = "" } = context?.draft ?? {};
  const sealed = await vault.open([purpose, answers]);
  const { version } = await engine.policies.current();
  const judgedBy = context?.parts.map(({ verdict }) => verdict.policyVersion) ?? [];
  return {
    ...row,
    sandbox: context?.parts.some(({ real }) => !real) ?? false,
    orders: stored ? await ordersOf(engine, stored) : [],
    transactions: booking.transactions.map(transactionLine),
    answers: answersFrom(sealed.get(purpose), sealed.get(answers)),
    questionLabels: await questionLabels(engine.policies, [version, ...judgedBy]),
    signOffs: await signOffsOf(
      engine,
      { tripId: id, travellerId: chain.travellerId, trip: context ?? null },
      decisionsIn(records),
    ),
    offers: offeredFor(stored, engine.nowMs()),
    ...(await timelineOf({ ...engine, vault }, records, { ...chain, booking, format })),
    audit: { records: records.length, head: head.hash, intact: firstBreak(records, head) === null },
  };
}

function transactionLine(row: Transaction): TransactionLine {
  const { id, atMs, type, kind, source, amount, value, tax, tickets } = row;
  return { id, at: new Date(atMs).toISOString(), type, kind, source, amount, value, tax, tickets };
}

export async function exportOne(request: ApiRequest): Promise<Download> {
  const tripId = idIn(request);
  const file = await exportTrip(request.engine, tripId);
  if (!file) throw noSuchTrip();
  await request.audit({ action: "exported_trip", tripId });
  return new Download(`${tripId}.json`, [JSON.stringify(file, null, 2)]);
}
