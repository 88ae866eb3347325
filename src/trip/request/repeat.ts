import type { Wishes } from "../../travel/proposal.js";
import { typedFieldsOf } from "../../travel/wishes.js";
import type { Trip } from "../context.js";
import { railToRepeat } from "./rail-wishes.js";
import { hasSeveralPlaces } from "./stays.js";

/** The same request again, with its dates left open unless they are to be kept. */
export function wishesToRepeat({ draft }: Trip, withDates = false): Wishes {
  const [first, ...onward] = draft.legs.map(({ origin, destination, window, date }) => ({
    origin: origin?.kind === "known" ? origin : undefined,
    destination: destination?.kind === "known" ? destination : undefined,
    window,
    date: withDates ? date : undefined,
  }));
  const { flight, car, cabin, returnWindow } = draft;
  const [hotel] = draft.hotels;
  return {
    ...first,
    flight,
    cabin,
    // Words are sealed for one trip, so a wish that rests on them is not repeated.
    further: draft.wishes
      .filter(({ kind }) => kind !== "request" && kind !== "unknown" && kind !== "unsupported")
      // The profile is read afresh, and a deadline belongs to its day.
      .filter((wish) => !wish.lasting && (withDates || wish.kind !== "arrive_by"))
      .map((wish) => ({ ...wish, words: undefined }))
      .filter((wish) => typedFieldsOf(wish).length === 0),
    returnWindow,
    onward: onward.length > 0 ? onward : undefined,
    oneWay: draft.returnDate ? false : draft.oneWay,
    returnDate: withDates ? draft.returnDate : undefined,
    hotel: hotel && { wanted: hotel.wanted },
    stays: hasSeveralPlaces(draft)
      ? draft.hotels.map(({ wanted, place: code, checkIn, checkOut, nights }, position) => ({
          position,
          wanted,
          place: code ? { kind: "known", code } : undefined,
          ...(withDates && { checkIn, checkOut, nights }),
        }))
      : undefined,
    ...(draft.rail && { rail: railToRepeat(draft.rail, withDates) }),
    car: car && { wanted: car.wanted, carClass: car.carClass },
  };
}
