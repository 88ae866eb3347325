// Places as people type them: "London, Paris" is two, and "Paris, Texas" is one.
import { countryName, placeByCode } from "../../travel/places/places.js";
import { NAMED_REGIONS } from "../../travel/places/regions.js";
import { areasNamed, countryNamed, placeKey, resolvePlace } from "../../travel/places/resolver.js";

function codeOf(name: string): string | undefined {
  const found = resolvePlace(name);
  return found.kind === "known" ? found.place.code : undefined;
}

/** Whether `next` says where the place is, and is not another one. */
function qualifies(name: string, next: string): boolean {
  if (areasNamed(next).length === 0 || countryNamed(name) || NAMED_REGIONS.has(placeKey(name)))
    return false;
  const joined = resolvePlace(`${name}, ${next}`);
  if (joined.kind === "unknown") return false;
  // There is a small Paris in the state of New York, and hardly anyone means it.
  const isCityToo =
    next.length > 3 && resolvePlace(next).places.some(({ size }) => size === "large");
  return !isCityToo || codeOf(name) === joined.places[0]?.code;
}

export function splitPlaces(text: string): string[] {
  return text.split(";").flatMap((part) => {
    const names: string[] = [];
    const pieces = part.split(",").flatMap((piece) => {
      if (countryNamed(piece) || codeOf(piece)) return piece;
      // The list of countries spells it "Trinidad & Tobago".
      const country = piece.replace(" and ", " & ");
      return countryNamed(country) ? country : piece.split(/ (?:and|or|&) /i);
    });
    for (const piece of pieces.map((it) => it.trim()).filter(Boolean)) {
      const last = names.at(-1);
      if (last !== undefined && qualifies(last, piece))
        names[names.length - 1] = `${last}, ${piece}`;
      else names.push(piece);
    }
    return names;
  });
}

/** The countries and states of a region, since people disagree on where one ends. */
export function extentOf(keys: string[]): string | null {
  if (keys.length < 2 || keys.some((key) => placeByCode(key))) return null;
  const names = keys.map((key) => (key.length === 2 ? countryName(key, "en") : key.slice(3)));
  return names.toSorted((a, b) => a.localeCompare(b, "en")).join(", ");
}

/** What a name was taken for, from its keys: "Paris, France" or "United Kingdom". */
export function meaningOf([key = "", ...more]: string[]): string | null {
  const place = placeByCode(key);
  if (!place) return key.length === 2 && more.length === 0 ? countryName(key, "en") : null;
  const area = (place.country === "US" && place.region) || countryName(place.country, "en");
  const isOneAirport = place.kind === "airport" && place.metro !== null;
  return `${place.city}${isOneAirport ? ` (${key} only)` : ""}, ${area}`;
}
