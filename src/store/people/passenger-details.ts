import type { Cipher } from "../db/cipher.js";
import type { Details } from "../../travel/passenger.js";
import { offerKind, type PartKind } from "../../travel/offers.js";
import { splitName } from "../../people/import/columns/details.js";
import { detailsOf, type Person } from "./people.js";

/** An airline needs a legal name from the directory or the traveller; a hotel takes a chat name. */
export function detailsFor(
  { cipher }: { cipher: Cipher },
  person: Person,
  kinds: readonly PartKind[],
): Details {
  return {
    ...(kinds.some((kind) => offerKind(kind).needsLegalName) ? {} : splitName(person.name)),
    ...detailsOf(person, cipher),
  };
}
