// When a change needs no new decision: an earlier approval covers it, or the airline forced it.
import { isWithin, plus, type Money } from "../../travel/money.js";
import { exchangeCostOf, type Offer } from "../../travel/offers.js";
import { KINDS } from "../kinds/kinds.js";
import type { JudgedOffer, Provision } from "../offers/listing.js";
import type { Part } from "../part.js";

export type Baseline = {
  /** The booked part that the offer would replace, if any. */
  part: Part | undefined;
  offer: Offer | undefined;
  emergency: boolean;
};

export type Allowances = { changeAllowance: Money | null; emergencyLimit: Money | null };

/** The policy's checks are kept as they were, so the record shows what the provision waived. */
export function withProvision(
  entry: JudgedOffer,
  baseline: Baseline,
  allowances: Allowances,
): JudgedOffer {
  const { verdict } = entry;
  const provision =
    verdict.standing === "forbidden" ? null : provisionFor(entry, baseline, allowances);
  if (!provision) return entry;
  return {
    ...entry,
    provision,
    verdict: { ...verdict, standing: "in_policy", asks: [], needsReason: false },
  };
}

/** Refusing to record a forbidden outside booking would only hide it, so the manager sees it instead. */
export function onRecord(entry: JudgedOffer): JudgedOffer {
  const { verdict } = entry;
  if (verdict.standing !== "forbidden") return entry;
  const asks = [{ stage: 1, anyOf: [{ kind: "manager", level: 1 } as const] }];
  return { ...entry, verdict: { ...verdict, standing: "approvable", needsReason: true, asks } };
}

function provisionFor(
  { offer, verdict }: JudgedOffer,
  { part, offer: old, emergency }: Baseline,
  allowances: Allowances,
): Provision | null {
  const kind = KINDS[offer.kind];
  if (old && kind.classOf(offer) > kind.classOf(old)) return null;
  const { emergencyLimit, changeAllowance } = allowances;
  const cost = exchangeCostOf(offer) ?? offer.total;
  if (emergency && emergencyLimit && isWithin(cost, emergencyLimit)) return "emergency";

  if (!part?.approved || verdict.asks.length === 0) return null;
  // Counted from what was approved, so that small changes cannot add up past it.
  const { approved } = part;
  const limit =
    changeAllowance?.currency === approved.currency ? plus(approved, changeAllowance) : approved;
  const waived = part.verdict.checks
    .filter(({ outcome }) => outcome !== "allow")
    .map(({ rule }) => rule);
  const breaksNothingNew = verdict.checks.every(
    ({ outcome, rule }) => outcome === "allow" || outcome === "warn" || waived.includes(rule),
  );
  const samePlaces = old !== undefined && kind.placesOf(old) === kind.placesOf(offer);
  return breaksNothingNew && samePlaces && isWithin(offer.total, limit) ? "earlier_approval" : null;
}
