// From an example's few facts to the offers and the situation that the policy is given.
import { addDays, dateOf, instantMsOf, type LocalDate } from "../../travel/dates.js";
import { nothingIn, times, type Money } from "../../travel/money.js";
import {
  departureOf,
  offerKind,
  type Segment,
  type Slice,
  type FlightOffer,
  type Offer,
} from "../../travel/offers.js";
import { allPlaces, distanceKm, placeByCode, type Place } from "../../travel/places/places.js";
import { readRate } from "../evaluate/exchange.js";
import { at, each, ifGiven, Mistake, oneOf } from "../schema/mistakes.js";
import { isIn, readCountry } from "../compile/place-names.js";
import { checkAnswer, type Policy } from "../policy.js";
import { sampleCar } from "./cars.js";
import { sampleFlight, sampleHotel, sampleSlice, type SampleLeg } from "./sample-offers.js";
import { sampleTrain } from "./trains.js";
import type {
  ExampleCarText,
  ExampleFlightText,
  ExampleHotelText,
  ExampleText,
  ExampleTrainText,
} from "../schema/examples.js";
import { readAirlines, readPlaces, type Scope } from "../compile/scope.js";
import type { ExchangeRates, Situation, Traveller } from "../situation.js";
import { localTimeOf, readAmount, readDate, readMinutes, readNumber } from "../schema/values.js";

/** An offer and the search that it came from. */
type ExampleOffer = { offer: Offer; market: Offer[] };
export type ExampleTrip = { offer: Offer; situation: Situation }[];

/** A Tuesday. Examples never read the clock, so they pass or fail alike on any day. */
const USUAL_DATE = "2027-03-09";
const USUAL_DAYS_AHEAD = 30;
const TAXI_MINUTES = 40;
const KM_A_MINUTE = 14;
const TRAIN_KM_A_MINUTE = 2.5;

export function readPlace(name: string, scope: Scope): Place {
  const set = readPlaces(name, scope.keysOfPlace);
  const [key = ""] = set.keys;
  const place =
    placeByCode(name) ??
    placeByCode(key) ??
    allPlaces().findLast((it) => it.size === "large" && isIn(it, set));
  if (!place) throw new Mistake(`Name a city or an airport in ${name}.`);
  return place;
}

function readTime(written: string): string {
  const time = localTimeOf(written) ?? localTimeOf(`${written} 10:00`);
  if (time === null) throw new Mistake(`Write "${written}" like ${USUAL_DATE} 10:00.`);
  return time;
}

function legsOf(places: Place[], minutes: number[]): [SampleLeg, ...SampleLeg[]] {
  const [first, ...later] = places.flatMap((from, index): SampleLeg[] => {
    const to = places[index + 1];
    if (!to) return [];
    const estimate = TAXI_MINUTES + Math.round(distanceKm(from, to) / KM_A_MINUTE);
    return [{ from, to, minutes: minutes[index] ?? estimate }];
  });
  if (!first) throw new Mistake("A route has two airports or more, like ORD-SFO.", ["route"]);
  if (minutes.length > 0 && minutes.length !== later.length + 1) {
    throw new Mistake(`Give one time for each of the ${later.length + 1} flights.`, ["takes"]);
  }
  return [first, ...later];
}

function withTerms<T extends Offer>(
  offer: T,
  text: Pick<ExampleFlightText, "refundable" | "channel">,
): T {
  const refund = text.refundable ? { kind: "free", untilMs: null } : offer.refund;
  return { ...offer, refund, supplier: text.channel?.toLowerCase() ?? offer.supplier };
}

/** Three offers at that price, which makes it the median whatever else the search holds. */
function atMarketPrice(offer: Offer, total: Money | undefined): Offer[] {
  return total ? Array.from({ length: 3 }, () => ({ ...offer, total })) : [];
}

