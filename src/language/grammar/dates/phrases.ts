// Finds the words that name a day. What each day is for is settled in schedule.ts.
import { placeByCode } from "../../../travel/places/places.js";
import type { CalendarPhrase, DateMention, DatePhrase, WeekdayPhrase } from "./calendar.js";
import { joinDates, RETURNING } from "./joins.js";
import type { Match, Message } from "../text/message.js";
import { CARDINAL, COUNT, numberOf, ORDINAL, PORTUGUESE_ORDINAL } from "../text/numbers.js";
import { anyOf, ending, numbered, phrase, piece, starting, wordSet } from "../text/patterns.js";
import { daysBetween, HOUR_MS, localDateAt, MINUTE_MS } from "../../../travel/dates.js";
import type { ReadingContext } from "../../../travel/proposal.js";
import { takeHolidays } from "./holidays.js";
import { NUMERIC, numericDateReader } from "./numeric.js";
import { takeYears } from "./years.js";

export const MONTHS: ReadonlyMap<string, number> = numbered(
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
  `last ultima ultimo, first 1th primeira primeiro, second 2th segunda segundo,
  third 3th terceira terceiro, fourth 4th quarta quarto`,
  0,
);
const ONLY_IN_PORTUGUESE = wordSet("ago set out dez seg ter qua qui sex sab dom");

export const MONTH = piece`(?<!rio de )${anyOf(MONTHS.keys())}(?! del plata)`;
const WEEKDAY = piece`(?<!santo )${anyOf(WEEKDAYS.keys())}`;
const DAY = piece`\d\d?(?:th)?|${ORDINAL}`;
const ENDS_DAY = piece`(?= [<.,;?-]| (?:and|to|from|until|till|through|for|a|ao|ate|e)(?: |$)|$)`;
const THIS_WEEK = piece`this week|[nd]?es[st]a semana`;
const NEXT_WEEK = piece`next week|(?:the )?coming week|semana que vem|proxima semana`;
const WEEK_AFTER = piece`(?:the )?week after next|outra semana`;
const WEEK = piece`(?<thisWeek>${THIS_WEEK})|(?<nextWeek>${NEXT_WEEK})|(?<weekAfter>${WEEK_AFTER})`;
const RELATIVE_MONTH = piece`(?<thisMonth>(?:this|the|the current) month|[nd]?es[st]e mes|
  (?<=do )mes(?= [.,;<]|$))|
  (?<nextMonth>next month|mes que vem|proximo mes)`;
const UNIT = piece`(?<unit>nights?|noites?|days?|dias?|weeks?|semanas?)`;
const UP_TO = piece`to|-|through|thru|till?|until|and|or|a|ao|ate|e|ou`;
const NOT_A_DAY = piece`(?! (?:one|option|class|classe|nights?|days?|noites?|dias?|flight|leg|time|
  floor|row|ave|avenue|street|st|people|of us|adults?|children|kids?|guests?|rooms?|adultos|criancas|quartos|
  tickets?|seats?|stars?|bags?|hours?|opcao|vez|andar|pessoas|passagens|horas)(?: |$))`;

const DAY_OF = piece`(?:the |dia )?(?<day>${DAY}|(?:${CARDINAL}|${PORTUGUESE_ORDINAL})
  (?= (?:of|d[eo]|des[st]e|dia) )) (?:day |dia )?`;
const NAMED_MONTH = phrase`${DAY_OF}(?:of |de |do |(?<=\d )\. )?(?<month>${MONTH})
  (?!(?<! de [a-z]+) ${DAY}(?: |$)(?!(?:of |de )?${MONTH}(?: |$)))(?<!may(?= (?:be|work|have)(?: |$)))|
  (?<month2>${MONTH}) (?:the |dia )?(?<day2>${DAY}|${CARDINAL}${ENDS_DAY})`;
const DAY_BEFORE_MONTH = ending`(?:^|(?:on|the|em|dia|from|to|back) )(?<day>\d\d?(?:th)?)`;
/** The first number may not be another date's, a time, or the number of something. */
const DAY_MONTH_YEAR = phrase`(?<!(?:^| )(?:${MONTH}|at|as|option|opcao|flight|voo|terminal) )
  (?<day>\d\d?(?:th)?) (?<month>${MONTH}) (?<short>\d\d)(?! (?:of |de )?${MONTH}(?: |$))`;
