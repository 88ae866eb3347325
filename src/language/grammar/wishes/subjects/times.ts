// Red-eyes, and hours to stay clear of. Hours that are asked for are read with the dates.
import type { WishOf } from "../../../../travel/wishes.js";
import { clockText, takeClockTimes } from "../../dates/times.js";
import { wordsOf } from "../../text/clauses.js";
import { Message, type Span } from "../../text/message.js";
import { containing, phrase, piece } from "../../text/patterns.js";
import {
  askedFor,
  indifferentTo,
  onlyTakenBack,
  preferredOrAvoided,
  takeBack,
  type Meaning,
  type Rule,
  type Scene,
} from "../meaning.js";

const LAST_MINUTE = 24 * 60 - 1;
const DAWN_MINUTE = 5 * 60;

const RED_EYE = phrase`(?:red ?eyes?|overnight(?= flights?)|overnights|(?<=fly |flying |travel |nothing |no )overnight)
  (?: flights?)?|corujao|voos? (?:corujao|da madrugada)|virar a noite(?: no aviao| voando)?`;
const BY_DAY = phrase`day ?(?:time|light)(?: flights?| hours)?|(?<!same |next |\d |a |the )day flights?|(?:voos? )?diurnos?|
  (?<=fly |flying |travel |voar |viajar |voo )(?:during the day|de dia|durante o dia)`;
/** Asked for, they are evening flights. Ruled out, they are red-eyes. */
const NIGHT_FLIGHT = phrase`(?<!late |<date> |day )night flights?|(?:voos? )?noturnos?`;
const ANY_TIME = phrase`any ?time(?: of (?:the )?day)?(?= (?:is|works|will do))|any time of (?:the )?day|
  (?<=(?:return|back|home|outbound) (?:(?:can be|is|at) )?)any ?time(?= [.,;]|$)|
  any ?time(?= (?:for|on) the (?:return|outbound|way))|(?<=(?:volta|volto|ida) (?:a |em )?)qualquer hora|
  qualquer horario|(?<=tanto faz )o horario|(?:the )?time(?= (?:doesnt|does not) matter)`;

const ARRIVAL_TIME = phrase`arrival (?:time|deadline)|horario de chegada`;

const OF_FLIGHTS = piece`(?: (?:flights?|departures?|arrivals?|landings?|starts?|ones?))?`;
const PARTS_OF_DAY: [source: string, fromHour: number, toHour: number][] = [
  [piece`madrugada|(?:the )?(?:middle of the night|small hours)`, 0, 6],
  [
    piece`early(?: (?:in the )?mornings?| am)?|(?:crack of )?dawn|first thing|(?:de )?manha (?:bem |muito )?cedo|
      (?<!mais )cedo(?: demais| de manha)?|cedinho`,
    0,
    8,
  ],
  [
    piece`late(?: (?:at |in the )?(?:nights?|evenings?))?|tarde da noite|(?<=muito )tarde|tarde demais`,
    21,
    24,
  ],
  [piece`mornings?|manha`, 0, 12],
  [piece`afternoons?|(?<!mais )tarde`, 12, 18],
  [piece`evenings?|(?<=at )night|(?<=(?:a|de) )noite`, 18, 24],
];
const HOUR = piece`(?:\d\d?(?:[:.]\d\d)?|noon|midday|meio dia)(?: (?:oclock|horas?))?
  (?: (?:am|pm|in the (?:morning|afternoon|evening)|at night|da (?:manha|tarde|noite|madrugada)))?`;
/** "Not before nine" is left to the rules for dates, which read it as "after nine". */
const CLOCK = phrase`(?<!not |no )(?:(?<before>before|earlier than|antes d[ao]s?)|(?<after>after|later than|past|
  depois d[ao]s?|apos as)) (?<hour>${HOUR}|midnight|meia noite)|(?<=not )(?<after2>after) (?<hour2>${HOUR})|
  (?:between|entre(?: as)?) ${HOUR} (?:and|e|e as) ${HOUR}|(?:\d\d?(?::\d\d)? [ap]m|\d\d?:\d\d)${OF_FLIGHTS}`;
const ARRIVING = containing`arriv\w+|land\w*|get(?:ting|s)? (?:in|there|home)|cheg\w+|pous\w+`;
const WAY_BACK = containing`back|return\w*|home|inbound|volt\w+|retorno`;
const WAY_OUT = containing`outbound|way (?:out|there|over)|going out|ida`;

