// The year that follows a day: "2027", "next year", "de dois mil e vinte e sete".
import type { Message } from "../text/message.js";
import { CARDINAL, numberOf } from "../text/numbers.js";
import { phrase } from "../text/patterns.js";
import type { DateMention, DatePhrase } from "./calendar.js";

const YEAR = phrase`(?<=<date> )(?:(?:,|de|do|of) )?(?:(?<digits>(?:19|20)\d\d)|
  (?<=de )(?<short>[12]\d)(?= [.,;]|$)|
  (?:dois mil|two thousand)(?:(?: e| and)? (?<spelt>${CARDINAL}))?(?! reais| dol\w+)|
  (?<next>next year|ano que vem|proximo ano)|(?<last>last year|ano passado)|
  (?<current>this year|[nd]?es[st]e ano))`;

function inYear(said: DatePhrase, year: number): DatePhrase | null {
  if (said.kind === "beside") {
    const date = inYear(said.date, year);
    return date && { ...said, date };
  }
  const hasMonth = (said.kind === "calendar" || said.kind === "nth") && said.month !== undefined;
  return hasMonth || said.kind === "easter" ? { ...said, year } : null;
}

/** Adds each year to the date before it. */
export function takeYears(message: Message, dates: DateMention[], thisYear: number): void {
  message.take(YEAR, "date", ({ from, to, groups }) => {
    const { digits, short, spelt = "0", next, last, current } = groups;
    const relative = next ? 1 : last ? -1 : current ? 0 : undefined;
    const year =
      relative === undefined
        ? Number(digits ?? 2000 + numberOf(short ?? spelt))
        : thisYear + relative;
    const date = dates.find((each) => each.to === from);
    const dated = date && inYear(date.phrase, year);
    if (date && dated) message.mark(Object.assign(date, { to, phrase: dated }), "date");
    return false;
  });
}
