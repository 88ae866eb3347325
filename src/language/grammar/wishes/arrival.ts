// Arriving by some time. A window bounds only the hour, and would pass a flight that lands a day late.
import { localDateAt } from "../../../travel/dates.js";
import type { Wishes } from "../../../travel/proposal.js";
import type { Wish } from "../../../travel/wishes.js";
import { dayIn, resolve, type DateMention } from "../dates/calendar.js";
import { clockText, type TimeMention } from "../dates/times.js";
import type { Span } from "../text/message.js";
import { containing, ending, exactly } from "../text/patterns.js";
import type { Scene } from "./meaning.js";

const ARRIVING = ending`(?:arrive|arriving|land|landing|be there|get (?:there|in)|chegar|chegando|chego|estar la)
  (?: (?:in|at|on|by|em|n[oa]|la|ate|<place>|<time>)){0,5}`;
const WAY_BACK = containing`back|return\w*|home|then|volt\w+|retorn\w+|depois`;
const LEAVING = containing`leav\w+|depart\w*|fly|flying|out|sai\w*|embar\w+|part\w+`;
const OPENS_PHRASE = exactly`i|and|but|need|to|on|for|have|must|should|that|it|e|mas|preciso`;

/** In "leave on the 8th, land by 10am on the 9th", takes the 9th out of `dates`: no flight leaves on it. */
export function takeDeadlineDay(
  { message }: Scene,
  dates: DateMention[],
  times: TimeMention[],
): DateMention | undefined {
  const [first, second] = dates.toSorted((a, b) => a.from - b.from);
  if (!first || !second || !LEAVING.test(message.before(first.from))) return undefined;
  const hasHour = times.some(
    ({ from, to }) => from >= first.to && to > second.from - 3 && from < second.to + 3,
  );
  const gap = message.between(first.to, second.from);
  if (!hasHour || !ARRIVING.test(gap) || WAY_BACK.test(gap)) return undefined;
  dates.splice(dates.indexOf(second), 1);
  return second;
}

/** "Arrive by 10am", where the rules for times took only "by 10am". */
export function wordsOfTime({ message, clauseAt }: Scene, time: Span): string {
  let { from } = time;
  const start = Math.max(clauseAt(from).from, from - 5);
  while (from > start && message.isFree(from - 1)) from--;
  while (from < time.from && OPENS_PHRASE.test(message.at(from))) from++;
  return message.said({ from, to: time.to });
}

/** With no flight, an hour is when the guest arrives or leaves, which only the hotel can make use of. */
export function hoursForHotel(scene: Scene, { flight }: Wishes, times: TimeMention[]): Wish[] {
  if (flight !== false) return [];
  return times
    .filter((time) => /\d/.test(scene.message.said(time)) && !scene.message.isUnread(time.from))
    .map((time) => ({ kind: "request", part: "hotel", words: wordsOfTime(scene, time) }));
}

/** A window that has no start says nothing more than its deadline, so it is taken out of `wishes`. */
export function takeDeadlines(
  scene: Scene,
  wishes: Wishes,
  times: TimeMention[],
  landingDay: DateMention | undefined,
): Wish[] {
  const { nowMs, timeZone } = scene.context;
  const landing =
    landingDay && resolve(landingDay.phrase, localDateAt(nowMs, timeZone), dayIn(wishes.date));
  const ways = [
    ["out", "window", landing ?? wishes.date],
    ["back", "returnWindow", wishes.returnDate],
  ] as const;
  return ways.flatMap(([way, field, day]): Wish[] => {
    const window = wishes[field];
    if (window?.of !== "arrival" || window.to === "23:59") return [];
    if (window.from === "00:00") wishes[field] = undefined;
    const fitting = times.filter(({ at, latest }) => clockText(at ?? latest) === window.to);
    const time = way === "out" ? fitting[0] : fitting.at(-1);
    const date = dayIn(day);
    return [
      {
        kind: "arrive_by",
        time: window.to,
        way,
        ...(date && { date }),
        words: time && wordsOfTime(scene, time),
      },
    ];
  });
}
