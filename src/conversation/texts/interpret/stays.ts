// Which of a trip's hotels a message means. Where it could be several, nothing is done and we ask.
import { addDays } from "../../../travel/dates.js";
import { cityName } from "../../../travel/places/places.js";
import type { Proposal, StayWishes, TripName, Wishes } from "../../../travel/proposal.js";
import { fold } from "../../../travel/text.js";
import type { Trip } from "../../../trip/context.js";
import { liveOrders, partIn } from "../../../trip/parts-and-orders.js";
import { hasTag, type Snapshot } from "../../../trip/machine.js";
import { partIdFor, positionOf } from "../../../trip/part-id.js";
import { isChangeable } from "../../../trip/request/changeable.js";
import { codeOf, dayOf, hasJourney, requestedParts } from "../../../trip/request/draft.js";
import { hasHotelFor, nightsAt } from "../../../trip/request/nights.js";
import { linkStopOf } from "../../../trip/request/rail-wishes.js";
import { cityOf, type stayOf } from "../../../trip/request/queries.js";
import { isSameTown } from "../../../travel/places/stations.js";
import { stayInHand } from "../../../trip/request/shopping-list.js";
import {
  freePosition,
  hasSeveralPlaces,
  MAX_STAYS,
  positionFor,
  stopNear,
  stopsOf,
  wantedStays,
} from "../../../trip/request/stays.js";
import { say, type Command, type Turn } from "./commands.js";
import { shareACity } from "./which-trip.js";

const OF_HOTEL = /\b(?:hotels?|hoteis|room|stay|accommodation|hospedagem|quarto|pousada|estadia)\b/;
const OF_TRIP = /\b(?:trip|viagem)\b/;
const HAS_ID = /\bwl\b/;
const OF_FLIGHTS = /\b(?:fly|flying|flights?|return|home|voos?|voar|volta\w*)\b/;
const ANOTHER =
  /\b(?:change|swap|switch|different|other|another|troc\w+|mud\w+|outros?|diferente)\b/;
const OF_ALL = /\b(?:hotels|hoteis)\b/;
const ALSO = /\b(?:also|too|as well|tambem)\b/;
const OPEN_ENDED = /\b(?:from|starting|check\w* ?in|a partir|desde|entrada)\b/;
const CHECKS_OUT = /\bcheck\w* ?out\b/;

/** The trip's own message has a button for each of its hotels. */
const ASK: Command = { kind: "status", remark: "which_hotel" };

const positionsOf = (trip: Trip): number[] => wantedStays(trip.draft).map(positionOf);

/** Of these stays or stops, those that "the Paris hotel" may be. Null if the name is only a trip's. */
function named(trip: Trip, among: number[], name: TripName | undefined): number[] | null {
  if (name?.stay !== undefined) return among.filter((position) => position === name.stay);
  const said = fold(name?.words ?? "");
  if (!name || name.mayBeNew || !OF_HOTEL.test(said) || OF_TRIP.test(said) || HAS_ID.test(said))
    return null;
  const fitting = among.filter((position) => {
    const id = partIdFor("hotel", position);
    const city = cityOf(trip.draft, id) ?? "";
    const own = fold([cityName(city, "en"), partIn(trip, id)?.label].join(" ")).split(" ");
    const { checkIn = "", checkOut = "" } = nightsAt(trip, position) ?? {};
    const date =
      name.day?.date && `${checkIn.slice(0, 8)}${String(name.day.date).padStart(2, "0")}`;
    return (
      (!date || (checkIn <= date && date < checkOut)) &&
      name.terms.every(
        ({ words, places }) => shareACity(places, [city]) || words.every((it) => own.includes(it)),
      )
    );
  });
  if (name.nth === undefined) return fitting;
  const nth = fitting.at(name.nth > 0 ? name.nth - 1 : name.nth);
  return nth === undefined ? [] : [nth];
}

/** The stay that is being chosen, or else all that there are. */
function unnamed(trip: Trip): number[] {
  const inHand = stayInHand(trip);
  return inHand ? [positionOf(inHand)] : positionsOf(trip);
}

function changing({ state }: Snapshot, wishes: Wishes): Command {
  if (state === "cancelling.terms") return say("cancellation_is_open");
  return { kind: "wish", wishes, otherwise: "cannot_change" };
}

function dropping(current: Snapshot, positions: number[], also: Wishes = {}): Command | null {
  const { state, trip } = current;
  const ids = positions.map((position) => partIdFor("hotel", position));
  const isBooked = liveOrders(trip).some(({ partId }) => ids.includes(partId));
  // With nothing else left it is the trip that is cancelled, which the usual rules see to.
  if (requestedParts(trip.draft).every((id) => ids.includes(id))) return null;
  if (hasTag(state, "cancelling")) return say("cancellation_is_open");
  if (!isChangeable(current)) return say(isBooked ? "cannot_cancel" : "cannot_change");
  const stays = positions.map((position) => ({ position, wanted: false }));
  return { kind: "dropPart", wishes: { ...also, stays }, otherwise: "cannot_change" };
}

