// Every ending passes through here: whatever order no part stands on is undone, newest first.
import { isKept, isSelfReported, liveOrders, newParts, type Order, type Trip } from "../context.js";
import { needsApproval } from "../part.js";
import { beginUndo } from "../purchase/saga.js";
import { change, type Change, type TripPhase } from "../setup.js";
import { listOf } from "../request/shopping-list.js";
import { answers, handOverIfOverdue, isBetweenCalls } from "./calling.js";

/** How often a price or an offer may slip away mid-purchase before the traveller is asked. */
const MAX_RESTARTS = 2;

/** Lets go of everything ordered for the decision in hand. What was booked before it stays. */
export function undoThen(trip: Trip, afterUndo: Trip["afterUndo"]): Change {
  // A booking made elsewhere exists whatever its approver says, so it stays on the record.
  if (isSelfReported(trip) && afterUndo === "unapproved") return { afterUndo: "bought" };
  return {
    afterUndo,
    parts: trip.parts.map((part) => (isKept(trip, part) ? part : { ...part, order: null })),
  };
}

export function unwantedOrders(trip: Trip): Order[] {
  const wanted = new Set([...trip.parts, ...(trip.kept?.parts ?? [])].map(({ order }) => order));
  return liveOrders(trip).filter(({ reference }) => !wanted.has(reference));
}

function nextToUndo(trip: Trip): Order | undefined {
  return unwantedOrders(trip).findLast((order) => !order.undoFailed);
}

function mayRestart({ failure, restarts, afterUndo }: Trip): boolean {
  const slipped = failure?.why === "price_changed" || failure?.why === "expired";
  return afterUndo === "failed" && slipped && restarts < MAX_RESTARTS;
}

/** Drops what was not approved, and shows its list again. What was approved stays approved. */
function backToList(trip: Trip): Change {
  if (trip.setback === "idle") return { parts: [] };
  const refused =
    trip.approvals
      .at(-1)
      ?.seats.filter(({ answer }) => answer?.approved === false)
      .flatMap(({ kinds }) => kinds) ?? [];
  const waiting = newParts(trip).filter(needsApproval);
  const declined = waiting.filter(({ kind }) => refused.includes(kind));
  const dropped = [declined, waiting, trip.parts].find((parts) => parts.length > 0) ?? [];
  return {
    parts: trip.parts.filter((part) => !dropped.includes(part)),
    list: listOf(trip, dropped[0]?.kind ?? "flight"),
  };
}

/** The change came to nothing, so the trip is its booking again. */
function restore(trip: Trip): Change {
  return { ...trip.kept, kept: null, list: null, afterUndo: "kept" };
}

function when(test: (trip: Trip) => boolean): (args: { context: Trip }) => boolean {
  return (args) => isBetweenCalls(args) && test(args.context);
}

function goingTo(...afterUndo: Trip["afterUndo"][]): (args: { context: Trip }) => boolean {
  return when((trip) => afterUndo.includes(trip.afterUndo));
}

export const undoing = {
  on: answers,
  always: [
    handOverIfOverdue("undoing"),
    { guard: when(({ setback }) => setback === "refund_changed"), target: "cancelling" },
    {
      guard: when((trip) => nextToUndo(trip) !== undefined),
      actions: change((trip) => {
        const order = nextToUndo(trip);
        return order ? beginUndo(trip, order) : {};
      }),
    },
    {
      guard: when((trip) => unwantedOrders(trip).length > 0),
      target: "needsAttention",
      actions: change((trip) => ({
        setback: "undo_failed",
        interrupted: trip.setback,
        afterAttention: "undoing",
      })),
    },
    {
      guard: when(mayRestart),
      target: "pricing",
      actions: change((trip) => ({ restarts: trip.restarts + 1 })),
    },
    { guard: goingTo("asking"), target: "awaitingApproval" },
    { guard: goingTo("drafting"), target: "drafting" },
    {
      guard: when(
        (trip) => liveOrders(trip).some(({ state }) => state.status === "reserved") && !trip.kept,
      ),
      target: "awaitingTicket",
    },
    { guard: goingTo("bought", "changed"), target: "booked" },
    {
      guard: when((trip) => (trip.kept?.parts.length ?? 0) > 0),
      target: "booked",
      actions: change(restore),
    },
    { guard: goingTo("failed"), target: "notBooked" },
    { guard: goingTo("cancelled", "kept"), target: "cancelled" },
    {
      guard: when(({ setback }) => setback === "declined"),
      target: "declined",
      actions: change(backToList),
    },
    {
      guard: when(({ setback }) => setback === "no_approver"),
      target: "choosing",
      actions: change(backToList),
    },
    { guard: isBetweenCalls, target: "expired", actions: change(backToList) },
  ],
} satisfies TripPhase;