function lowestOf(offer: FlightOffer, text: NonNullable<ExampleFlightText["lowest"]>): FlightOffer {
  const { price, takes } = typeof text === "object" ? text : { price: text, takes: null };
  const downgraded = (segment: Segment): Segment => ({ ...segment, cabin: "economy" });
  const inEconomy = ({ segments: [first, ...later], durationMinutes }: Slice): Slice => ({
    segments: [downgraded(first), ...later.map(downgraded)],
    durationMinutes: takes === null ? durationMinutes : readMinutes(takes),
  });
  const [out, ...back] = offer.slices;
  const total = readAmount(price, offer.total.currency);
  return { ...offer, total, slices: [inEconomy(out), ...back.map(inEconomy)] };
}

function readFlight(text: ExampleFlightText, scope: Scope, usualAirline: string): ExampleOffer {
  const { takes = [], connection = "1h", departs = USUAL_DATE } = text;
  const places = at("route", () =>
    text.route.split(/\s*[-–>]\s*/).map((it) => readPlace(it, scope)),
  );
  const minutes = at("takes", () => each(takes, readMinutes));
  const wait = at("connection", () => readMinutes(connection));
  const [airline = usualAirline] = at("airline", () => readAirlines(text.airline ?? []));
  const seat = { airline, cabin: text.cabin === "unknown" ? null : (text.cabin ?? "economy") };
  const legs = legsOf(places, minutes);
  const leaves = at("departs", () => readTime(departs));
  const slices: FlightOffer["slices"] = [sampleSlice(legs, leaves, wait, seat)];
  const returns = ifGiven(text, "returns", readTime);
  if (returns !== undefined) {
    slices.push(
      sampleSlice(legsOf(places.toReversed(), minutes.toReversed()), returns, wait, seat),
    );
  }
  const total = at("price", () => readAmount(text.price, scope.currency));
  const offer = withTerms({ ...sampleFlight(slices, total), fareBrand: text.brand ?? null }, text);
  const median = ifGiven(text, "market", (it) => readAmount(it, total.currency));
  const cheapest = ifGiven(text, "lowest", (it) => [lowestOf(offer, it)]) ?? [];
  return { offer, market: [offer, ...cheapest, ...atMarketPrice(offer, median)] };
}

function readTrain(text: ExampleTrainText, scope: Scope, usualDate: LocalDate): ExampleOffer {
  const from = at("from", () => readPlace(text.from, scope));
  const to = at("to", () => readPlace(text.to, scope));
  const minutes =
    ifGiven(text, "takes", readMinutes) ?? Math.round(distanceKm(from, to) / TRAIN_KM_A_MINUTE);
  const departs = at("departs", () => readTime(text.departs ?? usualDate));
  const total = at("price", () => readAmount(text.price, scope.currency));
  const offer = withTerms(sampleTrain({ from, to, minutes }, departs, total, text), text);
  const median = ifGiven(text, "market", (it) => readAmount(it, total.currency));
  return { offer, market: [offer, ...atMarketPrice(offer, median)] };
}

function readHotel(text: ExampleHotelText, scope: Scope, usualDate: LocalDate): ExampleOffer {
  const { nights = 1, tax_per_night: tax = 0, stars = 3, breakfast = false } = text;
  const place = at("place", () => readPlace(text.place, scope));
  const checkIn = at("check_in", () => readDate(text.check_in ?? usualDate));
  const nightly = at("per_night", () => readAmount(text.per_night, scope.currency));
  const forStay = (written: string | number): Money =>
    times(readAmount(written, nightly.currency), nights);
  const stay = sampleHotel(place, checkIn, nights, times(nightly, nights));
  stay.taxes = tax === "unknown" ? null : at("tax_per_night", () => forStay(tax));
  stay.property.stars = stars === "unknown" ? null : at("stars", () => readNumber(stars));
  const offer = withTerms({ ...stay, breakfast }, text);
  const median = ifGiven(text, "market", forStay);
  return { offer, market: [offer, ...atMarketPrice(offer, median)] };
}

function readCar(text: ExampleCarText, scope: Scope, usualDate: LocalDate): ExampleOffer {
  const place = at("place", () => readPlace(text.place, scope));
  const daily = at("per_day", () => readAmount(text.per_day, scope.currency));
  const offer = withTerms(sampleCar(place, usualDate, daily, text), text);
  const median = ifGiven(text, "market", (it) =>
    times(readAmount(it, daily.currency), text.days ?? 1),
  );
  return { offer, market: [offer, ...atMarketPrice(offer, median)] };
}

