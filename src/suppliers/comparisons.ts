// The comparisons that every adapter makes: of offers with each other and with a query, and of refunds.
import {
  arrivalOf,
  departureOf,
  termsOf,
  type FlightOffer,
  type FlightQuery,
  type Offer,
  type Slice,
} from "../travel/offers.js";
import { isWithin, plus, type Money } from "../travel/money.js";
import type { CancelQuote } from "../travel/supply.js";
import { dateOf } from "../travel/dates.js";

/** Cheapest first, and only one of the offers that sell the same thing. */
export function cheapestOfEach<Kind extends Offer>(offers: readonly Kind[]): Kind[] {
  const byTerms = new Map<string, Kind>();
  const sorted = offers.toSorted((a, b) => a.total.amountMinorUnits - b.total.amountMinorUnits);
  for (const offer of sorted) {
    const terms = termsOf(offer);
    if (!byTerms.has(terms)) byTerms.set(terms, offer);
  }
  return [...byTerms.values()];
}

/** Suppliers also offer nearby airports and other days, which nobody asked for. */
export function answersQuery(slices: readonly Slice[], query: FlightQuery): boolean {
  return (
    slices.length === query.slices.length &&
    slices.every((slice, position) => {
      const asked = query.slices[position];
      return (
        asked?.date === dateOf(departureOf(slice).localTime) &&
        asked.origins.includes(departureOf(slice).airport) &&
        asked.destinations.includes(arrivalOf(slice).airport)
      );
    })
  );
}

type Terms = Pick<CancelQuote, "refund" | "credit">;

/** At least the refund that was agreed, and at least as much in all. Unknown counts as nothing. */
export function isAsGood(now: Terms, agreed: Terms): boolean {
  return covers(now.refund, agreed.refund) && covers(inAll(now), inAll(agreed));
}

function inAll({ refund, credit }: Terms): Money | null {
  return refund && credit ? plus(refund, credit) : (refund ?? credit);
}

function covers(amount: Money | null, least: Money | null): boolean {
  if (!least || least.amountMinorUnits === 0) return true;
  return amount !== null && isWithin(least, amount);
}

/** The offers that answer the query, each once: a fare is repeated for each airline that sells it. */
export function answering(query: FlightQuery, offers: FlightOffer[]): FlightOffer[] {
  return cheapestOfEach(offers.filter(({ slices }) => answersQuery(slices, query)));
}
