import fc from "fast-check";
import { Temporal } from "temporal-polyfill";
import { expect, test } from "vitest";
import { readDate, readMessage } from "../../src/language/read.js";
import type { DateReading, ReadingContext, Wishes } from "../../src/travel/proposal.js";

// Temporal and Intl do the calendar's sums and spelling here, so the grammar is not its own judge.
type Moment = { context: ReadingContext; today: Temporal.PlainDate };

const RUNS = { seed: 20_270_301, numRuns: 150 };
const ZONES = [
  "Pacific/Kiritimati",
  "Asia/Kolkata",
  "Europe/London",
  "America/Sao_Paulo",
  "Pacific/Pago_Pago",
];

function moments(...locales: string[]): fc.Arbitrary<Moment> {
  return fc
    .record({
      nowMs: fc
        .integer({ min: 0, max: 12 * 365 * 24 })
        .map((hours) => Date.parse("2024-01-01") + hours * 3_600_000),
      timeZone: fc.constantFrom(...ZONES),
      locale: fc.constantFrom(...locales),
    })
    .map((context) => ({
      context,
      today: Temporal.Instant.fromEpochMilliseconds(context.nowMs)
        .toZonedDateTimeISO(context.timeZone)
        .toPlainDate(),
    }));
}

const anyMoment = moments("en-US", "en-GB", "pt-BR");
const daysAhead = fc.integer({ min: 0, max: 300 });

function spelt(
  date: Temporal.PlainDate,
  locale: string,
  style: Intl.DateTimeFormatOptions,
): string {
  return new Date(date.toString()).toLocaleDateString(locale, { ...style, timeZone: "UTC" });
}

function on(date: Temporal.PlainDate): DateReading {
  return { kind: "known", date: date.toString() };
}

function wishesIn(text: string, context: ReadingContext): Wishes {
  const { proposal } = readMessage(text, context);
  return proposal.kind === "trip" ? proposal.wishes : {};
}

test("any coming date is read back from each way that its locale writes it", () => {
  const styles = fc.constantFrom<Intl.DateTimeFormatOptions[]>(
    { dateStyle: "full" },
    { dateStyle: "long" },
    { dateStyle: "medium" },
    { dateStyle: "short" },
    { day: "numeric", month: "numeric" },
    { day: "numeric", month: "long" },
    { weekday: "short", day: "numeric", month: "short" },
  );
  fc.assert(
    fc.property(anyMoment, daysAhead, styles, ({ context, today }, days, style) => {
      const date = today.add({ days });
      const text = spelt(date, context.locale, style);
      expect([text, readDate(text, context)]).toEqual([text, on(date)]);
      expect(wishesIn(`GRU-MIA ${text}`, context).date).toEqual(on(date));
      expect(readDate(date.toString(), context)).toEqual(on(date));
    }),
    { ...RUNS, numRuns: 600 },
  );
});

test("relative days count from the traveller's own today", () => {
  fc.assert(
    fc.property(anyMoment, fc.integer({ min: 2, max: 99 }), ({ context, today }, count) => {
      const phrases = {
        today: 0,
        hoje: 0,
        tomorrow: 1,
        "depois de amanhã": 2,
        [`in ${count} days`]: count,
        [`daqui a ${count} dias`]: count,
      };
      for (const [text, days] of Object.entries(phrases))
        expect(readDate(text, context)).toEqual(on(today.add({ days })));
    }),
    RUNS,
  );
});

test("a weekday is the next such day, and a return's counts from the departure", () => {
  const withinWeek = fc.integer({ min: 1, max: 7 });
  fc.assert(
    fc.property(anyMoment, withinWeek, withinWeek, ({ context, today }, out, stay) => {
      const [first, last] = [today.add({ days: out }), today.add({ days: out + stay })];
      const [a, b] = [first, last].map((date) => spelt(date, context.locale, { weekday: "long" }));
      const text =
        context.locale === "pt-BR" ? `GRU-MIA ${a}, volto ${b}` : `GRU-MIA ${a}, back ${b}`;
      expect(wishesIn(text, context)).toMatchObject({ date: on(first), returnDate: on(last) });
    }),
    RUNS,
  );
});

