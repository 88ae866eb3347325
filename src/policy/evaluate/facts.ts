// What can be known about one offer in its situation. Rules and CEL read nothing else.
import { dateOf, daysBetween, MINUTE_MS, type LocalDate } from "../../travel/dates.js";
import { nothingIn, plus, type Money } from "../../travel/money.js";
import { arrivalOf, CABINS, departureOf } from "../../travel/offers.js";
import type { Cabin, FlightOffer, HotelOffer, Offer, Segment, Slice } from "../../travel/offers.js";
import { distanceKm, placeByCode, type Place } from "../../travel/places/places.js";
import type { Brand } from "../compile/fare-brands.js";
import { anyOf, Gap, ifKnown, type Truth } from "./gap.js";
import type { Priced } from "./market.js";
import { WORK_STARTS } from "./questions.js";
import { WEEKDAYS } from "../schema/conditions.js";
import type { Setting } from "./setting.js";
import { localTimeOf } from "../schema/values.js";
import type { Rate } from "../verdict.js";

type Leg = { slice: Slice; segment: Segment };
export type Journey = { from: Place | Gap; to: Place | Gap };

const NO_SCHEDULE = new Gap("fact", "flight.schedule");

function placeOf(code: string): Place | Gap {
  return placeByCode(code) ?? new Gap("place", code);
}

export function weekdayOf(date: LocalDate): string {
  return WEEKDAYS[new Date(date).getUTCDay()] ?? "";
}

function largest<T>(items: readonly T[], size: (item: T) => number): number {
  return items.reduce((most, item) => Math.max(most, size(item)), 0);
}

/** What the booking costs the company: fees that the guest pays at the desk are claimed back. */
export function costsOf(offer: Offer): Money[] {
  return offer.kind === "hotel" && offer.dueAtHotel
    ? [offer.total, offer.dueAtHotel]
    : [offer.total];
}

export class Facts {
  /** The offer itself, or else the part of the trip that is already chosen. */
  readonly flight: FlightOffer | null;
  readonly hotel: HotelOffer | null;
  readonly legs: Leg[] = [];
  readonly segments: Segment[];
  readonly startsOn: LocalDate;
  readonly ratesUsed = new Set<Rate>();

  /** Set while a limit is looked up for one flight of a ticket, or for one night of a stay. */
  leg: Leg | null = null;
  night: LocalDate | null = null;

  /** Kept by market.ts, since many rules ask. */
  lowest?: Priced | Gap;
  marketPrice?: Money | Gap;

  #journeys?: Journey[];
  #destinations?: (Place | Gap)[];
  #brand?: Brand | Gap;
  #international?: Truth;
  #noticeDays?: number;
  #weekdays?: string[];
  #nights?: LocalDate[];
  #places?: (Place | Gap)[];
  #price?: Money;

  constructor(
    readonly offer: Offer,
    readonly setting: Setting,
  ) {
    const { chosen } = setting.situation;
    this.flight =
      offer.kind === "flight" ? offer : (chosen.find((it) => it.kind === "flight") ?? null);
    this.hotel =
      offer.kind === "hotel" ? offer : (chosen.find((it) => it.kind === "hotel") ?? null);
    for (const slice of this.flight?.slices ?? []) {
      for (const segment of slice.segments) this.legs.push({ slice, segment });
    }
    this.segments = this.legs.map(({ segment }) => segment);
    this.startsOn =
      offer.kind === "hotel" ? offer.checkIn : dateOf(departureOf(offer.slices[0]).localTime);
  }

  convert(amount: Money, currency: string): Money | Gap {
    return this.setting.convert(amount, currency, this.ratesUsed);
  }

  sum(amounts: readonly Money[], currency: string): Money | Gap {
    let sum = nothingIn(currency);
    for (const amount of amounts) {
      const converted = this.convert(amount, currency);
      if (converted instanceof Gap) return converted;
      sum = plus(sum, converted);
    }
    return sum;
  }

  /** Works out something that is the same for many offers once, and remembers the rates it took. */
  shared<T>(cache: Map<string, [T, Set<Rate>]>, key: string, work: (facts: Facts) => T): T {
    let known = cache.get(key);
    if (!known) {
      const facts = new Facts(this.offer, this.setting);
      cache.set(key, (known = [work(facts), facts.ratesUsed]));
    }
    if (known[1].size > 0) for (const rate of known[1]) this.ratesUsed.add(rate);
    return known[0];
  }

  price(currency: string): Money | Gap {
    if (this.#price?.currency === currency) return this.#price;
    return ifKnown(this.sum(costsOf(this.offer), currency), (price) => (this.#price = price));
  }

  tripTotal(currency: string): Money | Gap {
    const other = this.offer.kind === "flight" ? this.hotel : this.flight;
    if (!other) return this.price(currency);
    return this.sum([...costsOf(this.offer), ...costsOf(other)], currency);
  }

  stayBeforeTax(stay: HotelOffer, currency: string): Money | Gap {
    if (!stay.taxes) return new Gap("fact", "hotel.per_night_before_tax");
    const refund = { ...stay.taxes, amountMinorUnits: -stay.taxes.amountMinorUnits };
    return this.sum([...costsOf(stay), refund], currency);
  }

  get journeys(): Journey[] {
    return (this.#journeys ??= (this.flight?.slices ?? []).map((slice) => ({
      from: placeOf(departureOf(slice).airport),
      to: placeOf(arrivalOf(slice).airport),
    })));
  }

