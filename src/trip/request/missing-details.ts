import { detailFieldSchema, type Details } from "../../travel/passenger.js";
import { offerKind, type Offer } from "../../travel/offers.js";
import type { Trip } from "../context.js";

/** What the traveller must still give before these offers can be bought. */
export function missingDetails(known: Details, offers: readonly Offer[]): Trip["missingDetails"] {
  const needed = offers.flatMap(({ kind }) => offerKind(kind).details);
  const lacking = detailFieldSchema.options.filter(
    (field) => needed.includes(field) && known[field] === undefined,
  );
  const lacksPassport = offers.some(
    (offer) => (known.passport?.expires ?? "") < (offerKind(offer.kind).passportUntil(offer) ?? ""),
  );
  return lacksPassport ? [...lacking, "passport"] : lacking;
}
