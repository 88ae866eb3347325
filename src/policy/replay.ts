// Judges past trips by the current policy and by a draft, to show what the edit would change. How a trip
// was judged at the time plays no part: that would credit the edit with every exception ever approved.
import { minus, totals, type Money } from "../travel/money.js";
import type { Offer } from "../travel/offers.js";
import { askKey } from "./compile/approvers.js";
import { judgeOffers, type ExchangeRates, type Situation } from "./evaluate/judge.js";
import type { Policy } from "./policy.js";
import type { Verdict } from "./verdict.js";
import { describeCheck } from "./wording/checks.js";
import { remember } from "../travel/memoize.js";

type PastPart = { offer: Offer; situation: Situation };
export type ReplayedTrip = {
  id: string;
  status: string;
  travellerEmail: string;
  parts: PastPart[];
};

export type Change = "blocked" | "needs_approval" | "other_approvers" | "no_approval";

/** On how many trips, as the current policy judges them and as the draft does. */
export type Tally = { name: string; before: number; after: number };

export type Replay = {
  version: string;
  trips: number;
  changes: {
    id: string;
    status: string;
    traveller: string;
    change: Change;
    /** What the draft objects to; for `no_approval`, what the current policy objects to. */
    reasons: string[];
    approvers: string[];
  }[];
  byRule: Tally[];
  byApprover: Tally[];
  /** Of booked trips, one sum for each currency. A difference below zero is the draft's saving. */
  spend: {
    paid: Money[];
    /** The difference between the two policies, had the cheapest offer that each allows always been taken. */
    cheapestEverywhere: Money[];
    /** The same, had it been taken only where that policy does not allow what was booked. */
    cheapestWhereNeeded: Money[];
    /** Bookings whose search held nothing that the draft allows. They count at their price. */
    withoutCompliantOffer: number;
  };
};

function isCompliant({ standing, owed }: Verdict): boolean {
  return standing === "in_policy" && owed === undefined;
}

function summaryOf(verdicts: Verdict[]) {
  const isBlocked = verdicts.some(({ standing }) => standing === "forbidden");
  const broken = verdicts
    .flatMap(({ checks }) => checks)
    .filter(({ outcome }) => outcome !== "allow");
  const asks = isBlocked ? [] : verdicts.flatMap((verdict) => verdict.asks);
  return {
    isBlocked,
    broken,
    rules: [...new Set(broken.map(({ rule }) => rule))],
    approvers: [...new Set(asks.map(askKey))],
  };
}
type Summary = ReturnType<typeof summaryOf>;

function changeBetween(before: Summary, after: Summary): Change | null {
  if (after.isBlocked) return before.isBlocked ? null : "blocked";
  const [was = "", is = ""] = [before, after].map(({ approvers }) => approvers.toSorted().join());
  if (was === is) return null;
  if (was === "") return "needs_approval";
  return is === "" ? "no_approval" : "other_approvers";
}

function count(tallies: Map<string, Tally>, names: string[], side: "before" | "after"): void {
  for (const name of names) remember(tallies, name, () => ({ name, before: 0, after: 0 }))[side]++;
}

/** Prices in other currencies are left out: the saving would depend on a rate of the day. */
function cheapestCompliant(policy: Policy, { offer, situation }: PastPart): Money | undefined {
  const options = [offer, ...situation.market].filter(
    ({ kind, total }) => kind === offer.kind && total.currency === offer.total.currency,
  );
  const verdicts = judgeOffers(policy, options, situation).map(isCompliant);
  return options
    .filter((_, index) => verdicts[index])
    .map(({ total }) => total)
    .sort((a, b) => a.amountMinorUnits - b.amountMinorUnits)[0];
}

function verdictsOn(policy: Policy, parts: PastPart[]): Verdict[] {
  return parts.flatMap(({ offer, situation }) => judgeOffers(policy, [offer], situation));
}

function costUnder(policy: Policy, part: PastPart) {
  const paid = part.offer.total;
  const cheapest = cheapestCompliant(policy, part);
  const isAllowed = verdictsOn(policy, [part]).every(isCompliant);
  return {
    hasOffer: cheapest !== undefined,
    everywhere: cheapest ?? paid,
    whereNeeded: isAllowed ? paid : (cheapest ?? paid),
  };
}

function addSpend(spend: Replay["spend"], current: Policy, draft: Policy, part: PastPart): void {
  const [before, after] = [costUnder(current, part), costUnder(draft, part)];
  if (!after.hasOffer) spend.withoutCompliantOffer++;
  spend.paid = totals([...spend.paid, part.offer.total]);
  spend.cheapestEverywhere = totals([
    ...spend.cheapestEverywhere,
    minus(after.everywhere, before.everywhere),
  ]);
  spend.cheapestWhereNeeded = totals([
    ...spend.cheapestWhereNeeded,
    minus(after.whereNeeded, before.whereNeeded),
  ]);
}

/** `rates` stand in for trips that were stored without any. */
export async function replayPolicy(
  { current, draft }: { current: Policy; draft: Policy },
  trips: AsyncIterable<ReplayedTrip> | Iterable<ReplayedTrip>,
  rates: ExchangeRates | null,
): Promise<Replay> {
  const byRule = new Map<string, Tally>();
  const byApprover = new Map<string, Tally>();
  const spend: Replay["spend"] = {
    paid: [],
    cheapestEverywhere: [],
    cheapestWhereNeeded: [],
    withoutCompliantOffer: 0,
  };
  const changes: Replay["changes"] = [];
  let total = 0;
  for await (const { id, status, travellerEmail: traveller, parts: stored } of trips) {
    total++;
    const parts = stored.map(({ offer, situation }) => ({
      offer,
      situation: { ...situation, rates: situation.rates ?? rates },
    }));
    const before = summaryOf(verdictsOn(current, parts));
    const after = summaryOf(verdictsOn(draft, parts));
    count(byRule, before.rules, "before");
    count(byRule, after.rules, "after");
    count(byApprover, before.approvers, "before");
    count(byApprover, after.approvers, "after");
    if (status === "booked") for (const part of parts) addSpend(spend, current, draft, part);

    const change = changeBetween(before, after);
    if (change === null) continue;
    const isFreed = change === "no_approval";
    const { approvers } = isFreed ? before : after;
    const reasons = isFreed
      ? before.rules.map((rule) => `It broke the rule "${rule}"`)
      : after.broken.map((it) => describeCheck(draft, it, "en"));
    changes.push({ id, status, traveller, change, reasons, approvers });
  }
  const mostFirst = (tallies: Map<string, Tally>): Tally[] =>
    [...tallies.values()].sort((a, b) => b.after - a.after || b.before - a.before);
  return {
    version: draft.version,
    trips: total,
    changes,
    byRule: mostFirst(byRule),
    byApprover: mostFirst(byApprover),
    spend,
  };
}
