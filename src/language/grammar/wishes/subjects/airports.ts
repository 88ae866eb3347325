// Airports to stay away from or to connect at. Those that a trip starts or ends at are read as places.
import { placeByCode } from "../../../../travel/places/places.js";
import { keyOf } from "../../places/gazetteer.js";
import { Guesser } from "../../places/guesses.js";
import { knownNameAt, type PlaceName } from "../../places/names.js";
import { isSamePlace, narrows } from "../../places/readings.js";
import type { Match } from "../../text/message.js";
import { ending, phrase, piece, starting } from "../../text/patterns.js";
import {
  indifferentTo,
  preferredOrAvoided,
  type Meaning,
  type Rule,
  type Scene,
} from "../meaning.js";

const ON_THE_WAY = piece`(?:(?:rout|connect|transit|go|fly|pass)\w* (?:me |us )?)?(?:via|through|thru)|
  (?:connect\w*|layovers?|stopovers?|stops?|stopping|chang\w+(?: planes)?|transfer\w*|transit\w*) (?:in|at)|
  (?:escalas?|conexao|conexoes|conectar|paradas?|parar|parando) (?:em|no|na|por)|pass(?:ar|ando|e) (?:por|pel[oa])`;
/** After these a city is one to stay away from. After a plain "not" it is being corrected. */
const SHUNNING = ending`avoid\w*|hate|(?:away|clear) (?:from|of)|evit\w+|odeio|detesto|(?:anywhere|any airport) (?:but|except)`;
const VIA = phrase`${ON_THE_WAY}`;
const ANY_WORD = phrase`[a-z]+`;
const ALLOWING = phrase`(?:is|are) (?:also )?(?:fine|ok|okay) (?:too|after all|now|again)`;
const ANY_AIRPORT = phrase`(?:any|either|whichever) airport(?! but| except| in| near| of)|
  qualquer aeroporto(?! (?:, )?(?:menos|exceto)| d[eoa]| em)`;
const LISTING = starting`(?:, )?(?:or|nor|and|ou|nem|e)(?: (?:in|at|via|through|em|por))?`;
const JUDGES = starting`\w+(?: \w+)? (?:is|would be|sucks|eh)`;
const MONTH = /^(?:jan|feb|fev|mar|apr|abr|may|mai|jun|jul|aug|ago|sep|set|oct|out|nov|dec|dez)$/;
const TAKES_BACK = ending`<fix>(?: ,)? (?:not|nao)(?: \w+)?`;

function placeAt({ message, homeCountry }: Scene, at: number): PlaceName | undefined {
  const from = /^(?:the|o)$/.test(message.at(at)) ? at + 1 : at;
  // "Wed thru Sat"
  if (/^(?:mon|tue|wed|thu|fri|sat|sun)$/.test(message.at(from))) return undefined;
  // "Feb 16, not Jan" names a month, where "not JAN" names Jackson.
  if (MONTH.test(message.at(from)) && !message.isInCapitals(from)) return undefined;
  const name = knownNameAt({ message, guesser: new Guesser(homeCountry) }, from);
  return name?.reading.kind === "known" && name.needs !== "route" ? name : undefined;
}

const placesByScene = new WeakMap<Scene, PlaceName[]>();

function allPlaces(scene: Scene): PlaceName[] {
  const places =
    placesByScene.get(scene) ?? scene.message.tokens.flatMap((_, at) => placeAt(scene, at) ?? []);
  placesByScene.set(scene, places);
  return places;
}

/** "Newark or JFK" */
function placesFrom(scene: Scene, at: number): PlaceName[] {
  const places: PlaceName[] = [];
  for (let place = placeAt(scene, at); place && places.length < 5;) {
    places.push(place);
    const link = LISTING.exec(scene.message.after(place.to))?.[0].trim();
    place = link ? placeAt(scene, place.to + link.split(" ").length) : undefined;
  }
  return places;
}

function meaningOf(places: PlaceName[], from: number): Meaning {
  const each = places.flatMap(({ reading }) =>
    reading.kind === "known"
      ? preferredOrAvoided({ kind: "airport", stance: "prefer", code: reading.code })
      : [],
  );
  const all = (attitude: "wanted" | "refused" | "waived") =>
    each.flatMap((meaning) => meaning[attitude] ?? []);
  return {
    wanted: all("wanted"),
    refused: all("refused"),
    dropped: all("refused"),
    allowed: all("waived"),
    waived: all("waived"),
    part: "flight",
    span: { from, to: places.at(-1)?.to ?? from },
  };
}

function connection({ from, to }: Match, scene: Scene): Meaning | undefined {
  const places = placesFrom(scene, to);
  const [first] = places;
  if (!first) return undefined;
  // "To London via Heathrow" says which of the city's airports.
  const isAnEnd = allPlaces(scene).some(
    (other) => other.to <= from && isSamePlace(other.reading, first.reading),
  );
  return { ...meaningOf(places, from), ...(isAnEnd && { wanted: null, remarked: null }) };
}

/** "Not Portland, Austin" and "sorry, not JFK" correct the route. */
function isCorrection(scene: Scene, place: PlaceName, end: number): boolean {
  const { message } = scene;
  const next = placeAt(scene, message.at(end) === "," ? end + 1 : end);
  const opensRoute =
    next && (placeAt(scene, next.to) ?? /^(?:to|pra|para|pro)$/.test(message.at(next.to)));
  const isSaidBefore = allPlaces(scene).some(
    (other) => other.to <= place.from && narrows(other.reading, place.reading),
  );
  return (next && !opensRoute) || isSaidBefore || TAKES_BACK.test(message.before(place.from));
}

function avoided({ from }: Match, scene: Scene): Meaning | undefined {
  const { message, clauseAt } = scene;
  const clause = clauseAt(from);
  const isJudged = from === clause.from && JUDGES.test(clause.words);
  if (clause.negation === undefined && !isJudged) return undefined;
  const places = placesFrom(scene, from);
  const [first, last] = [places[0], places.at(-1)];
  if (first?.from !== from || first.reading.kind !== "known" || !last) return undefined;
  const place = placeByCode(first.reading.code);
  const isCity =
    !first.isCode &&
    keyOf(message.said(first)) ===
      keyOf(placeByCode(place?.metro ?? "")?.city ?? place?.city ?? "");
  const isAirport =
    place?.kind === "airport" && !isCity && !/^(?:to|pra|para|pro)$/.test(message.at(last.to));
  const isShunned = SHUNNING.test(message.before(from));
  if (!isShunned && (!isAirport || isCorrection(scene, first, last.to))) return undefined;
  const { refused, span } = meaningOf(places, from);
  const leave = {
    wanted: null,
    allowed: null,
    waived: null,
    dropped: null,
    remarked: null,
    unclear: null,
  };
  return { ...leave, refused, span, part: "flight" };
}

/** "Newark is fine after all". Without the last words it would answer "where from?". */
function allowed({ from }: Match, scene: Scene): Meaning | undefined {
  const place = allPlaces(scene).find(({ to }) => to === from);
  return place && meaningOf([place], place.from);
}

export const AIRPORTS: Rule[] = [
  [ANY_AIRPORT, () => indifferentTo({ kind: "airport" })],
  [VIA, connection],
  [ALLOWING, allowed],
  [ANY_WORD, avoided],
];
