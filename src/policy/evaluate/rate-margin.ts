// An approximate rate decides a rule only if the rule comes out the same at both ends of its margin.
import type { Finding } from "../compile/cases.js";
import { Facts } from "./facts.js";
import { Gap, type Truth } from "./gap.js";
import type { PolicyContext } from "./context.js";
import type { Clause } from "../compile/clause.js";
import type { Rule } from "../compile/rules.js";

export type RuleJudge = (rule: Rule, report: Parameters<Rule["judge"]>[1]) => void;

/** Null unless these facts have needed an approximate rate. */
export function approximationIn({ ratesUsed }: Facts): Gap | null {
  for (const { source, to } of ratesUsed)
    if (source === "approximate") return new Gap("approximate_exchange_rate", to);
  return null;
}

function atMargins({ offer }: Facts, context: PolicyContext): Facts[] {
  return [new Facts(offer, context.atMargin("low")), new Facts(offer, context.atMargin("high"))];
}

export function holdsWithinMargins(clause: Clause, facts: Facts, context: PolicyContext): Truth {
  const truth = clause.holds(facts);
  const gap = approximationIn(facts);
  return gap && atMargins(facts, context).some((end) => clause.holds(end) !== truth) ? gap : truth;
}

function resultsOf(rule: Rule, facts: Facts): (Finding | Gap)[] {
  const results: (Finding | Gap)[] = [];
  rule.judge(facts, (result) => results.push(result));
  return results;
}

/** A key for comparing failures; null for a pass. It includes any sum to repay, which must not vary. */
function objectionIn({ outcome }: Rule, result: Finding | Gap): string | null {
  if (result instanceof Gap) return result.missing.cause;
  const owed = outcome === "reimburse_to_cap" ? result.excess : null;
  return result.broken ? JSON.stringify([result.measures, owed]) : null;
}

/** Reports `gap` in place of whatever the true rate could change. */
export function withinMargins(facts: Facts, context: PolicyContext, gap: Gap): RuleJudge {
  const ends = atMargins(facts, context);
  return (rule, report) => {
    const results = resultsOf(rule, facts);
    const others = ends.map((end) => resultsOf(rule, end));
    const objections = [results, ...others].map((some) =>
      some.flatMap((result) => objectionIn(rule, result) ?? []),
    );
    const isCertain = (objection: string | null): boolean =>
      objection !== null && objections.every((some) => some.includes(objection));
    const isSettled = objections.flat().every(isCertain);
    if (!isSettled) report(gap, rule);
    const atEnds = others.flat().map((result) => JSON.stringify(result));
    for (const result of results) {
      if (!isSettled && !isCertain(objectionIn(rule, result))) continue;
      const isExact = result instanceof Gap || atEnds.includes(JSON.stringify(result));
      report(isExact ? result : { ...result, approximate: true }, rule);
    }
  };
}
