// What the traveller is asked before a purchase: their details, a reason, and their yes.
import { totals } from "../../../travel/money.js";
import { netCostOf } from "../../request/changes.js";
import type { Trip } from "../../context.js";
import { droppedOrders, newParts, unpaidParts } from "../../parts-and-orders.js";
import { record } from "../../effects.js";
import { tell } from "../../news.js";
import { needsApproval } from "../../part.js";
import { planFor } from "../../purchase/plan.js";
import { wantsApproval } from "../../approval/protection.js";
import { isThisRound, update, updateOn, type TripPhase, type TripUpdate } from "../../setup.js";
import { askCancelTerms, takeCancelQuotes, termsWorsened } from "../after-sale/cancelling.js";
import { choosingExtras, pricingExtras, toExtrasMenu } from "./extras.js";
import { failingWhenUnanswered, timeAnswer } from "../buying/half-bought.js";
import { awaitTraveller, closingWhenIdle } from "./idle.js";
import { revising } from "./revising.js";
import { cancelBookingOrRequest } from "./shopping.js";
import { undoTo } from "../buying/undoing.js";

/** With `offered`, the yes is to an approver's own suggestion, for which no reason was given. */
export function agree(trip: Trip, { offered = false } = {}): TripUpdate {
  const sums = trip.bookingBeforeChange
    ? netCostOf(trip)
    : totals(trip.parts.map((part) => part.total));
  const deciding = newParts(trip);
  const by = trip.byAdmin?.leading;
  const partIds = [
    ...new Set([
      ...deciding.map(({ id }) => id),
      ...droppedOrders(trip).map(({ partId }) => partId),
    ]),
  ];
  return {
    byAdmin: trip.byAdmin && { ...trip.byAdmin, confirmed: by ? { by, partIds } : undefined },
    parts: trip.parts.map((part) =>
      deciding.includes(part) ? { ...part, agreed: part.total } : part,
    ),
    agreedAtMs: trip.nowMs,
    // An approver's offer comes with no warning, so one that needs it is put to them again.
    agreedIrreversible:
      !planFor(unpaidParts(trip)).reversible && (!offered || trip.agreedIrreversible),
    restarts: 0,
    ...(trip.isRenamed && { isRenamed: undefined }),
    effects: [
      record({
        step: "agreed",
        totals: sums,
        change: trip.bookingBeforeChange !== null,
        withReason:
          trip.reason !== null && !offered && deciding.some(({ verdict }) => verdict.needsReason),
        parts: deciding.map((part) => {
          const { kind, label, total, verdict, provision, extras } = part;
          const broken = verdict.checks.filter(({ outcome }) => outcome !== "allow");
          return {
            kind,
            label,
            total,
            broken,
            provision,
            ...(broken.length > 0 && { policyVersion: verdict.policyVersion }),
            ...(part.approved &&
              !provision &&
              !needsApproval(part) && { isApproved: true as const }),
            ...(extras?.kept && { adds: true as const }),
          };
        }),
        dropped: (trip.bookingBeforeChange?.parts ?? [])
          .filter(({ order }) => droppedOrders(trip).some(({ reference }) => reference === order))
          .map(({ kind, label }) => ({ kind, label })),
        offered,
      }),
    ],
  };
}

/** The change now loses more than the traveller and their approvers said yes to. */
const askEveryoneAgain = update((trip) => ({
  agreedAtMs: null,
  parts: trip.parts.map((part) =>
    newParts(trip).includes(part) ? { ...part, approved: null } : part,
  ),
}));

const asked = update((trip) => ({ effects: tell(trip, "needs_you") }));
const toGate = { guard: isThisRound, target: "#trip.checking" } as const;

const takeDetails = {
  ...toGate,
  actions: updateOn("details", (trip, { name }) => ({
    missingDetails: [],
    ...(name !== undefined && { name }),
    ...(trip.refusedDetails && { refusedDetails: undefined }),
  })),
};

export const reviewing = {
  tags: ["revisable", "needsTraveller", "reviewing"],
  initial: "terms",
  entry: [...awaitTraveller, timeAnswer],
  on: {
    ...revising,
    idle: [failingWhenUnanswered, closingWhenIdle.idle],
    cancel: cancelBookingOrRequest,
  },
  states: {
    quoting: {
      entry: update((trip) => ({ effects: [askCancelTerms(droppedOrders(trip))] })),
      on: {
        cancelQuoted: [
          {
            guard: termsWorsened,
            target: "#trip.checking",
            actions: [takeCancelQuotes, askEveryoneAgain],
          },
          { target: "#trip.checking", actions: takeCancelQuotes },
        ],
        cancelQuoteFailed: undoTo("unchanged", { setback: "quote_failed" }),
      },
    },
    extras: pricingExtras,
    seats: choosingExtras,
    details: { entry: asked, on: { details: takeDetails } },
    reason: {
      entry: asked,
      on: {
        chooseExtras: toExtrasMenu,
        details: takeDetails,
        reason: {
          ...toGate,
          actions: [
            updateOn("reason", (_, { reason }) => ({ reason })),
            // Sending a request for approval counts as a yes. With no approver, they must still confirm.
            update((trip) => (wantsApproval(trip) ? agree(trip) : {})),
          ],
        },
      },
    },
    terms: {
      entry: asked,
      on: {
        chooseExtras: toExtrasMenu,
        details: takeDetails,
        confirm: { ...toGate, actions: update((trip) => agree(trip)) },
      },
    },
  },
} satisfies TripPhase;
