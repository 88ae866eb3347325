import { plus, times, type Money } from "../../travel/money.js";
import type { Offer } from "../../travel/offers.js";

import { approverName, askKey } from "../compile/approvers.js";
import type { Finding } from "../compile/cases.js";
import { Facts, rank } from "./facts.js";
import { Gap } from "./gap.js";
import type { Group, Policy } from "../policy.js";
import {
  approximationIn,
  holdsWithinMargins,
  withinMargins,
  type RuleJudge,
} from "./rate-margin.js";
import type { Rule } from "../compile/rules.js";
import { Setting } from "./setting.js";
import type { Situation } from "../situation.js";
import { approversOf, type Terms } from "../compile/terms.js";
import { OUTCOMES } from "../verdict.js";
import type { Approver, Ask, Check, Outcome, Subject, Verdict } from "../verdict.js";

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
  if (limit?.kind === "cabin") return -rank(limit.cabin);
  if (actual?.kind !== "money" || limit?.kind !== "money") return 0;
  return actual.amount.amountMinorUnits / limit.amount.amountMinorUnits;
}

function runRules(facts: Facts): Results {
  const results = collect(facts, (rule, report) => rule.judge(facts, report));
  const gap = approximationIn(facts);
  return gap ? collect(facts, withinMargins(facts, gap)) : results;
}

function collect(facts: Facts, judge: RuleJudge): Results {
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
  for (const rule of facts.setting.terms.rules) {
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

/** Without a rate for the tolerance, there is none. An approximate one gives the least it could be. */
function ceilingOf(facts: Facts): Money {
  const { total } = facts.offer;
  const { tolerance } = facts.setting.terms;
  const rise =
    typeof tolerance === "number"
      ? times(total, tolerance / 100)
      : facts.setting.atMargin("low").convert(tolerance, total.currency, facts.ratesUsed);
  return rise instanceof Gap ? total : plus(total, rise);
}

/** Someone who must answer anyway is not told as well. */
function informedOf(broken: Found[], asks: Ask[], terms: Terms): Approver[] {
  const told = asks.length > 0 ? [...terms.informed] : [];
  for (const { rule } of broken) if (rule.approval.informed) told.push(...rule.approval.informed);
  if (told.length === 0) return told;
  const byName = new Map(told.map((person) => [approverName(person), person]));
  for (const ask of asks) byName.delete(askKey(ask));
  return [...byName.values()];
}

function verdictOf(facts: Facts, { broken, doubts, passed }: Results): Verdict {
  const { policy, terms } = facts.setting;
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
    // Silence cannot vouch for what nobody has checked.
    waits.push({ silence: { flight: "expire", hotel: "expire" } });
  }
  if (waits.length === 0 || terms.everyTrip.length > 0) waits.push({});
  const isAccepted = waits.every(({ silence = terms.silence }) => silence[kind] === "accept");
  const isForbidden = checks[0]?.outcome === "forbid";
  const owed = largestExcess(checks, facts);
  const asks = isForbidden ? [] : facts.setting.asksFor(routes);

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
    preferred: kind === "flight" && facts.onPreferredAirlines,
    informed: isForbidden ? [] : informedOf(broken, asks, terms),
    ceiling: ceilingOf(facts),
    whileWaiting: terms.whileWaiting,
  };
  if (owed) verdict.owed = owed;
  if (facts.ratesUsed.size > 0) verdict.rates = [...facts.ratesUsed];
  return verdict;
}

/** The traveller's setting, and one more for each group that a missing fact could put them in. */
export function settingsFor(
  policy: Policy,
  situation: Situation,
  offer: Offer,
): { known: Setting; possible: { setting: Setting; gap: Gap }[] } {
  const ungrouped = new Setting(policy, situation, []);
  const facts = new Facts(offer, ungrouped);
  const truths = new Map(
    policy.groups.map((group) => [group, holdsWithinMargins(group.members, facts)]),
  );
  const settingWith = (extra?: Group): Setting => {
    const groups = policy.groups.filter((group) => group === extra || truths.get(group) === true);
    return groups.length === 0 ? ungrouped : new Setting(policy, situation, groups);
  };
  const possible = [...truths].flatMap(([group, gap]) =>
    gap instanceof Gap ? [{ setting: settingWith(group), gap }] : [],
  );
  return { known: settingWith(), possible };
}

const stops = ({ rule }: Found): boolean =>
  rule.outcome === "approval" || rule.outcome === "forbid";

export function judgeOffers(policy: Policy, offers: Offer[], situation: Situation): Verdict[] {
  if (!offers[0]) return [];
  const { known, possible } = settingsFor(policy, situation, offers[0]);
  return offers.map((offer) => {
    const facts = new Facts(offer, known);
    const results = runRules(facts);
    // Someone whose group is unknown gains nothing from it, and cannot slip past its rules either.
    for (const { setting, gap } of possible) {
      if (results.doubts.length > 0 || results.broken.some(stops)) break;
      const stricter = runRules(new Facts(offer, setting));
      const rule = (stricter.broken.find(stops) ?? stricter.doubts[0])?.rule;
      if (rule) results.doubts.push({ rule, gap });
    }
    return verdictOf(facts, results);
  });
}

/** The worst outcome among a verdict's checks. */
export function outcomeOf({ checks }: Verdict): Outcome {
  return (
    OUTCOMES.findLast((outcome) => checks.some((check) => check.outcome === outcome)) ?? "allow"
  );
}