const NTH_WEEKDAY = phrase`(?:the )?(?<nth>${anyOf(NTHS.keys())}) (?<weekday>${WEEKDAY})
  (?: feira)?(?: of| in| de| do|(?= des[st]e mes))
  (?: (?<month>${MONTH})| ${RELATIVE_MONTH})`;
const DAY_OF_RELATIVE_MONTH = phrase`${DAY_OF}(?:of |do |de |no )?${RELATIVE_MONTH}`;
const LAST_OF_MONTH = phrase`(?:the )?(?:last day of|ultimo dia d[eo]) (?:(?<month>${MONTH})|
  ${RELATIVE_MONTH}|(?:the month|mes))`;
const FORTNIGHT = phrase`in a fortnight|a fortnight (?:from )?(?:today|now)|(?:daqui a|em) uma quinzena`;
const DAY_ALONE = phrase`(?:the )?(?<day>\d\d?th|(?<=the )\d\d?|
  (?<=(?:on|by|until|till|back|leaving|returning|to|from|for) the )${ORDINAL}
  (?= [<.,;?]| and| to| from|$))${NOT_A_DAY}|
  dias? (?<day2>\d\d?(?:th)?|primeiro|${CARDINAL})`;
/** With a trip in hand, "no 2" is likelier an option. */
const DAY_AFTER_ON = phrase`(?<=(?:^| )(?:on|no|<time> (?:do|,)) )(?<day>\d\d?|${CARDINAL})
  (?= [.,;]| <time>| as \d\S*|$)`;
const START_OF_DAYS = phrase`(?<=(?:^| )(?:de|do|from) )(?<day>\d\d?)(?= (?:a|ao|ate|to|-) \d\d?(?: [.,;<]|$))`;
const DAY_IN_WORDS = phrase`(?:(?:the )?(?<day>${ORDINAL})|(?<=(?:de|do|entre) )(?<day2>${CARDINAL}))
  (?= ${UP_TO} <date>)|(?<=<date> ${UP_TO} )(?:the )?(?<day3>${ORDINAL})${ENDS_DAY}`;
const BARE_DAY = phrase`(?:(?<=<date> ${UP_TO} |
  (?:back|return|returning|leaving|volta|volto|voltando|ida|retorno)
  (?: on| em)? )(?<day>\d\d?)|(?<day2>\d\d?)(?= ${UP_TO} <date>)|
  (?<=<date> (?:[,.] )?<fix> (?:, )?)(?<day3>\d\d?))${NOT_A_DAY}`;
const DASHED = phrase`(?<!<date> (?:to |- )?|<fix> (?:, )?)(?<first>\d\d?) - (?<second>\d\d?)
  (?= [.,;]| to | back | return| volt| <time>| <wish>|$)`;
const DAY_AFTER_WEEKDAY = phrase`(?<=<date> (?:, )?)(?<day>\d\d?)(?= [<.,;?-]| to | back | a |$)`;
const WEEKDAY_PHRASE = phrase`(?:(?<plus>${COUNT}) weeks? (?:from|on) )?
  (?:(?<coming>(?:this|the) (?:up)?coming|upcoming|proxim[ao]) |
  (?<this>this|[nd]?es[st][ae]) |(?<next>next) |(?<last>last|(?:this )?past|ultim[ao]) |
  (?<following>following|outr[ao]) )?
  (?<weekday>${WEEKDAY})(?: feira)?
  (?: (?<next2>que vem)| (?<week>week)| (?<last2>passad[ao]|anterior)| (?<after>after next)| (?<following2>seguinte|
  after(?= [.,;]|$)|(?:of )?the following week|[dn]a semana seguinte))?`;
const ORDINAL_USE = starting`opcao|vez|viagem|via|semana|quinzena|reuniao|parte|perna|etapa|classe|
  valley|harbor`;
const TO_HAVE = starting`que|de(?! manha| tarde| noite)|um|uma|o|
  a(?! tarde| noite| qu[ai]| sex| sab)|mais|certeza|voo|<hotel>`;
const FROM_TODAY = phrase`(?<two>(?:the )?day after tomorrow|depois de amanha)|
  (?<one>tomorrow|amanha)|
  (?<past>yesterday|${COUNT} (?:days?|weeks?) ago|ontem|anteontem|last (?:week|month)|
  (?<!the |my |our )last night|(?:semana|noite) passada|mes passado|ultima semana(?! d[eoa])|
  ha ${COUNT} (?:dias?|semanas?)|${COUNT} (?:dias?|semanas?|mes|meses) atras)|
  (?:later )?today|tonight|hoje|this(?= morning| afternoon| evening)|
  [nd]?es[st]a(?= noite| tarde| manha| madrugada)`;
