// A wish as a test of offers. Each kind of part has its own, in `kinds/`.
import type { Offer } from "../../travel/offers.js";
import type { Wish } from "../../travel/wishes.js";
import type { Listing } from "../offers/listing.js";

/** Null when the supplier does not say. */
export type Met = boolean | null;

/** A wish that the request keeps in a field of its own. */
export type WishField = "hotel" | "area" | "cabin" | "time" | "carClass";

export type Filter<Of extends Offer = Offer> = {
  field?: WishField;
  /** Several when any one of them will do, and none when it is for a field. */
  wishes: Wish[];
  /** What breaks it is never listed. Otherwise it is a preference, which gives way if nothing meets it. */
  isStrict: boolean;
  meets(offer: Of): Met;
};

/** What cannot be told from an offer alone, since it takes the traveller's sealed words or the policy. */
export type WishFacts = Pick<Listing, "named" | "nearby" | "called" | "basicFares">;

export function isRefundable({ refund }: Offer): Met {
  return refund.kind === "unknown" ? null : refund.kind === "free";
}
