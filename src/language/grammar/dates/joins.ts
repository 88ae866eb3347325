// Joins date phrases that speak of one day between them: "Tuesday, April 14", "Friday next week".
import {
  eitherDate,
  isDayAlone,
  withMonthOf,
  type DatePhrase,
  type DateMention,
} from "./calendar.js";
import type { Message, Span } from "../text/message.js";
import { CARDINAL, PORTUGUESE_ORDINAL } from "../text/numbers.js";
import { ending, exactly, starting } from "../text/patterns.js";

const SAME_DAY_GAP = exactly`(?:(?:,|\(|<time>|on|no|morning|afternoon|evening|night|de manha|
  [ad]e? (?:tarde|noite)|
  (?:which|that) is(?: a)?|que eh)(?: |$)){0,3}`;
const EITHER_GAP = exactly`(?:(?:morning|afternoon|evening|night|<time>|,) ){0,2}(?:or|ou)
  (?: (?:maybe|on|else|talvez|na|no|em|early)){0,2}`;
const BESIDE_GAP = exactly`|o|d[eoa]|after|before|depois d[eoa]|antes d[eoa]|apos`;
const PERIOD_GAP = exactly`(?:(?:,|of|on|in|da|de|na|no|<time>|morning|afternoon|evening|night)
  (?: |$)){0,3}`;
const RANGE_GAP = exactly`|to|-|through|thru|till?|until|and|a|ao|ate|e`;
const ROUGHLY = ending`around|about|roughly|week of|after|before|por volta d[eo]|la pel[oa]|
  semana d[eo]|depois d[eo]|antes d[eo]`;
const HANGS_ON_EVENT = starting`(?:after|before|depois d[eoa]|antes d[eoa])
  (?! work| lunch| dinner| almoco| trabalho| expediente| [<.,;]|$)`;
/** Words that would change the day if they had been understood: "every Monday", "the 5th of that month". */
const UNREAD_BEFORE = ending`every|each|tod[oa]s?(?: [oa]s)?|${PORTUGUESE_ORDINAL}(?<!quarto|segundo)|
  cyber|palm|maundy|shrove|terceira|third|fourth|fifth`;
const UNREAD_AFTER = starting`(?:of|d[eoa]|daquel[ea])(?: the| that)?(?: [a-z]+)? 
  (?:week|month|year|semana|mes|ano)|(?:do ${CARDINAL}|santa|chines)(?= [.,;]|$)|
  de (?:aleluia|ramos)`;
export const RETURNING = /\b(?:back|return|volt|retorn)/;

function joined(message: Message, first: DateMention, second: DateMention): DatePhrase | null {
  const [a, b] = [first.phrase, second.phrase];
  const gap = message.between(first.to, second.from);
  const tie = message.tokens[second.from]?.tie;
  if (EITHER_GAP.test(gap) || (gap === "" && tie === "/" && a.kind === b.kind)) {
    return eitherDate(withMonthOf(b, a), withMonthOf(a, b));
  }
  if (
    a.kind === "fromDeparture" &&
    BESIDE_GAP.test(gap) &&
    /(?:after|before|antes|depois|apos)$/.test(message.tokens[first.to - 1]?.word ?? "")
  ) {
    return { kind: "beside", date: b, days: a.days };
  }
  if (a.kind === "weekday" && gap.length > 2 && BESIDE_GAP.test(gap)) {
    return {
      kind: "beside",
      date: b,
      days: /^(?:before|antes)/.test(gap) ? -1 : 1,
      weekday: a.weekday,
    };
  }
  if (a.kind === "vague" && a.weekend && gap === "of") return { kind: "roughly", date: b };
  // "Thursday of last week"
  if (b.kind === "fromToday" && b.days < 0 && /^(?:of|d[oa])$/.test(gap)) return b;
  if (tie || !SAME_DAY_GAP.test(gap) || (gap === "no" && !message.isPortuguese)) return null;
  const isDay = ({ kind }: DatePhrase): boolean => kind === "calendar" || kind === "fromToday";
  if (a.kind === "weekday" && isDay(b)) return { kind: "checked", date: b, weekday: a.weekday };
  if (b.kind === "weekday" && isDay(a)) return { kind: "checked", date: a, weekday: b.weekday };
  return a.kind === "fromToday" && b.kind === "calendar" ? eitherDate(a, b) : null;
}

/** "Next week" and "in April" say where to look for the first "Tuesday" or "the 10th". */
function narrowed(period: DatePhrase, day: DatePhrase): DatePhrase | null {
  if (period.kind !== "vague") return null;
  const { weeks, month, months } = period;
  if (day.kind === "weekday" && weeks !== undefined && typeof day.which === "string") {
    return { ...day, which: { weeks } };
  }
  return day.kind === "calendar" && isDayAlone(day) && (month ?? months) !== undefined
    ? { ...day, month, months }
    : null;
}

/** Merges each period into the day that it narrows: "next week" and "Tuesday" become one mention. */
function withPeriodsApplied(message: Message, mentions: DateMention[]): DateMention[] {
  const gap = (a: Span, b: Span): string => message.between(a.to, b.from);
  return mentions.filter((period, index) => {
    const [earlier, previous, next] = [-2, -1, 1].map((step) => mentions[index + step]);
    const fits = (day: DateMention | undefined): day is DateMention =>
      day !== undefined && narrowed(period.phrase, day.phrase) !== null;
    let day = fits(next) && !RETURNING.test(gap(period, next)) ? next : undefined;
    if (fits(previous) && PERIOD_GAP.test(gap(previous, period))) {
      day = fits(earlier) && RANGE_GAP.test(gap(earlier, previous)) ? earlier : previous;
    }
    if (day) day.phrase = narrowed(period.phrase, day.phrase) ?? day.phrase;
    return !day;
  });
}

export function joinDates(message: Message, found: DateMention[]): DateMention[] {
  const mentions: DateMention[] = [];
  let joins = 0;
  for (const mention of found.toSorted((a, b) => a.from - b.from)) {
    const previous = mentions.at(-1);
    const both = previous && joins < 5 ? joined(message, previous, mention) : null;
    joins = both ? joins + 1 : 0;
    if (!previous || !both) mentions.push(mention);
    else {
      message.excuse({ from: previous.to, to: mention.from });
      Object.assign(previous, { to: mention.to, phrase: both });
    }
  }
  return withPeriodsApplied(message, mentions).map((mention) => {
    const { phrase } = mention;
    // Only the traveller knows when "the Friday after the board meeting" is.
    const dependsOnEvent =
      phrase.kind === "weekday" &&
      message.at(mention.from - 1) === "the" &&
      HANGS_ON_EVENT.test(message.after(mention.to));
    const isHalfRead =
      UNREAD_BEFORE.test(message.before(mention.from)) ||
      UNREAD_AFTER.test(message.after(mention.to));
    if (dependsOnEvent || isHalfRead) return { ...mention, phrase: { kind: "vague" } };
    const isRough =
      ROUGHLY.test(message.before(mention.from)) ||
      /^(?:ish|or so|or thereabouts|mais ou menos)\b/.test(message.after(mention.to));
    return isRough && phrase.kind !== "vague"
      ? { ...mention, phrase: { kind: "roughly", date: phrase } }
      : mention;
  });
}
