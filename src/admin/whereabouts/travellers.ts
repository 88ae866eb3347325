// Everybody whose bookings put them somewhere between two dates: one row a person.
import { z } from "zod";
import type { Sellers, Staff } from "../../delivery/ports.js";
import { formatterIn } from "../../messages/formatter.js";
import {
  peopleAway,
  placingsIn,
  type Booked,
  type PersonAway,
} from "../../store/reports/placings.js";
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import { booksForReal } from "../../suppliers/ports.js";
import {
  addDays,
  clockOf,
  dateOf,
  daysBetween,
  isTimeZone,
  localDateAt,
} from "../../travel/dates.js";
import { groupBy, memoize } from "../../travel/memoize.js";
import { cityName, codeOrTown, countryName, placeByCode } from "../../travel/places/places.js";
import { fold } from "../../travel/text.js";
import { SELF_REPORTED } from "../../trip/part.js";
import { whereaboutsOf, type Journey, type Stop } from "../../trip/whereabouts.js";
import { Refusal } from "../refusal.js";
import { Search, type Reading } from "./search.js";

const LONGEST_RANGE_DAYS = 93;

const daySchema = z.iso
  .date("Write a date like 2027-03-10.")
  .regex(/^2/, "Choose a date in the year 2000 or later, and before 3000.");

/** `date` is one day. Without any, it is today in `zone`, or else in the company's time zone. */
export const whereQuerySchema = z.object({
  q: z.string().max(200).default(""),
  date: daySchema.optional(),
  from: daySchema.optional(),
  to: daySchema.optional(),
  zone: z.string().max(60).refine(isTimeZone, "Name a time zone like Europe/Lisbon.").optional(),
});
export type WhereQuery = z.infer<typeof whereQuerySchema>;

export type WherePorts = Stores & Sellers & Pick<Staff, "company">;

export type ShownStop = Stop & { city: string; country: string };

/** The place, dates and trip are those of the main one among their `stops`. */
export type Traveller = Omit<PersonAway, "homeAirport"> &
  ShownStop & {
    /** In order. A search for a place leaves only those that are in it. */
    stops: ShownStop[];
    /** Flights and trains on those days, and the one that ends a stay, at their local times. */
    flights: string[];
    hotel: string | null;
    /** The rental company. */
    car: string | null;
    selfReported: boolean;
    noReturn: boolean;
    isUnconfirmed: boolean;
    /** The supplier has cancelled some of their journey. */
    isDisrupted: boolean;
  };

export type Listed = {
  q: string;
  from: string;
  to: string;
  readings: Reading[];
  /** How many of them each country has, those who only pass through included. */
  countries: { name: string; value: number }[];
  travellers: Traveller[];
};

export const spotAt: (code: string) => { city: string; country: string; timeZone: string } =
  memoize((code: string) => {
    const place = placeByCode(code) ?? placeByCode(`${code}+`);
    if (!place) return { city: code, country: "Unknown country", timeZone: "UTC" };
    const { country, timeZone } = place;
    return { city: cityName(place.code, "en"), country: countryName(country, "en"), timeZone };
  });

function rangeOf(
  { date, from = date, to }: WhereQuery,
  today: string,
): { from: string; to: string } {
  const first = from ?? (to !== undefined && to < today ? to : today);
  const last = to ?? first;
  if (first > last)
    throw new Refusal("bad_input", `From (${first}) is after To (${last}). Change one of them.`);
  if (daysBetween(first, last) >= LONGEST_RANGE_DAYS)
    throw new Refusal("bad_input", `Choose at most ${LONGEST_RANGE_DAYS} days at a time.`);
  return { from: first, to: last };
}

