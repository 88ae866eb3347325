// Duffel takes one code for each end of a slice, whereas a query may list several airports.
import type { FlightQuery } from "../../travel/offers.js";
import { placeByCode } from "../../travel/places/places.js";

export type Routing = { origin: string; destination: string; departure_date: string }[];

/** Each routing is a search, and searches are billed. */
const MAX_ROUTINGS = 6;

/** One city code where it covers them all. "HOU+" does not: to Duffel, HOU may mean Hobby alone. */
function codesFor(airports: string[]): string[] {
  const [city, ...others] = new Set(airports.map((airport) => placeByCode(airport)?.metro));
  return airports.length > 1 && others.length === 0 && city?.length === 3 ? [city] : airports;
}

/** The main airports first. Within a routing, a city is left by the airport it was reached by. */
export function routingsOf({ slices }: FlightQuery): Routing[] {
  const ends = slices.flatMap(({ origins, destinations }) => [origins, destinations]);
  let choices: Record<string, string>[] = [{}];
  for (const [end, airports] of new Map(ends.map((each) => [each.join(), each]))) {
    choices = codesFor(airports)
      .flatMap((code) => choices.map((choice) => ({ ...choice, [end]: code })))
      .slice(0, MAX_ROUTINGS);
  }
  return choices.map((choice) =>
    slices.map(({ origins, destinations, date }) => ({
      origin: choice[origins.join()] ?? "",
      destination: choice[destinations.join()] ?? "",
      departure_date: date,
    })),
  );
}

/** Duffel's answer may name a city where the query lists its airports. */
export function withCityCodes(query: FlightQuery): FlightQuery {
  const slices = query.slices.map(({ origins, destinations, date }) => ({
    origins: [...origins, ...codesFor(origins)],
    destinations: [...destinations, ...codesFor(destinations)],
    date,
  }));
  return { ...query, slices };
}
