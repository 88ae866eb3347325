// One write at a supplier, from sending it to knowing for certain what became of it.
import { isWithin } from "../../travel/money.js";
import { missingFrom } from "../../travel/extras.js";
import {
  altersTicket,
  supplierOrderSchema,
  type SupplierOrder,
  type WriteAction,
} from "../../travel/supply.js";
import { partBeforeChange } from "../request/changes.js";
import {
  isBooking,
  newOrder,
  newParts,
  orderOf,
  partIn,
  withOrder,
  withPart,
} from "../parts-and-orders.js";
import type { Failure, Order, SupplierCall, Trip } from "../context.js";
import { backOffMs, record, work, type Effect } from "../effects.js";
import { AGENCY, isManual, SELF_REPORTED } from "../part.js";
import { asMissing } from "./half-made.js";
import type { PurchaseStep } from "./plan.js";
import { newReference } from "./references.js";
import { withoutAdminsHours } from "../request/by-admin.js";
import type { TripUpdate, EventOf } from "../setup.js";
import { handToDesk } from "../agency/tasks.js";
import { creditPayment, withCreditRefused } from "../savings/paying.js";

type Outcome = EventOf<"wrote" | "lookedUp">["outcome"];

const MAX_RESENDS = 4;
/** Every few seconds at first, then less often. */
const LOOK_UP_WAITS_S = [0, 2, 3, 5, 10, 20, 30, 50, 60, 120];
/** After that a person is told, and looking goes on half-hourly for three days. */
const LATE_LOOK_UP_WAIT_S = 1800;
const MAX_LOOK_UPS = LOOK_UP_WAITS_S.length + 144;

const EXPECTED: Record<WriteAction, SupplierOrder["status"][]> = {
  hold: ["held"],
  book: ["confirmed", "reserved"],
  pay: ["confirmed", "reserved"],
  exchange: ["confirmed", "reserved"],
  add: ["confirmed"],
  cancel: ["cancelled"],
};

/** Names one attempt or look-up, so that the answer to an earlier one is not taken for its own. */
export function keyOf({ reference, action, attempt, lookUps }: SupplierCall): string {
  return `${reference} ${action} ${attempt} ${lookUps}`;
}

export function isOverdue(call: SupplierCall | null): boolean {
  return call !== null && call.lookUps > LOOK_UP_WAITS_S.length;
}

export function begin(trip: Trip, step: PurchaseStep): TripUpdate {
  const part = partIn(trip, step.partId);
  if (!part) throw new Error(`Trip ${trip.id} has no part ${step.partId} to ${step.action}.`);
  const changed = orderOf(trip, altersTicket(step.action) ? partBeforeChange(trip, part.id) : part);
  const fresh = newReference(trip, part.id);
  const order = changed?.reference ?? fresh;
  const { kind, entry, supplier, total } = part;
  const credit = kind === "flight" && step.action === "book" ? creditPayment(trip) : undefined;
  return send(trip, {
    ...step,
    kind,
    entry,
    supplier,
    manual: isManual(part),
    total,
    reference: altersTicket(step.action) ? fresh : order,
    order,
    orderId: changed?.state.id ?? null,
    quote: null,
    ...(credit && { credit }),
    attempt: 1,
    resends: 0,
    lookUps: 0,
  });
}

export function beginUndo(trip: Trip, order: Order): TripUpdate {
  const { partId, kind, entry, supplier, reference, state, cancelTerms } = order;
  const call: SupplierCall = {
    partId,
    kind,
    action: "cancel",
    entry,
    supplier,
    manual: supplier === AGENCY || cancelTerms?.quote === null,
    total: state.total,
    reference,
    order: reference,
    orderId: state.id,
    quote: cancelTerms?.quote ?? null,
    // A supplier may refuse for good an attempt number that a look-up has found absent.
    attempt: order.undoAttempts + 1,
    resends: 0,
    lookUps: 0,
  };
  // Wayleave never made this booking, so there is only its own record of it to withdraw.
  if (supplier === SELF_REPORTED)
    return tookEffect(trip, call, { ...state, status: "cancelled" }, [], null);
  return send(trip, call);
}

export function lookUp(call: SupplierCall, atOnce = false): TripUpdate {
  const waitSeconds = atOnce ? 0 : (LOOK_UP_WAITS_S[call.lookUps] ?? LATE_LOOK_UP_WAIT_S);
  const next = { ...call, lookUps: call.lookUps + 1 };
  if (call.manual || (next.lookUps > MAX_LOOK_UPS && !atOnce)) return {};
  return { call: next, effects: [work({ type: "lookUp", call: next }, waitSeconds * 1000)] };
}

