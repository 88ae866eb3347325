// Which of a trip's chosen or booked parts a wish goes against.
import { canonicalJson } from "../../travel/canonical.js";
import type { Offer } from "../../travel/offers.js";
import { KINDS } from "../kinds/kinds.js";
import type { Part } from "../part.js";
import type { Draft } from "../request/draft.js";
import type { WishFacts } from "./filter.js";
import type { Unfit } from "./state.js";

/** Null if the part meets every wish that `draft` has and `before` had not. */
export function unfitFor(
  draft: Draft,
  before: Pick<Draft, "wishes">,
  { part, offer, facts }: { part: Part; offer: Offer; facts: WishFacts },
): Unfit | null {
  const known = new Set(before.wishes.map((wish) => canonicalJson(wish)));
  const breaks = (slices?: number[]): boolean =>
    KINDS[part.kind]
      .filtersFor(draft, facts, slices)
      .filter(({ wishes }) => wishes.some((wish) => !known.has(canonicalJson(wish))))
      .some((filter) => filter.meets(offer) === false);
  if (!breaks()) return null;
  return { terms: part.terms, slices: [...part.slices.keys()].filter((at) => breaks([at])) };
}
