// Compares each supplier's orders with our trips. One that no trip accounts for becomes an admin's case.
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import type { Runtime, Sellers } from "../../delivery/ports.js";
import {
  caseIdOf,
  closeCase,
  isRaised,
  openCase,
  openCases,
  updateOrder,
  type OrderCase,
  type StrayOrder,
} from "../../store/trips/cases.js";
import { openKeyValueStore } from "../../store/key-value.js";
import { loadTrip, type StoredTrip } from "../../store/trips/trips.js";
import { DAY_MS } from "../../travel/dates.js";
import { partKindSchema } from "../../travel/offers.js";
import { supplierOrderSchema } from "../../travel/supply.js";
import { isUnknownTo, strayEvent, whyStray } from "../../trip/recovery/stray-order.js";
import { isSameOrder } from "../../trip/purchase/restoring.js";
import { tripIdIn } from "../../trip/purchase/references.js";
import { apply } from "../apply.js";
import { orderKeyOf } from "../../trip/booking/orders.js";
import { transactionsWithNoTrip } from "../books/record.js";
import { commit } from "../commit.js";
import type { Engine } from "../engine.js";
import { matchLostOrders } from "../groups/lost-orders.js";
import { toAdmins } from "../../delivery/lanes.js";
import type { Stray } from "../../messages/outbound.js";
import { booksForReal, suppliersOf } from "../../suppliers/ports.js";
import { readOrder } from "../buying/supplier-reads.js";
import { guarded, NO_ANSWER } from "../buying/suppliers.js";

/** An order can appear at a supplier days after it was placed. */
const LOOK_BACK_MS = 7 * DAY_MS;

/** Returns the orders that it has newly raised. */
export async function reconcile(engine: Engine): Promise<Stray[]> {
  for (const open of await openCases(engine.db, engine.nowMs()))
    if (open.kind === "stray_order") await checkAgain(engine, open, null);

  const lastRuns = openKeyValueStore(engine.db, "reconciled");
  const raised: Stray[] = [];
  for (const kind of partKindSchema.options) {
    for (const supplier of suppliersOf(engine, kind).filter(({ orders }) => orders)) {
      const [key, nowMs] = [`${supplier.name}:${kind}`, engine.nowMs()];
      // Counted from the last run, which can be long ago after a restore or a shutdown.
      const fromMs = Number((await lastRuns.get(key)) ?? (await firstTripAtMs(engine)));
      const list = () => supplier.orders?.(Math.min(fromMs, nowMs) - LOOK_BACK_MS);
      const read = await guarded(engine, "", list, NO_ANSWER);
      if (read.kind === "failed") continue;
      for (const { reference, order: state } of read.value) {
        const stray = await raiseIfStray(engine, {
          kind,
          supplier: supplier.name,
          reference,
          state,
        });
        if (stray) raised.push(stray);
      }
      await lastRuns.set(key, nowMs);
    }
  }
  await matchLostOrders(engine);
  return raised;
}

async function firstTripAtMs({ db, nowMs }: Pick<Stores, "db" | "nowMs">): Promise<number> {
  const { _min: first } = await db.tripFact.aggregate({ _min: { createdAt: true } });
  return first.createdAt?.getTime() ?? nowMs();
}

export async function raiseIfStray(engine: Engine, seen: StrayOrder): Promise<Stray | null> {
  const isCancelled = seen.state.status === "cancelled";
  if (isCancelled && seen.state.charged.amountMinorUnits === 0) return null;
  const stored = await loadTrip(engine.db, tripIdIn(seen.reference) ?? "");
  if (isCancelled) {
    await enterLoss(engine, stored, seen);
    return null;
  }
  const why = whyStray(stored?.snapshot.trip ?? null, seen);
  if (!why) return null;
  const id = caseIdOf(seen);
  if (await isRaised(engine.db, id)) return null;
  // The trip may have undone it since it was seen. If the supplier cannot say, it is raised.
  const order = (await asItStands(engine, seen)) ?? seen;
  if (order.state.status === "cancelled") return null;

  const { supplier, reference, state } = order;
  const { confirmation, total } = state;
  const real = booksForReal(engine);
  const stray = { supplier, why, orderId: state.id, confirmation, reference, total, real } as const;
  engine.log.error(
    { supplier, orderId: state.id, reference, why },
    "A supplier has an order that no trip accounts for",
  );
  if (stored) await noteStray(engine, stored, order, { kept: false, by: null });
  const body = { ...order, state: supplierOrderSchema.parse(state) };
  await commit(engine, {
    posts: toAdmins(engine, (email) => ({ kind: "stray", email, stray })),
    ...(!stored && (await transactionsWithNoTrip(engine, order))),
    also: (tx) =>
      openCase(tx, { id, kind: "stray_order", tripId: stored?.id ?? null, body }, engine.nowMs()),
  });
  return stray;
}

/** A cancelled order needs no case, but what its supplier has kept belongs in the books. */
async function enterLoss(
  engine: Engine,
  stored: StoredTrip | null,
  order: StrayOrder,
): Promise<void> {
  if (!stored) await commit(engine, await transactionsWithNoTrip(engine, order));
  else if (
    isUnknownTo(stored.snapshot.trip, order) &&
    !stored.transactions.some(({ orderKey }) => orderKey === orderKeyOf(order))
  )
    await noteStray(engine, stored, order, { kept: false, by: null });
}

/** Reads the order again, and closes its case if it is cancelled. Null when there is no answer. */
export async function checkAgain(
  engine: Engine,
  { id, tripId, body }: OrderCase,
  by: string | null,
): Promise<StrayOrder | null> {
  const order = await asItStands(engine, body);
  if (!order || isSameOrder(order.state, body.state)) return order;
  const stored = await loadTrip(engine.db, tripId ?? "");
  if (stored) await noteStray(engine, stored, order, { kept: false, by });
  else await commit(engine, await transactionsWithNoTrip(engine, order));
  await updateOrder(engine.db, order);
  if (order.state.status === "cancelled")
    await closeCase(engine.db, id, { outcome: "cancelled", closedBy: by }, engine.nowMs());
  return order;
}

/** The order as its supplier has it now. Parsing drops the supplier's record, which names the traveller. */
async function asItStands(ports: Runtime & Sellers, order: StrayOrder): Promise<StrayOrder | null> {
  const read = await readOrder(ports, order, order.state.id);
  const state = read.kind === "answered" ? read.value : null;
  return state && { ...order, state: supplierOrderSchema.parse(state) };
}

export async function noteStray(
  engine: Engine,
  stored: StoredTrip,
  order: StrayOrder,
  { kept, by }: { kept: boolean; by: string | null },
): Promise<StoredTrip> {
  const event = strayEvent(stored.snapshot.trip, { ...order, kept }, by);
  return event ? (await apply(engine, stored, event)).stored : stored;
}
