// Typed cancellations. One part goes only when the message named it beyond doubt; otherwise we ask.
import { isDismissal, tripNamedIn } from "../../language/cues.js";
import type { ReadResult } from "../../language/reader.js";
import { findTrips, type StoredTrip } from "../../store/trips/trips.js";
import type { PartKind } from "../../travel/offers.js";
import { placeByCode } from "../../travel/places/places.js";
import type { Wishes } from "../../travel/proposal.js";
import { liveOrders, type Trip } from "../../trip/context.js";
import { codeOf, wantsHotel } from "../../trip/request/draft.js";
import { isChangeable, isRevisable } from "../../trip/request/changeable.js";
import type { Engine } from "../../engine/engine.js";
import { eventMove, remarkMove, sourceOf, type Move, type Turn } from "./commands.js";

export function isBooked({ snapshot: { trip } }: StoredTrip, part: PartKind): boolean {
  return liveOrders(trip).some(({ kind }) => kind === part);
}

/** "Cancel my Denver trip" names a place that this trip lacks, or "the April trip" one of several. */
export async function mayMeanAnother(
  engine: Engine,
  turn: Turn,
  stored: StoredTrip,
): Promise<boolean> {
  const { places, saysMore } = tripNamedIn(turn.text, turn.context);
  if (places.length > 0) {
    const { legs } = stored.snapshot.trip.draft;
    const own = legs.flatMap((leg) => airportsOf(codeOf(leg.destination)));
    // People name a trip by where it goes, and every trip of theirs may start from one place.
    return !airportsOf(places.at(-1)).some((airport) => own.includes(airport));
  }
  if (!saysMore) return false;
  const open = await findTrips(
    engine.db,
    { personId: turn.member.person.id, status: ["awaiting_approval", "booking", "booked"] },
    2,
  );
  return open.some(({ id }) => id !== stored.id);
}

function airportsOf(code: string | undefined): readonly string[] {
  return placeByCode(code ?? "")?.airports ?? [];
}

/** "Never mind" drops what is only being looked at, and never a request or a booking. */
export function cancelIfMeant(turn: Turn, stored: StoredTrip): Move {
  const { state, trip } = stored.snapshot;
  if (isRevisable(stored) || state === "cancelled" || !isDismissal(turn.text, turn.context))
    return cancelTrip(stored);
  return state.startsWith("cancelling")
    ? eventMove(stored, { type: "back", round: trip.round }, "left_as_it_is")
    : remarkMove("left_as_it_is");
}

function cancelTrip(stored: StoredTrip): Move {
  const { state } = stored.snapshot;
  if (state.startsWith("cancelling"))
    return { kind: "status", trip: stored, remark: "use_the_button" };
  return eventMove(stored, { type: "cancel" }, state === "cancelled" ? "no_trip" : "cannot_cancel");
}

/** An offer to cancel everything is taken back, so that its button does not pass for the answer. */
export function askWhichPart(stored: StoredTrip): Move {
  const { state, trip } = stored.snapshot;
  if (state === "cancelled") return remarkMove("no_trip");
  return state.startsWith("cancelling")
    ? eventMove(stored, { type: "back", round: trip.round }, "which_part", "which_part")
    : remarkMove("which_part");
}

/**
 * Whether these wishes would cancel a booked part without plainly asking for that. "Just the hotel"
 * may be the part to keep or the part to cancel, and a model is not believed about either.
 */
export function mayCancelPart(
  stored: StoredTrip,
  { flight, hotel }: Wishes,
  { reader, unread }: ReadResult,
): boolean {
  if (flight === false) return isBooked(stored, "flight");
  const isInDoubt = flight === true || reader === "model" || unread.length > 0;
  return hotel?.wanted === false && isInDoubt && isBooked(stored, "hotel");
}

export function isOnlyNoHotel({ hotel, ...rest }: Wishes): boolean {
  return hotel?.wanted === false && Object.values(rest).every((wish) => wish === undefined);
}

export async function cancelPart(
  engine: Engine,
  turn: Turn,
  stored: StoredTrip,
  part: PartKind | "unclear",
): Promise<Move> {
  const { state, trip } = stored.snapshot;
  if (part === "unclear" || state === "cancelled") return askWhichPart(stored);
  const asked = { flight: trip.draft.flight, hotel: wantsHotel(trip.draft) };
  const has = (kind: PartKind): boolean => (trip.watch > 0 ? isBooked(stored, kind) : asked[kind]);
  // A hotel that is only being thought about can always be left out.
  if (!has(part) && (part === "flight" || (trip.watch > 0 && !asked.hotel)))
    return remarkMove("no_such_part");
  const hasOther = has(part === "flight" ? "hotel" : "flight");
  if (!hasOther) return trip.kept ? remarkMove("change_is_open") : cancelTrip(stored);
  if (state.startsWith("cancelling")) return askWhichPart(stored);
  if (!isChangeable(stored)) return remarkMove("cannot_change");
  const wishes = part === "hotel" ? { hotel: { wanted: false } } : hotelAlone(trip);
  const source = await sourceOf(engine, turn, stored);
  return eventMove(stored, { type: "wish", wishes, source }, "cannot_change");
}

/** A room's nights follow the flight, so a booked one is pinned to its own, or it would be replaced. */
function hotelAlone(trip: Trip): Wishes {
  const { draft, parts } = trip.kept ?? trip;
  const stay = parts.find(({ kind }) => kind === "hotel")?.stay;
  if (!stay) return { flight: false };
  const checkIn = { kind: "known", date: stay.checkIn } as const;
  const checkOut = { kind: "known", date: stay.checkOut } as const;
  return {
    flight: false,
    destination: draft.legs[0].destination,
    date: checkIn,
    returnDate: checkOut,
    hotel: { ...draft.hotel, wanted: true, checkIn, checkOut },
  };
}
