// What can follow a city's name to narrow it: "London, Ontario", "Boston Logan".
import { isIn, keyWord, type Area } from "../../../travel/places/resolver.js";
import { AIRPORT_SHORT_NAMES } from "../../../travel/places/names.js";
import type { Place } from "../../../travel/places/places.js";
import { gazetteer, keyOf, longestIn, nameAt, placesOf } from "./gazetteer.js";
import type { Message, Span } from "../text/message.js";
import { starting, wordSet } from "../text/patterns.js";
import { isEverydayWord } from "../text/vocabulary.js";
import { memoize } from "../../../travel/memoize.js";

export type AreaAfter = {
  areas: Area[];
  key: string;
  to: number;
  /** It can only be an area. In "Boston, New York" the second name may be where the trip goes. */
  isCertain: boolean;
};

export const LONGEST_NAME_WORDS = 5;
const LONGEST_ASIDE_WORDS = 10;
const AIRPORT_WORDS = wordSet(
  "airport international intl metro metropolitan aeroporto internacional",
);
const ALL_AIRPORTS = starting`(?:[,(] )?(?:all|any|todos os|qualquer) (?:airports?|aeroportos?)`;
const LEADS_TO_AREA = wordSet(", ( / - in na no em do da");
const AFTER_STATE = starting`[.,;?)]|on|to|from|and|for|please|<\w+>|$`;
/** Postal letters that are also words, and what must follow for them to be a state. */
const STATE_WORDS = new Map([
  ["on", starting`[.,;?)]|on|to|from|for|$`],
  ["or", AFTER_STATE],
  ["me", AFTER_STATE],
  ["us", AFTER_STATE],
]);

export function areaAfter(message: Message, end: number): AreaAfter | null {
  const isIndiana = message.tokens[end]?.raw === "IN" && message.hasLowerCase;
  const from = LEADS_TO_AREA.has(message.at(end)) && !isIndiana ? end + 1 : end;
  const found = longestIn(gazetteer().areas, message, from);
  if (!found) return null;
  const { key, to } = found;
  const isCapitals = message.isInCapitals(from) && message.hasLowerCase;
  const isWord = isEverydayWord(key) && !isCapitals;
  if (isWord && !STATE_WORDS.get(key)?.test(message.after(to))) return null;
  const isAlsoCity = (gazetteer().names.get(key)?.kind ?? "region") !== "region";
  const isSpeltOut = key.length > 3 || (isCapitals && key.length === 2);
  const isCertain =
    (!isAlsoCity || key === "ontario") && isSpeltOut && !/^(?:-|d[oa])$/.test(message.at(end));
  return { areas: found.value, key, to: message.at(to) === ")" ? to + 1 : to, isCertain };
}

/** A state or country said in passing: "London (the one in Ontario)", "Portland on Friday, the Maine one". */
export function areaNearby(
  message: Message,
  end: number,
  places: readonly Place[],
): (Span & { places: Place[] }) | null {
  for (let from = end; places.length > 1 && from < end + LONGEST_ASIDE_WORDS; from++) {
    const found = longestIn(gazetteer().areas, message, from);
    const isAnotherStop = /^(?:to|from|de|pra|para)$/.test(message.at(from - 1));
    if (!found && nameAt(message, from)?.value.isFamous) break;
    if (!found || found.key.length < 4 || isAnotherStop || message.isNegated(from)) continue;
    const inside = places.filter((place) => found.value.some((area) => isIn(place, area)));
    return inside.length > 0 ? { from, to: found.to, places: inside } : null;
  }
  return null;
}

const ownWordsOf = memoize(
  (airport: Place) => {
    const cityWords = keyOf(airport.city).split(" ");
    const all = keyOf(`${airport.name} ${AIRPORT_SHORT_NAMES.get(airport.code) ?? ""}`).split(" ");
    return new Set(
      all.filter(
        (word) => !cityWords.includes(word) && !isEverydayWord(word) && !AIRPORT_WORDS.has(word),
      ),
    );
  },
  ({ code }) => code,
);

/** Words from the name of one of these cities' airports. */
export function airportAfter(
  message: Message,
  end: number,
  cities: readonly Place[],
): { airport: Place; to: number } | null {
  let best = null;
  for (const airport of cities.flatMap((city) => placesOf(city.airports))) {
    let to = end;
    while (to < end + LONGEST_NAME_WORDS && ownWordsOf(airport).has(keyWord(message.at(to)))) to++;
    if (to > (best?.to ?? end)) best = { airport, to };
  }
  if (!best) return null;
  const other = nameAt(message, end);
  const isAnotherCity =
    other && (other.to > best.to || (other.value.isFamous && other.value.kind === "city"));
  return isAnotherCity ? null : best;
}

/** Skips "International Airport" and ", all airports". */
export function afterAirportWords(message: Message, end: number): number {
  let to = end;
  while (to < end + 2 && AIRPORT_WORDS.has(message.at(to))) to++;
  return to + (ALL_AIRPORTS.exec(message.after(to))?.[0].trim().split(" ").length ?? 0);
}
