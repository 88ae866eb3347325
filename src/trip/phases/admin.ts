// What an admin can do to a trip in any state: cancel it, or decide on an order that it did not know of.
import { withApproval } from "../approval/approving.js";
import type { Approval } from "../approval/approval.js";
import type { Trip } from "../context.js";
import { liveOrders } from "../parts-and-orders.js";
import { record } from "../effects.js";
import { update, updateOn } from "../setup.js";
import type { EventOf, GuardArgs, TripAction, TripPhase, TripUpdate } from "../setup.js";
import {
  bookedAsBought,
  hasUnsettledStray,
  isUnsettled,
  unboughtPart,
  withOrderFor,
  withStray,
} from "../purchase/strays.js";
import { closeTask, openTaskOf } from "../agency/tasks.js";
import { takeCancelQuotes } from "./after-sale/cancelling.js";

/** Closes every open request to approvers and agents. */
export function withdrawRequests(outcome: Approval["outcome"]): TripAction[] {
  return [
    update((trip) => {
      const open = trip.approvals.find((approval) => approval.outcome === null);
      return open ? withApproval(trip, { ...open, outcome }) : {};
    }),
    ...(["quote", "ticket", "order", "cancel"] as const).map((kind) =>
      update((trip) => closeTask(trip, openTaskOf(trip, kind), "withdrawn")),
    ),
  ];
}

/** The admin was shown what would come back for every order that has cost anything. */
function mayCancel({ context: trip, event }: GuardArgs<EventOf<"cancelByAdmin">>): boolean {
  const quoted = event.quotes.map(({ reference }) => reference);
  return (
    trip.call === null &&
    liveOrders(trip).every(
      ({ state, reference }) => state.status === "held" || quoted.includes(reference),
    )
  );
}

function cancelledByAdmin(trip: Trip, { by, calledOff }: EventOf<"cancelByAdmin">): TripUpdate {
  const { draft, parts } = trip.bookingBeforeChange ?? trip;
  return {
    draft,
    parts: parts.map((part) => ({ ...part, order: null })),
    bookingBeforeChange: null,
    list: null,
    failure: null,
    setback: calledOff ? "called_off" : "by_admin",
    cancelledBy: calledOff ? undefined : by,
    byAdmin: undefined,
    earlierSetback: null,
    away: true,
    ending: "cancelled",
    effects: [record({ step: "cancellation", by, ...(calledOff && { calledOff }) })],
  };
}

function withStrayNoted(trip: Trip, { stray, by }: EventOf<"stray">): TripUpdate {
  const { strays, effects = [] } = withStray(trip, stray, by);
  const isOver = trip.setback === "stray_order" && !hasUnsettledStray({ ...trip, strays });
  return {
    strays,
    setback: isOver ? null : trip.setback,
    effects: isUnsettled(stray) ? [...effects, { type: "tell", news: "stray" }] : effects,
  };
}

/** The trip as it would be with that order attached, if it can take it. */
function attached(trip: Trip, { orderId, reference }: EventOf<"attachStray">): Trip | undefined {
  const stray = trip.strays?.find(({ state }) => state.id === orderId);
  const part = stray && isUnsettled(stray) ? unboughtPart(trip, stray) : undefined;
  return stray && part && trip.call === null
    ? withOrderFor(trip, part, { reference, state: stray.state })
    : undefined;
}

function mayAttach({ context, event }: GuardArgs<EventOf<"attachStray">>): boolean {
  return attached(context, event) !== undefined;
}

function isUnsettledStray({ event }: GuardArgs<EventOf<"stray">>): boolean {
  return isUnsettled(event.stray);
}

export const byAdmin = {
  cancelByAdmin: {
    guard: mayCancel,
    target: "#trip.undoing",
    actions: [
      ...withdrawRequests("withdrawn"),
      takeCancelQuotes,
      updateOn("cancelByAdmin", cancelledByAdmin),
    ],
  },
  stray: { actions: updateOn("stray", withStrayNoted) },
  attachStray: {
    guard: mayAttach,
    target: "#trip.undoing",
    actions: [
      ...withdrawRequests("withdrawn"),
      updateOn("attachStray", (trip, event) => ({
        ...bookedAsBought(attached(trip, event) ?? trip),
        effects: [record({ step: "settled", by: event.by, how: "attach" })],
      })),
    ],
  },
} satisfies TripPhase["on"];

/** The trip waits until an admin has settled its stray order, and then goes on at `resumeAt`. */
export function waitForStray(resumeAt: Trip["resumeAt"]): TripAction {
  return update(({ setback }) => ({
    setback: "stray_order",
    earlierSetback: setback,
    resumeAt,
    agreedAtMs: null,
  }));
}

/** A trip that ended with nothing bought must not go on saying so. */
export const strayAfterEnding = {
  guard: isUnsettledStray,
  target: "#trip.needsAttention",
  actions: [updateOn("stray", withStrayNoted), waitForStray("undoing")],
};
