// An admin cancels a trip or a stray order in two steps: they see the refund, then confirm.
import type { Runtime, Sellers } from "../../delivery/ports.js";
import { formatterIn } from "../../messages/formatter.js";
import { cancelTermsOf } from "../../messages/views/traveller/change.js";
import type { AdminCase, OrderCase, StrayOrder } from "../../store/trips/cases.js";
import { loadTrip, type StoredTrip } from "../../store/trips/trips.js";
import { dateOf } from "../../travel/dates.js";
import { formatMoney } from "../../travel/money.js";
import { arrivalOf, departureOf } from "../../travel/offers.js";
import type { CancelQuote } from "../../travel/supply.js";
import type { Order } from "../../trip/context.js";
import { liveOrders } from "../../trip/parts-and-orders.js";
import { isOver } from "../../trip/lifetime.js";
import { tripIdIn } from "../../trip/purchase/references.js";
import { freeCancelQuote } from "../../trip/purchase/cancel-quotes.js";
import { apply } from "../../engine/apply.js";
import type { Engine } from "../../engine/engine.js";
import { checkAgain } from "../../engine/recovery/reconcile.js";
import { quoteCancel, recordOf } from "../../engine/buying/supplier-reads.js";
import { guarded, NO_ANSWER, supplierFor } from "../../engine/buying/suppliers.js";
import { labelFromName } from "../../policy/schema/values.js";
import { Refusal } from "../refusal.js";

export type Cancellation = {
  /** Each order that has cost something, with the supplier's terms for cancelling it. */
  orders: Pick<Order, "kind" | "supplier" | "state" | "cancelTerms">[];
  /** What else the admin should know first. */
  notes?: string[];
  /** Goes ahead on those terms, as this admin. Null when it is done, or else what is wrong. */
  confirm(by: string): Promise<string | null>;
};

/** Why it cannot be cancelled now, as far as that is known without asking a supplier. */
export function obstacleToCancelling({ id, snapshot }: StoredTrip, nowMs: number): string | null {
  const { state, trip } = snapshot;
  if (state === "cancelled") return `Trip ${id} is cancelled already.`;
  if (state === "booked" && isOver(snapshot, nowMs))
    return `Trip ${id} has been travelled, so there is nothing left to cancel.`;
  if (state === "awaitingRestoreCheck")
    return `Trip ${id} is from a backup, and has not been checked. Release it first.`;
  if (trip.call)
    return `Trip ${id} waits for an answer from ${trip.call.manual ? "the travel desk" : trip.call.supplier}. Cancel it once that has come, or has been settled.`;
  return null;
}

/** The terms, or why it cannot be cancelled now. Nothing changes until they are confirmed. */
export async function tripCancellation(
  engine: Engine,
  stored: StoredTrip,
): Promise<Cancellation | string> {
  const {
    id,
    snapshot: { trip },
  } = stored;
  const obstacle = obstacleToCancelling(stored, engine.nowMs());
  if (obstacle) return obstacle;
  const paid = liveOrders(trip).filter((order) => order.state.status !== "held");
  const references = paid.map(({ reference }) => reference);
  const event = await quoteCancel(engine, trip, references);
  if (event.type !== "cancelQuoted")
    return "A supplier is not answering, so the refund is not known. Try again shortly.";
  const { quotes } = event;
  return {
    orders: paid.map((order) => ({
      ...order,
      cancelTerms: {
        quote: quotes.find(({ reference }) => reference === order.reference)?.quote ?? null,
      },
    })),
    async confirm(by) {
      const { kind } = await apply(engine, stored, { type: "cancelByAdmin", by, quotes });
      return kind === "applied" ? null : `Trip ${id} has moved on meanwhile. Look at it again.`;
    },
  };
}

async function orderCancellation(engine: Engine, open: OrderCase): Promise<Cancellation | string> {
  const order = await checkAgain(engine, open, null);
  const supplier = supplierFor(engine, open.body);
  if (!order || !supplier) return `${open.body.supplier} is not answering. Try again shortly.`;
  const { state, reference } = order;
  if (state.status === "cancelled") return "It is cancelled already, so its case is closed.";

  const free = freeCancelQuote(state, engine.nowMs());
  let quote: CancelQuote | undefined;
  if (!free) {
    const read = await guarded(engine, "", () => supplier.quoteCancel?.(state.id), NO_ANSWER);
    if (read.kind === "failed" || !read.value)
      return `${supplier.name} gives no terms for cancelling it. Cancel it there, then check again.`;
    quote = read.value;
  }
  return {
    orders: [{ ...order, cancelTerms: { quote: quote ?? free } }],
    async confirm(by) {
      // A new reference: after a look-up, the supplier may refuse any more calls under the trip's.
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

/** Warns when the order names a trip that is not in the database: its traveller would not be told. */
export function warningOn(open: AdminCase): string | null {
  const lostTrip = open.kind === "stray_order" && !open.tripId && tripIdIn(open.body.reference);
  return lostTrip ? formatterIn("en").recovery.lostTrip(lostTrip) : null;
}

export function termsOf({ orders, notes = [] }: Cancellation): string[] {
  const terms = orders.map((order) => {
    const { kind, supplier, state } = order;
    const paid = `${state.confirmation} at ${supplier}, ${formatMoney(state.charged, "en")} paid`;
    return `${labelFromName(kind).en} ${paid}. If cancelled now: ${cancelTermsOf(order, formatterIn("en"))}`;
  });
  return [...terms, ...notes];
}

/** The traveller and dates as the supplier has them, since there is no trip to read them from. */
async function describeOrder(ports: Runtime & Sellers, order: StrayOrder): Promise<string[]> {
  const { traveller, slices = [], stay } = (await recordOf(ports, order)) ?? {};
  const facts = [
    traveller ? `${traveller.givenName} ${traveller.familyName}` : [],
    slices.map((slice) => {
      const [from, to] = [departureOf(slice), arrivalOf(slice)];
      return `${from.airport} to ${to.airport} on ${dateOf(from.localTime)}`;
    }),
    stay ? `a room from ${stay.checkIn} to ${stay.checkOut}` : [],
  ].flat();
  return facts.length > 0 ? [`The supplier has it for: ${facts.join(", ")}.`] : [];
}

export async function caseCancellation(
  engine: Engine,
  open: AdminCase,
): Promise<Cancellation | string> {
  if (open.kind === "stray_order") {
    const found = await orderCancellation(engine, open);
    const warning = warningOn(open);
    return typeof found === "string" || !warning
      ? found
      : { ...found, notes: [...(await describeOrder(engine, open.body)), warning] };
  }
  const stored = await loadTrip(engine.db, open.tripId);
  return stored ? tripCancellation(engine, stored) : `Trip ${open.tripId} is damaged.`;
}

export type CancelResult = { terms: string[]; cancelled: boolean };

/** Without `confirmed`, it only returns the terms. `by` is the admin's person id. */
export async function cancelIfConfirmed(
  cancellation: Cancellation | string,
  by: string,
  confirmed: boolean,
): Promise<CancelResult> {
  if (typeof cancellation === "string") throw new Refusal("not_cancelled", cancellation);
  const problem = confirmed ? await cancellation.confirm(by) : null;
  if (problem) throw new Refusal("not_cancelled", problem);
  return { terms: termsOf(cancellation), cancelled: confirmed };
}
