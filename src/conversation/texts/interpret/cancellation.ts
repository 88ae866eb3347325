// Typed cancellations. One part is cancelled only if the message named it beyond doubt; otherwise we ask.
import { isDismissal, tripNamedIn } from "../../../language/cues.js";
import type { ReadResult } from "../../../language/reader.js";
import type { PartKind } from "../../../travel/offers.js";
import { placeByCode } from "../../../travel/places/places.js";
import type { CancelledPart, Wishes } from "../../../travel/proposal.js";
import { liveOrders, type Trip } from "../../../trip/context.js";
import { hasTag, type Snapshot } from "../../../trip/machine.js";
import { isOnlyOffering } from "../../../trip/phases/missing.js";
import { isChangeable, isRevisable } from "../../../trip/request/changeable.js";
import { codeOf, wantsHotel } from "../../../trip/request/draft.js";
import { say, send, type Command, type Facts, type Turn } from "./commands.js";
import { isInView } from "./consent.js";

export function interpretCancellation(
  turn: Turn,
  current: Snapshot,
  part: CancelledPart | undefined,
  facts: Facts,
): Command {
  const { state, trip } = current;
  if (!part && mayMeanAnotherTrip(turn, trip, facts))
    return { kind: "overview", remark: "choose_trip" };
  // Cancelling a booking only shows its terms, so that is safe even straight after a list of trips.
  const onlyShowsTerms = state === "booked" && turn.shown.tripId === null;
  if (!isInView(turn, current) && !onlyShowsTerms) return { kind: "status", remark: "which_trip" };
  if (part)
    return part === "flight" || part === "hotel"
      ? cancelPart(current, part)
      : askWhichPart(current);

  // "Never mind" drops a trip that is only being looked at, and never a request or a booking.
  const isDismissed = isDismissal(turn.text, turn.context);
  if (isDismissed && isRevisable(current) && isOnlyOffering(trip))
    return send({ type: "cancel", round: trip.round }, "left_as_it_is");
  if (isRevisable(current) || state === "cancelled" || !isDismissed) return cancelTrip(current);
  return hasTag(state, "cancelling")
    ? send({ type: "back", round: trip.round }, "left_as_it_is")
    : say("left_as_it_is");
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

/** "Cancel my Denver trip" names a place that this trip lacks, or "the April trip" one of several. */
function mayMeanAnotherTrip({ text, context }: Turn, { draft }: Trip, facts: Facts): boolean {
  const { places, saysMore } = tripNamedIn(text, context);
  if (places.length === 0) return saysMore && facts.hasOtherOpenTrips === true;
  // Only destinations are compared, since all of someone's trips may start from one place.
  const own = draft.legs.flatMap((leg) => airportsOf(codeOf(leg.destination)));
  return !airportsOf(places.at(-1)).some((airport) => own.includes(airport));
}

function airportsOf(code: string | undefined): readonly string[] {
  return placeByCode(code ?? "")?.airports ?? [];
}

function cancelTrip({ state }: Snapshot): Command {
  if (hasTag(state, "cancelling")) return { kind: "status", remark: "use_the_button" };
  return send({ type: "cancel" }, state === "cancelled" ? "no_trip" : "cannot_cancel");
}

/** An open offer to cancel everything is withdrawn, so that its button is not mistaken for an answer. */
function askWhichPart({ state, trip }: Snapshot): Command {
  if (state === "cancelled") return say("no_trip");
  return hasTag(state, "cancelling")
    ? send({ type: "back", round: trip.round }, "which_part", "which_part")
    : say("which_part");
}

function cancelPart(current: Snapshot, part: PartKind): Command {
  const { state, trip } = current;
  if (state === "cancelled") return say("no_trip");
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