/** Applies a supplier's, agent's or admin's answer. The call ends only once its outcome is certain. */
export function settle(
  trip: Trip,
  outcome: Outcome,
  differences: string[] = [],
  by: string | null = null,
): TripUpdate {
  const { call } = trip;
  if (!call) return {};
  const { effects = [], ...fields } = afterAnswer(trip, call, outcome, differences, by);
  const repeats = outcome.kind === "inconclusive" && call.lookUps > 1;
  const extras = call.action === "cancel" ? undefined : partIn(trip, call.partId)?.extras;
  const lacks = extras && "order" in outcome ? missingFrom(outcome.order.extras ?? [], extras) : [];
  const line: Effect = record({
    step: "call",
    kind: call.kind,
    action: call.action,
    supplier: call.supplier,
    attempt: call.attempt,
    lookUp: call.lookUps > 0 && by === null,
    outcome: outcome.kind === "refused" ? outcome.why : outcome.kind,
    order: "order" in outcome ? supplierOrderSchema.parse(outcome.order) : null,
    differences,
    by,
    ...(lacks.length > 0 && { lacks }),
  });
  return { ...fields, effects: repeats ? effects : [line, ...effects] };
}

function afterAnswer(
  trip: Trip,
  call: SupplierCall,
  outcome: Outcome,
  differences: string[],
  by: string | null,
): TripUpdate {
  switch (outcome.kind) {
    case "done":
    case "found":
      return tookEffect(trip, call, supplierOrderSchema.parse(outcome.order), differences, by);
    case "refused": {
      const { why, fields = [] } = outcome;
      const refusedDetails = { kind: call.kind, supplier: call.supplier, fields };
      return {
        ...failed(trip, call, why),
        ...(why === "details" && { refusedDetails }),
        ...(why === "credit_gone" && withCreditRefused(trip)),
      };
    }
    case "busy":
    case "absent": {
      // These two answers, and no others, prove that sending again cannot buy twice.
      const tooLate = (isOverdue(call) && call.action !== "cancel") || by !== null;
      if (call.resends >= MAX_RESENDS || tooLate) return failed(trip, call, "unavailable");
      const waitMs =
        outcome.kind === "busy" ? backOffMs(call.resends + 1, outcome.retryAfterMs) : 0;
      return send(
        trip,
        { ...call, attempt: call.attempt + 1, resends: call.resends + 1, lookUps: 0 },
        waitMs,
      );
    }
    case "unknown":
    case "inconclusive":
      return lookUp({ ...call, suspect: outcome.orderId ?? call.suspect });
  }
}

function send(trip: Trip, call: SupplierCall, afterMs = 0): TripUpdate {
  if (call.manual)
    return {
      call,
      ...handToDesk(trip, call.action === "cancel" ? "cancel" : "order", call.partId),
    };
  return { call, effects: [work({ type: "write", call }, afterMs)] };
}

function tookEffect(
  trip: Trip,
  call: SupplierCall,
  state: SupplierOrder,
  differences: string[],
  by: string | null,
): TripUpdate {
  const { partId, entry, action } = call;
  const orders = trip.orders.some(({ reference }) => reference === call.order)
    ? withOrder(trip, call.order, ({ wasConfirmed, edition }) => ({
        entry,
        state,
        recordedBy: by,
        wasConfirmed: wasConfirmed || isBooking(state),
        undoFailed: false,
        edition: edition + (altersTicket(action) || action === "cancel" ? 1 : 0),
      }))
    : [...trip.orders, newOrder(call, { reference: call.order, state, recordedBy: by })];

  // An order counts for what the supplier says it is, not for what was asked.
  // An agent's price was checked against the approved ceiling when they gave it.
  const dearer =
    action !== "cancel" &&
    !altersTicket(action) &&
    !call.manual &&
    !isWithin(state.total, call.total);
  const wrong = !EXPECTED[action].includes(state.status)
    ? "unconfirmed"
    : dearer
      ? "price_changed"
      : differences.length > 0
        ? "different"
        : null;
  if (wrong) return { orders, ...failed({ ...trip, orders }, call, wrong) };

  const chosen = action === "cancel" ? undefined : partIn(trip, partId);
  if (!chosen) return { call: null, orders };
  const part = { ...chosen, order: call.order };
  const draft = altersTicket(action) ? withoutAdminsHours(trip) : trip.draft;
  // That cannot be undone, so if a later step fails, the trip keeps the ticket as it now is.
  const bookingBeforeChange =
    altersTicket(action) && trip.bookingBeforeChange
      ? {
          draft,
          parts: withPart(trip.bookingBeforeChange.parts, part),
          unfinished: newParts(trip)
            .filter(({ id }) => id !== partId)
            .map(asMissing),
        }
      : trip.bookingBeforeChange;
  const disruption =
    trip.disruption?.partId === partId && action !== "add" ? null : trip.disruption;
  return {
    call: null,
    orders,
    draft,
    bookingBeforeChange,
    disruption,
    parts: withPart(trip.parts, part),
    steps: trip.steps.slice(1),
  };
}

function failed(trip: Trip, call: SupplierCall, why: Failure["why"]): TripUpdate {
  if (call.action !== "cancel")
    return { call: null, steps: [], failure: { partId: call.partId, kind: call.kind, why } };
  const termsMoved = call.quote !== null && (why === "price_changed" || why === "expired");
  const orders = withOrder(trip, call.order, () => ({
    undoAttempts: call.attempt,
    undoFailed: true,
  }));
  return {
    call: null,
    orders,
    setback: termsMoved && trip.ending === "cancelled" ? "refund_changed" : trip.setback,
  };
}
