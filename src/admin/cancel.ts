// An admin cancels a trip or a stray order: first what would come back, then their yes.
import type { OrderCase } from "../store/trips/cases.js";
import type { StoredTrip } from "../store/trips/trips.js";
import type { CancelQuote } from "../travel/supply.js";
import { liveOrders, type Order } from "../trip/context.js";
import { isOver } from "../trip/lifetime.js";
import { apply } from "../engine/apply.js";
import type { Engine } from "../engine/engine.js";
import { checkAgain } from "../engine/recovery/reconcile.js";
import { quoteCancel } from "../engine/buying/supplier-writes.js";
import { guarded, NO_ANSWER, supplierFor } from "../engine/buying/suppliers.js";

export type Cancellation = {
  /** Each order that has cost something, with the supplier's terms for cancelling it. */
  orders: Pick<Order, "kind" | "supplier" | "state" | "wayOut">[];
  /** What else the admin should know first. */
  notes?: string[];
  /** Goes ahead on those terms, as this admin. Null when it is done, or else what is wrong. */
  confirm(by: string): Promise<string | null>;
};

/** The terms, or why it cannot be cancelled now. Nothing changes until they are confirmed. */
export async function tripCancellation(
  engine: Engine,
  stored: StoredTrip,
): Promise<Cancellation | string> {
  const { id, snapshot } = stored;
  const { state, trip } = snapshot;
  if (state === "cancelled") return `Trip ${id} is cancelled already.`;
  if (state === "booked" && isOver(snapshot, engine.nowMs()))
    return `Trip ${id} has been travelled, so there is nothing left to cancel.`;
  if (trip.setback === "restored")
    return `Trip ${id} is from a backup, and has not been checked. Release it first.`;
  if (trip.call)
    return `Trip ${id} waits for an answer from ${trip.call.manual ? "the travel desk" : trip.call.supplier}. Cancel it once that has come, or has been settled.`;

  const paid = liveOrders(trip).filter((order) => order.state.status !== "held");
  const references = paid.map(({ reference }) => reference);
  const event = await quoteCancel(engine, trip, references);
  if (event.type !== "cancelQuoted")
    return "A supplier is not answering, so the refund is not known. Try again shortly.";
  const { quotes } = event;
  return {
    orders: paid.map((order) => ({
      ...order,
      wayOut: {
        quote: quotes.find(({ reference }) => reference === order.reference)?.quote ?? null,
      },
    })),
    async confirm(by) {
      const { kind } = await apply(engine, stored, { type: "cancelByAdmin", by, quotes });
      return kind === "applied" ? null : `Trip ${id} has moved on meanwhile. Look at it again.`;
    },
  };
}

export async function orderCancellation(
  engine: Engine,
  open: OrderCase,
): Promise<Cancellation | string> {
  const order = await checkAgain(engine, open, null);
  const supplier = supplierFor(engine, open.body);
  if (!order || !supplier) return `${open.body.supplier} is not answering. Try again shortly.`;
  const { state, reference } = order;
  if (state.status === "cancelled") return "It is cancelled already, so its case is closed.";

  const isFree = state.status === "held" || (state.freeUndoUntilMs ?? 0) > engine.nowMs();
  let quote: CancelQuote | undefined;
  if (!isFree) {
    const read = await guarded(engine, "", () => supplier.quoteCancel?.(state.id), NO_ANSWER);
    if (read.kind === "failed" || !read.value)
      return `${supplier.name} gives no terms for cancelling it. Cancel it there, then check again.`;
    quote = read.value;
  }
  const free = { token: "", refund: state.charged, credit: null, expiresAtMs: null };
  return {
    orders: [{ ...order, wayOut: { quote: quote ?? free } }],
    async confirm(by) {
      // A reference of its own, since a look-up may have closed the trip's attempts for good.
      const attempt = { reference: `${reference ?? state.id}-X${engine.nowMs()}`, number: 1 };
      const cancel = () => supplier.cancel(state.id, attempt, quote);
      const outcome = await guarded(engine, open.tripId ?? "", cancel, { kind: "unknown" });
      const after = await checkAgain(engine, { ...open, body: order }, by);
      if (after?.state.status === "cancelled") return null;
      return outcome.kind === "refused"
        ? `${supplier.name} refused (${outcome.why.replaceAll("_", " ")}). Cancel it there, then check again.`
        : `${supplier.name} has not confirmed the cancellation yet. Check again shortly.`;
    },
  };
}