const COUNTED = phrase`(?:in|daqui(?: a)?|dentro de|em|(?<idiom>de hoje a)) (?<count>${COUNT}) ${UNIT}(?: time)?|
  (?<count2>${COUNT}) (?<unit2>days?|weeks?|dias?|semanas?)
  (?: from| after|(?<=weeks?)| depois de| apos| a partir de(?= hoje| agora)) 
  (?:now|today|hoje|agora|(?<tomorrow>tomorrow|amanha))`;
/** These name the day only in a message that has no other. */
const LAST_RESORT = phrase`(?:in|em|daqui a|dentro de) (?<count>${COUNT}) (?:(?<hours>hours?|horas?)|minut[eo]s?)|
  (?<!(?:it|this|book|compra|comprar|reserva|reservar) )
  (?:right now|agora(?: mesmo)?|n?es[st]e momento)(?= [.?]$|$)|
  (?<vague>o mais (?:rapido|cedo|breve) possivel|assim que possivel|virada do ano|
  (?<=no )dia d(?:[oa]s?|e sao|e sant[oa]) [a-z]+)`;
const FROM_DEPARTURE = phrase`(?<same>(?:the |that )?same(?: day|(?= night| evening| afternoon))|
  that(?= night| evening| afternoon)|mesmo dia|mesma(?= noite| tarde))|
  (?:the )?(?:next|following)(?: day|(?= morning| evening| night| afternoon))|the day after|
  dia seguinte|outro dia|
  (?<earlier>the (?:day|night|evening) before|dia anterior|vespera)|
  (?<count>${COUNT}) ${UNIT} (?:later|after(?: that)?|depois|apos|(?<earlier2>before|earlier|antes))|
  (?:after|depois de|apos) (?<count2>${COUNT}) (?<unit2>days?|dias?|weeks?|semanas?)`;
const PART_OF = piece`(?:early|mid|late|later|(?:the )?(?:beginning|start|middle|end) of|
  (?:the )?(?:first|second|third|last) (?:week|half) of|
  (?:inicio|comeco|meio|meados|fim|final) d[aeo]|
  (?:primeira|segunda|terceira|ultima) (?:semana|quinzena) d[eo])`;
