// Turns what was said about a day into a date, or into the reason why it cannot be one.
import { addDays, daysBetween, type LocalDate } from "../../../travel/dates.js";
import type { DateReading } from "../../../travel/proposal.js";
import type { Span } from "../text/message.js";

/** Monday is 0. `weeks` counts calendar weeks from this one. */
export type WeekdayPhrase = {
  kind: "weekday";
  weekday: number;
  which: "plain" | "this" | "coming" | "next" | "following" | { weeks: number };
  plusDays?: number;
};
/** `months` counts from this month. */
export type CalendarPhrase = {
  kind: "calendar";
  day: number;
  month?: number;
  year?: number;
  months?: number;
};
export type DatePhrase =
  | WeekdayPhrase
  | CalendarPhrase
  | { kind: "fromToday"; days: number }
  | { kind: "fromDeparture"; days: number }
  | { kind: "vague"; weeks?: number; months?: number; month?: number; weekend?: boolean }
  | { kind: "either"; of: DatePhrase[] }
  | { kind: "roughly"; date: DatePhrase }
  /** So many days from another date, or the first such weekday in that direction. */
  | { kind: "beside"; date: DatePhrase; days: number; weekday?: number }
  /** "The second Monday in April". The last one is 0. */
  | { kind: "nth"; nth: number; weekday: number; month?: number; months?: number; year?: number }
  /** So many days from Easter Sunday. */
  | { kind: "easter"; days: number; year?: number }
  | { kind: "lastDay"; month?: number; months?: number }
  /** A date given with its weekday, which must agree. */
  | { kind: "checked"; date: DatePhrase; weekday: number };

export type DateMention = Span & { phrase: DatePhrase };

type Unclear = Extract<DateReading, { kind: "unclear" }>;

/** Airlines sell about this far ahead. A date with no year that is further off has probably just passed. */
const BOOKING_HORIZON_DAYS = 335;
/** "The 20th, back on the 15th" is more likely a typo than a stay of most of a month. */
const LONGEST_IMPLIED_STAY_DAYS = 21;

const MAX_YEARS_AHEAD = 2;

export function known(date: LocalDate): DateReading {
  return { kind: "known", date };
}

export function unclear(why: Unclear["why"], candidates: LocalDate[] = []): DateReading {
  return { kind: "unclear", why, candidates: [...new Set(candidates)].slice(0, 5) };
}

export function datesIn(reading: DateReading): LocalDate[] {
  return reading.kind === "known" ? [reading.date] : reading.candidates;
}

export function dayIn(reading: DateReading | undefined): LocalDate | undefined {
  return reading?.kind === "known" ? reading.date : undefined;
}

export function isDayAlone(said: DatePhrase): boolean {
  return said.kind === "calendar" && (said.month ?? said.months) === undefined;
}

export function eitherDate(a: DatePhrase, b: DatePhrase): DatePhrase {
  return { kind: "either", of: [...(a.kind === "either" ? a.of.slice(0, 4) : [a]), b] };
}

/** "April 10, sorry, the 11th" is still in April, and "next Monday, no, Tuesday" still next week. */
export function withMonthOf(old: DatePhrase, said: DatePhrase): DatePhrase {
  if (old.kind === "checked") return withMonthOf(old.date, said);
  if (old.kind === "weekday" && said.kind === "weekday" && said.which === "plain")
    return { ...said, which: old.which };
  if (old.kind !== "calendar" || said.kind !== "calendar" || !isDayAlone(said)) return said;
  // "The 1st, sorry, the 30th" crosses the end of a month.
  const step = Math.abs(said.day - old.day) > 20 ? Math.sign(old.day - said.day) : 0;
  if (old.month === undefined)
    return { ...said, months: old.months === undefined ? undefined : old.months + step };
  return {
    ...said,
    month: ((old.month + step + 11) % 12) + 1,
    year: step === 0 ? old.year : undefined,
  };
}

function weekdayOf(date: LocalDate): number {
  return (new Date(date).getUTCDay() + 6) % 7;
}

function onOrAfter(date: LocalDate, weekday: number): LocalDate {
  return addDays(date, (weekday - weekdayOf(date) + 7) % 7);
}

function inWeek(today: LocalDate, weeks: number, weekday: number): LocalDate {
  return addDays(today, 7 * weeks + weekday - weekdayOf(today));
}

/** Null if the month has no such day. A month past 12 runs into the next year. */
function dateFrom(year: number, month: number, day: number): LocalDate | null {
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCDate() === day ? date.toISOString().slice(0, 10) : null;
}

/** That day of the month which is `months` after the month of `date`. */
export function dayInMonth(date: LocalDate, months: number, day: number): LocalDate | null {
  return dateFrom(Number(date.slice(0, 4)), Number(date.slice(5, 7)) + months, day);
}

function resolveDayAlone(day: number, today: LocalDate, departure?: LocalDate): DateReading {
  const from = departure ?? today;
  const hasPassed = day < Number(from.slice(8));
  const date = dayInMonth(from, hasPassed ? 1 : 0, day);
  if (!date) return unclear("impossible");
  const isDoubtful = departure && hasPassed && daysBetween(from, date) > LONGEST_IMPLIED_STAY_DAYS;
  return isDoubtful ? unclear("before_departure", [date]) : known(date);
}

