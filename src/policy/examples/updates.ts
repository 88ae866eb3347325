// The examples whose outcome an edit has changed, each with the change that makes it pass again.
import { formatMoney, minus, plus, toDecimal, type Money } from "../../travel/money.js";
import { approverName, stagesOf } from "../compile/approvers.js";
import type { CompiledPolicy } from "../compile/compile.js";
import { keyed, withChange, type Change, type Fix } from "../editing/plain.js";
import { outcomeOf } from "../evaluate/judge.js";
import type { Policy } from "../policy.js";
import { exampleSchema, type ExampleText } from "../schema/examples.js";
import { noting } from "../schema/mistakes.js";
import { labelFromName, readAmount } from "../schema/values.js";
import type { Ask, Outcome, Verdict } from "../verdict.js";
import { describeRoute } from "../wording/routes.js";
import { differences, judgeExample } from "./check.js";

export type ExampleUpdate = { index: number; message: string; fix: Fix };

const OUTCOME_WORDS: Record<Outcome, string> = {
  allow: "is within policy",
  warn: "gets a warning",
  reason: "needs a reason",
  reimburse_to_cap: "costs the traveller the excess",
  approval: "needs approval",
  cannot_verify: "cannot be verified",
  forbid: "cannot be booked",
};
const NOW = new RegExp(` \\(now (${Object.values(OUTCOME_WORDS).join("|")})\\)$`);

/** Where an example states the price that each kind of check measures. */
const PRICES = [
  ["night", "hotel", "per_night"],
  ["car_day", "car", "per_day"],
  ["price", "flight", "price"],
  ["price", "train", "price"],
] as const;

function approversText(asks: Ask[]): unknown {
  const some = (key: string, items: unknown[]): unknown =>
    items.length === 1 ? items[0] : { [key]: items };
  const stages = stagesOf(asks).map((stage) =>
    some(
      "all_of",
      stage.map(({ anyOf }) => some("any_of", anyOf.map(approverName))),
    ),
  );
  return stages.length > 0 ? some("in_order", stages) : "nobody";
}

function written(amount: Money, currency: string): string | number {
  const number = Number(toDecimal(amount));
  if (amount.currency === currency && Number.isInteger(number)) return number;
  return `${toDecimal(amount)} ${amount.currency}`;
}

function limitOn({ checks }: Verdict, subject?: string): Money | undefined {
  return checks.flatMap(({ limit, measures }) =>
    limit?.kind === "money" && (subject ?? measures) === measures ? limit.amount : [],
  )[0];
}

/** Each key of `expect` as it should now read, and in words. */
function actualOf(verdict: Verdict, policy: Policy): Record<string, [unknown, string]> {
  const rules = [
    ...new Set(verdict.checks.filter((it) => it.outcome !== "allow").map(({ rule }) => rule)),
  ];
  const limit = limitOn(verdict);
  const { hours, silence } = verdict.deadline;
  const titles = rules.map((rule) => `“${labelFromName(rule).en}”`).join(" and ");
  return {
    rules: [rules.length > 1 ? rules : rules[0], `breaks ${titles || "no rule"}`],
    approvers: [approversText(verdict.asks), `goes to ${describeRoute(policy, verdict.asks)}`],
    limit: [
      limit && written(limit, policy.currency),
      `has ${limit ? `a limit of ${formatMoney(limit, "en")}` : "no limit"}`,
    ],
    needs_reason: [verdict.needsReason, `needs ${verdict.needsReason ? "a" : "no"} reason`],
    silence: [silence, `${silence === "accept" ? "is accepted" : "expires"} if nobody answers`],
    within_hours: [hours, `gives approvers ${hours} hours`],
  };
}

/** An example that stood just beyond a limit tests the same thing only if it moves with the limit. */
function movedWithLimit(
  text: ExampleText,
  { policy, scope }: CompiledPolicy,
  old: Verdict,
  now: Verdict,
): Fix | null {
  for (const [subject, part, key] of PRICES) {
    const [from, to, given] = [
      limitOn(old, subject),
      limitOn(now, subject),
      keyed(text[part])[key],
    ];
    if (!from || !to || (typeof given !== "string" && typeof given !== "number")) continue;
    const price = readAmount(given, policy.currency);
    // A name that quotes the price would no longer be true.
    if (
      text.name.includes(String(given)) ||
      [from, to].some((it) => it.currency !== price.currency)
    )
      continue;
    // One that was within its limit ends at most a tenth below it, in round figures.
    const mostBelow = Math.floor(to.amountMinorUnits / 1000) * 100;
    const gap = Math.max(minus(price, from).amountMinorUnits, -mostBelow);
    const moved = plus(to, { ...to, amountMinorUnits: gap });
    if (moved.amountMinorUnits <= 0) continue;
    const changes: Change[] = [{ path: [part, key], value: written(moved, policy.currency) }];
    if (keyed(text.expect)["limit"] !== undefined)
      changes.push({ path: ["expect", "limit"], value: written(to, policy.currency) });
    const example = exampleSchema.parse(changes.reduce<unknown>(withChange, text));
    const found = noting([], [], () =>
      differences(example.expect, judgeExample(example, policy, scope), policy, scope),
    );
    if (found?.length !== 0) continue;
    const label = `Its price goes from ${formatMoney(price, "en")} to ${formatMoney(moved, "en")}, so that it tests the new limit.`;
    return { label, changes };
  }
  return null;
}

function updateOf(
  text: ExampleText,
  draft: CompiledPolicy,
  before: Policy,
): Omit<ExampleUpdate, "index"> | null {
  const { policy, scope } = draft;
  const verdict = judgeExample(text, policy, scope);
  const outcome = outcomeOf(verdict);
  const expected = typeof text.expect === "string" ? { outcome: text.expect } : text.expect;
  const stale = Object.entries(actualOf(verdict, policy)).filter(([key]) => {
    const value = keyed(expected)[key];
    const found = noting([], [], () =>
      differences({ outcome, [key]: value }, verdict, policy, scope),
    );
    return found?.length !== 0;
  });
  const changes: Change[] = stale.map(([key, [value]]) => ({ path: ["expect", key], value }));
  if (expected.outcome === outcome) {
    if (stale.length === 0) return null;
    const message = `With this edit, the example “${text.name}” ${stale.map(([, [, words]]) => words).join(" and ")}, which is not what it expects.`;
    return { message, fix: { label: "It will expect that.", changes } };
  }
  const message = `The example “${text.name}” expects that its trip ${OUTCOME_WORDS[expected.outcome]}. With this edit, it ${OUTCOME_WORDS[outcome]}.`;
  const old = noting([], [], () => judgeExample(text, before, scope));
  const moved = old && movedWithLimit(text, draft, old, verdict);
  if (moved) return { message, fix: moved };
  changes.push(
    { path: typeof text.expect === "string" ? ["expect"] : ["expect", "outcome"], value: outcome },
    { path: ["name"], value: `${text.name.replace(NOW, "")} (now ${OUTCOME_WORDS[outcome]})` },
  );
  return { message, fix: { label: "It will expect that, and its name will say so.", changes } };
}

/** An example that cannot be read at all has no update, and stays a mistake. */
export function exampleUpdates(draft: CompiledPolicy, before: Policy): ExampleUpdate[] {
  return (draft.file.text.examples ?? []).flatMap((text, index) => {
    const update = noting([], [], () => updateOf(text, draft, before));
    if (!update) return [];
    const changes = update.fix.changes.map((it) => ({
      ...it,
      path: ["examples", index, ...it.path],
    }));
    return { index, message: update.message, fix: { ...update.fix, changes } };
  });
}
