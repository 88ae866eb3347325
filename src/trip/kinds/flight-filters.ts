// Whether a flight meets each wish about flights.
import { clockOf, dateOf } from "../../travel/dates.js";
import {
  airlinesOf,
  airportsOn,
  arrivalOf,
  departureOf,
  flownBy,
  minutesBetween,
  stopCountOf,
} from "../../travel/offers.js";
import type { FlightOffer, Slice } from "../../travel/offers.js";
import { placeByCode } from "../../travel/places/places.js";
import type { TimeWindow } from "../../travel/proposal.js";
import { wishesOfKind, type Wish } from "../../travel/wishes.js";
import { codeOf, type Draft, type Leg } from "../request/draft.js";
import { journeyOf, positionOfWay } from "../request/queries.js";
import { deadlineOf } from "../wishes/arrive-by.js";
import { isRefundable, type Filter, type Met, type WishFacts } from "../wishes/filter.js";

type SliceTest = (slice: Slice, position: number, offer: FlightOffer) => Met;

const MINUTES_A_DAY = 24 * 60;
const DEAD_OF_NIGHT_MINUTES = 3 * 60;

/** `positions` are the slices that are judged. Without it, all are. */
export function flightFilters(
  draft: Draft,
  facts: WishFacts,
  positions?: number[],
): Filter<FlightOffer>[] {
  const journey = journeyOf(draft);
  const inEverySlice =
    (test: SliceTest) =>
    (offer: FlightOffer): Met => {
      const results = offer.slices.map((slice, at) =>
        positions && !positions.includes(at) ? true : test(slice, at, offer),
      );
      return results.includes(false) ? false : results.includes(null) ? null : true;
    };
  const preference = (about: Pick<Filter, "field" | "wishes">, test: SliceTest) => ({
    ...about,
    isStrict: false,
    meets: inEverySlice(test),
  });
  const isPreferred = ({ stance }: { stance: string }): boolean => stance === "prefer";
  const airlines = wishesOfKind(draft.wishes, "airline").filter(isPreferred);
  const airports = wishesOfKind(draft.wishes, "airport").filter(isPreferred);

  const filters: Filter<FlightOffer>[] = [];
  if (draft.cabin) {
    filters.push({
      field: "cabin",
      wishes: [],
      isStrict: false,
      meets: ({ slices }) =>
        slices.some(({ segments }) => segments.some(({ cabin }) => cabin === draft.cabin)),
    });
  }
  for (const [position, { window }] of journey.entries()) {
    if (!window) continue;
    const test: SliceTest = (slice, at) => at !== position || isInWindow(slice, window);
    filters.push(preference({ field: "time", wishes: [] }, test));
  }
  for (const wish of draft.wishes) {
    const test = testOf(wish, draft, facts);
    const isStrict = !("stance" in wish && isPreferred(wish));
    if (test) filters.push({ wishes: [wish], isStrict, meets: inEverySlice(test) });
  }
  if (airlines.length > 0) {
    const test: SliceTest = ({ segments }) =>
      segments.every((segment) => airlines.some(({ code }) => code === flownBy(segment)));
    filters.push(preference({ wishes: airlines }, test));
  }
  if (airports.length > 0) {
    const wanted = airports.flatMap(({ code }) => airportsAt(code));
    const test: SliceTest = (slice, at) => usesAirports(slice, wanted, journey, at);
    filters.push(preference({ wishes: airports }, test));
  }
  return filters;
}

