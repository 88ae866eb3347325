// The gate that every purchase passes, before and after re-pricing, and what it asks the traveller.
import { totals } from "../../travel/money.js";
import { netCostOf } from "../request/changes.js";
import {
  droppedOrders,
  isSelfReported,
  newParts,
  orderOf,
  unpaidParts,
  type Trip,
} from "../context.js";
import { record, work } from "../effects.js";
import { tell } from "../news.js";
import { isAgreed } from "../part.js";
import { planFor } from "../purchase/plan.js";
import { protectionFor, wantsApproval } from "../approval/protection.js";
import { change, changeOn, isThisRound, type Change, type TripPhase } from "../setup.js";
import { hasUnsettledStray } from "../purchase/strays.js";
import { waitForStray } from "./admin.js";
import { startPurchase } from "./booking.js";
import { takeCancelQuotes } from "./cancelling.js";
import { awaitTraveller, closingWhenIdle, revising } from "./shopping.js";
import { undoThen } from "./undoing.js";

type Args = { context: Trip };

function changesNothing({ context }: Args): boolean {
  return context.kept !== null && newParts(context).length + droppedOrders(context).length === 0;
}

function wantsReason({ context }: Args): boolean {
  return context.reason === null && newParts(context).some((part) => part.verdict.needsReason);
}

function wantsYes({ context: trip }: Args): boolean {
  const warned = planFor(unpaidParts(trip)).reversible || trip.agreedIrreversible;
  return trip.agreedAtMs === null || !warned || !newParts(trip).every(isAgreed);
}

function isHolding({ context }: Args): boolean {
  return context.parts.some((part) => orderOf(context, part)?.state.status === "held");
}

export const checking = {
  always: [
    {
      guard: ({ context }) => hasUnsettledStray(context) && !context.kept,
      target: "needsAttention",
      actions: waitForStray("drafting"),
    },
    {
      guard: changesNothing,
      target: "undoing",
      actions: change((trip) => ({ ...undoThen(trip, "kept"), setback: "nothing_to_change" })),
    },
    // Nobody knows when the traveller will answer, so no seat is held while they are asked.
    {
      guard: (args) => isHolding(args) && (wantsReason(args) || wantsYes(args)),
      target: "undoing",
      actions: change((trip) => undoThen(trip, "drafting")),
    },
    {
      guard: ({ context }) => droppedOrders(context).some(({ wayOut }) => !wayOut),
      target: "reviewing.quoting",
    },
    { guard: ({ context }) => context.missingDetails.length > 0, target: "reviewing.details" },
    { guard: wantsReason, target: "reviewing.reason" },
    { guard: wantsYes, target: "reviewing.terms" },
    // Only a price that the supplier gave in this very step is fresh enough to hold or buy at.
    {
      guard: ({ context, event }) =>
        wantsApproval(context) && (event.type === "priced" || protectionFor(context).length === 0),
      target: "routing",
    },
    {
      guard: ({ context, event }) => event.type === "priced" || isSelfReported(context),
      target: "booking",
      actions: startPurchase,
    },
    { target: "pricing" },
  ],
} satisfies TripPhase;

export function agree(trip: Trip): Change {
  const sums = trip.kept ? netCostOf(trip) : totals(trip.parts.map((part) => part.total));
  const deciding = newParts(trip);
  return {
    parts: trip.parts.map((part) =>
      deciding.includes(part) ? { ...part, agreed: part.total } : part,
    ),
    agreedAtMs: trip.nowMs,
    agreedIrreversible: !planFor(unpaidParts(trip)).reversible,
    restarts: 0,
    effects: [
      record({
        step: "agreed",
        totals: sums,
        change: trip.kept !== null,
        withReason: trip.reason !== null,
      }),
    ],
  };
}

const asked = change((trip) => ({ effects: tell(trip, "needs_you") }));
const toGate = { guard: isThisRound, target: "#trip.checking" } as const;

export const reviewing = {
  initial: "terms",
  entry: awaitTraveller,
  on: { ...revising, ...closingWhenIdle },
  states: {
    quoting: {
      entry: change((trip) => ({
        effects: [
          work({
            type: "quoteCancel",
            references: droppedOrders(trip).map(({ reference }) => reference),
          }),
        ],
      })),
      on: {
        cancelQuoted: { target: "#trip.checking", actions: takeCancelQuotes },
        cancelQuoteFailed: {
          target: "#trip.undoing",
          actions: change((trip) => ({ ...undoThen(trip, "kept"), setback: "quote_failed" })),
        },
      },
    },
    details: {
      entry: asked,
      on: { details: { ...toGate, actions: change(() => ({ missingDetails: [] })) } },
    },
    reason: {
      entry: asked,
      on: {
        reason: {
          ...toGate,
          actions: [
            changeOn("reason", (_, { reason }) => ({ reason })),
            // Asking for approval is the traveller's yes. With no approver, a reason buys nothing.
            change((trip) => (wantsApproval(trip) ? agree(trip) : {})),
          ],
        },
      },
    },
    terms: { entry: asked, on: { confirm: { ...toGate, actions: change(agree) } } },
  },
} satisfies TripPhase;
