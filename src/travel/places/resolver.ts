// Which place or country a name means. Policies, per-diem tables, HR files and searches all ask here.
import {
  AIRPORT_ALIASES,
  AIRPORT_WORDS,
  CITY_ALIASES,
  COUNTRY_PARTS,
  namesOfAirport,
  namesOfCity,
  namesOfCountry,
  SHORT_ALIASES,
} from "./aliases.js";
import { AIRPORT_SHORT_NAMES, REGION_NAMES } from "./names.js";
import { placeKey } from "./place-key.js";
import {
  allPlaces,
  countryName,
  placeByCode,
  SIZE_RANK,
  TOWN_DOMINANCE,
  townsNamed,
  type Place,
} from "./places.js";

export { keyWord, placeKey } from "./place-key.js";

/** A country, or one of its states. */
export type Area = { country: string; region?: string };

export type ResolvedPlace =
  /** `places` are `place` and the city's outlying airports, such as Skavsta for Stockholm. */
  | { kind: "known"; place: Place; places: Place[] }
  | { kind: "ambiguous"; places: Place[] }
  | { kind: "unknown"; places: [] };

/** A namesake this many times larger than the next is the one that everybody means. */
export const DOMINANCE = 10;
/** The name of a smaller town is as likely to be a slip, a company or a person. */
export const WELL_KNOWN_POPULATION = 20_000;

