// A policy names places in everyday words. Each name becomes keys: a country ("GB"), a state
// ("US-AK") or a place's code ("LON").
import {
  areasNamed,
  countryNamed,
  isWellKnown,
  placeKey,
  regionNamed,
  resolvePlace,
} from "../../travel/places/resolver.js";
import {
  allPlaces,
  countryName,
  placeByCode,
  placeLabel,
  type Place,
} from "../../travel/places/places.js";
import { NAMED_REGIONS } from "../../travel/places/regions.js";
import { closest, Mistake, plain } from "../schema/mistakes.js";

export type PlaceSet = { names: string[]; keys: ReadonlySet<string> };

const EUROPEAN_UNION =
  "AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IT LT LU LV MT NL PL PT RO SE SI SK";

function areaOf({ country, region }: { country: string; region?: string | null }): string {
  return region ? `${country}-${region}` : country;
}

export function isIn(place: Place, { keys }: PlaceSet): boolean {
  return (
    keys.has(place.code) ||
    keys.has(place.country) ||
    (place.partOf !== undefined && keys.has(place.partOf)) ||
    (place.metro !== null && keys.has(place.metro)) ||
    (place.region !== null && keys.has(areaOf(place)))
  );
}

/** The mistake for a name that several places share. */
export function whichOf(name: string, places: Place[]): Mistake {
  const [first, second] = places;
  const choices = places.slice(0, 2).map((it) => `"${it.city}, ${it.region ?? it.country}"`);
  if (!second) return new Mistake(`If "${name}" is the small town, write ${choices[0]} in quotes.`);
  if (first && areaOf(first) === areaOf(second)) {
    const coded = places.slice(0, 3).map(({ code }) => `${code} for ${placeLabel(code, "en")}`);
    return new Mistake(`"${name}" could be several towns. Write ${coded.join(", or ")}.`);
  }
  return new Mistake(`"${name}" could be ${choices.join(" or ")}. Write which, in quotes.`);
}

/** The well-known city or country, or one of `others`, that the name may be a slip for. */
export function didYouMean(name: string, places: Place[], others: string[] = []): string {
  const known = places.flatMap((place) =>
    place.size === "small" ? [] : [place.city, countryName(place.country, "en")],
  );
  const likely = name.length > 3 ? closest(name, new Set([...others, ...known])) : null;
  return likely === null ? "" : ` Did you mean "${likely}"?`;
}

function cityKeys(name: string): string[] | null {
  const { kind, places } = resolvePlace(name);
  if (kind === "unknown") return null;
  if (kind === "ambiguous") {
    const slip = places.some(isWellKnown) ? "" : didYouMean(name, allPlaces());
    throw new Mistake(whichOf(name, places).message + slip);
  }
  // Newark is one of New York's airports, and so in New York. Heathrow is only itself.
  const keyOf = ({ code, city, metro }: Place): string =>
    plain(name).startsWith(plain(city)) && placeByCode(metro ?? "")?.city !== city
      ? (metro ?? code)
      : code;
  // The order is part of a policy's version.
  const sorted = places.toSorted(
    (a, b) => b.population - a.population || (a.code < b.code ? -1 : 1),
  );
  return [...new Set(sorted.map(keyOf))];
}

function stateKey(name: string): string | undefined {
  const [, country, region] = /^([A-Z]{2})-([A-Z]{2,3})$/.exec(name) ?? [];
  if (country && region) return regionNamed(region, country) && name;
  const state = name.length > 3 ? regionNamed(name, "US") : undefined;
  return state && `US-${state}`;
}

export function readCountry(name: string): string {
  const country = countryNamed(name);
  if (country === undefined)
    throw new Mistake(`"${name}" is not a country. Use a code such as US.`);
  return country;
}

function isEuropeanUnion(name: string): boolean {
  return /^(eu|european union|uniao europeia)$/.test(plain(name));
}

export function readCountries(name: string): string[] {
  return isEuropeanUnion(name) ? EUROPEAN_UNION.split(" ") : [readCountry(name)];
}

export function keysOfPlace(name: string, listNames: string[] = []): string[] {
  if (isEuropeanUnion(name)) return readCountries(name);
  const country = countryNamed(name);
  const state = stateKey(name);
  if (country && state) {
    throw new Mistake(`"${name}" is a country and a state. Write ${country} or ${state}.`);
  }
  if (country) return [country];
  // Whoever writes DFW or BKK in a policy means the city, not one of its airports.
  const coded = placeByCode(`${name}+`) ?? placeByCode(name);
  if (coded) return [coded.code];
  // Regions come before towns: there is an Asia in the Philippines.
  const keys =
    NAMED_REGIONS.get(placeKey(name))?.areas.map(areaOf) ?? cityKeys(name) ?? (state && [state]);
  if (keys) return keys;

  const [, rest] =
    /^(?:(?:else|every|any)where(?: else)? in|(?:the )?rest of) (.+)$/i.exec(name) ?? [];
  if (rest)
    throw new Mistake(
      `Write only "${rest}", beneath the places that have a limit of their own. The first line that fits counts.`,
    );

  const [whole] = areasNamed(name);
  if (whole && !whole.region) {
    const it = countryName(whole.country, "en");
    throw new Mistake(`"${name}" is only a part of a country. Write ${it}, or list its cities.`);
  }
  throw new Mistake(
    `"${name}" is not a country, a city or town, an IATA code or a list under "places".` +
      didYouMean(name, allPlaces(), listNames),
  );
}
