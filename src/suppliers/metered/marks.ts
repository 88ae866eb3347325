// Short digests that find a stored search again: a key for its query, and marks for its offers.
import { createHash } from "node:crypto";
import { termsOf, type Offer, type Query } from "../../travel/offers.js";

/** In every key, so that a replica never reads an answer stored in another format. */
const FORMAT = 1;

function digest(...parts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("base64url").slice(0, 22);
}

const airports = (codes: string[]): string[] => [...new Set(codes)].sort();

/** A supplier's test mode has the same name, and its answers must not outlive going live. */
type Source = { supplier: string; real: boolean };

export function searchKey({ supplier, real }: Source, query: Query): string {
  if (!("slices" in query)) return digest(FORMAT, supplier, real, query.kind, sortedFields(query));
  const slices = query.slices.map((slice) =>
    sortedFields({
      ...slice,
      origins: airports(slice.origins),
      destinations: airports(slice.destinations),
    }),
  );
  return digest(FORMAT, supplier, real, query.kind, sortedFields({ ...query, slices }));
}

/** Every field, so that one added to a query later cannot be left out of its key. */
function sortedFields(fields: object): unknown[] {
  return Object.entries(fields).sort(([a], [b]) => (a < b ? -1 : 1));
}

export function catalogueKey({ supplier, real }: Source, place: string): string {
  return digest(FORMAT, supplier, real, "catalogue", place);
}

export const termsMark = (offer: Offer): string => digest("terms", termsOf(offer));
export const tokenMark = (offer: Offer): string => digest("token", offer.token);
export const fareMark = (offer: Offer): string =>
  digest("fare", termsOf(offer), offer.total.amountMinorUnits, offer.total.currency);

export function marksOf(offers: readonly Offer[], withTokens: boolean): string[] {
  const marks = offers.flatMap((offer) => [
    offer.kind,
    termsMark(offer),
    fareMark(offer),
    ...(withTokens ? [tokenMark(offer)] : []),
  ]);
  return [...new Set(marks)];
}
