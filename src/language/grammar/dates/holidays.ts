// Holidays that name one day: "on Christmas Eve", "na Páscoa".
import type { Message } from "../text/message.js";
import { ending, phrase, piece } from "../text/patterns.js";
import type { DateMention, DatePhrase } from "./calendar.js";

const [MONDAY, THURSDAY, SUNDAY] = [0, 3, 6];
const on = (month: number, day: number): DatePhrase => ({ kind: "calendar", month, day });
const nthOf = (month: number, nth: number, weekday: number): DatePhrase => {
  return { kind: "nth", month, nth, weekday };
};
const fromEaster = (days: number): DatePhrase => ({ kind: "easter", days });
const THANKSGIVING = nthOf(11, 4, THURSDAY);

/** Natal is also a city, which takes no article. */
const NATAL = piece`(?<=(?:no|para o|neste|nesse|proximo|antes do|depois do) )natal|(?:dia|noite) de natal`;

/** Portuguese names have Brazil's dates. An English name is left out if its date differs by country. */
const HOLIDAYS: [names: string, day: DatePhrase][] = [
  [piece`(?:christmas|xmas) eve|vespera d[eo] natal`, on(12, 24)],
  [piece`(?:christmas|xmas)(?: day)?|${NATAL}`, on(12, 25)],
  [piece`boxing day`, on(12, 26)],
  [piece`new years? eve|vespera d[eo] ano novo|reveillon`, on(12, 31)],
  [piece`new years? day|(?:dia de )?ano novo`, on(1, 1)],
  [piece`valentines(?: day)?`, on(2, 14)],
  [piece`st patricks day`, on(3, 17)],
  [piece`(?:dia|feriado) de tiradentes`, on(4, 21)],
  [piece`dia do (?:trabalho|trabalhador)`, on(5, 1)],
  [piece`dia dos namorados`, on(6, 12)],
  [piece`dia da independencia`, on(9, 7)],
  [piece`dia d(?:as criancas|a crianca)`, on(10, 12)],
  [piece`dia do(?:s professores| professor)`, on(10, 15)],
  [piece`halloween|dia das bruxas`, on(10, 31)],
  [piece`dia de todos os santos`, on(11, 1)],
  [piece`(?:dia de )?finados`, on(11, 2)],
  [piece`dia das maes`, nthOf(5, 2, SUNDAY)],
  [piece`memorial day`, nthOf(5, 0, MONDAY)],
  [piece`dia dos pais`, nthOf(8, 2, SUNDAY)],
  [piece`labor day`, nthOf(9, 1, MONDAY)],
  [piece`thanksgiving(?: day)?|(?:dia d[ea] )?acao de gracas`, THANKSGIVING],
  [piece`black friday`, { kind: "beside", date: THANKSGIVING, days: 1 }],
  [piece`sabado de carnaval`, fromEaster(-50)],
  [piece`domingo de carnaval`, fromEaster(-49)],
  [piece`segunda(?: feira)? de carnaval`, fromEaster(-48)],
  [piece`terca(?: feira)? de carnaval`, fromEaster(-47)],
  [piece`ash wednesday|quarta(?: feira)? de cinzas`, fromEaster(-46)],
  [piece`good friday|sexta(?: feira)? (?:santa|da paixao)`, fromEaster(-2)],
  [piece`easter monday`, fromEaster(1)],
  [
    piece`easter(?: sunday| day)?(?! island)|(?:(?:domingo|dia) de )?(?<!ilha de )pascoa`,
    fromEaster(0),
  ],
];
const PATTERNS = HOLIDAYS.map(([names, day]) => [phrase`${names}`, day] as const);

/** "For Christmas" and "Easter weekend" are some day near it. */
const ON_THE_DAY = ending`on|n[oa]|em|(?:no|na) proxim[oa]|n?es[st][ea]`;
const NAMES_THE_DAY = /(?:day|eve)$|^(?:dia|vespera|domingo|terca|quarta|sexta) /;
const LONGER = /^(?:week|weekend|break|holidays?|party)$/;

/** Thanksgiving in Canada is six weeks before the one in the United States. */
export function takeHolidays(message: Message, locale: string): DateMention[] {
  const found: DateMention[] = [];
  for (const [pattern, day] of PATTERNS) {
    message.take(pattern, "date", ({ from, to }) => {
      const isOneDay =
        (ON_THE_DAY.test(message.before(from)) || NAMES_THE_DAY.test(message.between(from, to))) &&
        !LONGER.test(message.at(to));
      const isForeign = day === THANKSGIVING && locale.endsWith("-CA");
      found.push({ from, to, phrase: isOneDay && !isForeign ? day : { kind: "vague" } });
    });
  }
  return found;
}