/** Null where the usual rules are right, as for a trip's only hotel. */
export function cancelStay(
  { reading }: Turn,
  current: Snapshot,
  { part, parts, keeps, isEvery }: Extract<Proposal, { kind: "cancel" }>,
): Command | null {
  const { trip } = current;
  const all = positionsOf(trip);
  if (current.state === "cancelled" || !hasSeveralPlaces(trip.draft) || all.length === 0)
    return null;
  // "Cancel the London hotel and the car" must not take the Paris hotel with it.
  const mayBeOneOfThem = keeps ? reading.trip !== undefined : parts?.includes("hotel");
  if (mayBeOneOfThem && all.length > 1) {
    const one = named(trip, all, reading.trip);
    if (one?.length !== 1) return ASK;
    const isWithCar = !keeps && !part && parts?.every((kind) => kind === "hotel" || kind === "car");
    return isWithCar && trip.draft.car?.wanted
      ? dropping(current, one, { car: { wanted: false } })
      : say("one_at_a_time");
  }
  if (part !== "hotel" || (parts ?? keeps)) return null;
  const meant = named(trip, all, reading.trip) ?? (isEvery ? all : unnamed(trip));
  if (meant.length === 0) return say("no_such_part");
  return meant.length > 1 && !isEvery ? ASK : dropping(current, meant);
}

/** "Change the Paris hotel" says no more, so the other hotels there are shown. */
export function changeStay({ reading, text }: Turn, current: Snapshot): Command | null {
  const { trip } = current;
  const isOfHotel = OF_HOTEL.test(fold(text)) && positionsOf(trip).length > 0;
  if (!isOfHotel || !hasSeveralPlaces(trip.draft) || !isChangeable(current)) return null;
  const [position, another] = named(trip, positionsOf(trip), reading.trip) ?? unnamed(trip);
  if (position === undefined || another !== undefined) return ASK;
  return changing(current, { stays: [{ position, wanted: true, anew: true }] });
}

function isDuring({ draft }: Trip, day: string | undefined): boolean {
  const [first, last] = [draft.legs[0].date, draft.returnDate ?? draft.legs.at(-1)?.date];
  return day !== undefined && (dayOf(first) ?? "z") <= day && day <= (dayOf(last) ?? "");
}

/** The stay's own nights, from days that the grammar may have taken for the trip's. */
function nightsIn(said: Wishes, booked: ReturnType<typeof stayOf>): Partial<StayWishes> {
  const { hotel, date, returnDate, nights, shift } = said;
  const moved = (day: string, unless: string): StayWishes["checkIn"] =>
    shift && shift.of !== unless ? { kind: "known", date: addDays(day, shift.days) } : undefined;
  return {
    checkIn: hotel?.checkIn ?? date ?? (booked ? moved(booked.checkIn, "return") : undefined),
    checkOut:
      hotel?.checkOut ?? returnDate ?? (booked ? moved(booked.checkOut, "departure") : undefined),
    nights: hotel?.nights ?? nights,
  };
}

/** The stays that these wishes are for. Null if they are for no hotel of this trip, or its only one. */
function staysMeant({ reading, text }: Turn, trip: Trip, said: Wishes): number[] | null {
  const { draft } = trip;
  const { destination: place, hotel } = said;
  const verb = reading.proposal.kind === "trip" ? reading.proposal.verb : undefined;
  const [all, isSeveral] = [positionsOf(trip), hasSeveralPlaces(draft)];
  const checkIn = hotel?.checkIn ?? said.date;
  // "Mais uma noite no hotel de Denver" is read with the city alone as the name.
  const name = reading.trip && said.shift ? { ...reading.trip, words: text } : reading.trip;
  const byName = isSeveral ? named(trip, [...new Set([...all, ...stopsOf(draft)])], name) : null;
  if (byName) return byName;

  if (!place) {
    if (!isSeveral) return null;
    const lacking = stopsOf(draft).filter((stop) => !all.includes(stop));
    const isAdded = hotel?.wanted && (verb === "add" || all.length === 0);
    if (!isAdded) return unnamed(trip);
    const night = dayOf(checkIn);
    const during = lacking.filter((stop) => {
      const { checkIn: from = "z", checkOut = "" } = nightsAt(trip, stop) ?? {};
      return night !== undefined && from <= night && night < checkOut;
    });
    return all.length === 0 && !night ? null : night ? during : lacking;
  }
  const code = codeOf(place);
  const isOnTrip = [...all, ...stopsOf(draft)].some((position) =>
    isSameTown(cityOf(draft, partIdFor("hotel", position)), code),
  );
  const isAdded = hotel?.wanted && (verb === "add" || ALSO.test(fold(text)));
  const isStop = stopNear(draft, code) !== undefined || isSameTown(linkStopOf(draft)?.place, code);
  const fits = checkIn ? isDuring(trip, dayOf(checkIn)) : isStop;
  if (isOnTrip ? !isSeveral || !fits : !isAdded || !fits) return null;
  const position = positionFor(draft, { wanted: true, place, checkIn });
  const isBeside = verb === "add" && checkIn && all.includes(position);
  return [isBeside ? freePosition(draft) : position];
}

