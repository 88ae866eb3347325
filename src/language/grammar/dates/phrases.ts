// Finds the words that name a day. What each day is for is settled in schedule.ts.
import { placeByCode } from "../../../travel/places/places.js";
import type { CalendarPhrase, DateMention, DatePhrase, WeekdayPhrase } from "./calendar.js";
import { joinDates, RETURNING } from "./joins.js";
import type { Match, Message } from "../text/message.js";
import { CARDINAL, COUNT, numberOf, ORDINAL } from "../text/numbers.js";
import { anyOf, numbered, phrase, piece, starting, wordSet } from "../text/patterns.js";
import { memoize } from "../../../travel/memoize.js";

const MONTHS = numbered(
  `january jan janeiro, february feb fevereiro fev, march mar marco, april apr abril abr, may maio mai,
  june jun junho, july jul julho, august aug agosto ago, september sep sept setembro set,
  october oct outubro out, november nov novembro, december dec dezembro dez`,
  1,
);
const WEEKDAYS = numbered(
  `monday mon segunda seg, tuesday tue tues terca ter, wednesday wed weds quarta qua,
  thursday thu thur thurs quinta qui, friday fri sexta sex, saturday sat sabado sab,
  sunday sun domingo dom`,
  0,
);
const NTHS = numbered(
  "last ultima ultimo, first 1th primeira primeiro, second 2th, third 3th, fourth 4th",
  0,
);
const ONLY_IN_PORTUGUESE = wordSet("ago set out dez seg ter qua qui sex sab dom");

export const MONTH = piece`(?<!rio de )${anyOf(MONTHS.keys())}(?! del plata)`;
const WEEKDAY = piece`(?<!santo )${anyOf(WEEKDAYS.keys())}`;
const DAY = piece`\d\d?(?:th)?|${ORDINAL}`;
const YEAR = piece`(?: (?:, |de |of )?(?<year>(?:19|20)\d\d))?`;
const THIS_WEEK = piece`this week|[nd]?es[st]a semana`;
const NEXT_WEEK = piece`next week|(?:the )?coming week|semana que vem|proxima semana`;
const WEEK_AFTER = piece`(?:the )?week after next|outra semana`;
const WEEK = piece`(?<thisWeek>${THIS_WEEK})|(?<nextWeek>${NEXT_WEEK})|(?<weekAfter>${WEEK_AFTER})`;
const RELATIVE_MONTH = piece`(?<thisMonth>(?:this|the|the current) month|[nd]?es[st]e mes)|
  (?<nextMonth>next month|mes que vem|proximo mes)`;
const UNIT = piece`(?<unit>nights?|noites?|days?|dias?|weeks?|semanas?)`;
const UP_TO = piece`to|-|through|thru|till?|until|and|or|a|ao|ate|e|ou`;
const NOT_A_DAY = piece`(?! (?:one|option|class|classe|nights?|days?|noites?|dias?|flight|leg|time|
  floor|row|ave|avenue|street|st|people|of us|
  tickets?|seats?|stars?|bags?|hours?|opcao|vez|andar|pessoas|passagens|horas)(?: |$))`;

const NUMERIC = phrase`(?:dia )?(?<digits>\d{1,4}(?:[/.-]\d{1,4}){1,2})`;
const NAMED_MONTH = phrase`(?:the |dia )?(?<day>${DAY}|${CARDINAL}(?= de )) (?:day )?
  (?:of |de |do )?(?<month>${MONTH})
  (?! ${DAY}(?: |$)(?!(?:of |de )?${MONTH}(?: |$)))(?<!may(?= (?:be|work|have)(?: |$)))${YEAR}|
  (?<month2>${MONTH}) (?:the )?(?<day2>${DAY})${YEAR.replace("<year>", "<year2>")}`;
const NTH_WEEKDAY = phrase`(?:the )?(?<nth>${anyOf(NTHS.keys())}) (?<weekday>${WEEKDAY})
  (?: feira)? (?:of|in|de|do)
  (?: (?<month>${MONTH})| ${RELATIVE_MONTH})`;
const DAY_OF_RELATIVE_MONTH = phrase`(?:the |dia )?(?<day>${DAY}) (?:of |do |de )?${RELATIVE_MONTH}`;
const LAST_OF_MONTH = phrase`(?:the )?(?:last day of|ultimo dia d[eo]) (?:(?<month>${MONTH})|
  ${RELATIVE_MONTH}|(?:the month|mes))`;
const FORTNIGHT = phrase`in a fortnight`;
const DAY_ALONE = phrase`(?:the )?(?<day>\d\d?th|(?<=the )\d\d?|
  (?<=(?:on|by|until|till|back|leaving|returning|to) the )${ORDINAL}
  (?= [<.,;?]| and| to| from|$))${NOT_A_DAY}|
  dias? (?<day2>\d\d?(?:th)?|primeiro|${CARDINAL})`;