function resolveCalendar(
  said: CalendarPhrase,
  today: LocalDate,
  departure?: LocalDate,
): DateReading {
  const { day, month, year, months } = said;
  if (day < 1 || day > 31 || (month !== undefined && (month < 1 || month > 12))) {
    return unclear("impossible");
  }
  if (month === undefined) {
    if (months === undefined) return resolveDayAlone(day, today, departure);
    const date = dayInMonth(today, months, day);
    return date ? known(date) : unclear("impossible");
  }
  const thisYear = Number(today.slice(0, 4));
  const hasPassed = month * 100 + day < Number(today.slice(5).replace("-", ""));
  const date = dateFrom(year ?? thisYear + (hasPassed ? 1 : 0), month, day);
  if (!date) return unclear("impossible");
  if (year !== undefined)
    return year > thisYear + MAX_YEARS_AHEAD ? unclear("impossible") : known(date);
  if (departure && departure > today) {
    const nextYear = dateFrom(Number(date.slice(0, 4)) + 1, month, day);
    const soonAfter = [date, nextYear].find(
      (each) => each && each >= departure && daysBetween(departure, each) <= 90,
    );
    if (soonAfter) return known(soonAfter);
  }
  const hasJustPassed = hasPassed && daysBetween(today, date) > BOOKING_HORIZON_DAYS;
  return hasJustPassed ? unclear("past", [date]) : known(date);
}

function resolveWeekday(said: WeekdayPhrase, today: LocalDate, departure?: LocalDate): DateReading {
  const { weekday, which, plusDays = 0 } = said;
  if (typeof which === "object") return known(inWeek(today, which.weeks, weekday));
  const coming = onOrAfter(addDays(today, 1), weekday);
  if (plusDays > 0) return known(addDays(coming, plusDays));
  if (which === "this") return known(onOrAfter(today, weekday));
  if (departure) {
    const first = onOrAfter(addDays(departure, 1), weekday);
    if (which === "following") return known(inWeek(departure, 1, weekday));
    const nextWeek = inWeek(today, 1, weekday);
    return known(which === "next" && nextWeek > first ? nextWeek : first);
  }
  if (which === "following") return unclear("vague", [addDays(coming, 7), coming]);
  if (which === "next") return known(inWeek(today, 1, weekday));
  // Somebody who says "Tuesday" on a Tuesday would have said "today" for today.
  return known(coming);
}

function firstOfMonth(
  said: { month?: number; months?: number; year?: number },
  today: LocalDate,
  monthsLater: number,
): LocalDate {
  if (said.year && said.month) return dateFrom(said.year, said.month + monthsLater, 1) ?? today;
  const months =
    said.month === undefined
      ? (said.months ?? 0)
      : (said.month - Number(today.slice(5, 7)) + 12) % 12;
  return dayInMonth(today, months + monthsLater, 1) ?? today;
}

/** Gauss's rule, with the constants that hold from 1900 to 2099. */
function easterSunday(year: number): LocalDate {
  const moon = (19 * (year % 19) + 24) % 30;
  const fullMoon = moon === 29 || (moon === 28 && year % 19 > 10) ? moon - 1 : moon;
  return onOrAfter(addDays(`${year}-03-22`, fullMoon), 6);
}

function resolveUnchecked(said: DatePhrase, today: LocalDate, departure?: LocalDate): DateReading {
  switch (said.kind) {
    case "calendar":
      return resolveCalendar(said, today, departure);
    case "weekday":
      return resolveWeekday(said, today, departure);
    case "fromToday":
      return known(addDays(today, said.days));
    case "fromDeparture":
      return departure ? known(addDays(departure, said.days)) : unclear("vague");
    case "either": {
      const dates = said.of.flatMap((each) => datesIn(resolve(each, today, departure)));
      const [only] = dates;
      const agree = dates.length === said.of.length && dates.every((date) => date === only);
      return only && agree ? known(only) : unclear("vague", dates);
    }
    case "roughly": {
      const days = datesIn(resolve(said.date, today, departure));
      return unclear(
        "vague",
        days.flatMap((day) => [0, 1, -1].map((step) => addDays(day, step))),
      );
    }
    case "beside": {
      const date = dayIn(resolve(said.date, today));
      if (!date) return unclear("vague");
      if (said.weekday === undefined) return known(addDays(date, said.days));
      return known(onOrAfter(addDays(date, said.days > 0 ? 1 : -7), said.weekday));
    }
    case "easter": {
      const year = said.year ?? Number(today.slice(0, 4));
      const date = addDays(easterSunday(year), said.days);
      return known(date >= today || said.year ? date : addDays(easterSunday(year + 1), said.days));
    }
    case "lastDay":
      return known(addDays(firstOfMonth(said, today, 1), -1));
    case "nth":
      return known(
        onOrAfter(
          addDays(firstOfMonth(said, today, said.nth === 0 ? 1 : 0), 7 * (said.nth - 1)),
          said.weekday,
        ),
      );
    case "checked": {
      const reading = resolve(said.date, today, departure);
      if (reading.kind !== "known" || weekdayOf(reading.date) === said.weekday) return reading;
      const nearest = onOrAfter(addDays(reading.date, -3), said.weekday);
      return unclear("contradictory", [reading.date, nearest]);
    }
    default: {
      const { weeks, weekend } = said;
      const weekdays = weekend ? [4, 5, 6] : [0, 1, 2, 3, 4];
      return unclear(
        "vague",
        weeks === undefined ? [] : weekdays.map((day) => inWeek(today, weeks, day)),
      );
    }
  }
}

/** With `departure`, the date is a later leg's: it counts from that day and may not precede it. */
export function resolve(said: DatePhrase, today: LocalDate, departure?: LocalDate): DateReading {
  const reading = resolveUnchecked(said, today, departure);
  const earliest = departure && departure > today ? departure : today;
  if (reading.kind === "unclear") {
    return { ...reading, candidates: reading.candidates.filter((date) => date >= earliest) };
  }
  if (reading.date < today) return unclear("past");
  return reading.date < earliest ? unclear("before_departure") : reading;
}
