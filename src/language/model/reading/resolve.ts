// Turns one quote into one value, with the built-in reader's own place data and date grammar.
import { isDeepStrictEqual } from "node:util";
import { fold } from "../../../travel/text.js";
import {
  daysBetween,
  localDateAt,
  localDateSchema,
  type LocalDate,
} from "../../../travel/dates.js";
import { languageSchema } from "../../../travel/language.js";
import { minorUnitDigits, money, type Money } from "../../../travel/money.js";
import { cityName, countryName, placeByCode } from "../../../travel/places/places.js";
import { REGION_NAMES } from "../../../travel/places/names.js";
import type {
  DateReading,
  PlaceReading,
  ReadingContext,
  Wishes,
} from "../../../travel/proposal.js";
import { datesIn, unclear } from "../../grammar/dates/calendar.js";
import { MAX_CANDIDATES } from "../../grammar/places/gazetteer.js";
import { readDate, readMessage, readPlace } from "../../read.js";
import type { QuoteFinder } from "./negations.js";
import { findQuotes, numbersIn, wordsOf, type Quote } from "../quotes.js";

export type Source = { text: string; context: ReadingContext; find: QuoteFinder };

/** The model reported something that the message does not say. */
export class Ungrounded extends Error {}

const FURTHEST_DAYS = 366;
const MAX_MENTIONS = 4;
const WIDENINGS = [
  { before: 0, after: 2 },
  { before: 2, after: 0 },
  { before: 1, after: 1 },
  { before: 0, after: 1 },
  { before: 1, after: 0 },
];
const LARGEST_BUDGET = 1e9;
export const LONGEST_QUOTE_CHARACTERS = 200;

/** The quoted words as the traveller spelt them. */
export function quoteFrom(said: string, { text }: Source): string {
  const quote = findQuotes(text, said).at(-1);
  if (!quote) throw new Ungrounded(`"${said}" is not in the message`);
  return quote.text;
}

/** Drops a quote that is too long, or that is a placeholder such as "[email]" for redacted words. */
export function shortOnly(quote: string): string | undefined {
  const placeholder = /[[\]]|^(name|email|number|link|document)$/.test(quote);
  return placeholder || quote.length > LONGEST_QUOTE_CHARACTERS ? undefined : quote;
}

export function wishesIn(words: string, { context }: Source): Wishes {
  const { proposal } = readMessage(words, { ...context, asked: undefined });
  return proposal.kind === "trip" ? proposal.wishes : {};
}

/** Neighbouring words count too: a model may quote "Porto" out of "Porto Alegre". */
export function placeFrom(said: string, source: Source): PlaceReading {
  const spelt = quoteFrom(said, source);
  const quoted = readPlace(spelt, source.context);
  const mentions = findQuotes(source.text, said).slice(-MAX_MENTIONS);
  const readings = mentions.map((quote) => wholeName(quote, source) ?? quoted);
  const [reading = quoted] = readings;
  if (readings.every((other) => isDeepStrictEqual(other, reading))) return reading;
  const candidates = [...new Set(readings.flatMap(codesOf))].slice(0, MAX_CANDIDATES);
  return { kind: "unclear", why: "ambiguous", said: spelt, candidates };
}

/** The place named by a quote and its neighbours, if they are all part of that place's name. */
function wholeName({ first, last }: Quote, { text, context }: Source): PlaceReading | undefined {
  const words = wordsOf(text);
  for (const { before, after } of WIDENINGS) {
    const [from, to] = [words[first - before], words[last + after]];
    if (!from || !to) continue;
    const reading = readPlace(text.slice(from.start, to.end), context);
    const place = reading.kind === "known" ? placeByCode(reading.code) : undefined;
    if (!place) continue;
    const { code, name, country, region } = place;
    const names = [name, REGION_NAMES[country]?.get(region ?? "") ?? ""].concat(
      languageSchema.options.flatMap((language) => [
        cityName(code, language),
        countryName(country, language),
      ]),
    );
    const parts = new Set(fold(names.join(" ")).split(" "));
    const added = [
      ...words.slice(first - before, first),
      ...words.slice(last + 1, last + after + 1),
    ];
    // A state's code counts only in capitals: "London on Friday" is not in Ontario.
    const belongs = added.every(
      ({ folded, start, end }) => parts.has(folded) || text.slice(start, end) === region,
    );
    if (belongs) return reading;
  }
  return undefined;
}

