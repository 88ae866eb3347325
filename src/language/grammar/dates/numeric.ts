// Dates in figures: "3/12", "12.03.", "14 do 5". Which figure is the month depends on the writer.
import { memoize } from "../../../travel/memoize.js";
import type { Message } from "../text/message.js";
import { phrase } from "../text/patterns.js";
import type { CalendarPhrase, DatePhrase } from "./calendar.js";

export const NUMERIC: RegExp = phrase`(?:dia )?(?<digits>\d\d?/\d\d?,20\d\d|\d{1,4}(?:[/.-]\d{1,4}){1,2}\.?|
  \d\d? (?:/|do) \d\d?(?: / (?:\d\d){1,2})?(?! (?:de )?(?:mes|proximo))|\d\d? \d\d? 20\d\d)`;
const DAY_AND_MONTH = /^\d\d?(?:(?:\/| \/ | do )\d\d?|\.\d\d\.?|\D+\d\d?\D+(?:\d\d){1,2})$/;
const ONLY_DAY_FIRST = /(?:^| )(?:1[3-9]|2\d|3[01])\/(?:0?[1-9]|1[0-2])(?![^ /])(?<!24\/7)/;
const ONLY_MONTH_FIRST = /(?:^| )(?:0?[1-9]|1[0-2])\/(?:1[3-9]|2\d|3[01])(?![^ /])/;

/** English is written in any country's order, so there the country decides. */
const isMonthFirst = memoize((locale: string) => {
  const { language, region } = new Intl.Locale(locale);
  const spoken =
    language === "en" && region && new Intl.Locale(`und-${region}`).maximize().language;
  const local = spoken ? `${spoken}-${region}` : locale;
  const types = new Intl.DateTimeFormat(local).formatToParts(0).map((part) => part.type);
  return types.indexOf("month") < types.indexOf("day");
});

/** In "12/04 to 15/04" the second date shows the order of the first. */
function orderShownBy(message: Message): "dayFirst" | "monthFirst" | undefined {
  const [day, month] = [ONLY_DAY_FIRST, ONLY_MONTH_FIRST].map((it) => it.test(message.words));
  return day === month ? undefined : day ? "dayFirst" : "monthFirst";
}

/** Make it before any date is taken. It returns null for figures that are no date. */
export function numericDateReader(
  message: Message,
  locale: string,
): (digits: string) => DatePhrase | null {
  const shown = orderShownBy(message);
  return (digits) => {
    const [first = 0, second = 0, third] = (digits.match(/\d+/g) ?? []).map(Number);
    if (/^\d{4}\D\d\d?\D\d\d?$/.test(digits)) {
      return { kind: "calendar", year: first, month: second, day: third ?? 0 };
    }
    if (/^\d\d?\/20\d\d$/.test(digits)) return { kind: "vague" };
    if (digits === "24/7" || !DAY_AND_MONTH.test(digits)) return null;
    const year = third === undefined || third > 99 ? third : 2000 + third;
    const monthFirst: CalendarPhrase = { kind: "calendar", month: first, day: second, year };
    const dayFirst: CalendarPhrase = { kind: "calendar", month: second, day: first, year };
    if (/^\d+\.\d+$/.test(digits) && (second > 12 || second === 0 || isMonthFirst(locale)))
      return null;
    if (first > 12 || first === second || digits.includes("do")) return dayFirst;
    if (second > 12) return monthFirst;
    if (shown) return shown === "dayFirst" ? dayFirst : monthFirst;
    if (!isMonthFirst(locale)) return dayFirst;
    // Many people leave their chat app in US English, and still write the day first.
    const looksDayFirst = message.language === "pt-BR" || digits.includes(".");
    return looksDayFirst ? { kind: "either", of: [dayFirst, monthFirst] } : monthFirst;
  };
}