const BARE_DAY = phrase`(?:(?<=<date> ${UP_TO} |
  (?:back|return|returning|leaving|volta|volto|voltando|ida|retorno)
  (?: on| em)? )(?<day>\d\d?)|(?<day2>\d\d?)(?= ${UP_TO} <date>)|
  (?<=<date> (?:[,.] )?<fix> (?:, )?)(?<day3>\d\d?))${NOT_A_DAY}`;
const DASHED = phrase`(?<!<date> (?:to |- )?|<fix> (?:, )?)(?<first>\d\d?) - (?<second>\d\d?)
  (?= [.,;]| to | back | return| <time>| <wish>|$)`;
const DAY_AFTER_WEEKDAY = phrase`(?<=<date> )(?<day>\d\d?)(?= [<.,;?-]| to | back | a |$)`;
const WEEKDAY_PHRASE = phrase`(?:(?<plus>${COUNT}) weeks? (?:from|on) )?
  (?:(?<coming>(?:this|the) (?:up)?coming|upcoming|proxim[ao]) |
  (?<this>this|[nd]?es[st][ae]) |(?<next>next) |(?<last>last|(?:this )?past|ultim[ao]) |
  (?<following>following|outra) )?
  (?<weekday>${WEEKDAY})(?: feira)?
  (?: (?<next2>que vem)| (?<week>week)| (?<last2>passad[ao])| (?<after>after next)| (?<following2>seguinte|after(?= [.,;]|$)))?`;
const ORDINAL_USE = starting`opcao|vez|viagem|via|semana|quinzena|reuniao|parte|perna|etapa|classe|
  valley|harbor`;
const TO_HAVE = starting`que|de(?! manha| tarde| noite)|um|uma|o|
  a(?! tarde| noite| qu[ai]| sex| sab)|mais|certeza|voo|<hotel>`;
const FROM_TODAY = phrase`(?<two>(?:the )?day after tomorrow|depois de amanha)|
  (?<one>tomorrow|amanha)|
  (?<past>yesterday|${COUNT} (?:days?|weeks?) ago|ontem|anteontem|last (?:week|month)|
  semana passada|mes passado)|
  (?:later )?today|tonight|hoje|this(?= morning| afternoon| evening)|
  n?es[st]a(?= noite| tarde| manha)`;
const COUNTED = phrase`(?:in|daqui(?: a)?|dentro de|em) (?<count>${COUNT}) ${UNIT}(?: time)?|
  (?<count2>${COUNT}) (?<unit2>days?|weeks?) from (?:now|today|(?<tomorrow>tomorrow))`;
const FROM_DEPARTURE = phrase`(?<same>(?:the |that )?same(?: day|(?= night| evening| afternoon))|
  that(?= night| evening| afternoon)|mesmo dia|mesma(?= noite| tarde))|
  (?:the )?(?:next|following)(?: day|(?= morning| evening| night| afternoon))|the day after|
  dia seguinte|outro dia|
  (?<earlier>the (?:day|night|evening) before|dia anterior|vespera)|
  (?<count>${COUNT}) ${UNIT} (?:later|after(?: that)?|depois|(?<earlier2>before|earlier|antes))|
  (?:after|depois de|apos) (?<count2>${COUNT}) (?<unit2>days?|dias?|weeks?|semanas?)`;
const PART_OF = piece`(?:early|mid|late|later|(?:the )?(?:beginning|start|middle|end) of|
  (?:the )?(?:first|second|third|last) (?:week|half) of|
  (?:inicio|comeco|meio|meados|fim|final) d[aeo]|
  (?:primeira|segunda|terceira|ultima) (?:semana|quinzena) d[eo])`;
const VAGUE = phrase`(?:${PART_OF} )?(?:${WEEK}|${RELATIVE_MONTH})|
  (?:${PART_OF}|in|em|during|for|next|this|sometime|of|para|pra|de(?! janeiro)) (?<month>${MONTH})
  (?<! (?:out|set|ago|mar|dez))${YEAR}|
  (?<weekend>(?:(?<nextWeekend>next|proximo) |this |the |n?es[st]e )?
  (?:weekend|(?:fim|final) de semana|fds))|
  ${PART_OF} (?:the )?(?:week|month|year|semana|mes|ano)|next (?:year|quarter)|ano que vem|
  (?:in|daqui a|daqui|em) (?:a few|some|uns|umas|alguns|algumas) (?:\d+ )?
  (?:days|weeks|dias|semanas)|
  (?:in|daqui a|em) ${COUNT} (?:months?|mes|meses)|
  (?:in the|over the|this|next) (?:spring|summer|fall|autumn|winter)|
  (?:in )?q[1-4](?= [.,;<]|$| from| to)|dates? (?:tbd|tbc|flexible)|
  (?:in |within |over )?the (?:next|coming) (?:few|couple of|couple) (?:days|weeks)|
  one of these days|not sure when|
  (?:nos |nas )?proxim[oa]s (?:dias|semanas)|sem data(?! de volta| de retorno| pra volta)|
  some ?time|some ?day|whenever|soon|asap|as soon as possible|em breve|o quanto antes|
  qualquer (?:dia|hora)|
  (?:mon|tues|wednes|thurs|fri|satur|sun)days|january|february|july|september|october|november|
  december|
  halloween|christmas|thanksgiving|easter|new years?|the holidays|carnaval|pascoa|feriado|ano novo|
  reveillon`;

