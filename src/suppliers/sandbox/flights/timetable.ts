// Each airline flies a leg at the same local times, under the same numbers, every day.
import { type LocalDate, MINUTE_MS } from "../../../travel/dates.js";
import { distanceKm } from "../../../travel/places/places.js";
import type { Chance } from "../chance.js";
import { rankOf } from "./network.js";
import type { Leg } from "./routes.js";
import { clocksChangeNear, instantOfWall, offsetMs } from "./wall-clock.js";

export type Flight = Leg & { flightNumber: string; departsAtMs: number; arrivesAtMs: number };

const DAY_MINUTES = 24 * 60;
const LONG_HAUL_KM = 4800;
const FIRST_DEPARTURE = 6 * 60;
const FIRST_ARRIVAL = 6 * 60;
const LAST_ARRIVAL = 23 * 60 + 15;
const WINTER_AND_SUMMER_MS = [Date.UTC(2026, 0, 15), Date.UTC(2026, 6, 15)];

/** In order of departure. */
export function flightsOn(chance: Chance, leg: Leg, date: LocalDate): Flight[] {
  const { from, to, carrier } = leg;
  const km = distanceKm(from, to);
  const draw = chance.about(carrier.code, from.code, to.code);
  const minutes = blockMinutes(leg, km);
  const slots = sociableSlots(leg, km, minutes);
  const count = flightsADay(leg, km);
  const firstNumber = firstFlightNumber(chance, leg, km);

  return Array.from({ length: count }, (_, nth): Flight => {
    // The day's first flight leaves early in its share of the day, and the last one late.
    const lean = count > 2 ? (0.6 * nth) / (count - 1) : draw.about("lean").between(0, 0.6);
    const share = (nth + lean + draw.about("time", nth).between(0, 0.4)) / count;
    const minute = slots[Math.floor(share * slots.length)] ?? FIRST_DEPARTURE;
    const departsAtMs = instantOfWall(Date.parse(date) + minute * MINUTE_MS, from.timeZone);
    const paddedMinutes = minutes + draw.about("padding", nth).index(12);
    return {
      ...leg,
      flightNumber: String(firstNumber + 2 * nth),
      departsAtMs,
      arrivesAtMs: departsAtMs + paddedMinutes * MINUTE_MS,
    };
  }).filter(
    ({ departsAtMs, arrivesAtMs }) =>
      !clocksChangeNear(departsAtMs, from.timeZone) && !clocksChangeNear(arrivesAtMs, to.timeZone),
  );
}

/** From -1, due west, to 1, due east, the short way round. */
function eastwardness({ from, to }: Leg): number {
  const east = ((to.longitude - from.longitude + 540) % 360) - 180;
  return east / (Math.hypot(east, to.latitude - from.latitude) || 1);
}

/** Gate to gate. The jet stream shortens flights to the east. */
function blockMinutes(leg: Leg, km: number): number {
  const groundMinutes = Math.min(42, 22 + km / 12);
  return Math.round(groundMinutes + (km / 14) * (1 - 0.06 * eastwardness(leg)));
}

function flightsADay({ from, to }: Leg, km: number): number {
  const rank = Math.min(rankOf(from), rankOf(to));
  if (km >= LONG_HAUL_KM) return rank === 4 && km < 7000 ? 4 : 2;
  return 3 + rank + (km < 1200 ? rank : 0);
}

/** The minutes of the day at which a flight can leave, and land while people are awake. */
function sociableSlots(leg: Leg, km: number, minutes: number): number[] {
  const shiftsMs = WINTER_AND_SUMMER_MS.map(
    (atMs) => offsetMs(atMs, leg.to.timeZone) - offsetMs(atMs, leg.from.timeZone),
  );
  const onTheClock = minutes + shiftsMs.reduce((a, b) => a + b) / shiftsMs.length / MINUTE_MS;
  const landsAwake = (slot: number): boolean => {
    const arrival = (slot + onTheClock + 2 * DAY_MINUTES) % DAY_MINUTES;
    return arrival >= FIRST_ARRIVAL && arrival <= LAST_ARRIVAL;
  };
  const between = (firstHour: number, lastHour: number): number[] =>
    Array.from({ length: (lastHour - firstHour) * 12 }, (_, n) => firstHour * 60 + n * 5).filter(
      landsAwake,
    );

  if (km < LONG_HAUL_KM) return between(6, km < 3000 ? 22 : 24);
  // Long flights go west by day, and every other way by night.
  const usual = eastwardness(leg) < -0.85 ? between(8, 19) : between(16, 24);
  return usual.length >= 24 ? usual : between(7, 24);
}

/** Low numbers for long flights, high ones for small airports; odd one way and even the other. */
function firstFlightNumber(chance: Chance, { from, to, carrier }: Leg, km: number): number {
  const isRegional = Math.min(rankOf(from), rankOf(to)) < 2;
  const [lowest, spread] = km >= LONG_HAUL_KM ? [10, 480] : isRegional ? [3000, 1400] : [300, 1200];
  const draw = chance.about("number", carrier.code, ...[from.code, to.code].sort());
  return lowest + 2 * draw.index(spread) + (from.code < to.code ? 1 : 0);
}
