// Cancelling a booking: first what would come back, then a yes, then each part in turn.
import { liveOrders, type Order, type Trip } from "../context.js";
import { record, work, type Effect } from "../effects.js";
import { draftOf } from "../purchase/strays.js";
import { update, updateOn, isThisRound, type TripPhase, type Transition } from "../setup.js";
import { awaitTraveller, isIdle } from "./idle.js";
import { awaitsTicket } from "./undoing.js";

export function askCancelTerms(orders: Order[]): Effect {
  return work({ type: "quoteCancel", references: orders.map(({ reference }) => reference) });
}

export const takeCancelQuotes = updateOn(["cancelQuoted", "cancelByAdmin"], (trip, { quotes }) => ({
  orders: trip.orders.map((order) => {
    const given = quotes.find(({ reference }) => reference === order.reference);
    return given ? { ...order, cancelTerms: { quote: given.quote }, undoFailed: false } : order;
  }),
  effects: quotes.flatMap(({ reference, quote }) => {
    const order = trip.orders.find((one) => one.reference === reference);
    return order
      ? [record({ step: "refund", kind: order.kind, paid: order.state.charged, quote })]
      : [];
  }),
}));

/** Keeps what is still booked. Some parts may be cancelled already, if a refund changed halfway. */
function keep(setback: Trip["setback"]): Transition {
  return {
    target: "#trip.undoing",
    actions: update((trip) => {
      const parts = trip.parts.flatMap((part) => {
        const order = liveOrders(trip).find(({ partId }) => partId === part.id);
        return order ? [{ ...part, order: order.reference }] : [];
      });
      if (parts.length > 0 && parts.length < trip.parts.length)
        return {
          setback,
          parts,
          draft: draftOf(trip.draft, parts),
          missing: null,
          ending: "changed",
        };
      // A reservation that still has no ticket is not a booking to go back to.
      const bookingBeforeChange = awaitsTicket(trip) ? null : { draft: trip.draft, parts };
      return { setback, parts, bookingBeforeChange, ending: "unchanged" };
    }),
  };
}

export const cancelling = {
  tags: "cancelling",
  initial: "quoting",
  on: { back: { guard: isThisRound, ...keep(null) } },
  states: {
    quoting: {
      entry: update((trip) => ({ failure: null, effects: [askCancelTerms(liveOrders(trip))] })),
      on: {
        cancelQuoted: { target: "terms", actions: takeCancelQuotes },
        cancelQuoteFailed: keep("quote_failed"),
      },
    },
    terms: {
      entry: awaitTraveller,
      on: {
        confirm: {
          guard: isThisRound,
          target: "#trip.undoing",
          actions: update((trip) => ({
            parts: trip.parts.map((part) => ({ ...part, order: null })),
            ending: "cancelled",
            setback: null,
            effects: [record({ step: "cancellation" })],
          })),
        },
        idle: {
          guard: isIdle,
          target: "#trip.undoing",
          actions: [keep(null).actions, update(() => ({ idleTimerSet: false }))],
        },
      },
    },
  },
} satisfies TripPhase;
