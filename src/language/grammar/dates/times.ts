// Times of day: "after 5pm", "Tuesday morning", "às 9h".
import { MONTH } from "./phrases.js";
import type { Match, Message, Span } from "../text/message.js";
import { phrase, piece, starting } from "../text/patterns.js";

/** Minutes after midnight. `at` is the middle of "around 9". */
type Bounds = { earliest: number; latest: number; at?: number };
export type TimeMention = Span & Bounds;

const LAST_MINUTE = 24 * 60 - 1;
const LEEWAY_MINUTES = 90;

const HALF = piece`am|pm|in the (?:morning|afternoon|evening)|at night|
  da (?:manha|tarde|noite|madrugada)`;
const HOUR = piece`\d\d?(?::\d\d)?|\d\d?\.\d\d(?= [ap]m)|noon|midday|meio dia`;
const CLOCK = phrase`(?:(?<before>before|by|no later than|until|antes d[aeo]s?|ate as|ate o)|
  (?<after>after|not before|no earlier than|depois d[aeo]s?|apos as|a partir das)|
  (?<near>at around|at about|at|around|as|pelas|por volta das))? ?
  (?<![^ ])(?<hour>${HOUR})(?: (?<unit>oclock|horas?))?(?: (?<half>${HALF}))?
  (?! (?:of |de )?${MONTH} (?!\d)| (?:of |de )?${MONTH}$)`;
const CLOCK_RANGE = phrase`(?:between|entre(?: as)?|das) (?<hour>${HOUR})
  (?: (?<half>${HALF}))? (?:and|to|-|e|e as|as) 
  (?<hour2>${HOUR})(?: (?<half2>${HALF}))?`;
const LATER_TODAY = starting`tonight|this (?:afternoon|evening)|[nd]?es[st]a (?:tarde|noite)`;
const ENDS_IN_MONTH = new RegExp(`(?:^|[^\\d] )${MONTH}$`);

const LEAD_IN = piece`(?:in the |at |de |a |pela |na |no |bem )?`;
const PARTS_OF_DAY: [pattern: RegExp, earliestHour: number, latestHour: number][] = [
  [
    phrase`first thing(?: in the morning)?|${LEAD_IN}early (?:in the )?morning|(?:the )?
      (?:first|earliest) flight|
    ${LEAD_IN}(?:manha (?:bem )?cedo|cedinho|madrugada)|primeiro voo`,
    4,
    9,
  ],
  [
    phrase`${LEAD_IN}(?:late (?:in the )?afternoon|end of (?:the )?day|
      (?:fim|final) d[aeo] (?:tarde|dia))|after work`,
    16,
    20,
  ],
  [
    phrase`${LEAD_IN}late (?:at )?night|(?:the )?last flight|
      ultimo voo`,
    20,
    24,
  ],
  [phrase`${LEAD_IN}(?:mornings?|manha)|(?<=<date> )am(?= [<.,;]| back| to|$)`, 5, 12],
  [
    phrase`${LEAD_IN}(?:afternoons?|(?<!mais )tarde)|after lunch|depois do almoco|(?<=<date> )pm`,
    12,
    18,
  ],
  [phrase`${LEAD_IN}(?:evenings?|eve)`, 17, 24],
  [
    phrase`(?<!per |a |por |first |last |primeira |ultima )(?:at night|night)|
      (?:de|a|pela|na) noite|(?<=<date> )noite`,
    18,
    24,
  ],
  [phrase`(?:at |around )?lunch ?time|hora do almoco`, 11, 14],
  [phrase`(?<=<date> )early|early(?= <date>| flight)|(?<!mais )(?:bem )?cedo`, 4, 9],
  [phrase`(?<=<date> )late|late(?= <date>| flight)`, 18, 24],
];

function minutesOf(hourText: string | undefined, half: string | undefined): number | null {
  if (!/^\d/.test(hourText ?? "")) return 12 * 60;
  const [hour = 0, minutes = 0] = (hourText ?? "").split(/[:.]/).map(Number);
  if (hour > 23 || minutes > 59) return null;
  if (half === undefined || hour > 12) return hour * 60 + minutes;
  return ((hour % 12) + (/^am|morning|manha|madrugada/.test(half) ? 0 : 12)) * 60 + minutes;
}

function clockBounds(message: Message, { from, to, groups }: Match): Bounds | null {
  const { before, after, near, hour = "", half, unit } = groups;
  const isBareNumber = /^\d+$/.test(hour) && !half;
  if (
    isBareNumber &&
    (!(before ?? after ?? near) || /^(?:until|ate o|\w+ d[eo])$/.test(before ?? after ?? ""))
  )
    return null;
  if (isBareNumber && near === "as" && !message.isPortuguese) return null;
  // In "March 10 pm" the number is the day.
  if (
    /^\d+$/.test(hour) &&
    !(before ?? after ?? near) &&
    ENDS_IN_MONTH.test(message.between(from - 2, from))
  )
    return null;
  // Nobody who says "after 5" means dawn.
  const isAfternoon =
    (isBareNumber && !unit && Number(hour) <= 6) || (!half && LATER_TODAY.test(message.after(to)));
  const minutes = minutesOf(hour, isAfternoon ? "pm" : half);
  if (minutes === null) return null;
  if (before) return { earliest: 0, latest: minutes };
  if (after) return { earliest: minutes, latest: LAST_MINUTE };
  return { earliest: minutes - LEEWAY_MINUTES, latest: minutes + LEEWAY_MINUTES, at: minutes };
}

function mention({ from, to }: Span, { earliest, latest, at }: Bounds): TimeMention {
  return { from, to, earliest: Math.max(0, earliest), latest: Math.min(LAST_MINUTE, latest), at };
}

/** Before dates are taken, so that an hour is not mistaken for a day. */
export function takeClockTimes(message: Message): TimeMention[] {
  const found: TimeMention[] = [];
  message.take(CLOCK_RANGE, "time", (match) => {
    const { hour, half, hour2 = "", half2 } = match.groups;
    const latest = minutesOf(hour2, half2);
    const earliest = [minutesOf(hour, half ?? half2), minutesOf(hour, half)].find(
      (minutes) => minutes !== null && latest !== null && minutes < latest,
    );
    if (!(half2 ?? hour2.includes(":")) || latest === null || typeof earliest !== "number")
      return false;
    found.push(mention(match, { earliest, latest }));
    return true;
  });
  message.take(CLOCK, "time", (match) => {
    const bounds = clockBounds(message, match);
    if (bounds) found.push(mention(match, bounds));
    return bounds !== null;
  });
  return found;
}

export function takePartsOfDay(message: Message): TimeMention[] {
  const found: TimeMention[] = [];
  for (const [pattern, earliestHour, latestHour] of PARTS_OF_DAY) {
    message.take(pattern, "time", (match) => {
      if (message.isNegated(match.from)) return false;
      found.push(mention(match, { earliest: earliestHour * 60, latest: latestHour * 60 }));
      return true;
    });
  }
  for (const [from, { word }] of message.tokens.entries()) {
    if (word === "tonight")
      found.push(mention({ from, to: from + 1 }, { earliest: 18 * 60, latest: LAST_MINUTE }));
  }
  return found;
}

export function clockText(minutes: number): string {
  return [Math.floor(minutes / 60), minutes % 60]
    .map((part) => String(part).padStart(2, "0"))
    .join(":");
}
