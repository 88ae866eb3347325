// Which trips and offers a pre-approval covers.
import { askKey, mergeAsks } from "../../policy/compile/approvers.js";
import { converter } from "../../policy/evaluate/exchange.js";
import { Gap } from "../../policy/evaluate/gap.js";
import type { Policy } from "../../policy/policy.js";
import type { Situation } from "../../policy/situation.js";
import type { Check, Verdict } from "../../policy/verdict.js";
import { dateOf } from "../../travel/dates.js";
import { times, type Money } from "../../travel/money.js";
import { exchangeCostOf, offerKind, type Offer } from "../../travel/offers.js";
import { distanceKm, placeByCode } from "../../travel/places/places.js";
import type { Trip } from "../context.js";
import { partsBefore, unpaidParts } from "../parts-and-orders.js";
import type { JudgedOffer } from "../offers/listing.js";
import type { PartId } from "../part-id.js";
import { partBeforeChange } from "../request/changes.js";
import { isAskingFirst, scopeOf } from "./asking.js";
import type { Grant, Scope } from "./terms.js";

/** A city's other airports and its suburbs count as that city. */
const NEARBY_KM = 50;

function isNear(code: string, approved: readonly (string | null)[], isEnd = false): boolean {
  const place = placeByCode(code);
  return approved.some((other) => {
    const theirs = placeByCode(other ?? "");
    if (!place || !theirs) return code === other;
    // A journey may also end at an airport that serves the place from further off.
    return distanceKm(place, theirs) <= NEARBY_KM || (isEnd && theirs.airports.includes(code));
  });
}

/** The first of these that holds all of the trip's places and dates. */
export function grantFor(trip: Trip, grants: readonly Grant[]): Grant | undefined {
  const scope = grants.length > 0 && !isAskingFirst(trip) && scopeOf(trip.draft);
  if (!scope) return undefined;
  const places = [...scope.destinations, ...(scope.origin ? [scope.origin] : [])];
  return grants.find(
    ({ origin, destinations, from, until }) =>
      from <= scope.from &&
      scope.until <= until &&
      places.some((code) => isNear(code, destinations, true)) &&
      places.every((code) => isNear(code, [origin, ...destinations], true)),
  );
}

/** What judging this part needs to know, given what is `left` of the grant. */
export function factsAbout(
  { id: _id, amount: _amount, ...grant }: Grant,
  left: Money,
  trip: Trip,
  partId: PartId,
): NonNullable<Situation["preApproval"]> {
  const earlier = partsBefore(trip, partId).filter((part) => unpaidParts(trip).includes(part));
  return {
    ...grant,
    left: trip.isPastPreApproval ? null : left,
    besides: earlier.map((part) => part.netCost ?? part.total),
    replaces: partBeforeChange(trip, partId)?.total ?? null,
  };
}

/** A journey goes by the days that it leaves on, so a night flight home is still within the dates. */
function isInScope(offer: Offer, { origin, destinations, from, until }: Scope): boolean {
  const { startsOn, endsOn, place, slices } = offerKind(offer.kind).itinerary(offer);
  const days =
    slices.length > 0 ? slices.map(({ departs }) => dateOf(departs)) : [startsOn, endsOn];
  const ends = slices.flatMap(({ airports }) => [airports[0] ?? "", airports.at(-1) ?? ""]);
  return (
    days.every((day) => from <= day && day <= until) &&
    (slices.length > 0
      ? ends.every((code) => isNear(code, [origin, ...destinations], true))
      : isNear(place ?? "", destinations, offer.kind !== "hotel"))
  );
}

function isAffordable(offer: Offer, policy: Policy, situation: Situation): boolean {
  const { preApproval, rates, nowMs, approximateRates: tables } = situation;
  if (!preApproval?.left) return false;
  const { left, besides, replaces } = preApproval;
  const exchange = exchangeCostOf(offer);
  const own = exchange ? [exchange] : [offer.total, ...(replaces ? [times(replaces, -1)] : [])];
  const convert = converter(policy.exchange, rates, nowMs, { tables });
  let sum = 0;
  for (const amount of [...own, ...besides]) {
    const worth = convert(amount, left.currency, new Set());
    if (worth instanceof Gap) return false;
    sum += worth.amountMinorUnits;
  }
  return sum <= Math.max(0, left.amountMinorUnits);
}

export function isForApprovers({ outcome }: Check): boolean {
  return outcome === "approval" || outcome === "cannot_verify";
}

/**
 * Within the approved places, dates and amount, an offer needs no second yes from those who gave the
 * first. Beyond the amount it goes back to them. The policy's checks are kept as they were.
 */
export function withPreApproval(
  entry: JudgedOffer,
  policy: Policy,
  situation: Situation,
): JudgedOffer {
  const { offer, verdict } = entry;
  const grant = situation.preApproval;
  if (!grant || verdict.standing === "forbidden" || !isInScope(offer, grant)) return entry;
  if (!isAffordable(offer, policy, situation))
    return { ...entry, verdict: { ...verdict, asks: mergeAsks(grant.asks, [verdict.asks]) } };
  // A manager's yes does not stand in for one that the policy wants from, say, Security.
  const given = grant.asks.map(askKey);
  if (!verdict.asks.every((ask) => given.includes(askKey(ask)))) return entry;
  const needsReason = verdict.checks.some(({ outcome }) => outcome === "reason");
  return {
    ...entry,
    provision: "pre_approval",
    verdict: { ...verdict, standing: "in_policy", asks: [], needsReason },
  };
}

/** The purchase rests on the pre-approval alone, so it must fit in what is left of that. */
export function restsOnPreApproval(trip: Trip): boolean {
  const parts = unpaidParts(trip);
  return (
    parts.some(({ provision }) => provision === "pre_approval") &&
    parts.every(({ verdict }) => verdict.asks.length === 0)
  );
}

type Judged = { verdict: Verdict; provision?: JudgedOffer["provision"] | null };

export function isPreApprovedException({ verdict, provision }: Judged): boolean {
  return provision === "pre_approval" && verdict.checks.some(isForApprovers);
}

/** To reports, an exception is still one when a provision spared it the approval. */
export function verdictForReports({ verdict, provision }: Judged): Verdict {
  const isException = provision && verdict.checks.some(isForApprovers);
  return isException ? { ...verdict, standing: "approvable" } : verdict;
}
