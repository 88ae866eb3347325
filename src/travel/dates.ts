import { Temporal } from "temporal-polyfill";
import { z } from "zod";
import { memoize } from "./memoize.js";

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** YYYY-MM-DD on the calendar of the place in question. Such dates sort as text. */
export const localDateSchema = z.iso.date();
export type LocalDate = string;

/** YYYY-MM-DDTHH:MM on the wall clock of the place in question. */
export const localTimeSchema = z.string().regex(/^\d{4}-\d\d-\d\dT\d\d:\d\d$/);
export type LocalTime = string;

export function addDays(date: LocalDate, days: number): LocalDate {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

export function daysBetween(first: LocalDate, second: LocalDate): number {
  return Math.round((Date.parse(second) - Date.parse(first)) / DAY_MS);
}

export function dateOf(time: LocalTime): LocalDate {
  return time.slice(0, 10);
}

/** "HH:MM" */
export function clockOf(time: LocalTime): string {
  return time.slice(11);
}

// The Temporal polyfill is slow, and a trip converts the same few times again and again.
const localTimeAtMinute = memoize((minute: number, timeZone: string) =>
  Temporal.Instant.fromEpochMilliseconds(minute * MINUTE_MS)
    .toZonedDateTimeISO(timeZone)
    .toPlainDateTime()
    .toString({ smallestUnit: "minute" }),
);

export function localTimeAt(instantMs: number, timeZone: string): LocalTime {
  return localTimeAtMinute(Math.floor(instantMs / MINUTE_MS), timeZone);
}

export function localDateAt(instantMs: number, timeZone: string): LocalDate {
  return dateOf(localTimeAt(instantMs, timeZone));
}

export const instantMsOf: (time: LocalTime, timeZone: string) => number = memoize(
  (time, timeZone) => Temporal.PlainDateTime.from(time).toZonedDateTime(timeZone).epochMilliseconds,
);

export const isTimeZone: (name: string) => boolean = memoize((name: string) => {
  try {
    localTimeAt(0, name);
    return true;
  } catch {
    return false;
  }
});

/** Someone who lands before this needs the room from the evening before. */
const NIGHT_ENDS_AT = "04:00";

export function firstNightAfter(landing: LocalTime): LocalDate {
  return addDays(dateOf(landing), clockOf(landing) < NIGHT_ENDS_AT ? -1 : 0);
}
