// Whether typed words are consent to buy. A button names its trip and its terms. Typed text names
// neither, so it can only be about what the sender was last shown.
import { buysAhead } from "../../../trip/approval/protection.js";
import { droppedOrders } from "../../../trip/parts-and-orders.js";
import type { Snapshot } from "../../../trip/machine.js";
import { cancelledParts } from "../../../trip/request/changes.js";
import type { Facts, Turn } from "./commands.js";

/** No other trip, and no list of trips, has been shown since this one. */
export function isInView({ shown }: Turn, { trip }: Snapshot): boolean {
  return shown.tripId === trip.id;
}

/** An admin's steps change the status message silently, so the traveller may never have seen these terms. */
function isAdminsChoice({ trip }: Snapshot): boolean {
  return trip.byAdmin?.leading !== undefined;
}

/** Whether a typed yes buys these terms. Anything that cancels, or whose price moved, needs the button. */
export function isConsent(turn: Turn, current: Snapshot, { hasUndelivered }: Facts): boolean {
  const { state, trip } = current;
  const { shown, receivedAtMs, reading } = turn;
  const wereLastShown =
    isInView(turn, current) &&
    !isAdminsChoice(current) &&
    !hasUndelivered &&
    shown.statusAtMs !== null &&
    receivedAtMs >= Math.max(shown.statusAtMs, trip.roundAtMs);
  const haveMoved = trip.parts.some((part) => part.was !== null) || trip.setback !== null;
  const cancels = state === "cancelling.terms" || droppedOrders(trip).length > 0;
  const isPlainYes = reading.reader === "rules" && !reading.others;
  return wereLastShown && !haveMoved && !cancels && isPlainYes;
}

/** Giving a reason is also a yes to the terms. Null when this text may count as both. */
export function objectionToReason(
  turn: Turn,
  current: Snapshot,
): "use_the_button" | "not_a_reason" | null {
  const { trip } = current;
  if (isAdminsChoice(current)) return "use_the_button";
  if (!isInView(turn, current) || cancelledParts(trip).length > 0 || buysAhead(trip))
    return "use_the_button";
  return turn.reading.hesitates ? "not_a_reason" : null;
}