function weeksOf({ groups }: Match): number | undefined {
  return groups.thisWeek ? 0 : groups.nextWeek ? 1 : groups.weekAfter ? 2 : undefined;
}

function monthsOf({ groups }: Match): number | undefined {
  return groups.thisMonth ? 0 : groups.nextMonth ? 1 : undefined;
}

export function daysOf({ groups }: Match): number {
  const isWeeks = /^(?:week|semana)/.test(groups.unit ?? groups.unit2 ?? "");
  return numberOf(groups.count ?? groups.count2) * (isWeeks ? 7 : 1);
}

const isMonthFirst = memoize((locale: string) => {
  const types = new Intl.DateTimeFormat(locale).formatToParts(0).map((part) => part.type);
  return types.indexOf("month") < types.indexOf("day");
});

function numericDate(digits: string, locale: string, message: Message): DatePhrase | null {
  const [first = 0, second = 0, third] = digits.split(/\D/).map(Number);
  if (/^\d{4}\D\d\d?\D\d\d?$/.test(digits)) {
    return { kind: "calendar", year: first, month: second, day: third ?? 0 };
  }
  if (digits === "24/7" || !/^\d\d?(?:\/\d\d?|\.\d\d|\D\d\d?\D(?:\d\d){1,2})$/.test(digits))
    return null;
  const year = third === undefined || third > 99 ? third : 2000 + third;
  const monthFirst: CalendarPhrase = { kind: "calendar", month: first, day: second, year };
  const dayFirst: CalendarPhrase = { kind: "calendar", month: second, day: first, year };
  if (/^\d+\.\d+$/.test(digits) && (second > 12 || second === 0 || isMonthFirst(locale)))
    return null;
  if (first > 12 || first === second) return dayFirst;
  if (second > 12) return monthFirst;
  if (!isMonthFirst(locale)) return dayFirst;
  // Many Brazilians leave their chat app in US English, and still write the day first.
  return message.language === "pt-BR" ? { kind: "either", of: [dayFirst, monthFirst] } : monthFirst;
}

function isOtherSenseOfWeekday(message: Message, { from, to, groups }: Match): boolean {
  const word = groups.weekday ?? "";
  const [before, after] = [message.before(from), message.after(to)];
  if (ONLY_IN_PORTUGUESE.has(word) && !message.isPortuguese) return true;
  if (word === "ter")
    return TO_HAVE.test(after) || /(?:vou|vai|que|pode|deve|precis\w+|quero)$/.test(before);
  if (
    /^(?:sun|sat|wed)$/.test(word) &&
    /(?:^| )(?:the|some|i|we|he|she|they|just|have|was)$/.test(before)
  )
    return true;
  if (message.tokens[from]?.raw.toLowerCase() === "we'd") return true;
  const isAfterCode =
    message.at(from - 1) === "to" &&
    !WEEKDAYS.has(message.at(from - 2)) &&
    placeByCode(message.at(from - 2).toUpperCase())?.size === "large";
  if (word === "sat" && isAfterCode) return true;
  if (word === "sat" && message.isInCapitals(from) && to === from + 1) {
    // "SAT" is also San Antonio's airport.
    const isBeside = (index: number): boolean => !WEEKDAYS.has(message.at(index));
    const isAfterCue =
      /^(?:to|from|into|of)$/.test(message.at(from - 1)) || message.tokens[from]?.tie;
    if (isAfterCue && isBeside(from - 1) && isBeside(from - 2) && !before.includes("<date>"))
      return true;
    if (from === 0 && (message.at(to) === "to" || message.tokens[to]?.tie))
      return isBeside(to) && isBeside(to + 1);
  }
  return ORDINAL_USE.test(after);
}