function wayOf(
  { message, clauseAt }: Scene,
  { from, to }: Span,
  isWanted = false,
): "out" | "back" | undefined {
  const clause = clauseAt(from);
  const before = wordsOf(message, Math.max(clause.from, from - 8), from);
  // In "no red-eye back on Friday" the last words are the return's date.
  const after = wordsOf(message, to, Math.min(clause.to, to + 4));
  const words = `${before} ${!isWanted && /^(?:back|return\w*|volt\w+) ./.test(after) ? "" : after}`;
  const [isOut, isBack] = [WAY_OUT.test(words), WAY_BACK.test(words)];
  return isOut === isBack ? undefined : isOut ? "out" : "back";
}

function redEye(span: Span, scene: Scene): Meaning {
  const on = (way: ReturnType<typeof wayOf>): Meaning =>
    preferredOrAvoided({ kind: "red_eye", stance: "prefer", ...(way && { way }) });
  return { ...on(wayOf(scene, span)), wanted: on(wayOf(scene, span, true)).wanted };
}

function toAvoid(span: Span, scene: Scene, earliest: number, latest: number): Meaning {
  const { message, clauseAt } = scene;
  const near = wordsOf(message, Math.max(clauseAt(span.from).from, span.from - 5), span.to);
  const way = wayOf(scene, span);
  const wish: WishOf<"time_to_avoid"> = {
    kind: "time_to_avoid",
    of: ARRIVING.test(near) ? "arrival" : "departure",
    from: clockText(earliest),
    to: clockText(Math.min(latest, LAST_MINUTE)),
    ...(way && { way }),
  };
  // Whoever will not land after ten at night will not land at one in the morning.
  const isLateLanding = wish.of === "arrival" && earliest >= 18 * 60 && latest >= LAST_MINUTE;
  const wishes = isLateLanding
    ? [wish, { ...wish, from: "00:00", to: clockText(DAWN_MINUTE) }]
    : [wish];
  // "Early flights are fine after all" lifts a ban, where "the morning is fine" chooses a time.
  const lifts = /(?:flights|departures|arrivals|mornings|evenings|early|late)$/.test(near);
  return {
    wanted: null,
    remarked: null,
    allowed: lifts ? takeBack({ kind: "time_to_avoid" }) : null,
    waived: null,
    refused: wishes,
    dropped: wishes,
  };
}

function anyTime(span: Span, scene: Scene): Meaning {
  const { words } = scene.clauseAt(span.from);
  const [isOut, isBack] = [WAY_OUT.test(words), WAY_BACK.test(words)];
  const only = isOut !== isBack && ({ way: isOut ? "out" : "back" } as const);
  return indifferentTo({ kind: "time_to_avoid", ...only }, { kind: "arrive_by", ...only });
}

export const TIMES: Rule[] = [
  [RED_EYE, redEye],
  [NIGHT_FLIGHT, (match, scene) => ({ ...redEye(match, scene), wanted: null })],
  [BY_DAY, () => ({ ...askedFor({ kind: "red_eye", stance: "avoid" }), refused: undefined })],
  [ARRIVAL_TIME, () => onlyTakenBack("arrive_by")],
  [ANY_TIME, anyTime],
  [
    CLOCK,
    (match, scene) => {
      const { before, after, after2, hour, hour2 } = match.groups;
      if (/^(?:midnight|meia noite)$/.test(hour ?? ""))
        return after ? toAvoid(match, scene, 0, DAWN_MINUTE) : undefined;
      const bound = before ? "before" : (after ?? after2) && "after";
      const words = bound ? `${bound} ${hour ?? hour2}` : scene.message.said(match);
      const [time] = takeClockTimes(new Message(words, scene.context.locale));
      if (!time) return undefined;
      // A flight at eight is not one before eight.
      const [earliest, latest] = [time.earliest + (bound === "after" ? 1 : 0), time.latest];
      const isDawn = time.at !== undefined && time.at <= 7 * 60;
      return toAvoid(match, scene, isDawn ? 0 : earliest, before ? latest - 1 : latest);
    },
  ],
  ...PARTS_OF_DAY.map(([source, fromHour, toHour]): Rule => [
    phrase`${source}${OF_FLIGHTS}`,
    (match, scene) => toAvoid(match, scene, fromHour * 60, toHour * 60 - 1),
  ]),
];
