// The names of places as words in a message: what each may mean, and how surely it is a place.
import {
  AIRPORT_ALIASES,
  CITY_ALIASES,
  COUNTRY_PARTS,
  namesOfAirport,
  namesOfCity,
  namesOfCountry,
  SHORT_ALIASES,
} from "../../../travel/places/aliases.js";
import { byImportance, cityOf, isIn, keyWord, type Area } from "../../../travel/places/resolver.js";
import { REGION_NAMES } from "../../../travel/places/names.js";
import { allPlaces, placeByCode, type Place } from "../../../travel/places/places.js";
import { ALSO_WORDS, AREAS } from "./aliases.js";
import type { Message } from "../text/message.js";
import { fold } from "../text/tokens.js";
import { isEverydayWord } from "../text/vocabulary.js";

export type GazetteerEntry = {
  /** Likeliest first. */
  places: Place[];
  /** `settled` means the first place, and `open` is asked about. For the others it depends on `places`. */
  kind: "settled" | "open" | "city" | "region";
  /** A famous name counts as a place anywhere. Any other needs a cue, such as "to". */
  isFamous: boolean;
  /** For an open name, the places to offer; the others need their state or country said. */
  offered?: Place[];
};
export type Found<Value> = { value: Value; key: string; to: number };

type Gazetteer = {
  names: Map<string, GazetteerEntry>;
  areas: Map<string, Area[]>;
  /** The first words of longer names. */
  openings: Set<string>;
  famousByStart: Map<string, Place[]>;
};

export const MAX_CANDIDATES = 5;
const FAMOUS_POPULATION = 150_000;

let loaded: Gazetteer | undefined;

export function keyOf(name: string): string {
  return (fold(name).match(/[a-z0-9]+/g) ?? []).map(keyWord).join(" ");
}

export function placesOf(codes: readonly string[]): Place[] {
  return codes.flatMap((code) => placeByCode(code) ?? []);
}

function addCities(names: Map<string, GazetteerEntry>, airports: Place[]): void {
  for (const airport of airports) {
    const city = cityOf(airport);
    const isDistinctive =
      city.size === "large" || (city.size === "medium" && city.city.includes(" "));
    const isFamous = isDistinctive && city.population >= FAMOUS_POPULATION;
    for (const name of namesOfCity(city)) {
      const key = keyOf(name);
      const entry = names.get(key) ?? { places: [], kind: "city", isFamous };
      if (
        !entry.places.some((place) => isIn(place, { ...city, region: city.region ?? undefined }))
      ) {
        entry.places.push(city);
      }
      names.set(key, entry);
    }
  }
}

function addAirports(names: Map<string, GazetteerEntry>, airports: Place[]): void {
  const add = (key: string, airport: Place, isFamous: boolean): void => {
    if (key.length < 4 || names.has(key) || key.split(" ").every(isEverydayWord)) return;
    names.set(key, { places: [airport], kind: "settled", isFamous });
  };
  for (const airport of airports) {
    const { short, official } = namesOfAirport(airport);
    if (short) add(keyOf(short), airport, true);
    if (official) add(keyOf(official), airport, false);
  }
}

function addAreas({ names, areas }: Gazetteer, airports: Place[]): void {
  const byCountry = new Map<string, Place[]>();
  for (const airport of airports) {
    const inCountry = byCountry.get(airport.country) ?? [];
    byCountry.set(airport.country, inCountry);
    inCountry.push(cityOf(airport));
  }
  const add = (name: string, area: Area, isAName = true): void => {
    const key = keyOf(name);
    areas.set(key, [...(areas.get(key) ?? []), area]);
    const rival = names.get(key);
    if (!isAName || rival?.kind === "region" || rival?.places[0]?.size === "large") return;
    const inside = new Set(byCountry.get(area.country)?.filter((place) => isIn(place, area)));
    names.set(key, {
      places: [...inside].slice(0, MAX_CANDIDATES),
      kind: "region",
      isFamous: false,
    });
  };
  for (const [country, regions] of Object.entries(REGION_NAMES)) {
    for (const [region, name] of regions) {
      add(name, { country, region });
      add(region, { country, region }, false);
    }
  }
  const countries = [...byCountry.keys()].map((code) => ({ code, ...namesOfCountry(code) }));
  for (const { code: country, usual } of countries) {
    for (const name of new Set(usual.map(keyOf))) add(name, { country });
    add(country, { country }, false);
  }
  for (const [name, [country = ""]] of COUNTRY_PARTS) add(name, { country });
  for (const { code: country, translated } of countries) {
    for (const key of translated.map(keyOf)) {
      // Iceland in German would make a country of every "... Island".
      if (!names.has(key) && !areas.has(key) && key !== "island") add(key, { country });
    }
  }
}

function load(): Gazetteer {
  const gazetteer: Gazetteer = {
    names: new Map(),
    areas: new Map(),
    openings: new Set(),
    famousByStart: new Map(),
  };
  const { names, areas, openings, famousByStart } = gazetteer;
  const airports = allPlaces()
    .filter((place) => place.kind === "airport")
    .toSorted(byImportance);
  addCities(names, airports);
  for (const [key, { places }] of names) {
    const [city] = places;
    if (city?.size !== "large" || city.population < FAMOUS_POPULATION) continue;
    famousByStart.set(key.slice(0, 3), [...(famousByStart.get(key.slice(0, 3)) ?? []), city]);
  }
  addAirports(names, airports);
  addAreas(gazetteer, airports);
  for (const [name, codes] of AREAS) {
    // "Cali" is a city as well as California.
    const city =
      names.get(name)?.kind === "city"
        ? names.get(name)?.places.filter(({ size }) => size === "large")
        : [];
    names.set(name, {
      places: [...(city ?? []), ...placesOf(codes)],
      kind: "region",
      isFamous: false,
    });
  }
  for (const list of [CITY_ALIASES, AIRPORT_ALIASES, SHORT_ALIASES]) {
    for (const [name, codes] of list) {
      const places = new Set([...placesOf(codes), ...(names.get(keyOf(name))?.places ?? [])]);
      const kind = codes.length > 1 ? "open" : "settled";
      names.set(keyOf(name), {
        places: [...places],
        kind,
        isFamous: list !== SHORT_ALIASES,
        offered: placesOf(codes),
      });
    }
  }
  for (const [key, entry] of names) {
    if (ALSO_WORDS.has(key)) entry.isFamous = false;
    else if (key.split(" ").every(isEverydayWord) && !/^(?:nice|la|the us)$/.test(key))
      names.delete(key);
  }
  for (const key of [...names.keys(), ...areas.keys()]) {
    for (let end = key.indexOf(" "); end > 0; end = key.indexOf(" ", end + 1))
      openings.add(key.slice(0, end));
  }
  return gazetteer;
}

export function gazetteer(): Gazetteer {
  return (loaded ??= load());
}

export function famousCitiesStarting(letters: string): Place[] {
  return gazetteer().famousByStart.get(letters) ?? [];
}

export function nameAt(message: Message, from: number): Found<GazetteerEntry> | null {
  return longestIn(gazetteer().names, message, from);
}

/** The longest run of words from `from` that `table` has. */
export function longestIn<Value>(
  table: ReadonlyMap<string, Value>,
  message: Message,
  from: number,
): Found<Value> | null {
  let found = null;
  let key = keyWord(message.at(from));
  for (let to = from + 1; ; to++) {
    const value = table.get(key);
    if (value !== undefined) found = { value, key, to };
    if (!gazetteer().openings.has(key)) return found;
    key += ` ${keyWord(message.at(to))}`;
  }
}