function weekdayPhrase({ groups }: Match): WeekdayPhrase {
  const weekday = WEEKDAYS.get(groups.weekday ?? "") ?? 0;
  const said = (which: WeekdayPhrase["which"]): WeekdayPhrase => ({
    kind: "weekday",
    weekday,
    which,
  });
  if (groups.week) return { ...said("plain"), plusDays: 7 };
  if (groups.plus) return { ...said("plain"), plusDays: 7 * numberOf(groups.plus) };
  if (groups.last ?? groups.last2) return said({ weeks: -1 });
  if (groups.after) return said({ weeks: 2 });
  if (groups.next ?? groups.next2) return said("next");
  if (groups.following ?? groups.following2) return said("following");
  return said(groups.coming ? "coming" : groups.this ? "this" : "plain");
}

/** In the order in which they were written. */
export function takeDates(message: Message, locale: string): DateMention[] {
  const found: DateMention[] = [];
  const take = (pattern: RegExp, read: (match: Match) => DatePhrase | null): void => {
    message.take(pattern, "date", (match) => {
      const said = read(match);
      if (said) found.push({ from: match.from, to: match.to, phrase: said });
      return said !== null;
    });
  };
  const dayAlone = ({ groups }: Match): CalendarPhrase => {
    return { kind: "calendar", day: numberOf(groups.day ?? groups.day2 ?? groups.day3) };
  };

  take(NUMERIC, ({ groups, to }) =>
    /^(?:day|hour|of)$/.test(message.at(to))
      ? null
      : numericDate(groups.digits ?? "", locale, message),
  );
  take(NTH_WEEKDAY, (match) => {
    const { nth = "", weekday = "", month = "" } = match.groups;
    const where = { month: MONTHS.get(month), months: monthsOf(match) };
    return { kind: "nth", nth: NTHS.get(nth) ?? 1, weekday: WEEKDAYS.get(weekday) ?? 0, ...where };
  });
  take(NAMED_MONTH, (match) => {
    const month = match.groups.month ?? match.groups.month2 ?? "";
    const year = match.groups.year ?? match.groups.year2;
    if (ONLY_IN_PORTUGUESE.has(month) && (!message.isPortuguese || match.groups.month2))
      return null;
    return { ...dayAlone(match), month: MONTHS.get(month), year: year ? Number(year) : undefined };
  });
  take(DAY_OF_RELATIVE_MONTH, (match) => ({ ...dayAlone(match), months: monthsOf(match) }));
  take(LAST_OF_MONTH, (match) => ({
    kind: "lastDay",
    month: MONTHS.get(match.groups.month ?? ""),
    months: monthsOf(match),
  }));
  take(FORTNIGHT, () => ({ kind: "fromToday", days: 14 }));
  take(COUNTED, (match) => {
    if (match.groups.count?.includes("couple")) return { kind: "vague" };
    const days = daysOf(match) + (match.groups.tomorrow ? 1 : 0);
    const isOfReturn =
      !match.groups.count2 && RETURNING.test(message.between(match.from - 2, match.from));
    const fromToday = { kind: "fromToday", days } as const;
    return isOfReturn
      ? { kind: "either", of: [{ kind: "fromDeparture", days }, fromToday] }
      : fromToday;
  });
  take(FROM_TODAY, ({ groups }) => {
    return { kind: "fromToday", days: groups.two ? 2 : groups.one ? 1 : groups.past ? -1 : 0 };
  });
  take(FROM_DEPARTURE, (match) => {
    const { same, earlier, earlier2 } = match.groups;
    return {
      kind: "fromDeparture",
      days: same ? 0 : (daysOf(match) || 1) * ((earlier ?? earlier2) ? -1 : 1),
    };
  });
  take(VAGUE, (match) => {
    const { month = "", weekend, nextWeekend } = match.groups;
    if (weekend) return { kind: "vague", weeks: nextWeekend ? 1 : 0, weekend: true };
    if (month === "marco" && message.tokens[match.to - 1]?.raw === "Marco") return null;
    return {
      kind: "vague",
      weeks: weeksOf(match),
      months: monthsOf(match),
      month: MONTHS.get(month),
    };
  });
  take(WEEKDAY_PHRASE, (match) =>
    isOtherSenseOfWeekday(message, match) ? null : weekdayPhrase(match),
  );
  take(DAY_ALONE, dayAlone);
  // "10-12" alone may be two days or one date; twice over, it is two dates.
  const isDashedTwice = (message.words.match(DASHED) ?? []).length > 1;
  take(DASHED, ({ groups }) => {
    const date = numericDate(`${groups.first}/${groups.second}`, locale, message);
    return date && (isDashedTwice ? date : { kind: "roughly", date });
  });
  take(DAY_AFTER_WEEKDAY, (match) =>
    WEEKDAYS.has(message.tokens[match.from - 1]?.word ?? "") ? dayAlone(match) : null,
  );
  // Each number can be what makes the next one a day: "March 10 to 12, oops, 11 to 13".
  for (let round = 0; round < 3; round++) take(BARE_DAY, dayAlone);

  return joinDates(message, found);
}