export function codesOf(place: PlaceReading): string[] {
  return place.kind === "known" ? [place.code] : place.candidates;
}

/** A date is certain only if the grammar gets it from the quote. The model's own is a suggestion. */
export function dateFrom(
  day: { said: string; date: string | null },
  source: Source,
  later?: { after: LocalDate | undefined },
): DateReading {
  const { context } = source;
  const parsed = readDate(
    quoteFrom(day.said, source),
    later
      ? { ...context, asked: "returnDate", departDate: later.after }
      : { ...context, asked: "date" },
  );
  if (parsed?.kind === "known" && day.date === parsed.date) return parsed;
  if (parsed?.kind === "unclear" && parsed.why !== "vague") return parsed;

  const today = localDateAt(context.nowMs, context.timeZone);
  const guess = localDateSchema.safeParse(day.date).data;
  const plausible =
    guess && guess >= (later?.after ?? today) && daysBetween(today, guess) <= FURTHEST_DAYS;
  if (parsed && !plausible && day.date !== null) return parsed;
  return unclear("vague", [...(plausible ? [guess] : []), ...(parsed ? datesIn(parsed) : [])]);
}

export function checkNumber(claimed: number | null, said: string, most: number): number {
  const holds = claimed !== null && Number.isInteger(claimed) && numbersIn(said).includes(claimed);
  if (!holds || claimed > most) throw new Ungrounded(`"${said}" does not say ${claimed}`);
  return claimed;
}

export function budgetFrom(
  { said, amount, currency }: { said: string; amount: number; currency: string | null },
  source: Source,
): Money | undefined {
  const { figure, next } = figureAround(said, source);
  if (!numbersIn(figure).includes(amount) || amount > LARGEST_BUDGET) {
    throw new Ungrounded(`"${figure}" does not say ${amount}`);
  }
  // The currency may be just outside the quote.
  const words = figure + next;
  const named = currency !== null && namesCurrency(words, currency) ? currency : null;
  const code =
    named ??
    (wishesIn(`budget ${words}`, source).budget ?? wishesIn("budget 1000", source).budget)
      ?.currency;
  if (currency !== null && currency !== code) {
    throw new Ungrounded(`"${figure}" does not say ${currency}`);
  }
  return code ? money(amount.toFixed(minorUnitDigits(code)), code) : undefined;
}

/** The quote with the rest of its figure, so that "500" cannot be lifted out of "R$ 1.500". */
function figureAround(said: string, source: Source): { figure: string; next: string } {
  const { text } = source;
  const quote = quoteFrom(said, source);
  const start = wordsOf(text)[findQuotes(text, said).at(-1)?.first ?? 0]?.start ?? 0;
  const before = text.slice(Math.max(0, start - 20), start);
  const [head = ""] =
    /(?:[A-Z]{0,2}\p{Sc} ?|\b[A-Z]{3} )?(?:\d{1,3}[.,]){0,3}$/u.exec(before) ?? [];
  const [, tail = "", next = ""] =
    /^((?:[.,]\d+)*(?: ?(?:k|mil|thousand|grand|hundred)\b)?(?: ?\p{Sc})?)((?: \p{L}+){0,2})/iu.exec(
      text.slice(start + quote.length),
    ) ?? [];
  return { figure: head + quote + tail, next };
}

/** By its code or its name. Signs are left to the grammar, because "$" depends on the locale. */
function namesCurrency(quote: string, code: string): boolean {
  if (!Intl.supportedValuesOf("currency").includes(code)) return false;
  const said = new Set(wordsOf(quote.replaceAll(/\d/g, " ")).map(({ folded }) => folded));
  const names = ["en", "pt-BR"].map((locale) => {
    const format = new Intl.NumberFormat(locale, {
      style: "currency",
      currency: code,
      currencyDisplay: "name",
    });
    return fold(format.formatToParts(2).find(({ type }) => type === "currency")?.value ?? code);
  });
  return [code.toLowerCase(), ...names].some((name) =>
    name.split(" ").every((word) => said.has(word)),
  );
}
