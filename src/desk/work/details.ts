// What a supplier must be told about the traveller.
import { splitName } from "../../people/details.js";
import { detailsOf, type Person } from "../../store/people.js";
import type { Offer, PartKind } from "../../travel/offers.js";
import { detailFieldSchema, type Details } from "../../travel/passenger.js";
import type { Trip } from "../../trip/context.js";
import type { Desk } from "../desk.js";

/** An airline needs a legal name from the directory or the traveller; a hotel takes a chat name. */
export function detailsFor(desk: Desk, person: Person, kinds: readonly PartKind[]): Details {
  return {
    ...(kinds.includes("flight") ? {} : splitName(person.name)),
    ...detailsOf(person, desk.cipher),
  };
}

export function missingDetails(
  desk: Desk,
  person: Person,
  offers: readonly Offer[],
): Trip["missingDetails"] {
  const known = detailsFor(
    desk,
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
