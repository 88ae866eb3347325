import { plus, times, type Money } from "../../travel/money.js";
import type { Offer } from "../../travel/offers.js";

import { approverName, askKey, silenceOn } from "../compile/approvers.js";
import type { Finding } from "../compile/cases.js";
import { Facts } from "./facts.js";
import { Gap } from "./gap.js";
import type { Policy } from "../policy.js";
import {
  approximationIn,
  holdsWithinMargins,
  withinMargins,
  type RuleJudge,
} from "./rate-margin.js";
import type { Rule } from "../compile/rules.js";
import { PolicyContext } from "./context.js";
import type { Situation } from "../situation.js";
import { approversOf, type Terms, type Group } from "../compile/terms.js";
import { OUTCOMES } from "../verdict.js";
import type { Approver, Ask, Check, Outcome, Subject, Verdict } from "../verdict.js";
import { cabinRank } from "../kinds/flight.js";

export { situationSchema, type ExchangeRates, type Situation } from "../situation.js";

type Found = { rule: Rule; finding: Finding };
type Doubt = { rule: Rule; gap: Gap };
type Results = { broken: Found[]; doubts: Doubt[]; passed: Found[] };

function checkOf({ name, group }: Rule, outcome: Outcome, finding: Finding | Gap): Check {
  const check: Check = { rule: name, outcome, actual: null, limit: null };
  if (group !== null) check.group = group;
  if (finding instanceof Gap) return { ...check, missing: finding.missing };
  const { actual, limit, measures, mustBe, reference, excess } = finding;
  check.actual = actual;
  check.limit = limit;
  if (measures) check.measures = measures;
  if (mustBe) check.mustBe = mustBe;
  if (finding.approximate) check.approximate = true;
  if (reference) check.reference = reference;
  if (excess && outcome === "reimburse_to_cap") check.owed = excess;
  return check;
}

/** How much of its limit a passing value takes up. */
function tightness({ actual, limit }: Finding): number {
  if (limit?.kind === "cabin") return -cabinRank(limit.cabin);
  if (actual?.kind !== "money" || limit?.kind !== "money") return 0;
  return actual.amount.amountMinorUnits / limit.amount.amountMinorUnits;
}

function runRules(facts: Facts, context: PolicyContext): Results {
  const { rules } = context.terms;
  const results = collect(rules, (rule, report) => rule.judge(facts, report));
  const gap = approximationIn(facts);
  return gap ? collect(rules, withinMargins(facts, context, gap)) : results;
}

function collect(rules: Rule[], judge: RuleJudge): Results {
  const broken: Found[] = [];
  const doubts: Doubt[] = [];
  const tightest = new Map<Subject | undefined, Found & { share: number }>();
  const report = (finding: Finding | Gap, rule: Rule): void => {
    if (finding instanceof Gap) {
      const { cause, detail } = finding.missing;
      const isSame = ({ gap }: Doubt) =>
        gap.missing.cause === cause && gap.missing.detail === detail;
      if (!doubts.some(isSame)) doubts.push({ rule, gap: finding });
    } else if (finding.broken) {
      broken.push({ rule, finding });
    } else {
      const other = tightest.get(finding.measures);
      const share = tightness(finding);
      if (!other || share > other.share) tightest.set(finding.measures, { rule, finding, share });
    }
  };
  for (const rule of rules) {
    if (rule.outcome !== "allow") judge(rule, report);
  }
  for (const { finding } of broken) tightest.delete(finding.measures);
  return { broken, doubts, passed: [...tightest.values()] };
}

/** Two caps on one price overlap, so the traveller owes the larger excess and not their sum. */
function largestExcess(checks: Check[], facts: Facts): Money | undefined {
  const size = (owed: Money): number => {
    const converted = facts.convert(owed, facts.offer.total.currency);
    return converted instanceof Gap ? 0 : converted.amountMinorUnits;
  };
  return checks
    .map(({ owed }) => owed)
    .filter((owed) => owed !== undefined)
    .sort((a, b) => size(b) - size(a))[0];
}

/** The total plus the tolerated rise: none without an exchange rate, the least with an approximate one. */
function ceilingOf(facts: Facts, context: PolicyContext): Money {
  const { total } = facts.offer;
  const { tolerance } = context.terms;
  const rise =
    typeof tolerance === "number"
      ? times(total, tolerance / 100)
      : context.atMargin("low").convert(tolerance, total.currency, facts.ratesUsed);
  return rise instanceof Gap ? total : plus(total, rise);
}

