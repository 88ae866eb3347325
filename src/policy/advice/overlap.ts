// Whether one condition is sure to hold, or sure not to, wherever others do. In doubt it is neither,
// so that no warning rests on a guess.
import { placeByCode } from "../../travel/places/places.js";
import { isIn } from "../compile/place-names.js";
import type { Scope } from "../compile/scope.js";
import { isList, isSame, isWord, type Keyed } from "../editing/plain.js";
import { readSeason } from "../per-diem/seasons.js";
import { caseless } from "../schema/mistakes.js";
import { readBound, readMinutes, readNumber } from "../schema/values.js";

/** Conditions that all hold. */
export type Region = Keyed[];

const PLACE_KEYS = ["place", "from", "to"];
const COUNT_KEYS = ["stops", "distance_km"];
const TIME_KEYS = [
  "segment_time",
  "longest_segment",
  "journey_time",
  "time_saved",
  "time_to_work",
  "rail_time",
];
/** A traveller or an offer has only one of each. */
const SINGLE_KEYS = [
  "route",
  "grade",
  "department",
  "cost_centre",
  "refundable",
  "basic_fare",
  "preferred_airline",
  "breakfast",
];
const OPAQUE_KEYS = ["when", "any_of", "unless", "answers", "between"];
/** Counts and minutes are whole, so half of one tells "over" from "at least". */
const JUST = 0.5;

export function namesIn(value: unknown): string[] {
  const items = isList(value) ? value : [value];
  return items.flatMap((it) => (isWord(it) || typeof it === "boolean" ? String(it) : []));
}

/** The least and the most that a bound allows. Null for any other key. */
export function rangeOf(key: string, value: unknown): [number, number] | null {
  if (!isWord(value) || ![...TIME_KEYS, ...COUNT_KEYS].includes(key)) return null;
  const { is, value: edge } = readBound(value, COUNT_KEYS.includes(key) ? readNumber : readMinutes);
  if (is === "over" || is === "at_least") return [edge + (is === "over" ? JUST : 0), Infinity];
  return [-Infinity, edge - (is === "under" ? JUST : 0)];
}

export function liesIn(key: string, keys: string[]): boolean {
  const place = placeByCode(key);
  if (place) return isIn(place, { names: [], keys: new Set(keys) });
  return keys.includes(key) || keys.includes(key.slice(0, 2));
}

export class Overlap {
  constructor(private readonly scope: Scope) {}

  placesIn(value: unknown): string[] {
    return namesIn(value).flatMap(this.scope.keysOfPlace);
  }

  #isWithin(key: string, narrow: unknown, wide: unknown): boolean {
    if (narrow === undefined) return false;
    if (isSame(narrow, wide)) return true;
    if (OPAQUE_KEYS.includes(key)) return false;
    const [inner, outer] = [rangeOf(key, narrow), rangeOf(key, wide)];
    if (inner && outer) return inner[0] >= outer[0] && inner[1] <= outer[1];
    if (PLACE_KEYS.includes(key)) {
      const keys = this.placesIn(wide);
      return this.placesIn(narrow).every((it) => liesIn(it, keys));
    }
    if (key === "season") {
      const seasons = namesIn(wide).map(readSeason);
      return namesIn(narrow)
        .map(readSeason)
        .every(({ from, to }) =>
          seasons.some(
            (it) => it.from.length === from.length && it.from <= from && from <= to && to <= it.to,
          ),
        );
    }
    const names = namesIn(wide).map(caseless);
    return namesIn(narrow).every((name) => names.includes(caseless(name)));
  }

  implies(region: Region, condition: Keyed): boolean {
    return Object.entries(condition).every(([key, wide]) => {
      const keys = key === "place" ? PLACE_KEYS : [key];
      return region.some((known) => keys.some((it) => this.#isWithin(key, known[it], wide)));
    });
  }

  /** A flight has two ends, so only a hotel cannot be in two places. */
  excludes(region: Region, condition: Keyed, isHotel: boolean): boolean {
    const isApart = (key: string, one: unknown, other: unknown): boolean => {
      const [a, b] = [rangeOf(key, one), rangeOf(key, other)];
      if (a && b) return a[0] > b[1] || b[0] > a[1];
      if (isHotel && (key === "place" || key === "to")) {
        const [here, there] = [this.placesIn(one), this.placesIn(other)];
        return !here.some((it) => liesIn(it, there)) && !there.some((it) => liesIn(it, here));
      }
      return (
        SINGLE_KEYS.includes(key) && !namesIn(one).some((it) => this.#isWithin(key, it, other))
      );
    };
    return Object.entries(condition).some(([key, value]) =>
      region.some((known) => known[key] !== undefined && isApart(key, known[key], value)),
    );
  }
}
