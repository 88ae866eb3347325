// Where a trip rests without a booking. Each but a cancelled trip offers its traveller a way on.
import { partIn, type Trip } from "../context.js";
import type { Effect } from "../effects.js";
import { recordOutcome, tell } from "../news.js";
import { change, isThisRound, nextRound, type Change, type TripPhase } from "../setup.js";
import { listOf } from "../request/shopping-list.js";
import { strayAfterEnding } from "./admin.js";
import { browsing, withoutChoices } from "./shopping.js";

const KEPT_GONE = 6;
const KEPT_ORDERS = 4;

function endedAs(status: "declined" | "expired"): ReturnType<typeof change> {
  return change((trip) => ({
    orders: trip.orders.slice(-KEPT_ORDERS),
    effects: [
      ...recordOutcome(trip, status),
      ...(trip.setback === "idle" ? [] : tell(trip, status)),
    ],
  }));
}

const afterEnding = { ...browsing, stray: strayAfterEnding };

export const declined = {
  entry: [nextRound, endedAs("declined")],
  on: afterEnding,
} satisfies TripPhase;

export const expired = {
  entry: [nextRound, endedAs("expired")],
  on: afterEnding,
} satisfies TripPhase;

export const cancelled = {
  entry: change((trip) => {
    const wasBooked = trip.watch > 0;
    const told: Effect[] = wasBooked ? [{ type: "inform", what: "cancelled" }] : [];
    return {
      kept: null,
      effects: [...recordOutcome(trip, "cancelled"), ...tell(trip, "cancelled"), ...told],
    };
  }),
  on: { stray: strayAfterEnding, cancelByAdmin: {} },
} satisfies TripPhase;

/** The supplier had nothing against the choice itself, so the same one can be tried again. */
export function mayRetry({ failure }: Trip): boolean {
  return ["unavailable", "account", "paused", "over_cap", "trip_limit", "person_limit"].includes(
    failure?.why ?? "",
  );
}

function offerAlternatives(trip: Trip): Change {
  const { kind = "flight", why } = trip.failure ?? {};
  const lost = partIn(trip, kind);
  const alert: Effect[] =
    why === "account" || why === "over_cap" ? [{ type: "alert", alert: why }] : [];
  const common = {
    list: listOf(trip, kind),
    orders: trip.orders.slice(-KEPT_ORDERS),
    effects: [...recordOutcome(trip, "not_booked"), ...alert, ...tell(trip, "not_booked")],
  };
  if (why === "other_mode") return { ...common, ...withoutChoices(trip) };
  if (mayRetry(trip) || !lost) return common;
  return {
    ...common,
    gone: [...trip.gone, lost.terms].slice(-KEPT_GONE),
    parts: trip.parts.filter((part) => part !== lost),
  };
}

export const notBooked = {
  entry: [nextRound, change(offerAlternatives)],
  on: {
    ...afterEnding,
    confirm: {
      guard: (args) => isThisRound(args) && mayRetry(args.context),
      target: "checking",
      actions: change(() => ({ list: null, failure: null, restarts: 0 })),
    },
  },
} satisfies TripPhase;
