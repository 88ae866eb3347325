// Which of a listing's offers the traveller sees, in what order, and why the others are left out.
import type { Check } from "../../policy/verdict.js";
import { approximateDollars } from "../../travel/approximate-rates.js";
import { clockOf } from "../../travel/dates.js";
import { minus, type Money } from "../../travel/money.js";
import { arrivalOf, departureOf, segmentsOf, termsOf, type Offer } from "../../travel/offers.js";
import { partIn, type Trip } from "../context.js";
import type { Entry, Listing } from "./listing.js";
import { journeyOf } from "../request/queries.js";

export const PAGE_SIZE = 5;

export type Badge =
  "preferred" | "cheapest" | "fastest" | "same_hotel" | "flexible" | "nearest" | "top_rated";
export type Wish = "hotel" | "area" | "cabin" | "nonstop" | "airline" | "time";
export type Option = Entry & { index: number; badges: Badge[] };

export type Shortlist = {
  /** These need approval: asked for, or all that there is. */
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
  /** Wishes that nothing on this list meets, and whether an exception would. */
  unmet: { wish: Wish; byException: boolean }[];
  /** The budget is in a currency that these offers are not in. */
  budgetIgnored: boolean;
};

type Asker = Pick<Trip, "draft" | "gone" | "parts" | "kept">;
type Filter = { wish: Wish; keeps: (offer: Offer) => boolean };

export function shortlist(
  listing: Listing,
  trip: Asker,
  view: { exceptions: boolean; page: number },
): Shortlist {
  const open = listing.entries
    .map((entry, index): Option => ({ ...entry, index, badges: [] }))
    .filter(({ offer }) => !trip.gone.includes(termsOf(offer)));
  const budget = budgetLeft(trip, listing);
  const fits = ({ offer: { total } }: Option): boolean =>
    total.currency !== budget?.currency || total.amountMinorUnits <= budget.amountMinorUnits;
  const standing = (name: string): Option[] =>
    open.filter(({ verdict }) => verdict.standing === name);
  const inPolicy = standing("in_policy").filter(fits);
  const approvable = standing("approvable").filter(fits);
  const exceptions = approvable.length > 0 && (view.exceptions || inPolicy.length === 0);

  const pool = exceptions ? approvable : inPolicy;
  let kept = pool;
  const unmet: Shortlist["unmet"] = [];
  for (const { wish, keeps } of filtersFor(listing, trip)) {
    const matches = kept.filter(({ offer }) => keeps(offer));
    if (matches.length > 0) kept = matches;
    else
      unmet.push({
        wish,
        byException: !exceptions && approvable.some(({ offer }) => keeps(offer)),
      });
  }

  const all = ranked(kept, sameHotel(trip));
  const page = Math.max(0, Math.min(view.page, Math.ceil(all.length / PAGE_SIZE) - 1));
  const barred = [...(exceptions ? [] : standing("approvable")), ...standing("forbidden")];
  return {
    exceptions,
    page,
    shown: all.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE),
    all,
    inPolicy: inPolicy.length,
    approvable: approvable.length,
    brokenRules: barred.flatMap(({ verdict }) => worstOf(verdict.checks) ?? []),
    overBudget: standing(exceptions ? "approvable" : "in_policy").length - pool.length,
    unwanted: pool.length - kept.length,
    unmet,
    budgetIgnored:
      budget !== undefined && open.some(({ offer }) => offer.total.currency !== budget.currency),
  };
}

export function cheapest<Item extends Entry>(options: readonly Item[]): Item | undefined {
  return leastBy(options, priceOf);
}

export function fastest<Item extends Entry>(options: readonly Item[]): Item | undefined {
  return leastBy(options, ({ offer }) =>
    offer.kind === "flight"
      ? offer.slices.reduce((sum, slice) => sum + slice.durationMinutes, 0)
      : Infinity,
  );
}

/** A stated budget binds the flight and the hotel together. */
function budgetLeft(trip: Asker, listing: Listing): Money | undefined {
  const { budget } = trip.draft;
  const other = partIn(trip, listing.kind === "hotel" ? "flight" : "hotel");
  return budget && other?.total.currency === budget.currency ? minus(budget, other.total) : budget;
}

function filtersFor({ kind, named, nearby }: Listing, { draft }: Asker): Filter[] {
  const filters: Filter[] = [];
  const add = (wish: Wish, stated: unknown, keeps: Filter["keeps"]): void => {
    if (stated) filters.push({ wish, keeps });
  };
  if (kind === "hotel") {
    const among = (ids: string[] | null) => (offer: Offer) =>
      offer.kind === "hotel" && (ids ?? []).includes(offer.property.id);
    add("hotel", named, among(named));
    add("area", nearby, among(nearby));
    return filters;
  }
  const segments = (offer: Offer) => (offer.kind === "flight" ? segmentsOf(offer) : []);
  const slices = (offer: Offer) => (offer.kind === "flight" ? offer.slices : []);
  add("cabin", draft.cabin, (offer) => segments(offer).some(({ cabin }) => cabin === draft.cabin));
  for (const [index, { window }] of journeyOf(draft).entries()) {
    add("time", window, (offer) => {
      const slice = slices(offer)[index];
      if (!slice || !window) return true;
      const clock = clockOf(
        (window.of === "arrival" ? arrivalOf(slice) : departureOf(slice)).localTime,
      );
      const [after, before] = [clock >= window.from, clock <= window.to];
      return window.from <= window.to ? after && before : after || before;
    });
  }
  add("nonstop", draft.nonstop, (offer) =>
    slices(offer).every((slice) => slice.segments.length === 1),
  );
  add("airline", draft.airline, (offer) =>
    segments(offer).every(({ airline }) => airline === draft.airline),
  );
  return filters;
}

/** The first page holds options that really differ: each distinction, then other flights or hotels. */
function ranked(options: Option[], isFamiliar: (option: Option) => boolean): Option[] {
  const byPrice = options
    .toSorted((a, b) => priceOf(a) - priceOf(b))
    .map((option): Option => ({ ...option, badges: [] }));
  const hotelFact =
    (fact: "distanceKm" | "stars", sign: number) =>
    ({ offer }: Entry) =>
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
  for (const likeness of [cabinOf, carrierOf, outingOf]) {
    for (const option of byPrice) {
      if (![...order].some((other) => likeness(other.offer) === likeness(option.offer)))
        order.add(option);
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
function sameHotel({ kept }: Asker): (option: Option) => boolean {
  const booked = kept?.parts.find(({ kind }) => kind === "hotel")?.terms;
  return ({ offer }) =>
    offer.kind === "hotel" &&
    booked?.startsWith(`${offer.supplier}|${offer.property.id}|`) === true;
}

function cabinOf(offer: Offer): string {
  return offer.kind === "flight" ? String(offer.slices[0].segments[0].cabin) : "";
}

function carrierOf(offer: Offer): string {
  if (offer.kind === "hotel") return offer.property.id;
  const [{ airline, cabin }] = offer.slices[0].segments;
  return `${airline} ${cabin}`;
}

function outingOf(offer: Offer): string {
  return offer.kind === "hotel" ? offer.property.id : departureOf(offer.slices[0]).localTime;
}

/** Suppliers may sell in different currencies. */
function priceOf({ offer }: Entry): number {
  return approximateDollars(offer.total);
}

/** The cheaper one wins a tie. Undefined when the measure applies to none. */
function leastBy<Item extends Entry>(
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
