// Suggestions for a name that no airport has. They are only ever offered, never taken.
import { byImportance, cityOf, isIn, type Area } from "../../../travel/places/resolver.js";
import {
  allPlaces,
  distanceKm,
  readTowns,
  type Place,
  type Town,
} from "../../../travel/places/places.js";
import { gazetteer, keyOf, MAX_CANDIDATES, placesOf } from "./gazetteer.js";
import { typosBetween } from "../text/spelling.js";

type Sources = {
  towns: Map<string, Town[]>;
  otherNames: Map<string, Place[]>;
  airports: Place[];
  namesByLength: { name: string; letters: number }[][];
};

const NEARBY_KM = 150;
/** A large airport is ranked as if it were this much nearer. */
const LARGE_AIRPORT_BONUS_KM = 40;
/** Searching is the slow part of reading, and no real message needs more of it than this. */
const MAX_SEARCHES = 40;

let loaded: Sources | undefined;

/** One bit for each letter that occurs. A typo changes at most two, which rules most names out cheaply. */
function lettersOf(name: string): number {
  let letters = 0;
  for (let index = 0; index < name.length; index++) letters |= 1 << (name.charCodeAt(index) % 32);
  return letters;
}

function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

export function guessSources(): Sources {
  if (loaded) return loaded;
  const data = readTowns();
  const towns = new Map<string, Town[]>();
  for (const town of data.towns.toSorted((a, b) => b.population - a.population)) {
    const key = keyOf(town.name);
    towns.set(key, [...(towns.get(key) ?? []), town]);
  }
  const otherNames = new Map<string, Place[]>();
  for (const [code, names] of Object.entries(data.otherNames)) {
    for (const name of names) otherNames.set(keyOf(name), placesOf([code]).map(cityOf));
  }
  const namesByLength: Sources["namesByLength"] = [];
  for (const [key, { places }] of gazetteer().names) {
    if (places[0] && places[0].size !== "small")
      (namesByLength[key.length] ??= []).push({ name: key, letters: lettersOf(key) });
  }
  const airports = allPlaces().filter(({ kind, size }) => kind === "airport" && size !== "small");
  return (loaded = { towns, otherNames, airports, namesByLength });
}

function nearestTo(town: Town): Place[] {
  return guessSources()
    .airports.filter((airport) => Math.abs(airport.latitude - town.latitude) < 2)
    .map((airport) => ({ airport, km: distanceKm(airport, town) }))
    .filter(({ km }) => km < NEARBY_KM)
    .map(({ airport, km }) => ({
      airport,
      effort: airport.size === "large" ? km - LARGE_AIRPORT_BONUS_KM : km,
    }))
    .toSorted((a, b) => a.effort - b.effort)
    .map(({ airport }) => cityOf(airport));
}

/** Make one for each message: it counts its searches. */
export class Guesser {
  readonly #homeCountry: string | undefined;
  #searchesLeft = MAX_SEARCHES;

  constructor(homeCountry: string | undefined) {
    // US English is every chat app's default, so it says nothing about where somebody lives.
    this.#homeCountry = homeCountry === "US" ? undefined : homeCountry;
  }

  isAtHome({ country }: Pick<Place, "country">): boolean {
    return country === this.#homeCountry;
  }

  /** The biggest first. */
  townsNamed(key: string, areas?: readonly Area[]): Town[] {
    const towns = guessSources().towns.get(key) ?? [];
    if (areas) return towns.filter((town) => areas.some((area) => isIn(town, area)));
    const atHome = towns.filter((town) => this.isAtHome(town));
    return atHome.length > 0 ? atHome : towns;
  }

  airportsNear(towns: readonly Town[]): Place[] {
    if (towns.length === 0 || this.#searchesLeft-- <= 0) return [];
    const nearEach = towns.slice(0, 3).map(nearestTo);
    const inTurn = [0, 1, 2].flatMap((rank) => nearEach.flatMap((near) => near[rank] ?? []));
    return [...new Set(inTurn)].slice(0, MAX_CANDIDATES);
  }

  /** The places whose names are the fewest typos away. A `famous` one may be only one typo away. */
  spelledLike(key: string, among: "any" | "famous"): Place[] {
    if (key.length < 3 || this.#searchesLeft-- <= 0) return [];
    const { otherNames, namesByLength } = guessSources();
    const allowed = among === "famous" || key.length < 7 ? 1 : key.length < 12 ? 2 : 3;
    const byTypos: Place[][] = [];
    const letters = lettersOf(key);
    const similar = namesByLength
      .slice(key.length - allowed, key.length + allowed + 1)
      .flatMap((names) => names.filter((each) => countBits(each.letters ^ letters) <= 2 * allowed));
    for (const { name } of similar) {
      const count = typosBetween(key, name);
      const entry = count > 0 && count <= allowed ? gazetteer().names.get(name) : undefined;
      if (!entry || (among === "famous" && !entry.isFamous && entry.kind !== "settled")) continue;
      // A far resemblance to a little-known town is a coincidence.
      const isFar = count > 1 || key.length < 5;
      if (isFar && (entry.places[0]?.size !== "large" || (count > 1 && name[0] !== key[0])))
        continue;
      (byTypos[count] ??= []).push(
        ...(entry.offered ?? entry.places).slice(0, entry.kind === "settled" ? 1 : 2),
      );
    }
    const nearest = (byTypos.find(Boolean) ?? []).toSorted(byImportance);
    const spelt = among === "any" || key.length > 5 ? (otherNames.get(key) ?? []) : [];
    return [...new Set([...spelt, ...nearest])].slice(0, MAX_CANDIDATES);
  }

  /** For a code with two letters swapped, such as "JKF". */
  codesLike(code: string): Place[] {
    const [a = "", b = "", c = ""] = code.toUpperCase();
    return placesOf([b + a + c, a + c + b]).filter((place) => place.size === "large");
  }
}
