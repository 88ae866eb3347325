// Duffel takes one code for each end of a slice, whereas a query may list several airports.
import { dateOf } from "../../travel/dates.js";
import { arrivalOf, departureOf, type Slice, type FlightQuery } from "../../travel/offers.js";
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

/** Airlines also offer nearby airports, which nobody asked for. */
export function answersQuery(slices: readonly Slice[], query: FlightQuery): boolean {
  const isAmong = (airports: string[], airport: string): boolean =>
    airports.includes(airport) || codesFor(airports).includes(airport);
  return (
    slices.length === query.slices.length &&
    slices.every((slice, position) => {
      const asked = query.slices[position];
      return (
        asked?.date === dateOf(departureOf(slice).localTime) &&
        isAmong(asked.origins, departureOf(slice).airport) &&
        isAmong(asked.destinations, arrivalOf(slice).airport)
      );
    })
  );
}
