// Rooms whose nights are not those that the flights leave at their city.
import { dateOf, daysBetween, firstNightAfter } from "../../../travel/dates.js";
import { arrivalOf, departureOf, trainNamesOf, type HotelOffer } from "../../../travel/offers.js";
import type { Booking } from "../../../trip/booking/booking.js";
import type { Formatter } from "../../formatter.js";
import { present } from "../blocks.js";
import { nightsOf } from "./heading.js";
import { isSameTown } from "../../../travel/places/stations.js";
import { distanceKm, placeByCode } from "../../../travel/places/places.js";
import { NEARBY_KM } from "../../../travel/places/serving.js";

function isNear(one: string, other: string): boolean {
  const [here, there] = [placeByCode(one), placeByCode(other)];
  return !here || !there || distanceKm(here, there) < NEARBY_KM;
}

/** By itself, or with the rooms that carry on from it in the same place. */
function lastsUntil(day: string, room: HotelOffer, rooms: HotelOffer[]): boolean {
  const carriesOn = (next: HotelOffer): boolean =>
    next.checkIn === room.checkOut && isNear(next.property.place, room.property.place);
  return (
    room.checkOut === day || rooms.some((next) => carriesOn(next) && lastsUntil(day, next, rooms))
  );
}

/**
 * People also choose such nights on purpose. So unless the flights `haveMoved`, this names only a
 * room that shares no night with the stay and, once the trip `isChanged`, a car that is due before the landing.
 */
export function misfitLines(
  { items }: Booking,
  { haveMoved, isChanged }: { haveMoved: boolean; isChanged: boolean },
  format: Formatter,
): string[] {
  const slices = items.flatMap(({ bought }) => (bought.kind === "flight" ? bought.slices : []));
  const [out, last] = [slices[0], slices.at(-1)];
  const endsAtHome =
    out && last && out !== last && isNear(arrivalOf(last).airport, departureOf(out).airport);
  const homeward = endsAtHome ? last : undefined;
  const rooms = items.flatMap(({ bought }) => (bought.kind === "hotel" ? bought : []));
  const words = format.nights;
  return items.flatMap(({ bought: room, position }) => {
    // A stay that is at none of the stops has only to lie within the trip.
    const own = slices[position];
    const isAtStop =
      room.kind !== "hotel" ||
      position === 0 ||
      (own && isNear(arrivalOf(own).airport, room.property.place));
    const [there, onward] = isAtStop ? slices.slice(position) : [slices[0], homeward];
    if (room.kind === "car" && there) {
      const isEarly = room.pickUp.localTime < arrivalOf(there).localTime;
      const isLate = onward && room.dropOff.localTime > departureOf(onward).localTime;
      const isMissed = isChanged && isEarly && isNear(room.pickUp.place, arrivalOf(there).airport);
      return isMissed || (haveMoved && (isEarly || isLate)) ? format.cars.misfit(room.company) : [];
    }
    if (room.kind === "rail") {
      const { departs, arrives } = room;
      const [out, back] = slices;
      const isEarly =
        position === 0 &&
        out &&
        isSameTown(departs.place, arrivalOf(out).airport) &&
        departs.localTime < arrivalOf(out).localTime;
      const isLate =
        position > 0 &&
        back &&
        isSameTown(arrives.place, departureOf(back).airport) &&
        arrives.localTime > departureOf(back).localTime;
      return isEarly || isLate ? format.rail.misfit(trainNamesOf(room).join(", ")) : [];
    }
    if (room.kind !== "hotel" || !there) return [];
    const checkIn = firstNightAfter(arrivalOf(there).localTime);
    const checkOut = onward ? dateOf(departureOf(onward).localTime) : null;
    const isApart = room.checkOut <= checkIn || (checkOut !== null && room.checkIn > checkOut);
    const differs =
      room.checkIn !== checkIn || (checkOut !== null && !lastsUntil(checkOut, room, rooms));
    if (!isApart && !(haveMoved && differs && isAtStop)) return [];
    const needed = checkOut
      ? nightsOf({ checkIn, checkOut }, format)
      : words.from(format.day(checkIn));
    return present(
      words.misfit(room.property.name, nightsOf(room, format), needed),
      !isApart && room.checkIn < checkIn && words.early(daysBetween(room.checkIn, checkIn)),
    );
  });
}
