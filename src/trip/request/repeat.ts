import type { Wishes } from "../../travel/proposal.js";
import type { Trip } from "../context.js";

/** The same request again, with its dates left open unless they are to be kept. */
export function wishesToRepeat({ draft }: Trip, withDates = false): Wishes {
  const [first, ...onward] = draft.legs.map(({ origin, destination, window, date }) => ({
    origin: origin?.kind === "known" ? origin : undefined,
    destination: destination?.kind === "known" ? destination : undefined,
    window,
    date: withDates ? date : undefined,
  }));
  const { flight, cabin, nonstop, airline, returnWindow } = draft;
  const [hotel] = draft.hotels;
  return {
    ...first,
    flight,
    cabin,
    nonstop,
    airline,
    returnWindow,
    onward: onward.length > 0 ? onward : undefined,
    oneWay: draft.returnDate ? false : draft.oneWay,
    returnDate: withDates ? draft.returnDate : undefined,
    hotel: hotel && { wanted: hotel.wanted },
  };
}
