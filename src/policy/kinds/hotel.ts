// What the policy can know about a hotel stay.
import { Gap } from "../evaluate/gap.js";
import { addDays, daysBetween, type LocalDate } from "../../travel/dates.js";
import { times, type Money } from "../../travel/money.js";
import { memoize } from "../../travel/memoize.js";
import type { Place } from "../../travel/places/places.js";
import { costsOf, type HotelOffer } from "../../travel/offers.js";
import { placeOf, type PartFacts } from "./part-facts.js";

const nightsBetween = memoize((checkIn: LocalDate, checkOut: LocalDate) =>
  Array.from({ length: Math.max(1, daysBetween(checkIn, checkOut)) }, (_, night) =>
    addDays(checkIn, night),
  ),
);

export class HotelFacts implements PartFacts {
  readonly places: (Place | Gap)[];
  readonly destinations: (Place | Gap)[];
  readonly priceClass = "room";
  readonly leavesAtMinutes = 0;
  readonly durationMinutes = 0;
  readonly isPreferred = false;
  #days?: LocalDate[];

  constructor(readonly offer: HotelOffer) {
    this.places = this.destinations = [placeOf(offer.property.place)];
  }

  /** The date on which each night begins. */
  get days(): LocalDate[] {
    return (this.#days ??= nightsBetween(this.offer.checkIn, this.offer.checkOut));
  }

  get costsBeforeTax(): Money[] | Gap {
    const { taxes } = this.offer;
    if (!taxes) return new Gap("fact", "hotel.per_night_before_tax");
    return [...costsOf(this.offer), times(taxes, -1)];
  }
}