test("a range or a night count ends on the right day, across months and years", () => {
  fc.assert(
    fc.property(
      moments("en-US"),
      daysAhead,
      fc.integer({ min: 1, max: 20 }),
      ({ context, today }, days, nights) => {
        const [first, last] = [today.add({ days }), today.add({ days: days + nights })];
        const [a, b] = [first, last].map((date) =>
          spelt(date, "en-US", { day: "numeric", month: "long" }),
        );
        const inPortuguese = spelt(last, "pt-BR", { day: "numeric", month: "long" });
        for (const when of [
          `${a} to ${b}`,
          `${a}-${last.day}`,
          `${a} for ${nights} nights`,
          `de ${first.day} a ${inPortuguese}`,
        ]) {
          expect(wishesIn(`GRU-MIA ${when}`, context), when).toMatchObject({
            date: on(first),
            returnDate: on(last),
          });
        }
      },
    ),
    RUNS,
  );
});

test("a date that is past, or that disagrees with its weekday, is always asked about", () => {
  fc.assert(
    fc.property(
      anyMoment,
      daysAhead,
      fc.integer({ min: 1, max: 6 }),
      ({ context, today }, days, offBy) => {
        const past = spelt(today.subtract({ days: days + 1 }), context.locale, {
          dateStyle: "long",
        });
        expect(readDate(past, context)).toMatchObject({ kind: "unclear", why: "past" });
        const date = today.add({ days });
        const weekday = spelt(date.add({ days: offBy }), context.locale, { weekday: "long" });
        const text = `${weekday}, ${spelt(date, context.locale, { dateStyle: "long" })}`;
        expect(readDate(text, context)).toMatchObject({ kind: "unclear", why: "contradictory" });
      },
    ),
    RUNS,
  );
});

test("no jumble of date words gives a day that is past, unreal or before the departure", () => {
  const words =
    `0 1 2 12 29 30 31 99 31st 1º 2/29 13/13 12/03 2026-02-30 0000-01-01 1/1/99 feb march de dez may mon friday sexta
    next last this week month que vem tomorrow ontem the of day days nights dia to - or , back volta before after for in sorry not
    first later ago same 999 weeks from now daqui a`.split(/\s+/);
  const jumble = fc.array(fc.constantFrom(...words), { maxLength: 9, size: "max" });
  fc.assert(
    fc.property(anyMoment, jumble, ({ context, today }, said) => {
      const { date, returnDate } = wishesIn(`GRU-MIA ${said.join(" ")}`, context);
      for (const reading of [date, returnDate]) {
        const days = reading?.kind === "known" ? [reading.date] : (reading?.candidates ?? []);
        expect(days.filter((day) => Temporal.PlainDate.compare(day, today) < 0)).toEqual([]);
        expect(days.length).toBeLessThanOrEqual(5);
      }
      const isBackwards =
        date?.kind === "known" && returnDate?.kind === "known" && returnDate.date < date.date;
      expect(isBackwards).toBe(false);
    }),
    { ...RUNS, numRuns: 2000 },
  );
});

test("a field's date must account for all its words, and only a return counts from the departure", () => {
  const context = {
    nowMs: Date.parse("2026-03-03T15:00Z"),
    timeZone: "UTC",
    locale: "en-US",
    departDate: "2026-04-14",
  };
  expect(readDate("Friday", context)).toEqual({ kind: "known", date: "2026-03-06" });
  expect(readDate("Friday", { ...context, asked: "returnDate" })).toEqual({
    kind: "known",
    date: "2026-04-17",
  });
  expect(readDate("my birthday", context)).toBeNull();
  expect(readDate("Friday unless it snows", context)).toBeNull();
});

// 2049 and 2076 are the years in which Gauss's rule needs its two exceptions.
test.each(["2025-04-20", "2027-03-28", "2035-03-25", "2038-04-25", "2049-04-18", "2076-04-19"])(
  "Easter Sunday is on %s",
  (date) => {
    const nowMs = Date.parse(`${date.slice(0, 4)}-01-10`);

    const reading = readDate("Easter Sunday", { nowMs, timeZone: "UTC", locale: "en-US" });

    expect(reading).toEqual({ kind: "known", date });
  },
);
