// Where a guest's trip stands, as far as the guest and the sponsor need to know.
import { hasLapsed } from "../../../trip/guests.js";
import { hasTag } from "../../../trip/machine.js";
import { shortlist } from "../../../trip/offers/shortlist.js";
import { awaitedFor } from "../../../trip/offers/staged-searches.js";
import { isAgreed } from "../../../trip/part.js";
import { detailsToCorrect } from "../../../trip/request/missing-details.js";
import type { TripViewData } from "../../view-data.js";

export type GuestStage =
  | "searching"
  | "stuck"
  | "noOptions"
  | "choosing"
  | "confirming"
  | "waiting"
  | "buying"
  /** Their choice was declined, went unanswered or could not be bought. */
  | "again"
  | "lapsed"
  /** The trip's own card says the rest. */
  | "settled";

/** A list with nothing in policy falls back on exceptions, which are not a guest's to ask for. */
export function hasOptions(data: TripViewData): boolean {
  const { trip } = data;
  const list = trip.list && shortlist(data.listing(trip.list.listingId), trip, trip.list);
  return list !== null && !list.exceptions && list.shown.length > 0;
}

export function stageOf(data: TripViewData): GuestStage {
  const { state, trip } = data;
  if (hasLapsed(data)) return "lapsed";
  if (hasTag(state, "reviewing")) return "confirming";
  switch (state) {
    case "drafting":
      return "stuck";
    case "searching":
    case "pairing":
    case "withDesk":
      return "searching";
    case "choosing":
      if (hasOptions(data)) return "choosing";
      return trip.list && awaitedFor(trip, trip.list.listingId).length > 0
        ? "searching"
        : "noOptions";
    case "routing":
    case "awaitingApproval":
      return "waiting";
    case "pricing":
    case "protecting":
    case "booking":
      return "buying";
    case "declined":
    case "expired":
    case "notBooked":
      return "again";
    default:
      return "settled";
  }
}

export function isGuestsTurn(data: TripViewData): boolean {
  return ["choosing", "confirming", "again"].includes(stageOf(data));
}

/**
 * Names what a guest's latest email should have told them, so that one goes out only when this
 * changes. Null while there is nothing to tell.
 */
export function milestoneOf(data: TripViewData): string | null {
  const { state, trip } = data;
  const stage = stageOf(data);
  if (stage === "lapsed") return "lapsed";
  if (state === "cancelled") return "cancelled";
  const needsThem = isGuestsTurn(data);
  const hasTrouble = trip.disruption !== null || trip.missing !== null;
  // Their yes came to nothing at the price check or the supplier, and they may have closed the page by then.
  const hasRisen = stage === "confirming" && trip.parts.some((one) => one.was && !isAgreed(one));
  const wasRefused = state === "reviewing.details" && Boolean(detailsToCorrect(trip));
  const setback = hasRisen || wasRefused || state === "notBooked" ? ` in round ${trip.round}` : "";
  if (state === "booked" || state === "awaitingTicket" || (hasTrouble && needsThem)) {
    const orders = trip.orders.map((order) => [order.reference, order.state.status, order.edition]);
    const strays = (trip.strays ?? []).map((stray) => [stray.state.id, stray.state.status]);
    const booking = JSON.stringify([[...orders, ...strays], trip.disruption?.signature]);
    // A replacement that fails leaves the orders as they were, and raises the generation.
    const quoted = needsThem && trip.tasks.length > 0 ? ` after task ${trip.tasks.at(-1)?.id}` : "";
    return `booking ${booking}${hasTrouble ? ` ${trip.bookingGeneration}${quoted}${setback}` : ""}`;
  }
  // Nobody keeps the page open while an approver, a supplier or the travel desk answers.
  const turn = `${trip.approvals.length + trip.purchases + (trip.tasks.at(-1)?.id ?? 0)}${setback}`;
  if (trip.bookingBeforeChange?.asksDesk) {
    const desk = `desk ${trip.bookingGeneration}`;
    return needsThem ? `${desk} ${turn}` : state === "withDesk" ? desk : null;
  }
  return needsThem && !trip.bookingBeforeChange ? `choice ${turn}` : null;
}