/** Null if the wishes are not about one hotel among others, or about one in another place. */
export function interpretStayWishes(turn: Turn, current: Snapshot, stated: Wishes): Command | null {
  const { trip } = current;
  const { proposal, reader, unread } = turn.reading;
  const words = fold(turn.text);
  // In "check out of the Paris hotel on the 15th", nobody flies from Paris.
  const said =
    stated.origin && !stated.destination && stated.hotel?.checkIn && CHECKS_OUT.test(words)
      ? {
          ...stated,
          origin: undefined,
          destination: stated.origin,
          hotel: { ...stated.hotel, checkIn: undefined, checkOut: stated.hotel.checkIn },
        }
      : stated;
  const { hotel, destination, date, returnDate, nights, shift, flight, further, ...rest } = said;
  const isOwnRequest =
    isNewTrip(proposal) || (said.origin ?? said.onward ?? said.forWhom ?? said.stays);
  if (!hotel || isOwnRequest || !isChangeable(current)) return null;
  if (flight === false && !destination) return null;
  const isUnnamed = !destination && !named(trip, [], turn.reading.trip);
  const isBare = Object.values(hotel).every((it) => it === undefined || it === true);
  const isOfItsNights =
    shift?.of === "return" &&
    !destination &&
    (OF_HOTEL.test(words) || turn.reading.trip?.stay !== undefined) &&
    !OF_FLIGHTS.test(words) &&
    !OF_TRIP.test(words) &&
    hasJourney(trip.draft) &&
    positionsOf(trip).length > 0;
  // "With breakfast" is for every hotel.
  const isForAll = further ?? rest.takenBack ?? rest.cabin ?? (isOfItsNights ? undefined : shift);
  if (isUnnamed && isBare && isForAll) return null;
  const meant = staysMeant(turn, trip, said) ?? (isOfItsNights ? positionsOf(trip) : null);
  if (!meant) return null;
  const [position, another] = meant;
  const isSure = reader !== "model" && unread.length === 0;
  const isAllSaid = [date, returnDate, shift, further, ...Object.values(rest)].every(
    (it) => it === undefined,
  );
  const dropsAll = OF_ALL.test(words) || (another !== undefined && trip.bookingGeneration === 0);
  if (!hotel.wanted && isUnnamed && dropsAll)
    return isSure && isAllSaid ? dropping(current, positionsOf(trip)) : null;
  if (position === undefined || another !== undefined) return ASK;

  const isWanted = positionsOf(trip).includes(position);
  const own = further?.filter((it) => it.kind !== "unsupported" || it.topic !== "second_hotel");
  const others: Wishes = { ...rest, ...(own?.length ? { further: own } : {}) };
  if (!hotel.wanted) {
    if (!isSure) return ASK;
    if (!isWanted) return say("no_such_part");
    if (isAllSaid) return dropping(current, meant) ?? say("which_part");
  }
  if (!isWanted && positionsOf(trip).length >= MAX_STAYS) return say("too_many_hotels");

  const ofFlights = !hotel.wanted || OF_FLIGHTS.test(words);
  const days = nightsIn(ofFlights ? { hotel } : said, nightsAt(trip, position));
  const hasOwnLeg = trip.draft.legs[position] !== undefined;
  const isOneNight = !isWanted && !hasOwnLeg && days.checkIn && !OPEN_ENDED.test(words);
  if (isOneNight && !days.checkOut) days.nights ??= 1;
  const checkIn = dayOf(days.checkIn);
  if (!isWanted && checkIn) {
    const checkOut = dayOf(days.checkOut) ?? addDays(checkIn, days.nights ?? 1);
    if (hasHotelFor(trip, codeOf(destination), { checkIn, checkOut }))
      return say("has_hotel_there");
  }
  const stay: StayWishes = { ...hotel, ...days, position, place: destination };
  const saysHow = [stay.name, stay.near, others.further, ...Object.values(days)].some(
    (it) => it !== undefined,
  );
  const isChange = ANOTHER.test(words) || (proposal.kind === "trip" && proposal.verb === "change");
  if (hotel.wanted && isWanted && isChange && !saysHow && !ofFlights) stay.anew = true;
  const journey = ofFlights ? { date, returnDate, nights, shift } : {};
  return changing(current, { ...others, ...journey, stays: [stay] });
}

function isNewTrip(proposal: Proposal): boolean {
  return proposal.kind === "trip" && /^(?:new|fresh|request)$/.test(proposal.verb ?? "");
}
