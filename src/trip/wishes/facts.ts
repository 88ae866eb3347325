// What the filters need to know beyond the offers themselves.
import { Gap } from "../../policy/evaluate/gap.js";
import type { Policy } from "../../policy/policy.js";
import type { Offer, Property } from "../../travel/offers.js";
import { wishesOfKind } from "../../travel/wishes.js";
import { propertiesNamed, propertiesNear } from "../offers/hotel-names.js";
import { positionOf, type PartId } from "../part-id.js";
import type { Digest, Draft } from "../request/draft.js";
import type { WishFacts } from "./filter.js";

/** The sealed names of hotels and places that a stay's filters depend on. */
export function hotelWordsIn(draft: Draft, id: PartId): Digest[] {
  const { name, near } = draft.hotels[positionOf(id)] ?? {};
  const others = wishesOfKind(draft.wishes, "hotel").map((wish) => wish.name);
  return [name, near, ...others].filter((digest) => digest !== undefined);
}

export function hotelFacts(
  draft: Draft,
  id: PartId,
  properties: readonly Property[],
  words: (digest: Digest) => string,
): Omit<WishFacts, "basicFares"> {
  const { name, near } = draft.hotels[positionOf(id)] ?? {};
  const called = wishesOfKind(draft.wishes, "hotel").map((wish): [string, string[]] => [
    wish.name,
    propertiesNamed(words(wish.name), properties),
  ]);
  return {
    named: name ? propertiesNamed(words(name), properties) : null,
    nearby: near ? propertiesNear(words(near), properties) : null,
    ...(called.length > 0 && { called: Object.fromEntries(called) }),
  };
}

/** For one offer that has been chosen, or booked. */
export function factsAbout(
  offer: Offer,
  id: PartId,
  draft: Draft,
  { policy, words }: { policy: Policy; words: (digest: Digest) => string },
): WishFacts {
  return offer.kind === "hotel"
    ? hotelFacts(draft, id, [offer.property], words)
    : { named: null, nearby: null, basicFares: basicFaresAmong([offer], policy) };
}

export function basicFaresAmong(offers: readonly Offer[], { brandOf }: Policy): string[] {
  const names = offers.flatMap((offer) => {
    if (offer.kind !== "flight" || !offer.fareBrand) return [];
    const brand = brandOf(offer);
    return !(brand instanceof Gap) && brand.basic ? [offer.fareBrand] : [];
  });
  return [...new Set(names)];
}
