// A trip that a person must look at, and the ways in which they settle it.
import { minus } from "../../travel/money.js";
import { liveOrders, type Trip } from "../context.js";
import { record } from "../effects.js";
import { recordOutcome, tell } from "../news.js";
import { lookUp, settle } from "../purchase/saga.js";
import {
  change,
  changeOn,
  nextRound,
  type Change,
  type EventOf,
  type TripPhase,
} from "../setup.js";
import { answers } from "./calling.js";
import { revising } from "./shopping.js";
import { unwantedOrders } from "./undoing.js";

/** Nothing exists at a supplier and nothing might, so the traveller can simply carry on. */
export function isClear(trip: Trip): boolean {
  return trip.call === null && liveOrders(trip).length === 0 && !hasOwnCase(trip);
}

/** It is settled, and the admins are told, by way of its stray order or of the restore. */
function hasOwnCase({ setback }: Trip): boolean {
  return setback === "stray_order" || setback === "restored";
}

export function stalledIn(afterAttention: Trip["afterAttention"]): {
  target: string;
  actions: ReturnType<typeof change>;
} {
  return {
    target: "#trip.needsAttention",
    actions: change((trip) => ({
      ...(trip.call && lookUp(trip.call)),
      afterAttention,
      interrupted: trip.setback,
      setback: trip.call ? "unknown_outcome" : "stalled",
    })),
  };
}

function maySettle({ context: trip, event }: { context: Trip; event: EventOf<"settle"> }): boolean {
  if (hasOwnCase(trip)) return false;
  if (event.how === "check") return true;
  if (event.how !== "refund") return trip.call !== null;
  const order = unwantedOrders(trip).find(({ reference }) => reference === event.reference);
  const { refund } = event;
  const possible =
    order?.state.charged.currency === refund.currency &&
    refund.amountMinorUnits <= order.state.charged.amountMinorUnits;
  return (
    possible &&
    refund.amountMinorUnits >= 0 &&
    (trip.call === null || trip.call.order === event.reference)
  );
}

function settled(trip: Trip, event: EventOf<"settle">): Change {
  const { by } = event;
  switch (event.how) {
    case "check":
      if (trip.call) return lookUp(trip.call, true);
      return {
        setback: null,
        orders: trip.orders.map((order) => ({ ...order, undoFailed: false })),
      };
    case "attach":
      return settle(trip, { kind: "found", order: event.order }, [], by);
    case "none":
      return settle(trip, { kind: "absent" }, [], by);
    case "refund": {
      const orders = trip.orders.map((order) => {
        if (order.reference !== event.reference) return order;
        const state = {
          ...order.state,
          status: "cancelled" as const,
          charged: minus(order.state.charged, event.refund),
        };
        return { ...order, state, recordedBy: by, undoFailed: false, edition: order.edition + 1 };
      });
      return { orders, call: null, setback: null };
    }
  }
}

function resumesAt(state: Trip["afterAttention"]): {
  guard: (args: { context: Trip }) => boolean;
  target: string;
  actions: ReturnType<typeof change>;
} {
  return {
    guard: ({ context: { setback, call, afterAttention } }) =>
      afterAttention === state &&
      (setback === null || (setback === "unknown_outcome" && call === null)),
    target: state,
    actions: change(({ interrupted }) => ({
      setback: interrupted,
      interrupted: null,
      ...(state === "booked" && { afterUndo: "kept" }),
    })),
  };
}

export const needsAttention = {
  entry: [
    nextRound,
    change((trip) => ({
      away: true,
      effects: [
        ...recordOutcome(trip, "needs_attention"),
        ...(hasOwnCase(trip)
          ? []
          : [
              { type: "alert", alert: "needs_attention" } as const,
              ...tell(trip, "needs_attention"),
            ]),
      ],
    })),
  ],
  on: {
    ...answers,
    // Already handed over: keep looking, and tell nobody twice.
    stalled: { actions: change((trip) => (trip.call ? lookUp(trip.call) : {})) },
    settle: {
      guard: maySettle,
      actions: [
        changeOn("settle", (_, { by, how }) => ({
          effects: [record({ step: "settled", by, how })],
        })),
        changeOn("settle", settled),
      ],
    },
    searchAgain: { ...revising.searchAgain, guard: ({ context }) => isClear(context) },
    cancel: { ...revising.cancel, guard: ({ context }) => isClear(context) },
  },
  // Once the supplier's answer is known, the trip goes on from where it stopped.
  always: (["drafting", "protecting", "booking", "undoing", "booked"] as const).map(resumesAt),
} satisfies TripPhase;
