// A click names its trip and its terms. Typed text names neither, so it means what was last shown.
import type { StoredTrip } from "../../store/trips/trips.js";
import { droppedOrders } from "../../trip/context.js";
import type { Turn } from "./commands.js";

/** No other trip, and no list of trips, has been shown since this one. */
export function isInView({ shown }: Turn, { id }: StoredTrip): boolean {
  return shown.tripId === id;
}

/** Whether a typed yes buys these terms. Anything that cancels, or whose price moved, needs the button. */
export function isConsent(turn: Turn, stored: StoredTrip): boolean {
  const { state, trip } = stored.snapshot;
  const { shown, receivedAtMs, reading } = turn;
  const wereLastShown =
    isInView(turn, stored) &&
    shown.statusAtMs !== null &&
    receivedAtMs >= Math.max(shown.statusAtMs, trip.roundAtMs);
  const haveMoved = trip.parts.some((part) => part.was !== null) || trip.setback !== null;
  const cancels = state === "cancelling.terms" || droppedOrders(trip).length > 0;
  return wereLastShown && !haveMoved && !cancels && reading.reader === "rules";
}
