// Which of a listing's offers the traveller sees, in what order, and why the others are left out.
import type { Check } from "../../policy/verdict.js";
import { approximateDollars } from "../../travel/approximate-rates.js";

import { minus, type Money } from "../../travel/money.js";
import { termsOf } from "../../travel/offers.js";
import type { Trip } from "../context.js";
import { KINDS } from "../kinds/kinds.js";
import type { JudgedOffer, Listing } from "./listing.js";
import { partBeforeChange, type Changing } from "../request/changes.js";
import { allowedBy, filtersOn, narrow, type Narrowed } from "../wishes/narrow.js";

export const PAGE_SIZE = 5;

export type Badge =
  "preferred" | "cheapest" | "fastest" | "same_hotel" | "flexible" | "nearest" | "top_rated";

export type Option = JudgedOffer & { index: number; badges: Badge[] };

export type Shortlist = Pick<Narrowed<Option>, "unmet" | "unchecked"> & {
  /** The list is of offers that need approval, because they were asked for or there are no others. */
  exceptions: boolean;
  page: number;
  shown: Option[];
  /** Every option that paging reaches, in order. */
  all: Option[];
  inPolicy: number;
  approvable: number;
  /** The first rule broken by each offer that the policy keeps off this list. */
  brokenRules: Check[];
  overBudget: number;
  unwanted: number;
  /** The budget is in a currency that these offers are not in. */
  budgetIgnored: boolean;
};

type Asker = Changing & Pick<Trip, "rejectedOffers" | "parts">;

export function shortlist(
  listing: Listing,
  trip: Asker,
  view: { exceptions: boolean; page: number },
): Shortlist {
  const open = listing.entries
    .map((entry, index): Option => ({ ...entry, index, badges: [] }))
    .filter(({ offer }) => !trip.rejectedOffers.includes(termsOf(offer)));
  const budget = budgetLeft(trip, listing);
  const fits = ({ offer: { total } }: Option): boolean =>
    total.currency !== budget?.currency || total.amountMinorUnits <= budget.amountMinorUnits;
  const standing = (name: string): Option[] =>
    open.filter(({ verdict }) => verdict.standing === name);
  const filters = filtersOn(listing, trip);
  const inPolicy = standing("in_policy").filter(fits);
  const approvable = standing("approvable").filter(fits);
  const wantedExceptions = allowedBy(filters, approvable).length;
  const exceptions =
    inPolicy.length === 0 ? approvable.length > 0 : view.exceptions && wantedExceptions > 0;

  const pool = exceptions ? approvable : inPolicy;
  const { kept, unmet, unchecked } = narrow(filters, pool, exceptions ? [] : approvable);
  const all = ranked(kept, sameHotel(trip, listing));
  const page = Math.max(0, Math.min(view.page, Math.ceil(all.length / PAGE_SIZE) - 1));
  const barred = [...(exceptions ? [] : standing("approvable")), ...standing("forbidden")];
  return {
    exceptions,
    page,
    shown: all.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE),
    all,
    inPolicy: inPolicy.length,
    approvable: wantedExceptions,
    brokenRules: barred.flatMap(({ verdict }) => worstOf(verdict.checks) ?? []),
    overBudget: standing(exceptions ? "approvable" : "in_policy").length - pool.length,
    unwanted: pool.length - kept.length,
    unmet,
    unchecked,
    budgetIgnored:
      budget !== undefined && open.some(({ offer }) => offer.total.currency !== budget.currency),
  };
}

export function cheapest<Item extends JudgedOffer>(options: readonly Item[]): Item | undefined {
  return leastBy(options, priceOf);
}

export function fastest<Item extends JudgedOffer>(options: readonly Item[]): Item | undefined {
  return leastBy(options, ({ offer }) =>
    offer.kind === "flight"
      ? offer.slices.reduce((sum, slice) => sum + slice.durationMinutes, 0)
      : Infinity,
  );
}

/** A stated budget is for all the parts together. */
function budgetLeft({ draft: { budget }, parts }: Asker, { partId }: Listing): Money | undefined {
  const others = parts.filter(
    ({ id, total }) => id !== partId && total.currency === budget?.currency,
  );
  return budget && others.reduce((left, { total }) => minus(left, total), budget);
}

/** The first page has each badge's winner, then offers that differ from those. The rest go by price. */
function ranked(options: Option[], isFamiliar: (option: Option) => boolean): Option[] {
  const byPrice = options
    .toSorted((a, b) => priceOf(a) - priceOf(b))
    .map((option): Option => ({ ...option, badges: [] }));
  const hotelFact =
    (fact: "distanceKm" | "stars", sign: number) =>
    ({ offer }: JudgedOffer) =>
      offer.kind === "hotel" ? sign * (offer.property[fact] ?? sign * Infinity) : Infinity;
  const winners: [Badge, Option | undefined][] = [
    ["same_hotel", cheapest(byPrice.filter(isFamiliar))],
    ["cheapest", cheapest(byPrice)],
    ["fastest", fastest(byPrice)],
    ["flexible", cheapest(byPrice.filter(({ offer }) => offer.refund.kind === "free"))],
    ["nearest", leastBy(byPrice, hotelFact("distanceKm", 1))],
    ["top_rated", leastBy(byPrice, hotelFact("stars", -1))],
  ];
  if (byPrice.length > 1) for (const [badge, option] of winners) option?.badges.push(badge);
  for (const option of byPrice) if (option.verdict.preferred) option.badges.push("preferred");

  const order = new Set([
    ...winners.flatMap(([, option]) => option ?? []),
    ...byPrice.filter(({ verdict }) => verdict.preferred).slice(0, 1),
  ]);
  const traits = new Map(
    byPrice.map((option) => [option, KINDS[option.offer.kind].traitsOf(option.offer)]),
  );
  const [someTraits = []] = traits.values();
  for (const at of someTraits.keys()) {
    const seen = new Set([...order].map((option) => traits.get(option)?.[at]));
    for (const [option, own] of traits) {
      if (!seen.has(own[at])) order.add(option);
      seen.add(own[at]);
    }
  }
  const all = [...new Set([...order, ...byPrice])];
  const firstPage = all
    .slice(0, PAGE_SIZE)
    .toSorted(
      (a, b) =>
        Number(b.verdict.preferred) - Number(a.verdict.preferred) || priceOf(a) - priceOf(b),
    );
  return [...firstPage, ...all.slice(PAGE_SIZE)];
}

/** When the nights move, the hotel that is booked now is the likeliest choice. */
function sameHotel(trip: Asker, { partId }: Listing): (option: Option) => boolean {
  const booked = partBeforeChange(trip, partId)?.terms;
  return ({ offer }) =>
    offer.kind === "hotel" &&
    booked?.startsWith(`${offer.supplier}|${offer.property.id}|`) === true;
}

/** Suppliers may sell in different currencies. */
function priceOf({ offer }: JudgedOffer): number {
  return approximateDollars(offer.total);
}

/** The cheaper one wins a tie. Undefined when the measure applies to none. */
function leastBy<Item extends JudgedOffer>(
  items: readonly Item[],
  measure: (item: Item) => number,
): Item | undefined {
  return items
    .filter((item) => Number.isFinite(measure(item)))
    .toSorted((a, b) => measure(a) - measure(b) || priceOf(a) - priceOf(b))[0];
}

function worstOf(checks: Check[]): Check | undefined {
  return (
    checks.find(({ outcome }) => outcome === "forbid") ??
    checks.find(({ outcome }) => outcome === "approval" || outcome === "cannot_verify")
  );
}