const VAGUE = phrase`(?:${PART_OF} )?(?:${WEEK}|${RELATIVE_MONTH})|
  (?:${PART_OF}|in|em|during|for|next|this|sometime|of|para|pra|de(?! janeiro)) (?<month>${MONTH})
  (?<!(?<!em) (?:out|set|ago|mar|dez))(?: (?:, |de |of )?(?:19|20)\d\d)?|(?:in|em) 20\d\d(?! , <date>)|
  (?<weekend>(?:(?<nextWeekend>next|proximo) |this |the |n?es[st]e )?
  (?:weekend|(?:fim|final) de semana|fds))|
  ${PART_OF} (?:the )?(?:week|month|year|semana|mes|ano)|next (?:year|quarter)|ano que vem|
  proximo (?:ano|trimestre|semestre)|nes[st]e (?:ano|verao|inverno|outono)|
  (?:in|daqui a|daqui|em) (?:a few|some|uns|umas|alguns|algumas) (?:\d+ )?
  (?:days|weeks|dias|semanas)|
  (?:in|daqui a|em) ${COUNT} (?:months?|mes|meses)|
  (?:in the|over the|this|next) (?:spring|summer|fall|autumn|winter)|
  (?:in )?q[1-4](?= [.,;<]|$| from| to)|dates? (?:tbd|tbc|flexible)|
  (?:in |within |over )?the (?:next|coming) (?:few|${COUNT}) (?:days|weeks)|
  one of these days|not sure when|
  (?:nos |nas )?(?:proxim|ultim)[oa]s? (?:${COUNT} )?(?:dias|semanas|meses)|sem data(?! de volta| de retorno| pra volta)|
  some ?time|some ?day|whenever|soon|asap|as soon as possible|em breve|o quanto antes|
  qualquer (?:dia|hora)|
  (?:mon|tues|wednes|thurs|fri|satur|sun)days|january|february|july|september|october|november|
  december|
  new years?|the holidays|(?:mothers|fathers|independence|labour) day|carnaval|feriado|semana santa`;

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
export function takeDates(message: Message, context: ReadingContext): DateMention[] {
  const { locale, nowMs, timeZone } = context;
  const today = localDateAt(nowMs, timeZone);
  const thisYear = Number(today.slice(0, 4));
  const numericDate = numericDateReader(message, locale);
  const found = takeHolidays(message, locale);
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
    /^(?:day|hour|of)$/.test(message.at(to)) ? null : numericDate(groups.digits ?? ""),
  );
  take(NTH_WEEKDAY, (match) => {
    const { nth = "", weekday = "", month = "" } = match.groups;
    const where = { month: MONTHS.get(month), months: monthsOf(match) };
    return { kind: "nth", nth: NTHS.get(nth) ?? 1, weekday: WEEKDAYS.get(weekday) ?? 0, ...where };
  });
  take(DAY_MONTH_YEAR, (match) => {
    const name = match.groups.month ?? "";
    const [short, month] = [Number(match.groups.short), MONTHS.get(name)];
    const year = [thisYear, thisYear + 1].find((one) => one % 100 === short);
    if (!year || (ONLY_IN_PORTUGUESE.has(name) && !message.isPortuguese)) return null;
    const date = { ...dayAlone(match), month, year };
    // "10MAR27" is how tickets write it, where "10 March 27" may be for ten people.
    const isTogether = !message.said(match).includes(" ");
    return isTogether
      ? date
      : { kind: "either", of: [date, { kind: "calendar", day: short, month }] };
  });
  take(NAMED_MONTH, (match) => {
    const { month, month2 } = match.groups;
    const name = month ?? month2 ?? "";
    const isCued = !month2 || /^(?:em|de|a|ate|entre|e)$/.test(message.at(match.from - 1));
    if (ONLY_IN_PORTUGUESE.has(name) && !(message.isPortuguese && isCued)) return null;
    const date = { ...dayAlone(match), month: MONTHS.get(name) };
    // "12 March 26" may end in a year.
    const dayBefore = month2 && DAY_BEFORE_MONTH.exec(message.before(match.from))?.groups?.day;
    return dayBefore ? { kind: "either", of: [{ ...date, day: numberOf(dayBefore) }, date] } : date;
  });
  takeYears(message, found, thisYear);
  take(DAY_OF_RELATIVE_MONTH, (match) => ({ ...dayAlone(match), months: monthsOf(match) }));
  take(LAST_OF_MONTH, (match) => ({
    kind: "lastDay",
    month: MONTHS.get(match.groups.month ?? ""),
    months: monthsOf(match),
  }));
  take(FORTNIGHT, () => ({ kind: "fromToday", days: 14 }));
  take(COUNTED, (match) => {
    // "De hoje a oito dias" is a week to some, and eight days to others.
    if (match.groups.idiom ?? match.groups.count?.includes("couple")) return { kind: "vague" };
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
    const { first = "", second = "" } = groups;
    const date = numericDate(`${first}/${second}`);
    const isNoRange = (Number(first) > 12 || second.startsWith("0")) && Number(second) <= 12;
    return date && (isDashedTwice || isNoRange ? date : { kind: "roughly", date });
  });
  take(DAY_AFTER_WEEKDAY, (match) => {
    const last = message.tokens[match.from - (message.at(match.from - 1) === "," ? 2 : 1)];
    return WEEKDAYS.has(last?.word ?? "") || last?.word === "feira" ? dayAlone(match) : null;
  });
  // Each number can be what makes the next one a day: "March 10 to 12, oops, 11 to 13".
  for (let round = 0; round < 3; round++) take(BARE_DAY, dayAlone);
  take(DAY_IN_WORDS, dayAlone);
  if (found.length === 0 && context.departDate === undefined) {
    take(START_OF_DAYS, dayAlone);
    take(BARE_DAY, dayAlone);
    take(DAY_AFTER_ON, (match) =>
      message.at(match.from - 1) === "no" && !message.isPortuguese ? null : dayAlone(match),
    );
    take(LAST_RESORT, ({ from, groups: { count = "0", hours, vague } }) => {
      if (from === 0 || found.length > 0) return null;
      const then = localDateAt(nowMs + numberOf(count) * (hours ? HOUR_MS : MINUTE_MS), timeZone);
      return vague ? { kind: "vague" } : { kind: "fromToday", days: daysBetween(today, then) };
    });
  }

  return joinDates(message, found);
}
