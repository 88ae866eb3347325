// What an admin can do to a trip in any state: cancel it, or decide on an order that it did not know of.
import { withApproval } from "../approval/approving.js";
import type { Approval } from "../approval/approval.js";
import { liveOrders, type Trip } from "../context.js";
import { record } from "../effects.js";
import { change, changeOn, type Change, type EventOf, type TripPhase } from "../setup.js";
import {
  bookedAsBought,
  hasUnsettledStray,
  isUnsettled,
  unboughtPart,
  withOrderFor,
  withStray,
} from "../purchase/strays.js";
import { closeTask, openTaskOf } from "../agency/tasks.js";
import { takeCancelQuotes } from "./cancelling.js";

type Args<Event> = { context: Trip; event: Event };
type Action = ReturnType<typeof change>;

/** Closes whatever approvers and agents have been asked, for a trip that is taken out of its flow. */
export function withdrawRequests(outcome: Approval["outcome"]): Action[] {
  return [
    change((trip) => {
      const open = trip.approvals.find((approval) => approval.outcome === null);
      return open ? withApproval(trip, { ...open, outcome }) : {};
    }),
    ...(["quote", "ticket", "order", "cancel"] as const).map((kind) =>
      change((trip) => closeTask(trip, openTaskOf(trip, kind), "withdrawn")),
    ),
  ];
}

/** The admin was shown what would come back for every order that has cost anything. */
function mayCancel({ context: trip, event }: Args<EventOf<"cancelByAdmin">>): boolean {
  const quoted = event.quotes.map(({ reference }) => reference);
  return (
    trip.call === null &&
    trip.setback !== "restored" &&
    liveOrders(trip).every(
      ({ state, reference }) => state.status === "held" || quoted.includes(reference),
    )
  );
}

function cancelledByAdmin(trip: Trip, { by }: EventOf<"cancelByAdmin">): Change {
  const { draft, parts } = trip.kept ?? trip;
  return {
    draft,
    parts: parts.map((part) => ({ ...part, order: null })),
    kept: null,
    list: null,
    failure: null,
    setback: "by_admin",
    interrupted: null,
    away: true,
    afterUndo: "cancelled",
    effects: [record({ step: "cancellation", by })],
  };
}

function noted(trip: Trip, { stray, by }: EventOf<"stray">): Change {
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
  const isFree = trip.call === null && trip.setback !== "restored";
  return stray && part && isFree
    ? withOrderFor(trip, part, { reference, state: stray.state })
    : undefined;
}

export const byAdmin = {
  cancelByAdmin: {
    guard: mayCancel,
    target: "#trip.undoing",
    actions: [
      ...withdrawRequests("withdrawn"),
      takeCancelQuotes,
      changeOn("cancelByAdmin", cancelledByAdmin),
    ],
  },
  stray: { actions: changeOn("stray", noted) },
  attachStray: {
    guard: ({ context, event }) => attached(context, event) !== undefined,
    target: "#trip.undoing",
    actions: [
      ...withdrawRequests("withdrawn"),
      changeOn("attachStray", (trip, event) => ({
        ...bookedAsBought(attached(trip, event) ?? trip),
        effects: [record({ step: "settled", by: event.by, how: "attach" })],
      })),
    ],
  },
} satisfies TripPhase["on"];

/** Holds a trip for an admin while it has such an order, and afterwards goes on from there. */
export function waitForStray(afterAttention: Trip["afterAttention"]): Action {
  return change(({ setback }) => ({
    setback: "stray_order",
    interrupted: setback,
    afterAttention,
    agreedAtMs: null,
  }));
}

/** A trip that ended with nothing bought must not go on saying so. */
export const strayAfterEnding = {
  guard: ({ event }: Args<EventOf<"stray">>) => isUnsettled(event.stray),
  target: "#trip.needsAttention",
  actions: [changeOn("stray", noted), waitForStray("undoing")],
};
