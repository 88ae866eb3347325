// A policy passes its check when it compiles and each of its examples comes out as it expects.
import { formatMoney } from "../../travel/money.js";
import { mergeAsks, readApprovers, routeKey } from "../compile/approvers.js";
import {
  BLOCKED_AIRLINES,
  compilePolicy,
  type CompiledPolicy,
  type PolicyDraft,
} from "../compile/compile.js";
import { readExampleTrip } from "./trips.js";
import { judgeOffers, outcomeOf } from "../evaluate/judge.js";
import { at, each, ifGiven, Mistake, noting, oneOf } from "../schema/mistakes.js";
import type { Policy } from "../policy.js";
import type { Problem } from "../schema/read-yaml.js";
import type { ExampleText } from "../schema/examples.js";
import type { Scope } from "../compile/scope.js";
import { readAmount, readNumber } from "../schema/values.js";
import type { Verdict } from "../verdict.js";
import { describeCheck } from "../wording/checks.js";

export type ExampleResult = { name: string; passed: boolean };
export type CheckResult =
  | { kind: "passed"; policy: Policy; examples: ExampleResult[]; compiled: CompiledPolicy }
  /** It has `compiled` if only its examples fail. */
  | { kind: "failed"; problems: Problem[]; examples: ExampleResult[]; compiled?: CompiledPolicy };

/** A trip is as strict as its strictest part. */
function wholeTrip(verdicts: Verdict[]): Verdict {
  const [first, second] = verdicts;
  if (!first) throw new Error("An example has at least one part.");
  if (!second) return first;
  const waiting = verdicts.filter(({ asks }) => asks.length > 0);
  const isForbidden = verdicts.some(({ standing }) => standing === "forbidden");
  return {
    ...first,
    checks: verdicts.flatMap(({ checks }) => checks),
    needsReason: verdicts.some(({ needsReason }) => needsReason),
    asks: isForbidden
      ? []
      : mergeAsks(
          [],
          verdicts.map(({ asks }) => asks),
        ),
    deadline: (waiting.find(({ deadline }) => deadline.silence === "expire") ?? waiting[0] ?? first)
      .deadline,
  };
}

export function differences(
  text: ExampleText["expect"],
  verdict: Verdict,
  policy: Policy,
  scope: Scope,
): string[] {
  const expected = typeof text === "string" ? { outcome: text } : text;
  const found: string[] = [];
  const compare = <T>(what: string, wanted: T | undefined, actual: T): void => {
    if (wanted === undefined || wanted === actual) return;
    found.push(`${what} should be ${String(wanted)}, but is ${String(actual)}.`);
  };
  const listed = (names: string[]): string => [...new Set(names)].sort().join(", ") || "none";

  compare("The outcome", expected.outcome, outcomeOf(verdict));
  ifGiven(expected, "rules", (rules) => {
    const known = [policy.company, ...policy.groups].flatMap((it) => it.rules);
    const names = [...known.map(({ name }) => name), BLOCKED_AIRLINES];
    const wanted = each(rules, (name) => oneOf(name, names, "a rule of this policy"));
    const broken = verdict.checks.filter(({ outcome }) => outcome !== "allow");
    compare("The list of broken rules", listed(wanted), listed(broken.map(({ rule }) => rule)));
  });
  ifGiven(expected, "approvers", (approvers) => {
    const wanted = approvers === "nobody" ? [] : readApprovers(approvers, scope.roles);
    compare("The approval route", routeKey(wanted), routeKey(verdict.asks));
  });
  ifGiven(expected, "limit", (limit) => {
    const wanted = formatMoney(readAmount(limit, scope.currency), "en");
    const limits = verdict.checks.flatMap((it) =>
      it.limit?.kind === "money" ? formatMoney(it.limit.amount, "en") : [],
    );
    compare("The limit", wanted, limits.includes(wanted) ? wanted : listed(limits));
  });
  compare("needs_reason", expected.needs_reason, verdict.needsReason);
  compare("silence", expected.silence, verdict.deadline.silence);
  compare("within_hours", ifGiven(expected, "within_hours", readNumber), verdict.deadline.hours);
  return found;
}

export function judgeExample(text: ExampleText, policy: Policy, scope: Scope): Verdict {
  const { exchange } = policy;
  // An example's made-up date says nothing about how fresh the policy's own rates are.
  const own = exchange.own && { ...exchange.own, maxAgeDays: Infinity };
  const timeless = { ...policy, exchange: { ...exchange, own } };
  return wholeTrip(
    readExampleTrip(text, policy, scope).flatMap(({ offer, situation }) =>
      judgeOffers(timeless, [offer], situation),
    ),
  );
}

function runExample(text: ExampleText, policy: Policy, scope: Scope): true {
  const verdict = judgeExample(text, policy, scope);
  const found = at("expect", () => differences(text.expect, verdict, policy, scope));
  if (found.length === 0) return true;
  const checks = verdict.checks.map(
    (it) => `\n  ${it.outcome}: ${describeCheck(policy, it, "en")}`,
  );
  throw new Mistake(`The example "${text.name}" fails. ${found.join(" ")}${checks.join("")}`);
}

export function checkPolicy(draft: PolicyDraft): CheckResult {
  const compiled = compilePolicy(draft);
  if (compiled.kind === "refused")
    return { kind: "failed", problems: compiled.problems, examples: [] };
  const { policy, file, scope } = compiled;
  const mistakes: Mistake[] = [];
  const examples = (file.text.examples ?? []).map((text, index) => ({
    name: text.name,
    passed: noting(mistakes, ["examples", index], () => runExample(text, policy, scope)) !== null,
  }));
  if (mistakes.length === 0) return { kind: "passed", policy, examples, compiled };
  return { kind: "failed", problems: mistakes.map(file.locate), examples, compiled };
}
