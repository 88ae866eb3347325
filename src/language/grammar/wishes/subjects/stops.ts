// How many stops a flight may make, and how long a connection may be.
import type { Match } from "../../text/message.js";
import { CARDINAL, numberOf } from "../../text/numbers.js";
import { phrase, piece } from "../../text/patterns.js";
import {
  askedFor,
  indifferentTo,
  onlyTakenBack,
  ruledOut,
  takeBack,
  type Meaning,
  type Rule,
} from "../meaning.js";
import { AT_LEAST, AT_MOST, limited, OR_LESS, OR_MORE } from "./limits.js";

/** What "a tight connection" and "a long layover" are taken to mean. The summary shows the figure. */
const TIGHT_MINUTES = 60;
const LONG_MINUTES = 180;

const STOP = piece`stops?|connections?|lay ?overs?|stop ?overs?|escalas?|conexao|conexoes|paradas?`;
const NOT_AT_A_PLACE = piece`(?! (?:in|at|em|via|through|n[oa](?! maximo| minimo| ida| volta)) )`;
const LAYOVER = piece`(?:connections?|connecting|lay ?overs?|stop ?overs?|stops?|transfers?)(?: times?)?|
  (?:tempo de )?(?:escalas?|conexao|conexoes)`;
const LENGTH = piece`(?<clock>\d\d?:\d\d)|(?<half>half an hour|meia hora)|
  (?<count>\d{1,3}(?:[.,]5)?|an?|${CARDINAL}) (?:(?<hours>hours?|hrs?|h|horas?)(?<andHalf> and a half| e meia)?|
  minutes?|mins?|minutos?)`;
const BOUND = piece`(?<most>${AT_MOST})|(?<least>${AT_LEAST})`;
const BOUND_AFTER = piece`(?<orLess>${OR_LESS})|(?<orMore>${OR_MORE})`;
const LAYOVER_THEN_LENGTH = phrase`(?:(?<mostFirst>max|maximum) |(?<leastFirst>min|minimum) )?${LAYOVER}
  (?: (?:of|de|com|to|be|should be|must be|is|that are)){0,2}(?: (?:${BOUND}))? (?:${LENGTH})(?: (?:${BOUND_AFTER}))?`;
const LENGTH_THEN_LAYOVER = phrase`(?:(?:${BOUND}) )?(?:an? )?(?:${LENGTH})(?: (?:${OR_MORE}))?
  (?: (?:of|de|for|for the|for a|for any|on the|na|pra|para|per))?
  (?: (?:${LAYOVER}|to (?:connect|change planes|make the connection)|between (?:flights|planes)|entre (?:os )?voos))
  (?: (?:${BOUND_AFTER}))?`;
const VAGUE_LAYOVER = phrase`(?:(?<tight>tight|rushed)|(?<short>short|quick|brief)|(?<long>long|lengthy|huge))
  (?: ${LAYOVER})|${LAYOVER} (?:muito )?(?:(?<tight2>apertad|corrid)|(?<short2>curt|rapid)|(?<long2>long|demorad))[oa]s?`;
const LAYOVER_TIME = phrase`(?:connection|lay ?over) (?:time|length|limit)|tempo de (?:escala|conexao)`;
const SOME_STOPS = phrase`(?:(?:${BOUND}|only|just|so|apenas) )?(?<count>[0-3]|zero|one|two|a single|uma|duas|
  multiple|varias) (?:${STOP})(?: (?:${OR_LESS}|only))?${NOT_AT_A_PLACE}`;
const NONSTOP = phrase`non ?stops?|direct(?! report| manager| bill| line| message)|(?<!gestor |chefe )diretos?`;
const ANY_STOPS = phrase`any number of (?:${STOP})`;
const STOPS_AT_ALL = phrase`(?:(?<!bus |next |first |last |to |non |please |^(?=stop ))(?:${STOP})|connecting(?: flights?)?|(?<=not |to )connect|
  (?:change|changing) planes|plane changes)(?! (?:assum|book|putt|show|by|default|avoid)\w*)${NOT_AT_A_PLACE}`;

function minutesOf({ clock, half, count = "", hours, andHalf }: Match["groups"]): number {
  if (half) return 30;
  if (clock) return Number.parseInt(clock, 10) * 60 + Number(clock.slice(-2));
  const number = /^\d/.test(count) ? Number(count.replace(",", ".")) : numberOf(count);
  return Math.round(hours ? number * 60 + (andHalf ? 30 : 0) : number);
}

function layoverOfLength({ groups }: Match): Meaning {
  const minutes = minutesOf(groups);
  const isMost = groups.most ?? groups.orLess ?? groups.mostFirst;
  const isLeast = groups.least ?? groups.orMore ?? groups.leastFirst;
  // "A two-hour layover" could be a floor or a ceiling.
  if (!isMost && !isLeast) return {};
  return limited(isMost ? "most" : "least", (side) =>
    side === "most"
      ? { kind: "connection", mostMinutes: minutes }
      : { kind: "connection", leastMinutes: minutes },
  );
}

function vagueLayover({ groups }: Match): Meaning {
  const notLong = { kind: "connection", mostMinutes: LONG_MINUTES } as const;
  if (groups.long ?? groups.long2) return { ...ruledOut(notLong), wanted: undefined };
  const notTight = ruledOut({ kind: "connection", leastMinutes: TIGHT_MINUTES });
  return { ...notTight, wanted: (groups.short ?? groups.short2) ? [notLong] : undefined };
}

function someStops({ groups }: Match): Meaning {
  const { count = "", least } = groups;
  const stops = /^(?:multiple|varias)$/.test(count) ? 2 : numberOf(count);
  const fewer = { kind: "stops", most: least ? stops : Math.max(0, stops - 1) } as const;
  const meaning = least ? {} : askedFor({ kind: "stops", most: stops });
  return { ...meaning, refused: [fewer] };
}

export const STOPS: Rule[] = [
  [LAYOVER_THEN_LENGTH, layoverOfLength],
  [LENGTH_THEN_LAYOVER, layoverOfLength],
  [VAGUE_LAYOVER, vagueLayover],
  [LAYOVER_TIME, () => onlyTakenBack("connection")],
  [SOME_STOPS, someStops],
  [NONSTOP, () => askedFor({ kind: "stops", most: 0 })],
  [ANY_STOPS, () => indifferentTo({ kind: "stops" })],
  [
    STOPS_AT_ALL,
    ({ from }, { message }) => ({
      ...ruledOut({ kind: "stops", most: 0 }),
      wanted: /^(?:with|com)$/.test(message.at(from - 1)) ? takeBack({ kind: "stops" }) : null,
      remarked: null,
    }),
  ],
];