function testOf(wish: Wish, draft: Draft, { basicFares }: WishFacts): SliceTest | null {
  const byTime =
    (way: "out" | "back" | undefined, test: (slice: Slice) => boolean): SliceTest =>
    (slice, position) => {
      if (way && position !== positionOfWay(draft, way)) return true;
      // Whoever typed this flight in gave no times.
      return slice.segments[0].durationMinutes === 0 ? null : test(slice);
    };
  switch (wish.kind) {
    case "airline":
      if (wish.stance === "prefer") return null;
      return ({ segments }) => !segments.flatMap(airlinesOf).includes(wish.code);
    case "airport":
      if (wish.stance === "prefer") return null;
      return (slice) => !touches(slice, airportsAt(wish.code));
    case "red_eye":
      return wish.stance === "avoid"
        ? byTime(wish.way, (slice) => !isRedEye(slice))
        : byTime(wish.way ?? "out", isRedEye);
    case "time_to_avoid":
      // "Nothing before 9" does not rule out a flight at 9:00.
      return byTime(
        wish.way,
        (slice) => !isInWindow(slice, wish) || timeIn(slice, wish) === wish.to,
      );
    case "arrive_by": {
      const deadline = deadlineOf(wish, draft);
      return byTime(wish.way, (slice) => !deadline || arrivalOf(slice).localTime <= deadline);
    }
    case "stops":
      return (slice) => stopCountOf(slice) <= wish.most;
    case "connection": {
      const { leastMinutes = 0, mostMinutes = Infinity } = wish;
      return (slice) => waitsIn(slice).every((wait) => wait >= leastMinutes && wait <= mostMinutes);
    }
    case "refundable":
      return (wish.part ?? "flight") !== "flight"
        ? null
        : (_slice, _at, offer) => isRefundable(offer);
    case "no_basic_fare":
      return (_slice, _at, { fareBrand }) =>
        fareBrand === null ? null : !basicFares?.includes(fareBrand);
    default:
      return null;
  }
}

/** It leaves late at night, lands on a later morning, or is under way at 03:00 where it set out. */
function isRedEye(slice: Slice): boolean {
  const [from, to] = [departureOf(slice), arrivalOf(slice)];
  const [leaves, lands] = [clockOf(from.localTime), clockOf(to.localTime)];
  if (leaves >= "22:00" || leaves < "05:00") return true;
  if (dateOf(to.localTime) > dateOf(from.localTime) && lands < "12:00") return true;
  const leavesAtMinute = Number(leaves.slice(0, 2)) * 60 + Number(leaves.slice(3));
  return leavesAtMinute + slice.durationMinutes > MINUTES_A_DAY + DEAD_OF_NIGHT_MINUTES;
}

function timeIn(slice: Slice, { of }: TimeWindow): string {
  return clockOf((of === "arrival" ? arrivalOf : departureOf)(slice).localTime);
}

function isInWindow(slice: Slice, window: TimeWindow): boolean {
  const clock = timeIn(slice, window);
  const [after, before] = [clock >= window.from, clock <= window.to];
  // A window may run past midnight.
  return window.from <= window.to ? after && before : after || before;
}

function waitsIn({ segments }: Slice): number[] {
  return segments.flatMap(({ arrives }, at) => {
    const next = segments[at + 1];
    return next ? [minutesBetween(arrives, next.departs)] : [];
  });
}

function airportsAt(code: string | undefined): readonly string[] {
  return placeByCode(code ?? "")?.airports ?? [];
}

function touches({ segments }: Slice, airports: readonly string[]): boolean {
  return segments.flatMap(airportsOn).some((airport) => airports.includes(airport));
}

/** An airport of a city that the journey starts or ends in is for that end. Any other is to connect at. */
function usesAirports(slice: Slice, wanted: string[], journey: Leg[], position: number): boolean {
  const wantedAt = (place: Leg["origin"]): string[] =>
    wanted.filter((airport) => airportsAt(codeOf(place)).includes(airport));
  const atEnds = journey.flatMap((leg) => [...wantedAt(leg.origin), ...wantedAt(leg.destination)]);
  const { origin, destination } = journey[position] ?? {};
  const connections = wanted.filter((airport) => !atEnds.includes(airport));
  return [wantedAt(origin), wantedAt(destination), connections].every(
    (airports) => airports.length === 0 || touches(slice, airports),
  );
}
