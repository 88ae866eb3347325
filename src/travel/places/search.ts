// Places as somebody types them into a search. A name with several meanings stands for them all,
// since missing a traveller is a worse mistake than listing one too many.
import { distance } from "fastest-levenshtein";
import { COUNTRY_PARTS } from "./aliases.js";
import { REGION_NAMES } from "./names.js";
import {
  countryName,
  distanceKm,
  placeLabel,
  townsAlsoCalled,
  townsNamed,
  type Place,
} from "./places.js";
import { NAMED_REGIONS, type NamedRegion } from "./regions.js";
import {
  areasNamed,
  cityOf,
  countryCodes,
  countryNamed,
  DOMINANCE,
  isIn,
  isWellKnown,
  placeKey,
  resolvePlace,
  type Area,
} from "./resolver.js";

/** One meaning of a name. It is not `isSure` if the word is as likely to be a person's name. */
export type Region = { label: string; isSure: boolean; holds: (place: Place) => boolean };

const AROUND_KM = 40;
const LEADING_WORDS =
  /^(?:(?:who(?:['’]?s)?|is|are|any(?:one|body)|every(?:one|body)|people|flying|travell?ing|in|at|to|from|through|via|near|around|all of|the)\s+)+/i;
const COMPASS =
  /^(?:(?:(?:north|south|east|west)(?:ern)?|central|greater|downtown|mainland)[\s-]*)+(?<=\s)(?:of\s+)?/i;
/** A region with more countries than this is not spelt out. */
const MOST_MEMBERS = 20;
/** These are airlines too. */
const ALSO_AIRLINES = ["emirates", "iberia", "latam"];
const SEPARATOR = /(\s*[,;/&+\n]\s*(?:and\s+)?|\s+(?:and|or)\s+)/i;
/** As in "Portland, Oregon, USA". */
const MOST_PIECES = 3;

function areaLabel({
  country,
  region,
}: Pick<Place, "country"> & { region?: string | null }): string {
  const state = REGION_NAMES[country]?.get(region ?? "");
  return [state ?? [], countryName(country, "en")].flat().join(", ");
}

function areaRegion(area: Area, name: string): Region {
  const isPart = COUNTRY_PARTS.some(([part]) => placeKey(part) === placeKey(name));
  const label = areaLabel(area) + (isPart ? " (all of it)" : "");
  return { label, isSure: true, holds: (place) => isIn(place, area) };
}

function wideRegion({ name, areas }: NamedRegion, key: string): Region {
  const members = areas.map(
    ({ country, region = "" }) => REGION_NAMES[country]?.get(region) ?? countryName(country, "en"),
  );
  const extent =
    members.length > MOST_MEMBERS
      ? `${members.length} countries and territories`
      : members.sort((a, b) => a.localeCompare(b, "en")).join(", ");
  return {
    label: members.length > 1 ? `${name} (${extent})` : `all of ${extent}`,
    isSure: !ALSO_AIRLINES.includes(key),
    holds: (place) => areas.some((area) => isIn(place, area)),
  };
}

/** Somebody at Heathrow is not in every town that it serves. */
function codesOf({ kind, code, airports, partOf }: Place): string[] {
  return kind === "town" ? [code, partOf ?? code] : [code, ...airports];
}

function placeRegion(wanted: Place, name: string): Region {
  const isCode = name.toUpperCase() === wanted.code;
  const codes = codesOf(wanted);
  const isThere = (place: Place): boolean => codesOf(place).some((code) => codes.includes(code));
  // "Eve" and "Max" are airports' codes too.
  const isSure = isCode ? name === wanted.code || wanted.size === "large" : isWellKnown(wanted);
  if (wanted.kind === "airport" && (isCode || cityOf(wanted) !== wanted))
    return { label: placeLabel(wanted.code, "en"), isSure, holds: isThere };
  const centre = wanted.centre ?? wanted;
  return {
    label: `${wanted.city}, ${areaLabel(wanted)} (and ${AROUND_KM} km around)`,
    isSure,
    holds: (place) =>
      isThere(place) ||
      codes.includes(place.metro ?? "") ||
      [place, place.centre ?? place].some((spot) => distanceKm(spot, centre) <= AROUND_KM),
  };
}

/** "Texas, USA" is Texas. */
function areasIn(name: string): Area[] {
  // Countries are listed as "Trinidad & Tobago".
  const whole = areasNamed(name).concat(
    / and /i.test(name) ? areasNamed(name.replace(/ and /i, " ")) : [],
  );
  const [inner = "", outer, more] = name.split(",");
  if (whole.length > 0 || outer === undefined || more !== undefined) return whole;
  return areasNamed(inner).filter(({ country, region = null }) =>
    areasNamed(outer).some((area) => isIn({ country, region }, area)),
  );
}

function placesNamed(name: string, isArea: boolean): Place[] {
  const { places } = resolvePlace(name);
  // There are towns called Texas, Wales and Mexico, and USA is an airfield's code.
  if (isArea) return places.filter(({ kind, size }) => kind !== "town" && size === "large");
  if (places.length === 0) return townsAlsoCalled(placeKey(name));
  // An airfield must not hide a larger town of its name.
  const largest = Math.max(...places.map(({ population }) => population));
  const rivals = townsNamed(placeKey(name)).filter(
    (town) => isWellKnown(town) && town.population * DOMINANCE > largest,
  );
  return [...places, ...rivals];
}

function regionsCalled(name: string): Region[] {
  const key = placeKey(name);
  if (key === "") return [];
  const wide = NAMED_REGIONS.get(key);
  if (wide) return [wideRegion(wide, key)];
  const areas = areasIn(name);
  return [
    ...areas.map((area) => areaRegion(area, name)),
    ...placesNamed(name, areas.length > 0).map((place) => placeRegion(place, name)),
  ];
}

/** Empty if it names no place. "Northern Italy" is all of Italy. */
export function regionsNamed(typed: string): Region[] {
  const bare = typed.trim().replace(LEADING_WORDS, "");
  for (const name of new Set([typed.trim(), bare])) {
    const regions = regionsCalled(name);
    if (regions.length > 0) return regions;
  }
  const whole = COMPASS.test(bare) ? regionsCalled(bare.replace(COMPASS, "")) : [];
  return whole
    .filter(({ isSure }) => isSure)
    .map((region) => ({ ...region, label: `all of ${region.label}` }));
}

/** What an unknown name may have meant: the place that it begins with, or an area that it misspells. */
export function namesLike(typed: string): string[] {
  const words = typed.trim().replace(LEADING_WORDS, "").split(/\s+/);
  const begun = words.map((_, at) => words.slice(0, at + 1).join(" ")).findLast(isSurePlace);
  const key = placeKey(words.join(" "));
  const slips = (name: string): number => distance(placeKey(name), key);
  const misspelt = [
    ...countryCodes().map((code) => countryName(code, "en")),
    ...Object.values(REGION_NAMES).flatMap((names) => [...names.values()]),
    ...[...NAMED_REGIONS.values()].map(({ name }) => name),
  ].filter((name) => placeKey(name)[0] === key[0] && slips(name) <= (key.length > 4 ? 2 : 1));
  return [...misspelt.sort((a, b) => slips(a) - slips(b)), ...(begun ? [begun] : [])];
}

export function isSurePlace(name: string): boolean {
  return regionsNamed(name).some(({ isSure }) => isSure);
}

/**
 * "Paris, Texas" and "New York, NY" are one place. "Mexico, US" and "Boston, New York" are two,
 * although each is also a village.
 */
function isOnePlace(pieces: string[], joined: string): boolean {
  const isArea = (piece: string): boolean =>
    piece.length > 2 ? areasNamed(piece).length > 0 : countryNamed(piece) !== undefined;
  if (pieces.every(isArea)) return areasIn(joined).length > 0;
  const [first = "", second = ""] = pieces;
  const isCity = second.length > 2 && placesNamed(second, true).length > 0;
  const hasAirport = placesNamed(joined, false).some(({ kind }) => kind !== "town");
  if (isCity && isSurePlace(first) && !hasAirport) return false;
  return regionsNamed(joined).length > 0;
}

/** "LHR JFK" as two places. Null unless every word belongs to one. */
function placesIn(words: string[]): string[] | null {
  if (words.length === 0) return [];
  for (let count = words.length; count > 0; count--) {
    const name = words.slice(0, count).join(" ");
    if (!isSurePlace(name)) continue;
    const rest = placesIn(words.slice(count));
    return rest && [name, ...rest];
  }
  return null;
}

/** The things that a search asks for, any one of which will do. Some may be no place at all. */
export function termsOf(search: string): string[] {
  // Each piece is followed by its separator.
  const parts = search.trim().split(SEPARATOR);
  const terms: string[] = [];
  while (parts.length > 0) {
    let taken = parts.slice(0, 2 * MOST_PIECES - 1);
    for (; taken.length > 1; taken = taken.slice(0, -2)) {
      const pieces = taken.filter((_, at) => at % 2 === 0);
      const joined = taken.join("");
      if (!/[;+\n]/.test(joined) && !pieces.includes("") && isOnePlace(pieces, joined)) break;
    }
    const term = taken.join("");
    const words = term.split(/\s+/);
    const isCountries = words.every((word) => countryNamed(word)) && areasIn(term).length === 0;
    const isWhole = regionsNamed(term).length > 0;
    terms.push(...(isCountries ? words : (!isWhole && placesIn(words)) || [term]));
    parts.splice(0, taken.length + 1);
  }
  return [...new Set(terms)].filter((term) => placeKey(term) !== "");
}
