// The prices that an offer is compared with: the lowest logical fare, and the market price.
import { MINUTE_MS } from "../../travel/dates.js";
import { plus, times, type Money } from "../../travel/money.js";
import { departureOf } from "../../travel/offers.js";
import { costsOf, Facts } from "./facts.js";
import { Gap, ifKnown } from "./gap.js";

export type Priced = {
  facts: Facts;
  price: Money;
  cabin: string;
  /** Worked out only for the few cheapest. */
  isLogical?: boolean;
};

const NO_MARKET = new Gap("market");
/** A search that finds one offer shows that it is the cheapest. One price from these shows nothing. */
const QUOTED_BY_HAND = new Set(["self_reported", "agency"]);

function leavesAtMinutes({ offer }: Facts): number {
  if (offer.kind === "hotel") return 0;
  return Date.parse(`${departureOf(offer.slices[0]).localTime}Z`) / MINUTE_MS;
}

function minutesOf({ offer }: Facts): number {
  if (offer.kind === "hotel") return 0;
  return offer.slices.reduce((sum, slice) => sum + slice.durationMinutes, 0);
}

function cabinKey(facts: Facts): string {
  const cabin = facts.offer.kind === "flight" ? facts.cabin(facts.offer) : "room";
  return cabin instanceof Gap ? "unknown" : cabin;
}

/** A fare that nobody may book is no reason to refuse one that they may. */
function isLogical(facts: Facts): boolean {
  const { policy, terms } = facts.setting;
  if (policy.lowestFare.ignore?.holds(facts) === true) return false;
  return !terms.rules.some(
    (rule) => rule.outcome === "forbid" && !rule.usesMarket && rule.isBrokenBy(facts),
  );
}

/** The search's offers, cheapest first, in the currency of the one being judged. */
function ranking(facts: Facts): Priced[] | Gap {
  const { setting } = facts;
  const { kind, total } = facts.offer;
  return facts.shared(setting.rankings, kind + total.currency, (inner) => {
    const ranked: Priced[] = [];
    for (const offer of setting.situation.market) {
      if (offer.kind !== kind) continue;
      const price = inner.sum(costsOf(offer), total.currency);
      if (price instanceof Gap) return price;
      const other = new Facts(offer, setting);
      ranked.push({ facts: other, price, cabin: cabinKey(other) });
    }
    const [first, second] = ranked;
    if (!first || (!second && QUOTED_BY_HAND.has(first.facts.offer.supplier))) return NO_MARKET;
    return ranked.sort(
      (a, b) =>
        a.price.amountMinorUnits - b.price.amountMinorUnits ||
        minutesOf(a.facts) - minutesOf(b.facts),
    );
  });
}

function findLowest(facts: Facts): Priced | Gap {
  const { offer, setting } = facts;
  const { sameCabin, withinMinutes } = setting.policy.lowestFare;
  const cabin = cabinKey(facts);
  const leaves = withinMinutes === null ? 0 : leavesAtMinutes(facts);
  const counts = (other: Priced): boolean =>
    (!sameCabin || other.cabin === cabin) &&
    (withinMinutes === null || Math.abs(leavesAtMinutes(other.facts) - leaves) <= withinMinutes) &&
    (other.isLogical ??= isLogical(other.facts));
  const found = facts.shared(
    setting.lowest,
    `${cabin} ${offer.total.currency} ${leaves}`,
    (inner) => ifKnown(ranking(inner), (ranked) => ranked.find(counts) ?? null),
  );
  // If nothing in the search counts, nothing logical is cheaper than this offer.
  return found ?? ifKnown(facts.price(offer.total.currency), (price) => ({ facts, price, cabin }));
}

function lowestOffer(facts: Facts): Priced | Gap {
  return (facts.lowest ??= findLowest(facts));
}

export function lowestPrice(facts: Facts): Money | Gap {
  return ifKnown(lowestOffer(facts), ({ price }) => price);
}

export function minutesSaved(facts: Facts): number | Gap {
  return ifKnown(lowestOffer(facts), (lowest) => minutesOf(lowest.facts) - minutesOf(facts));
}

function median(ranked: Priced[]): Money | Gap {
  const below = ranked[Math.floor((ranked.length - 1) / 2)];
  const above = ranked[Math.floor(ranked.length / 2)];
  return below && above ? times(plus(below.price, above.price), 0.5) : NO_MARKET;
}

/** The median of the search: of its fares in the same cabin, or of all its rooms. */
export function marketPrice(facts: Facts): Money | Gap {
  if (facts.marketPrice) return facts.marketPrice;
  const cabin = cabinKey(facts);
  const key = `median ${cabin} ${facts.offer.total.currency}`;
  return (facts.marketPrice = facts.shared(facts.setting.amounts, key, (inner) =>
    ifKnown(ranking(inner), (ranked) => median(ranked.filter((other) => other.cabin === cabin))),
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
