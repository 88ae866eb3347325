import { totals, type Money } from "../travel/money.js";
import type { Trip } from "./context.js";
import { record, type Effect, type News } from "./effects.js";

/** After this long, a traveller is no longer watching their status message. */
const ATTENTION_SPAN_MS = 15_000;

const OUTCOMES: News[] = ["booked", "booked_without_hotel", "changed", "not_booked", "cancelled"];

/** A new message for the traveller, unless they are still watching their status message. */
export function tell(trip: Trip, news: News): Effect[] {
  // The question is for the admin who is at the console.
  if (news === "needs_you" && trip.byAdmin?.leading && !trip.away) return [];
  const watching = !trip.away && trip.nowMs - trip.touchedAtMs < ATTENTION_SPAN_MS;
  // An earlier message, such as "reserved", must not be the last that they read once the trip has ended.
  const corrects = trip.notified && OUTCOMES.includes(news);
  // When one person books for another, only one of them is watching.
  const isForAnother =
    trip.requesterId !== trip.travellerId || trip.byAdmin?.confirmed !== undefined;
  const concernsBoth = isForAnother && trip.bookingGeneration > 0 && OUTCOMES.includes(news);
  return watching && !corrects && !concernsBoth ? [] : [{ type: "tell", news }];
}

/** What suppliers say that the company has paid and not got back. */
function chargedFor(trip: Trip): Money[] {
  const sums = totals([...trip.orders, ...(trip.strays ?? [])].map(({ state }) => state.charged));
  return sums.filter((sum) => sum.amountMinorUnits !== 0);
}

/** Records how the trip ended. */
export function recordOutcome(
  trip: Trip,
  status: string,
  setback: Trip["setback"] | "restored" = trip.setback,
): Effect[] {
  const charged = chargedFor(trip);
  const mayLackAnOrder = trip.wasRestored === true && charged.length === 0;
  return [
    record({
      step: "outcome",
      status,
      setback,
      charged,
      certain: trip.call === null && !mayLackAnOrder,
    }),
  ];
}