const NOT_COUNTRIES = ["EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"];
/** Basel's airport stands on French soil. */
const ALSO_IN: Record<string, string> = { BSL: "CH" };
const CODE_IN_LABEL = /^([a-z]{3})\.?$|\(([a-z]{3})\)$|^([a-z]{3}) [-–(]| [-–] ([a-z]{3})$/i;

type PlaceIndex = { named: Map<string, Place[]>; aliased: Map<string, Place[]> };
type AreaIndex = { countries: Map<string, string>; areas: Map<string, Area[]> };
let placeIndex: PlaceIndex | undefined;
let areaIndex: AreaIndex | undefined;

export function byImportance(a: Place, b: Place): number {
  return SIZE_RANK[b.size] - SIZE_RANK[a.size] || b.population - a.population;
}

/** The metro, where the airport is one of its own city's; Newark stays Newark. */
export function cityOf(airport: Place): Place {
  const metro = placeByCode(airport.metro ?? "");
  return metro?.city === airport.city ? metro : airport;
}

export function isIn(
  place: Pick<Place, "country" | "region"> & { code?: string },
  area: Area,
): boolean {
  const isInCountry = place.country === area.country || ALSO_IN[place.code ?? ""] === area.country;
  return isInCountry && (!area.region || place.region === area.region);
}

/** The places that are as likely to be meant as the first one. */
export function contenders(places: readonly Place[]): Place[] {
  const [first] = places;
  if (!first) return [];
  return places.filter(
    (place) =>
      SIZE_RANK[place.size] >= SIZE_RANK[first.size] ||
      (place.size === "medium" && place.population > first.population / 2),
  );
}

export function isWellKnown({ kind, population }: Place): boolean {
  return kind !== "town" || population >= WELL_KNOWN_POPULATION;
}

/** Of towns that share a name, largest first, those that may well be meant. */
export function likelyTowns(towns: readonly Place[]): Place[] {
  const largest = towns[0]?.population ?? 0;
  return towns.filter(({ population }) => population * TOWN_DOMINANCE >= largest);
}

function indexPlaces(): PlaceIndex {
  const named = new Map<string, Place[]>();
  const airports = allPlaces()
    .filter(({ kind }) => kind === "airport")
    .toSorted(byImportance);
  for (const city of new Set(airports.map(cityOf))) {
    for (const key of new Set(namesOfCity(city).map(placeKey))) {
      named.set(key, [...(named.get(key) ?? []), city]);
    }
  }
  for (const airport of airports) {
    const { short, official } = namesOfAirport(airport);
    const own = AIRPORT_SHORT_NAMES.get(airport.code);
    const cities = own ? namesOfCity(cityOf(airport)) : [];
    const withCity = cities.flatMap((city) => [`${city} ${own}`, `${own} ${city}`]);
    for (const key of [short ?? [], official ?? [], withCity].flat().map(placeKey)) {
      if (!named.has(key)) named.set(key, [airport]);
    }
  }
  const aliased = new Map(
    [...CITY_ALIASES, ...AIRPORT_ALIASES, ...SHORT_ALIASES].map(([name, codes]) => [
      placeKey(name),
      codes.flatMap((code) => placeByCode(code) ?? []),
    ]),
  );
  return { named, aliased };
}

/** Includes countries with no scheduled flights, since a list of risky countries may name them. */
export function countryCodes(): string[] {
  const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ".split("");
  return letters
    .flatMap((first) => letters.map((second) => first + second))
    .filter((code) => !NOT_COUNTRIES.includes(code) && countryName(code, "en") !== code)
    .filter((code) => new Intl.Locale(`und-${code}`).region === code);
}

function indexAreas(): AreaIndex {
  const countries = new Map<string, string>();
  const areas = new Map<string, Area[]>();
  const add = (key: string, area: Area): unknown =>
    areas.set(key, [...(areas.get(key) ?? []), area]);
  for (const [country, regions] of Object.entries(REGION_NAMES)) {
    for (const [region, name] of regions) {
      for (const it of [region, name]) add(placeKey(it), { country, region });
    }
  }
  const all = countryCodes().map((code) => ({ code, ...namesOfCountry(code) }));
  for (const { code, usual } of all) {
    for (const name of [code, ...usual]) countries.set(placeKey(name), code);
  }
  const { named } = (placeIndex ??= indexPlaces());
  for (const { code, translated } of all) {
    for (const key of translated.map(placeKey)) {
      const isTaken = countries.has(key) || areas.has(key) || named.has(key);
      if (!isTaken) countries.set(key, code);
    }
  }
  for (const [key, country] of countries) add(key, { country });
  for (const [name, [country = ""]] of COUNTRY_PARTS) add(placeKey(name), { country });
  return { countries, areas };
}

/** ISO 3166 alpha-2, from that code or from the country's name. */
export function countryNamed(name: string): string | undefined {
  return (areaIndex ??= indexAreas()).countries.get(placeKey(name));
}

/** The postal letters of a state of that country, from those letters or from its name. */
export function regionNamed(name: string, country: string): string | undefined {
  const wanted = placeKey(name);
  return [...(REGION_NAMES[country] ?? [])].find((names) =>
    names.some((each) => placeKey(each) === wanted),
  )?.[0];
}

/** Every country and state that goes by this name. "Georgia" is one of each. */
export function areasNamed(name: string): Area[] {
  return (areaIndex ??= indexAreas()).areas.get(placeKey(name)) ?? [];
}

function isSameArea(a: Place, b: Place): boolean {
  return a.country === b.country && a.region === b.region;
}

/** Ambiguous unless one place of that name is far larger than the rest. */
function chooseAmong(namesakes: Place[]): ResolvedPlace {
  const [largest] = namesakes.toSorted((a, b) => b.population - a.population);
  if (!largest) return { kind: "unknown", places: [] };
  const isDominant = namesakes.every(
    (it) => isSameArea(it, largest) || it.population * DOMINANCE <= largest.population,
  );
  const [likeliest = largest, ...others] = isDominant ? [largest] : contenders(namesakes);
  const rivals = others.filter((it) => !isSameArea(it, likeliest));
  if (rivals.length > 0) return { kind: "ambiguous", places: [likeliest, ...rivals] };
  const places = namesakes.filter((it) => isSameArea(it, likeliest));
  return { kind: "known", place: places[0] ?? likeliest, places };
}

/** Reads a name, after which may stand its state, its country, or both. */
function resolveWords(
  words: string[],
  fits: (place: Place) => boolean,
  hasArea = false,
): ResolvedPlace {
  const { named, aliased } = (placeIndex ??= indexPlaces());
  const key = words.join(" ");
  const namesakes = (named.get(key) ?? []).filter(fits);
  const meant = (aliased.get(key) ?? []).filter(fits);
  const [place] = meant;
  if (meant.length > 1)
    return hasArea ? chooseAmong(namesakes) : { kind: "ambiguous", places: meant };
  if (place) {
    const places = new Set([place, ...namesakes.filter((it) => isSameArea(it, place))]);
    return { kind: "known", place, places: [...places] };
  }
  if (namesakes.length > 0) return chooseAmong(namesakes);
  for (let start = 1; start < words.length; start++) {
    const areas = areasNamed(words.slice(start).join(" "));
    if (areas.length === 0) continue;
    const isThere = (it: Place): boolean => fits(it) && areas.some((area) => isIn(it, area));
    const resolved = resolveWords(words.slice(0, start), isThere, true);
    if (resolved.kind !== "unknown") return resolved;
  }
  return { kind: "unknown", places: [] };
}

/** A small town is known only with its state or country, and is otherwise a lone `ambiguous` place. */
function resolveTown(
  words: string[],
  fits: (place: Place) => boolean,
  hasArea: boolean,
): ResolvedPlace {
  const towns = likelyTowns(townsNamed(words.join(" ")).filter(fits));
  const [place, another] = towns;
  if (place) {
    const isSure = !another && (hasArea || isWellKnown(place));
    return isSure ? { kind: "known", place, places: towns } : { kind: "ambiguous", places: towns };
  }
  for (let start = words.length - 1; start > 0; start--) {
    const areas = areasNamed(words.slice(start).join(" "));
    if (areas.length === 0) continue;
    const isThere = (it: Place): boolean => fits(it) && areas.some((area) => isIn(it, area));
    const resolved = resolveTown(words.slice(0, start), isThere, true);
    if (resolved.kind !== "unknown") return resolved;
  }
  return { kind: "unknown", places: [] };
}

const LONGEST_NAME_WORDS = 12;

/** A city, an airport or else a town: "München", "Portland, OR", "Chicago (ORD)", "Reading, UK". */
export function resolvePlace(written: string, within?: Area): ResolvedPlace {
  const fits = (place: Place): boolean => !within || isIn(place, within);
  const text = written.normalize("NFKC").trim();
  const code = CODE_IN_LABEL.exec(text)?.slice(1).find(Boolean) ?? text;
  const place = placeByCode(code.toUpperCase());
  const coded: ResolvedPlace | null =
    place && fits(place) ? { kind: "known", place, places: [place] } : null;
  // "GOA" is Genoa's code, and "Goa" is in India.
  if (coded && code === place?.code) return coded;
  const words = placeKey(text.replace(AIRPORT_WORDS, " ")).split(" ");
  if (words.length > LONGEST_NAME_WORDS) return { kind: "unknown", places: [] };
  const whole = resolveWords(placeKey(text).split(" "), fits);
  const resolved = whole.kind === "unknown" ? resolveWords(words, fits) : whole;
  if (resolved.kind !== "unknown") return resolved;
  // There are towns called Texas, Wales and Mexico.
  const isArea = !within && areasNamed(text).length > 0;
  return coded ?? (isArea ? resolved : resolveTown(placeKey(text).split(" "), fits, !!within));
}