/** Who is only informed. That leaves out anyone who is asked to approve. */
function informedOf(broken: Found[], asks: Ask[], terms: Terms): Approver[] {
  const told = asks.length > 0 ? [...terms.informed] : [];
  for (const { rule } of broken) if (rule.approval.informed) told.push(...rule.approval.informed);
  if (told.length === 0) return told;
  const byName = new Map(told.map((person) => [approverName(person), person]));
  for (const ask of asks) byName.delete(askKey(ask));
  return [...byName.values()];
}

function verdictOf(
  facts: Facts,
  context: PolicyContext,
  { broken, doubts, passed }: Results,
): Verdict {
  const { policy, terms } = context;
  const { kind } = facts.offer;
  const checks = [
    ...broken.map(({ rule, finding }) => checkOf(rule, rule.outcome, finding)),
    ...doubts.map(({ rule, gap }) => checkOf(rule, "cannot_verify", gap)),
    ...passed.map(({ rule, finding }) => checkOf(rule, "allow", finding)),
  ].sort((a, b) => OUTCOMES.indexOf(b.outcome) - OUTCOMES.indexOf(a.outcome));

  const toApprove = broken.map(({ rule }) => rule).filter(({ outcome }) => outcome === "approval");
  const routes = toApprove.map((rule) => approversOf(rule, terms));
  const waits = toApprove.map(({ approval }) => approval);
  if (doubts.length > 0) {
    routes.push(terms.cannotVerify);
    // What cannot be verified is never approved by silence.
    waits.push({ silence: "expire" });
  }
  if (waits.length === 0 || terms.everyTrip.length > 0) waits.push({});
  const isAccepted = waits.every(
    ({ silence = terms.silence }) => silenceOn(kind, silence) === "accept",
  );
  const isForbidden = checks[0]?.outcome === "forbid";
  const owed = largestExcess(checks, facts);
  const asks = isForbidden ? [] : context.asksFor(routes);

  const verdict: Verdict = {
    policyVersion: policy.version,
    standing: isForbidden ? "forbidden" : routes.length > 0 ? "approvable" : "in_policy",
    checks,
    needsReason: !isForbidden && (doubts.length > 0 || broken.some(({ rule }) => rule.needsReason)),
    asks,
    deadline: {
      hours: Math.min(...waits.map(({ hours = terms.hours }) => hours)),
      silence: isAccepted ? "accept" : "expire",
    },
    preferred: facts.part.isPreferred,
    informed: isForbidden ? [] : informedOf(broken, asks, terms),
    ceiling: ceilingOf(facts, context),
    whileWaiting: terms.whileWaiting,
  };
  if (owed) verdict.owed = owed;
  if (facts.ratesUsed.size > 0) verdict.rates = [...facts.ratesUsed];
  return verdict;
}

/** The context of the traveller's known groups, and one for each group that a missing fact hides. */
export function contextsFor(
  policy: Policy,
  situation: Situation,
  offer: Offer,
): { known: PolicyContext; possible: { context: PolicyContext; gap: Gap }[] } {
  const ungrouped = new PolicyContext(policy, situation, []);
  const facts = new Facts(offer, ungrouped);
  const truths = new Map(
    policy.groups.map((group) => [group, holdsWithinMargins(group.members, facts, ungrouped)]),
  );
  const contextWith = (extra?: Group): PolicyContext => {
    const groups = policy.groups.filter((group) => group === extra || truths.get(group) === true);
    return groups.length === 0 ? ungrouped : new PolicyContext(policy, situation, groups);
  };
  const possible = [...truths].flatMap(([group, gap]) =>
    gap instanceof Gap ? [{ context: contextWith(group), gap }] : [],
  );
  return { known: contextWith(), possible };
}

const stops = ({ rule }: Found): boolean =>
  rule.outcome === "approval" || rule.outcome === "forbid";

export function judgeOffers(policy: Policy, offers: Offer[], situation: Situation): Verdict[] {
  if (!offers[0]) return [];
  const { known, possible } = contextsFor(policy, situation, offers[0]);
  return offers.map((offer) => {
    const facts = new Facts(offer, known);
    const results = runRules(facts, known);
    // If a group that they might be in would stop this offer, the offer cannot be verified.
    for (const { context, gap } of possible) {
      if (results.doubts.length > 0 || results.broken.some(stops)) break;
      const stricter = runRules(new Facts(offer, context), context);
      const rule = (stricter.broken.find(stops) ?? stricter.doubts[0])?.rule;
      if (rule) results.doubts.push({ rule, gap });
    }
    return verdictOf(facts, known, results);
  });
}

/** The worst outcome among a verdict's checks. */
export function outcomeOf({ checks }: Verdict): Outcome {
  return (
    OUTCOMES.findLast((outcome) => checks.some((check) => check.outcome === outcome)) ?? "allow"
  );
}
