// The words by which a message names one of its writer's trips: "my Denver trip", "WL-7K2QX9AB", "the one in May".
import { addDays, localDateAt, type LocalDate } from "../../../travel/dates.js";
import { placeByCode, townsNamed } from "../../../travel/places/places.js";
import type { ReadingContext, TripName } from "../../../travel/proposal.js";
import { fold } from "../../../travel/text.js";
import { MONTHS } from "../dates/phrases.js";
import { gazetteer, keyOf } from "../places/gazetteer.js";
import { containing, numbered, piece, wordSet } from "../text/patterns.js";
import { isWellKnown } from "../../../travel/places/resolver.js";
import { isAlsoWord } from "../places/towns.js";
import { FIRST_NAMES } from "../text/vocabulary.js";

const NUMERIC_DATE = /\b(?:(\d{4})-(\d\d?)-(\d\d?)|(\d\d?)[/.](\d\d?)(?:[/.]\d{2,4})?)\b/;
export const WEEKDAYS: ReadonlyMap<string, number> = numbered(
  `monday mon segunda, tuesday tue tues terca, wednesday wed quarta, thursday thu thurs quinta,
  friday fri sexta, saturday sat sabado, sunday sun domingo`,
  0,
);
export const LONGEST_PLACE_WORDS = 4;

const SAYS_NOTHING =
  wordSet(`a an the my our me i we this that it its one for of from to in on at as
  with and about again please pls plz thanks thank you now asap right away immediately too
  also all whole entire same current existing new work business booked made took have had s just
  trip trips flight flights hotel stay room ticket tickets booking bookings reservation request travel
  going leaving starting departing is end early late mid anymore any more after day dia ll
  o os um uma meu minha meus minhas esse essa este esta desse dessa deste desta de do da dos das
  para pra pro em no na com por favor pfv obrigado obrigada agora ja toda inteira viagem viagens voo
  passagem hospedagem reserva pedido trabalho que fiz eu mim feira mais e tambem`);
/** "That's still waiting on Max". Whom it waits for is not checked: any request that waits fits. */
export const THAT_WAITS: string = piece`(?:that ?s|(?:that|which) is) (?:still )?(?:waiting|pending|awaiting)
  (?: approval| (?:for|on|with) (?:my |the )?(?!(?:in|to|for) )[a-z]+(?: ?s)?(?: approval)?)?|
  que (?:ainda )?(?:esta|ta) (?:esperando|aguardando|pendente)(?: (?:(?:a|de) )?aprovacao| [oa] [a-z]+)?`;
const WHICH: [NonNullable<TripName["which"]>, RegExp][] = [
  ["waiting", containing`${THAT_WAITS}`],
  ["all", /\b(?:all|both|every|todas|todos|ambas|as duas)\b/],
  ["last", /\b(?:last|latest|previous|most recent|recent|newest|ultim[oa]|anterior|recente)\b/],
  ["next", /\b(?:next|upcoming|coming|proxim[oa])\b/],
  ["other", /\b(?:other|outr[oa])\b/],
  [
    "waiting",
    /\b(?:waiting|pending|awaiting|unapproved|pendente|aguardando)(?: (?:for )?(?:approval|aprovacao))?\b/,
  ],
];
export const HAS: RegExp =
  /\b(?:with|com) (?:(?:the|a|o) )?(?:(hotel|room|hospedagem)|flights?|voo)\b/;
const NEAR_DAYS =
  /\b(?:(today|tonight|hoje)|(tomorrow|amanha)|(this week|(?:[dn]?est|[dn]?ess)a semana)|(next week|proxima semana|semana que vem)|(last week|semana passada)|(this month|[dn]?es[st]e mes)|(next month|proximo mes|mes que vem)|(last month|mes passado))\b/;

function nearDays(found: RegExpExecArray, today: LocalDate): TripName["within"] {
  const at = found.slice(1).findIndex(Boolean);
  if (at < 2) return { from: addDays(today, at), to: addDays(today, at) };
  const step = [0, 1, -1][(at - 2) % 3] ?? 0;
  const now = new Date(today);
  if (at < 5) {
    const monday = addDays(today, step * 7 - ((now.getUTCDay() + 6) % 7));
    return { from: monday, to: addDays(monday, 6) };
  }
  const dayOf = (months: number, day: number): LocalDate =>
    new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + months, day))
      .toISOString()
      .slice(0, 10);
  return { from: dayOf(step, 1), to: dayOf(step + 1, 0) };
}

function numericDay(found: RegExpExecArray, locale: string): NonNullable<TripName["day"]> {
  const [, year, month, date, first = 0, second = 0] = found.map(Number);
  if (year) return { year, month, date };
  const isMonthFirst = second > 12 || (first <= 12 && locale === "en-US");
  return isMonthFirst ? { month: first, date: second } : { month: second, date: first };
}

function placesCalled(words: string[]): string[] {
  const name = words.join(" ");
  const key = keyOf(name);
  const [known, towns] = [gazetteer().names.get(key), townsNamed(key)];
  if (known ?? (towns.some(isWellKnown) && !isAlsoWord(key) && !FIRST_NAMES.has(key)))
    return [...(known?.places ?? []), ...towns].map(({ code }) => code);
  return placeByCode(name.toUpperCase()) ? [name.toUpperCase()] : [];
}

/** For words that are known to describe a trip. Undefined if they could describe any. */
export function tripNameOf(said: string, context: ReadingContext): TripName | undefined {
  const numeric = NUMERIC_DATE.exec(said);
  const day: TripName["day"] = numeric ? numericDay(numeric, context.locale) : {};
  const name: TripName = { words: said.trim(), terms: [] };
  let rest = fold(said.replace(NUMERIC_DATE, " ").replace(/\bWL[- _]?/i, " "));
  const take = (pattern: RegExp): RegExpExecArray | null => {
    const found = pattern.exec(rest);
    rest = rest.replace(pattern, " ");
    return found;
  };
  take(/\bafter all\b/);
  const near = take(NEAR_DAYS);
  if (near) name.within = nearDays(near, localDateAt(context.nowMs, context.timeZone));
  const has = take(HAS);
  if (has) name.has = has[1] ? "hotel" : "flight";
  const which = WHICH.find(([, pattern]) => take(pattern))?.[0];

  const words = rest.split(" ").filter(Boolean);
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? "";
    const longer = [LONGEST_PLACE_WORDS, 3, 2]
      .map((length) => words.slice(at, at + length))
      .find((run) => run.length > 1 && placesCalled(run).length > 0);
    const number = Number(/^(\d{1,4})(?:st|nd|rd|th|o)?$/.exec(word)?.[1]);
    if (longer) {
      name.terms.push({ words: longer, places: placesCalled(longer) });
      at += longer.length - 1;
    } else if (MONTHS.has(word)) day.month ??= MONTHS.get(word);
    else if (WEEKDAYS.has(word)) day.weekday ??= WEEKDAYS.get(word);
    else if (number >= 2000 && number < 2100) day.year ??= number;
    else if (number <= 31) day.date ??= number;
    else if (!SAYS_NOTHING.has(word))
      name.terms.push({ words: [word], places: placesCalled([word]) });
  }
  if (Object.keys(day).length > 0) name.day = day;
  // In "next Tuesday" it is the day that is next.
  if (which && !(which === "next" && name.day)) name.which = which;
  return name.terms.length > 0 || Object.keys(name).length > 2 ? name : undefined;
}