  /** The hotel's place, or both ends of each journey. Connections do not count. */
  get places(): (Place | Gap)[] {
    return (this.#places ??=
      this.offer.kind === "hotel"
        ? [placeOf(this.offer.property.place)]
        : this.journeys.flatMap(({ from, to }) => [from, to]));
  }

  /** Where the traveller is going, which leaves out the flight home. */
  get destinations(): (Place | Gap)[] {
    if (this.offer.kind === "hotel") return this.places;
    const home = this.journeys[0]?.from;
    const city = (place: Place | Gap | undefined): unknown =>
      place instanceof Gap ? place.missing.detail : (place?.metro ?? place?.code);
    return (this.#destinations ??= this.journeys
      .map(({ to }) => to)
      .filter((place, index) => index === 0 || city(place) !== city(home)));
  }

  get international(): Truth {
    return (this.#international ??= ifKnown(this.#homeCountry(), (home) =>
      anyOf(this.places, (end) => ifKnown(end, ({ country }) => country !== home)),
    ));
  }

  #homeCountry(): string | Gap {
    const { terms, situation } = this.setting;
    if (terms.country !== null) return terms.country;
    const home = this.journeys[0]?.from ?? placeByCode(situation.traveller.homeAirport ?? "");
    return home
      ? ifKnown(home, ({ country }) => country)
      : new Gap("fact", "traveller.home_airport");
  }

  get noticeDays(): number {
    if (this.#noticeDays === undefined) {
      const { offer } = this;
      const { timeZone } = offer.kind === "hotel" ? offer.property : departureOf(offer.slices[0]);
      this.#noticeDays = this.setting.daysUntil(this.startsOn, timeZone);
    }
    return this.#noticeDays;
  }

  get nights(): LocalDate[] {
    const { hotel: stay } = this;
    if (!stay) return [];
    return (this.#nights ??= this.setting.nightsOf(stay));
  }

  get weekdays(): string[] {
    if (this.night !== null) return [weekdayOf(this.night)];
    const { offer } = this;
    return (this.#weekdays ??= (
      offer.kind === "hotel"
        ? this.nights
        : offer.slices.map((slice) => dateOf(departureOf(slice).localTime))
    ).map(weekdayOf));
  }

  brand(flight: FlightOffer): Brand | Gap {
    return (this.#brand ??= this.setting.policy.brandOf(flight));
  }

  /** A brand names the ticket's best cabin, so a short connection in a lower one stays as stated. */
  cabinOf(flight: FlightOffer, { cabin }: Segment): Cabin | Gap {
    const brand = this.brand(flight);
    if (brand instanceof Gap || brand.cabin === null) return cabin ?? new Gap("cabin");
    const isLesser =
      cabin !== null && this.segments.some((other) => rank(other.cabin) > rank(cabin));
    return isLesser && rank(cabin) < rank(brand.cabin) ? cabin : brand.cabin;
  }

  /** The highest on the ticket. */
  cabin(flight: FlightOffer): Cabin | Gap {
    let highest: Cabin = "economy";
    for (const segment of this.segments) {
      const cabin = this.cabinOf(flight, segment);
      if (cabin instanceof Gap) return cabin;
      if (rank(cabin) > rank(highest)) highest = cabin;
    }
    return highest;
  }

  get onPreferredAirlines(): boolean {
    const { preferred } = this.setting.terms;
    return this.segments.length > 0 && this.segments.every(({ airline }) => preferred.has(airline));
  }

  /** A flight that was reported by hand may come without its schedule, and then lasts 0 minutes. */
  get scheduleGap(): Gap | null {
    return this.segments.some(({ durationMinutes }) => durationMinutes === 0) ? NO_SCHEDULE : null;
  }

  stops(flight: FlightOffer): number {
    return largest(flight.slices, (slice) => slice.segments.length - 1);
  }

  get longestSegmentMinutes(): number {
    return largest(this.segments, (segment) => segment.durationMinutes);
  }

  journeyMinutes(flight: FlightOffer): number {
    return (
      this.leg?.slice.durationMinutes ?? largest(flight.slices, (slice) => slice.durationMinutes)
    );
  }

  get distanceKm(): number | Gap {
    let longest = 0;
    for (const { from, to } of this.journeys) {
      if (from instanceof Gap) return from;
      if (to instanceof Gap) return to;
      longest = Math.max(longest, Math.round(distanceKm(from, to)));
    }
    return longest;
  }

  /** The first landing, and when work starts there: both on the destination's clock. */
  #landingAndWork(flight: FlightOffer): [string, string] | Gap {
    if (this.scheduleGap) return this.scheduleGap;
    const work = localTimeOf(this.setting.answers.get(WORK_STARTS) ?? "");
    if (work === null) return new Gap("answer", WORK_STARTS);
    return [arrivalOf(flight.slices[0]).localTime, work];
  }

  minutesToWork(flight: FlightOffer): number | Gap {
    return ifKnown(
      this.#landingAndWork(flight),
      ([landing, work]) => (Date.parse(`${work}Z`) - Date.parse(`${landing}Z`)) / MINUTE_MS,
    );
  }

  daysToWork(flight: FlightOffer): number | Gap {
    return ifKnown(this.#landingAndWork(flight), ([landing, work]) =>
      daysBetween(dateOf(landing), dateOf(work)),
    );
  }
}

export function rank(cabin: Cabin | null): number {
  return cabin === null ? -1 : CABINS.indexOf(cabin);
}
