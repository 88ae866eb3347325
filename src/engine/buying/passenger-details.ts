// What a supplier must be told about the traveller.
import { countryOf, detailsOf, type Person } from "../../store/people/people.js";
import { detailsFor } from "../../store/people/passenger-details.js";
import type { Offer } from "../../travel/offers.js";
import { detailFieldSchema } from "../../travel/passenger.js";
import { placeByCode } from "../../travel/places/places.js";
import type { Trip } from "../../trip/context.js";
import { codeOf } from "../../trip/request/draft.js";
import type { Engine } from "../engine.js";

/** The passport's country, or else the best guess at it: where they work, live or set out from. */
export function nationalityOf(engine: Engine, person: Person, { draft }: Trip): string | undefined {
  return [
    detailsOf(person, engine.cipher).passport?.country,
    countryOf(person, engine.cipher),
    placeByCode(person.homeAirport ?? "")?.country,
    placeByCode(codeOf(draft.legs[0].origin) ?? "")?.country,
    // The directory keeps the file's own words where they name no country.
  ].find((country): country is string => /^[A-Z]{2}$/.test(country ?? ""));
}

export function missingDetails(
  engine: Engine,
  person: Person,
  offers: readonly Offer[],
): Trip["missingDetails"] {
  const known = detailsFor(
    engine,
    person,
    offers.map(({ kind }) => kind),
  );
  const flight = offers.find((offer) => offer.kind === "flight");
  const needed = flight ? detailFieldSchema.options : (["givenName", "familyName"] as const);
  const lastDay = flight?.slices.at(-1)?.segments[0].departs.localTime ?? "";
  const lacksPassport = flight?.needsPassport && (known.passport?.expires ?? "") < lastDay;
  return [
    ...needed.filter((field) => known[field] === undefined),
    ...(lacksPassport ? (["passport"] as const) : []),
  ];
}