function readTraveller(
  text: ExampleText["traveller"] = {},
  startsOn: LocalDate,
  currency: string,
): Traveller {
  const { trips = 0, international_trips: abroad = 0, spent, directory_group: groups = [] } = text;
  const fact = (written = "other"): string | null => (written === "unknown" ? null : written);
  const total = ifGiven(text, "spent", (it) => readAmount(it, currency)) ?? nothingIn(currency);
  const length = Math.max(trips + abroad, spent === undefined ? 0 : 1);
  return {
    email: fact(text.email ?? "traveller@example.invalid"),
    department: fact(text.department),
    costCentre: fact(text.cost_centre),
    country: ifGiven(text, "country", (it) => (it === "unknown" ? undefined : readCountry(it))),
    grade: fact(text.grade),
    groups: [groups].flat(),
    homeAirport: text.home_airport ?? null,
    history: Array.from({ length }, (_, index) => ({
      bookedAtMs: 0,
      startsOn,
      totals: index === 0 ? [total] : [],
      international: index < abroad,
    })),
  };
}

function readAnswers(written: Record<string, string>, policy: Policy): Record<string, string> {
  const names = policy.questions.map(({ name }) => name);
  const answers = Object.entries(written).map(([given, answer]) =>
    at(given, () => {
      const name = oneOf(given, names, "a question of this policy");
      const problem = checkAnswer(policy, name, answer, "en");
      if (problem !== null) throw new Mistake(problem);
      return [name, answer] as const;
    }),
  );
  return Object.fromEntries(answers);
}

function readEcbRates(written: string[], date: LocalDate): ExchangeRates {
  const rates = each(written, (text) => {
    const { from, to, rate } = readRate(text);
    if (from !== "EUR") throw new Mistake("The ECB's rates start from the euro: 1 EUR = 1.10 USD.");
    return [to, rate] as const;
  });
  return { date, perEuro: Object.fromEntries(rates) };
}

/** Each part with the earlier ones already chosen, as a traveller would pick them. */
export function readExampleTrip(
  text: ExampleText,
  policy: Policy,
  scope: Scope,
  day = USUAL_DATE,
): ExampleTrip {
  const { flight: flightText, hotel: hotelText, days_ahead: daysAhead = USUAL_DAYS_AHEAD } = text;
  const usualAirline = policy.company.preferred?.[0] ?? "ZZ";
  const flight = flightText && at("flight", () => readFlight(flightText, scope, usualAirline));
  const leaves = flight?.offer.kind === "flight" ? departureOf(flight.offer.slices[0]) : null;
  const flownOn = leaves ? dateOf(leaves.localTime) : undefined;
  const train = ifGiven(text, "train", (it) => readTrain(it, scope, flownOn ?? day));
  const usualDate = flownOn ?? (train ? offerKind("rail").start(train.offer).date : day);
  const hotel = hotelText && at("hotel", () => readHotel(hotelText, scope, usualDate));
  const car = ifGiven(text, "car", (it) => readCar(it, scope, usualDate));
  const parts = [flight, train, hotel, car].filter((part) => part !== undefined);
  const first = parts[0]?.offer;
  if (!first) throw new Mistake(`An example needs a "flight", a "train", a "hotel" or a "car".`);

  const { date: startsOn, timeZone } = offerKind(first.kind).start(first);
  const today = addDays(startsOn, -daysAhead);
  const shared = {
    nowMs: instantMsOf(`${today}T12:00`, timeZone),
    traveller: at("traveller", () => readTraveller(text.traveller, startsOn, scope.currency)),
    answers: at("answers", () => readAnswers(text.answers ?? {}, policy)),
    rates: at("ecb_rates", () => readEcbRates(text.ecb_rates ?? [], today)),
  };

  return parts.map(({ offer, market }, index) => {
    const chosen = parts.slice(0, index).map((part) => part.offer);
    return { offer, situation: { ...shared, market, chosen } };
  });
}
