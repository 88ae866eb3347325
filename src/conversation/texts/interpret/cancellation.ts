// Typed cancellations. One part is cancelled only if the message named it beyond doubt; otherwise we ask.
import type { ReadResult } from "../../../language/reader.js";
import type { Remark } from "../../../messages/outbound.js";
import type { PartKind } from "../../../travel/offers.js";
import type { Proposal, Wishes } from "../../../travel/proposal.js";
import { liveOrders, newParts, type Trip } from "../../../trip/context.js";
import { hasTag, type Snapshot } from "../../../trip/machine.js";
import { isOnlyOffering } from "../../../trip/phases/missing.js";
import { isChangeable, isOnlyASearch, isRevisable } from "../../../trip/request/changeable.js";
import { cancelledParts } from "../../../trip/request/changes.js";
import { wantsHotel } from "../../../trip/request/draft.js";
import { isAskingToCancel, needsYesToCancel } from "../../../trip/request/withdrawing.js";
import { say, send, type Command, type Turn } from "./commands.js";
import { isInView } from "./consent.js";

export function interpretCancellation(
  current: Snapshot,
  { part, isBare }: Extract<Proposal, { kind: "cancel" }>,
): Command {
  const { state, trip } = current;
  if (state === "cancelled") return say("already_cancelled");
  if (part === "unclear") return askWhichPart(current);
  if (part === "way_back" || part === "piece") return cancelLessThanAPart(current, part);
  if (part) return cancelPart(current, part);
  if (needsYesToCancel(current)) return askToCancel(current, !isBare);
  // While a change is being looked at, "cancel" means the change and "cancel my trip" the booking.
  const isOfChange =
    isBare && trip.bookingBeforeChange && isRevisable(current) && !isOnlyOffering(trip);
  return isOfChange ? dropChange(current) : cancelTrip(current);
}

/** "Never mind" drops what is only being looked at, and never a request or a booking. */
export function interpretNeverMind(turn: Turn, current: Snapshot): Command {
  const { state, trip } = current;
  if (state === "cancelled") return say("no_trip");
  if (!isInView(turn, current)) return say("left_as_it_is");
  const keeping = keepingIt(current);
  if (keeping) return keeping;
  if (isOnlyASearch(current)) return cancelTrip(current);
  if (!isRevisable(current) || !trip.bookingBeforeChange || needsYesToCancel(current))
    return say("left_as_it_is");
  return isOnlyOffering(trip)
    ? send({ type: "cancel", round: trip.round }, "left_as_it_is")
    : dropChange(current);
}

/** Takes back an open offer to cancel the trip or a part of it. Null if there is none. */
export function keepingIt({ state, trip }: Snapshot): Command | null {
  const { round } = trip;
  if (isAskingToCancel({ state, trip }))
    return send({ type: "keepRequest", round }, "left_as_it_is");
  if (hasTag(state, "cancelling")) return send({ type: "back", round }, "left_as_it_is");
  const onlyCancels = cancelledParts(trip).length > 0 && newParts(trip).length === 0;
  return onlyCancels && hasTag(state, "reviewing")
    ? send({ type: "cancel", round }, "left_as_it_is")
    : null;
}

function askToCancel({ trip }: Snapshot, meansBooking: boolean): Command {
  const remark = meansBooking && trip.bookingBeforeChange ? "change_waits" : undefined;
  return send({ type: "askToCancel", round: trip.round }, "cannot_cancel", remark);
}

function dropChange({ trip }: Snapshot): Command {
  return send({ type: "cancel", round: trip.round }, "cannot_cancel", "change_dropped");
}

/** Suppliers cancel a ticket or a stay whole. A way back that is only being searched for can be left out. */
function cancelLessThanAPart(current: Snapshot, part: "way_back" | "piece"): Command {
  if (!isOnlyASearch(current)) return askWhichPart(current, "less_than_a_part");
  return part === "way_back"
    ? { kind: "dropPart", wishes: { oneWay: true }, otherwise: "cannot_change" }
    : { kind: "status", remark: "how_to_change" };
}

/**
 * Wishes such as "no hotel" cancel a booked part. Null when these do not. "Just the hotel" may name
 * the part to keep or the part to cancel, so it is asked about, as is anything that a model read.
 */
export function cancellationInWishes(
  current: Snapshot,
  { hotel, ...rest }: Wishes,
  { reader, unread }: ReadResult,
): Command | null {
  if (rest.flight === false) return isBooked(current, "flight") ? askWhichPart(current) : null;
  if (hotel?.wanted !== false || !isBooked(current, "hotel")) return null;
  if (rest.flight || reader === "model" || unread.length > 0) return askWhichPart(current);
  const saysNothingElse = Object.values(rest).every((wish) => wish === undefined);
  return saysNothingElse ? cancelPart(current, "hotel") : null;
}

function isBooked({ trip }: Snapshot, part: PartKind): boolean {
  return liveOrders(trip).some(({ kind }) => kind === part);
}

function cancelTrip(current: Snapshot): Command {
  const { state } = current;
  if (needsYesToCancel(current)) return askToCancel(current, true);
  if (hasTag(state, "cancelling")) return { kind: "status", remark: "use_the_button" };
  return send({ type: "cancel" }, "cannot_cancel");
}

/** An open offer to cancel everything is withdrawn, so that its button is not mistaken for an answer. */
function askWhichPart({ state, trip }: Snapshot, remark: Remark = "which_part"): Command {
  return hasTag(state, "cancelling")
    ? send({ type: "back", round: trip.round }, remark, remark)
    : say(remark);
}

function cancelPart(current: Snapshot, part: PartKind): Command {
  const { state, trip } = current;
  const wasBooked = trip.bookingGeneration > 0;
  const asked = { flight: trip.draft.flight, hotel: wantsHotel(trip.draft) };
  const has = (kind: PartKind): boolean => (wasBooked ? isBooked(current, kind) : asked[kind]);
  // A hotel that is only being thought about can always be left out.
  if (!has(part) && (part === "flight" || (wasBooked && !asked.hotel))) return say("no_such_part");
  const hasOther = has(part === "flight" ? "hotel" : "flight");
  if (!hasOther)
    return trip.bookingBeforeChange && !isOnlyOffering(trip)
      ? say("change_is_open")
      : cancelTrip(current);
  if (hasTag(state, "cancelling")) return askWhichPart(current);
  if (!isChangeable(current)) return say("cannot_change");
  const wishes = part === "hotel" ? { hotel: { wanted: false } } : hotelAlone(trip);
  return { kind: "dropPart", wishes, otherwise: "cannot_change" };
}

/** A room's dates normally follow the flight. They are stated here, or a booked room would be replaced. */
function hotelAlone(trip: Trip): Wishes {
  const { draft, parts } = trip.bookingBeforeChange ?? trip;
  const stay = parts.find(({ kind }) => kind === "hotel")?.stay;
  if (!stay) return { flight: false };
  const checkIn = { kind: "known", date: stay.checkIn } as const;
  const checkOut = { kind: "known", date: stay.checkOut } as const;
  return {
    flight: false,
    destination: draft.legs[0].destination,
    date: checkIn,
    returnDate: checkOut,
    hotel: { ...draft.hotels[0], wanted: true, checkIn, checkOut },
  };
}
