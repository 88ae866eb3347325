// What waits for an admin, each with what exists at the supplier and the ways to settle it.
import { z } from "zod";
import { HttpError } from "../api/http/errors.js";
import type { Engine } from "../engine/engine.js";
import { warningOn } from "../admin/trips/cancel.js";
import { settleTrip, type SettleRequest } from "../admin/trips/settle-trip.js";
import { describePause, pausedTrips } from "../store/backup/paused-trips.js";
import { openCases, stuckTrips, type AdminCase } from "../store/trips/cases.js";
import { tripRows, type TripRow } from "../store/reports/lists.js";
import { loadTrip, type StoredTrip } from "../store/trips/trips.js";
import type { Money } from "../travel/money.js";
import { statusOf, type Snapshot } from "../trip/machine.js";
import { unwantedOrders } from "../trip/phases/buying/undoing.js";
import { parseInput, type ApiRequest } from "./handler.js";
import { ordersOf, strayLine, tripIn, type OrderLine } from "./trips.js";

export type Case = StuckTrip | OpenCase;

export type OpenCase = {
  id: string;
  why: AdminCase["kind"];
  since: string;
  /** Null for an order that names no trip. */
  trip: TripRow | null;
  warning: string | null;
  /** The nights that a half-made purchase or change left without a room. */
  missing: { checkIn: string; checkOut: string }[];
  /** Whatever else it left unbought, such as "car". */
  alsoMissing: string[];
  orders: OrderLine[];
};

export type StuckTrip = TripRow & {
  since: string;
  why: "unknown_outcome" | "undo_failed" | "stalled" | "unreadable" | "restored";
  /** Why a restored trip could not be compared with its suppliers. */
  doubt: string | null;
  call: { action: string; kind: string; supplier: string; reference: string; total: Money } | null;
  orders: OrderLine[];
  /** Orders that an admin may cancel by hand, and record the refund of. */
  refundable: { confirmation: string; charged: Money }[];
};

const MOST_CASES = 50;

const settleSchema: z.ZodType<SettleRequest> = z.discriminatedUnion("how", [
  z.object({ how: z.enum(["check", "none", "release"]) }),
  z.object({ how: z.literal("attach"), orderId: z.string().trim().min(1).max(200) }),
  z.object({
    how: z.literal("refund"),
    amount: z.string().trim().max(30),
    confirmation: z.string().optional(),
  }),
]);

export async function countAttention({ db, nowMs }: Engine): Promise<number> {
  return (await stuckTrips(db)).length + (await openCases(db, nowMs())).length;
}

/** Stuck trips and then other cases, each with the longest waiting first. */
export async function attention({ engine }: ApiRequest): Promise<Case[]> {
  const { db } = engine;
  const stuck = (await stuckTrips(db)).slice(0, MOST_CASES);
  const cases = (await openCases(db, engine.nowMs())).slice(0, MOST_CASES);
  const rows = await tripRows(db, [
    ...new Set([...stuck.map(({ id }) => id), ...cases.flatMap(({ tripId }) => tripId ?? [])]),
  ]);
  const rowOf = (id: string | null): TripRow | undefined => rows.find((row) => row.id === id);
  // One damaged trip must not hide the others.
  const tripOf = (id: string): Promise<StoredTrip | null> => loadTrip(db, id).catch(() => null);
  const ordersIn = async (stored: StoredTrip | null): Promise<OrderLine[]> =>
    stored ? ordersOf(engine, stored) : [];

  const found: Case[] = [];
  for (const { id, updatedAt } of stuck) {
    const [row, stored] = [rowOf(id), await tripOf(id)];
    const snapshot = stored?.snapshot;
    // It has gone on by itself since the list was read.
    if (snapshot && statusOf(snapshot) !== "needs_attention") continue;
    const trip = snapshot?.trip;
    const since = new Date(trip?.roundAtMs ?? updatedAt).toISOString();
    const orders = await ordersIn(stored);
    const [paused] = snapshot?.state === "awaitingRestoreCheck" ? await pausedTrips(db, id) : [];
    const doubt = paused ? describePause(paused.pause) : null;
    if (row) found.push({ ...row, since, orders, doubt, ...troubleWith(snapshot) });
  }
  for (const open of cases) {
    const trip = open.kind === "stray_order" ? null : await tripOf(open.tripId);
    found.push({
      id: open.id,
      why: open.kind,
      since: open.openedAt.toISOString(),
      trip: rowOf(open.tripId) ?? null,
      warning: warningOn(open),
      missing: open.kind === "missing_part" ? open.body.stays : [],
      alsoMissing:
        open.kind === "missing_part"
          ? (open.body.kinds ?? []).filter((kind) => kind !== "hotel")
          : [],
      orders: open.kind === "stray_order" ? [strayLine(open.body)] : await ordersIn(trip),
    });
  }
  return found;
}

function troubleWith(
  snapshot: Snapshot | undefined,
): Pick<StuckTrip, "why" | "call" | "refundable"> {
  if (!snapshot) return { why: "unreadable", call: null, refundable: [] };
  const { state, trip } = snapshot;
  const { call, setback } = trip;
  if (state === "awaitingRestoreCheck") return { why: "restored", call: null, refundable: [] };
  return {
    why: call ? "unknown_outcome" : setback === "undo_failed" ? setback : "stalled",
    call: call && {
      action: call.action,
      kind: call.kind,
      supplier: call.supplier,
      reference: call.reference,
      total: call.total,
    },
    refundable: unwantedOrders(trip)
      .filter(({ reference }) => !call || call.order === reference)
      .map(({ state: { confirmation, charged } }) => ({ confirmation, charged })),
  };
}

export async function settle(request: ApiRequest): Promise<void> {
  const { id: tripId, snapshot } = await tripIn(request);
  const wanted = parseInput(settleSchema, request.body);
  // "It did not happen", pressed on an old page, must not settle a later supplier call.
  const { since } = parseInput(z.object({ since: z.iso.datetime().optional() }), request.body);
  if (since && Date.parse(since) !== snapshot.trip.roundAtMs) {
    const message = "This trip has moved on since the page was loaded. Look at it again.";
    throw new HttpError(409, "not_settled", message);
  }
  const problem = await settleTrip(request.engine, tripId, request.user, wanted);
  if (problem) throw new HttpError(409, "not_settled", problem);
  // A check only sets work going, and may well leave the trip stuck.
  await request.audit(
    wanted.how === "check"
      ? { action: "checked", tripId }
      : { action: "settled", tripId, detail: wanted.how },
  );
}
