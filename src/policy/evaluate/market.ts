// The prices that an offer is compared with: the lowest logical fare, and the market price.
import { plus, times, type Money } from "../../travel/money.js";
import { costsOf } from "../../travel/offers.js";
import { Facts, type Priced } from "./facts.js";
import { Gap, ifKnown } from "./gap.js";

const NO_MARKET = new Gap("market");
/** The only offer of a supplier's search is the cheapest. A single typed-in price proves nothing. */
const QUOTED_BY_HAND = new Set(["self_reported", "agency"]);

/** The search's offers, cheapest first, in the currency of the one being judged. */
function ranking(facts: Facts): Priced[] | Gap {
  const { context } = facts;
  const { kind, total } = facts.offer;
  return facts.shared(context.rankings, kind + total.currency, (inner) => {
    const ranked: Priced[] = [];
    for (const offer of context.situation.market) {
      if (offer.kind !== kind) continue;
      const price = inner.sum(costsOf(offer), total.currency);
      if (price instanceof Gap) return price;
      const other = new Facts(offer, context);
      ranked.push({ facts: other, price, priceClass: other.part.priceClass });
    }
    const [first, second] = ranked;
    if (!first || (!second && QUOTED_BY_HAND.has(first.facts.offer.supplier))) return NO_MARKET;
    return ranked.sort(
      (a, b) =>
        a.price.amountMinorUnits - b.price.amountMinorUnits ||
        a.facts.part.durationMinutes - b.facts.part.durationMinutes,
    );
  });
}

function findLowest(facts: Facts): Priced | Gap {
  const { offer, context } = facts;
  const { sameCabin, withinMinutes } = context.policy.lowestFare;
  const { priceClass } = facts.part;
  const leaves = withinMinutes === null ? 0 : facts.part.leavesAtMinutes;
  const counts = (other: Priced): boolean =>
    (!sameCabin || other.priceClass === priceClass) &&
    (withinMinutes === null ||
      Math.abs(other.facts.part.leavesAtMinutes - leaves) <= withinMinutes) &&
    (other.isLogical ??= context.isLogical(other.facts));
  const found = facts.shared(
    context.lowest,
    `${priceClass} ${offer.total.currency} ${leaves}`,
    (inner) => ifKnown(ranking(inner), (ranked) => ranked.find(counts) ?? null),
  );
  // If nothing in the search counts, nothing logical is cheaper than this offer.
  return (
    found ?? ifKnown(facts.price(offer.total.currency), (price) => ({ facts, price, priceClass }))
  );
}

function lowestOffer(facts: Facts): Priced | Gap {
  return (facts.lowest ??= findLowest(facts));
}

export function lowestPrice(facts: Facts): Money | Gap {
  return ifKnown(lowestOffer(facts), ({ price }) => price);
}

export function minutesSaved(facts: Facts): number | Gap {
  return ifKnown(
    lowestOffer(facts),
    (lowest) => lowest.facts.part.durationMinutes - facts.part.durationMinutes,
  );
}

function median(ranked: Priced[]): Money | Gap {
  const below = ranked[Math.floor((ranked.length - 1) / 2)];
  const above = ranked[Math.floor(ranked.length / 2)];
  return below && above ? times(plus(below.price, above.price), 0.5) : NO_MARKET;
}

/** The median of the search: of its fares in the same cabin, or of all its rooms. */
export function marketPrice(facts: Facts): Money | Gap {
  if (facts.marketPrice) return facts.marketPrice;
  const { priceClass } = facts.part;
  const key = `median ${priceClass} ${facts.offer.total.currency}`;
  return (facts.marketPrice = facts.shared(facts.context.amounts, key, (inner) =>
    ifKnown(ranking(inner), (ranked) =>
      median(ranked.filter((other) => other.priceClass === priceClass)),
    ),
  ));
}

export function percentOver(facts: Facts, reference: Money | Gap): number | Gap {
  if (reference instanceof Gap) return reference;
  const base = reference.amountMinorUnits;
  if (base === 0) return NO_MARKET;
  return ifKnown(
    facts.price(reference.currency),
    ({ amountMinorUnits }) => ((amountMinorUnits - base) * 100) / base,
  );
}
