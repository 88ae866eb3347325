// What an admin's search means: places, people, or both, as in "Sales London".
import { suggestAirports } from "../../language/suggest-airports.js";
import type { Queryable } from "../../store/db/database.js";
import { peopleNamed } from "../../store/people/people.js";
import { placeByCode, placeLabel } from "../../travel/places/places.js";
import {
  isSurePlace,
  namesLike,
  regionsNamed,
  termsOf,
  type Region,
} from "../../travel/places/search.js";
import { fold } from "../../travel/text.js";
import type { Stop } from "../../trip/whereabouts.js";

/** How one part of a search was read, for the page to say. */
export type Reading = {
  typed: string;
  places: string[];
  /** What was looked for among people, flights and hotels, if that could find anybody. */
  words: string | null;
  count: number;
  /** False when it is no place, and nobody's name or department. */
  isKnown: boolean;
  suggestions: string[];
};

export type Candidate = {
  name: string;
  department: string | null;
  stops: Stop[];
  /** Everything else that they can be found by. It is worked out only if a search needs it. */
  words: () => string;
};

/** One way to read a term. Without `regions`, anywhere will do. */
type Meaning = {
  regions: Region[];
  words: string;
  fits: (candidate: Candidate) => boolean;
  hasFound: boolean;
};

const MOST_SUGGESTIONS = 3;
/** "UK" and "US" are no part of anybody's name. */
const SHORTEST_NAME = 3;

function meaning(regions: Region[], typed: string): Meaning {
  const words = fold(typed);
  const fits = (candidate: Candidate): boolean =>
    words === "" || words.split(" ").every((word) => candidate.words().includes(` ${word}`));
  return { regions, words, fits, hasFound: false };
}

function meaningsOf(term: string): Meaning[] {
  const regions = regionsNamed(term);
  const asPlace = regions.length > 0 ? [meaning(regions, "")] : [];
  const asWords = meaning([], term.replace(/^(?:on\s+)?flight\s+/i, ""));
  if (regions.some(({ isSure }) => isSure)) {
    // "Jordan" finds Jordan Lee too, but "France" does not find everybody on Air France.
    const { words } = asWords;
    const fits = ({ name, department }: Candidate): boolean =>
      fold(department ?? "") === words ||
      (words.length >= SHORTEST_NAME && ` ${fold(name)} `.includes(` ${words} `));
    return [...asPlace, { ...asWords, fits }];
  }
  const words = term
    .split(/\s+/)
    .filter((word) => !/^(?:in|at|to|on|near|the|through|via|flight)$/i.test(word));
  const mixed = words.slice(1).flatMap((_, index) => {
    const [head, tail] = [words.slice(0, index + 1).join(" "), words.slice(index + 1).join(" ")];
    return [[head, tail] as const, [tail, head] as const]
      .filter(([name]) => isSurePlace(name))
      .map(([name, rest]) => meaning(regionsNamed(name), rest));
  });
  return [...asPlace, asWords, ...mixed];
}

async function isInDirectory(db: Queryable, words: string): Promise<boolean> {
  const has = { contains: words, mode: "insensitive" } as const;
  const where = { OR: [{ department: has }, { name: has }, { email: words.toLowerCase() }] };
  return (await db.person.count({ where })) > 0 || (await peopleNamed(db, words)).length > 0;
}

export class Search {
  private readonly terms: { typed: string; meanings: Meaning[]; count: number }[];
  private readonly held = new Map<Region, Map<string, boolean>>();

  constructor(search: string) {
    this.terms = termsOf(search).map((typed) => ({ typed, meanings: meaningsOf(typed), count: 0 }));
  }

  /** The stops for which they are listed. None if the search is not for them. */
  match(candidate: Candidate): Stop[] {
    if (this.terms.length === 0) return candidate.stops;
    const found = new Set<Stop>();
    for (const term of this.terms) {
      const stops = term.meanings.flatMap((one) => {
        const there = candidate.stops.filter(
          ({ code }) => one.regions.length === 0 || one.regions.some((it) => this.holds(it, code)),
        );
        if (there.length === 0 || !one.fits(candidate)) return [];
        one.hasFound = true;
        return there;
      });
      if (stops.length > 0) term.count++;
      for (const stop of stops) found.add(stop);
    }
    return candidate.stops.filter((stop) => found.has(stop));
  }

  /** Ask once everybody has been matched. */
  async readings(db: Queryable): Promise<Reading[]> {
    const readings: Reading[] = [];
    for (const { typed, meanings, count } of this.terms) {
      const meant = meanings.filter(({ hasFound }) => hasFound);
      const sure = meanings.find(({ regions, words }) => !words && regions.some((it) => it.isSure));
      if (sure) meant.unshift(sure);
      // With nobody found, a name in the directory is likelier than a village that shares it.
      for (const one of meanings.toSorted((a, b) => Number(!a.words) - Number(!b.words))) {
        if (meant.length > 0) break;
        const words = one.regions.length > 0 ? one.words : typed;
        if (!words || (await isInDirectory(db, words))) meant.push(one);
      }
      const isKnown = meant.length > 0;
      readings.push({
        typed,
        places: [...new Set(meant.flatMap(({ regions }) => regions.map(({ label }) => label)))],
        words: meant.find(({ words }) => words)?.words ?? null,
        count,
        isKnown,
        suggestions: isKnown ? [] : suggestionsFor(typed),
      });
    }
    return readings;
  }

  private holds(region: Region, code: string): boolean {
    const known = this.held.get(region) ?? new Map<string, boolean>();
    this.held.set(region, known);
    if (!known.has(code)) {
      const place = placeByCode(code) ?? placeByCode(`${code}+`);
      known.set(code, place !== undefined && region.holds(place));
    }
    return known.get(code) === true;
  }
}

/** Each is a search that works. */
function suggestionsFor(typed: string): string[] {
  const meant = namesLike(typed);
  const regions = meant.flatMap(regionsNamed);
  const cities = suggestAirports(typed, "en").flatMap(({ value }) => {
    const place = placeByCode(value);
    // One city of the country that was meant would leave out everybody else who is there.
    if (!place || regions.some(({ holds }) => holds(place))) return [];
    return [place.kind === "town" ? placeLabel(value, "en") : place.city];
  });
  return [...new Set([...meant, ...cities])].filter(isSurePlace).slice(0, MOST_SUGGESTIONS);
}