export async function listTravellers(ports: WherePorts, query: WhereQuery): Promise<Listed> {
  const nowMs = ports.nowMs();
  const today = localDateAt(nowMs, query.zone ?? ports.company.timeZone);
  const { from, to } = rangeOf(query, today);
  // It may be tomorrow in Tokyo, and whoever is there at this moment must be in today's list.
  const isNow = from <= today && today <= to;
  const margin = isNow ? 1 : 0;
  const wanted = { from: addDays(from, -margin), to: addDays(to, margin) };
  const takesIn = (code: string, first: string, last: string): boolean => {
    if (first <= to && last >= from) return true;
    if (!isNow || first > wanted.to || last < wanted.from) return false;
    const there = localDateAt(nowMs, spotAt(code).timeZone);
    return first <= there && last >= there;
  };
  const all = await placingsIn(ports, { ...wanted, onlyReal: booksForReal(ports) });
  const byPerson = groupBy(all, ({ travellerId }) => travellerId);
  const search = new Search(query.q);
  const counts = new Map<string, number>();
  const travellers: Traveller[] = [];

  for (const person of (await peopleAway(ports.db, [...byPerson.keys()])).values()) {
    const orders = byPerson.get(person.id) ?? [];
    const stops: Stop[] = [];
    const noReturn: string[] = [];
    // What may not have been bought must not cut short a stay that was.
    for (const some of groupBy(orders, (it) => (it.isUnconfirmed ? it.tripId : "")).values()) {
      const placed = whereaboutsOf(some, person.homeAirport);
      stops.push(...placed.stops.filter((it) => takesIn(it.code, it.from, it.until)));
      noReturn.push(...placed.noReturn);
    }
    if (stops.length === 0) continue;
    const { id, name, email, department, hasLeft, isGuest } = person;
    let text: string | undefined;
    const words = (): string => (text ??= wordsOf(person, orders, stops));
    const found = search.match({ name, department, stops, words });
    const shown = merged(found);
    // Admins are given this place if they call for help, so today's comes before a later one.
    const isToday = (stop: Stop): number => Number(stop.from <= today && today <= stop.until);
    const [main] = shown.toSorted(
      (a, b) => RANK[a.how] - RANK[b.how] || isToday(b) - isToday(a) || byDay(b, a),
    );
    if (!main) continue;
    for (const country of new Set(shown.map((stop) => stop.country)))
      counts.set(country, (counts.get(country) ?? 0) + 1);
    const behind = ordersBehind(orders, found);
    const traveller = {
      id,
      name,
      email,
      department,
      hasLeft,
      isGuest,
      stops: shown.sort(byDay),
      selfReported: behind.some(({ supplier }) => supplier === SELF_REPORTED),
      noReturn: found.some(({ tripId }) => noReturn.includes(tripId)),
      isUnconfirmed: behind.some(({ isUnconfirmed }) => isUnconfirmed),
      isDisrupted: behind.some(({ lost }) => lost),
    };
    travellers.push(Object.assign(traveller, main, detailsOf(orders, shown, takesIn)));
  }
  const { compare } = new Intl.Collator("en");
  travellers.sort(
    (a, b) => compare(a.country, b.country) || compare(a.city, b.city) || compare(a.name, b.name),
  );
  const countries = [...counts].map(([name, value]) => ({ name, value }));
  countries.sort((a, b) => b.value - a.value || compare(a.name, b.name));
  return { q: query.q, from, to, readings: await search.readings(ports.db), countries, travellers };
}

const RANK = { staying: 0, expected: 1, passing: 2 };

function byDay(a: Stop, b: Stop): number {
  const [one, other] = [a.from + a.until, b.from + b.until];
  return Number(one > other) - Number(one < other);
}

function ordersBehind(orders: Booked[], stops: Stop[]): Booked[] {
  return orders.filter((order) => stops.some(({ tripId }) => tripId === order.tripId));
}

/** Each begins with a space. */
function wordsOf({ name, email, department }: PersonAway, orders: Booked[], stops: Stop[]): string {
  const texts = [name, email, department];
  for (const { code } of stops) texts.push(code, spotAt(code).city);
  for (const { tripId, vendor, slices } of ordersBehind(orders, stops)) {
    texts.push(tripId, vendor);
    // Cards write "BA728" as "BA 728".
    for (const { flights } of slices) texts.push(...flights.flatMap((it) => [it, it.slice(2)]));
  }
  return ` ${fold([...new Set(texts)].join(" "))}`;
}

/** One stop for each time in a city. Passing through adds nothing to a stay there. */
function merged(stops: Stop[]): ShownStop[] {
  const kept: ShownStop[] = [];
  for (const stop of stops.toSorted((a, b) => RANK[a.how] - RANK[b.how])) {
    const { city, country } = spotAt(stop.code);
    const same = kept.find(
      (it) =>
        it.city === city &&
        it.country === country &&
        it.from <= stop.until &&
        it.until >= stop.from,
    );
    if (!same) kept.push(Object.assign({ city, country }, stop));
    if (same?.how !== stop.how) continue;
    if (stop.from < same.from) same.from = stop.from;
    if (stop.until > same.until)
      Object.assign(same, { until: stop.until, isOpenEnded: stop.isOpenEnded });
  }
  return kept;
}

function journeyText({ flights, airports, departs, arrives }: Journey): string {
  const format = formatterIn("en");
  const landing = dateOf(arrives) === dateOf(departs) ? "" : `${format.day(dateOf(arrives))}, `;
  const times = `${format.day(dateOf(departs))}, ${clockOf(departs)} to ${landing}${clockOf(arrives)}`;
  return [flights.join(", "), airports.map(codeOrTown).join(" → "), times]
    .filter(Boolean)
    .join(" · ");
}

function detailsOf(
  orders: Booked[],
  stops: Stop[],
  takesIn: (code: string, first: string, last: string) => boolean,
): Pick<Traveller, "flights" | "hotel" | "car"> {
  const flights = orders
    .flatMap(({ slices }) => slices)
    .filter(({ airports, departs, arrives }) => {
      const [first = "", last = ""] = [dateOf(departs), dateOf(arrives)].sort();
      const endsStay = stops.some((it) => it.how !== "passing" && it.until === dateOf(departs));
      return endsStay || airports.some((code) => takesIn(code, first, last));
    })
    .sort((a, b) => (a.departs < b.departs ? -1 : 1));
  const vendorsOf = (kind: string): string | null => {
    const current = orders.filter(
      (it) => it.kind === kind && takesIn(it.place ?? "", it.startsOn, it.endsOn),
    );
    return [...new Set(current.map(({ vendor }) => vendor))].join(" · ") || null;
  };
  return {
    flights: [...new Set(flights.map(journeyText))],
    hotel: vendorsOf("hotel"),
    car: vendorsOf("car"),
  };
}
