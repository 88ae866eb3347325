// Judges past trips by a draft policy, to show what it would change.
import { minus, totals, type Money } from "../travel/money.js";
import type { Offer } from "../travel/offers.js";
import { askKey } from "./compile/approvers.js";
import { judgeOffers, type ExchangeRates, type Situation } from "./evaluate/judge.js";
import type { Policy } from "./policy.js";
import type { Verdict } from "./verdict.js";
import { describeCheck } from "./wording/checks.js";
import { remember } from "../travel/memoize.js";

type PastPart = { offer: Offer; verdict: Verdict; situation: Situation };
export type ReplayedTrip = {
  id: string;
  status: string;
  travellerEmail: string;
  parts: PastPart[];
};

export type Change = "blocked" | "needs_approval" | "other_approvers" | "no_approval";

/** On how many trips, as they were judged then and as the draft judges them. */
export type Tally = { name: string; before: number; after: number };

export type Replay = {
  version: string;
  trips: number;
  changes: {
    id: string;
    status: string;
    traveller: string;
    change: Change;
    /** What the draft objects to; for `no_approval`, what was objected to then. */
    reasons: string[];
    approvers: string[];
  }[];
  byRule: Tally[];
  byApprover: Tally[];
  /** Of booked trips, one sum for each currency. A difference below zero is a saving. */
  spend: {
    paid: Money[];
    /** Had the cheapest offer that the draft allows been taken for every booking. */
    cheapestEverywhere: Money[];
    /** Had it been taken only where the draft does not allow what was booked. */
    cheapestWhereNeeded: Money[];
    /** Bookings whose search held nothing that the draft allows. They count as unchanged. */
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
function cheapestCompliant(draft: Policy, { offer, situation }: PastPart): Money | undefined {
  const options = [offer, ...situation.market].filter(
    ({ kind, total }) => kind === offer.kind && total.currency === offer.total.currency,
  );
  const verdicts = judgeOffers(draft, options, situation).map(isCompliant);
  return options
    .filter((_, index) => verdicts[index])
    .map(({ total }) => total)
    .sort((a, b) => a.amountMinorUnits - b.amountMinorUnits)[0];
}

function addSpend(spend: Replay["spend"], draft: Policy, part: PastPart): void {
  const paid = part.offer.total;
  const cheapest = cheapestCompliant(draft, part);
  if (!cheapest) spend.withoutCompliantOffer++;
  const difference = minus(cheapest ?? paid, paid);
  const forced = isCompliant(part.verdict) ? minus(paid, paid) : difference;
  spend.paid = totals([...spend.paid, paid]);
  spend.cheapestEverywhere = totals([...spend.cheapestEverywhere, difference]);
  spend.cheapestWhereNeeded = totals([...spend.cheapestWhereNeeded, forced]);
}

/** `rates` stand in for trips that were stored without any. */
export async function replayPolicy(
  draft: Policy,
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
  for await (const { id, status, travellerEmail: traveller, parts } of trips) {
    total++;
    const rejudged = parts.flatMap(({ offer, situation: then }) => {
      const situation = { ...then, rates: then.rates ?? rates };
      const verdicts = judgeOffers(draft, [offer], situation);
      return verdicts.map((verdict) => ({ offer, situation, verdict }));
    });
    const before = summaryOf(parts.map(({ verdict }) => verdict));
    const after = summaryOf(rejudged.map(({ verdict }) => verdict));
    count(byRule, before.rules, "before");
    count(byRule, after.rules, "after");
    count(byApprover, before.approvers, "before");
    count(byApprover, after.approvers, "after");
    if (status === "booked") for (const part of rejudged) addSpend(spend, draft, part);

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
