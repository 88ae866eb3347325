// A limit is one value, or a list of cases of which the first that fits counts.
import type { Money } from "../../travel/money.js";
import type { PartKind } from "../../travel/offers.js";
import { all, type Clause, type Shown } from "./clause.js";
import { isAlways, readCondition } from "./conditions.js";
import type { Facts } from "../evaluate/facts.js";
import { Gap } from "../evaluate/gap.js";
import { at, each, Mistake } from "../schema/mistakes.js";
import type { ConditionKeysText } from "../schema/conditions.js";
import type { LimitKey } from "../schema/schema.js";
import type { Scope } from "./scope.js";
import type { Catalogue } from "../wording/catalogue.js";

export type Case<Value> = { condition: Clause; value: Value };
export type CasesText<Text> = Text | (ConditionKeysText & { limit: Text })[];

/** `excess` is over the whole booking, for a limit on money. */
export type Finding = Shown & { broken: boolean; excess?: Money; approximate?: true };
/** Null where no limit applies. */
export type Result = Finding | Gap | null;

/** One of a rule's limits, ready to run. */
export type Limit = {
  key: LimitKey;
  /** Null if it applies to every kind. */
  part: PartKind | null;
  usesMarket: boolean;
  /** For explaining the limit. `facts` is null when the traveller's question names no place. */
  cases: Case<(say: Catalogue, facts: Facts | null) => string>[];
  judge: (facts: Facts) => Result;
};

export function readCases<Text, Value>(
  text: CasesText<Text>,
  scope: Scope,
  read: (text: Text) => Value,
): Case<Value>[] {
  if (!Array.isArray(text)) return [{ condition: all([]), value: read(text) }];
  const cases = each(text, (one: ConditionKeysText & { limit: Text }) => ({
    condition: readCondition(one, scope),
    value: at("limit", () => read(one.limit)),
  }));
  const always = cases.findIndex(({ condition }) => isAlways(condition));
  if (always === -1 || always === cases.length - 1) return cases;
  throw new Mistake(
    "The first limit that fits counts, and this one always fits. Move it to the end.",
    [always],
  );
}

/** The limits that may apply: several if a condition cannot be decided (`doubt`). Null is "no limit". */
export function possibleValues<Value>(
  cases: Case<Value>[],
  facts: Facts,
): { values: (Value | null)[]; doubt: Gap | null } {
  const values: (Value | null)[] = [];
  let doubt: Gap | null = null;
  for (const { condition, value } of cases) {
    const truth = condition.holds(facts);
    if (truth === false) continue;
    values.push(value);
    if (truth === true) return { values, doubt };
    doubt ??= truth;
  }
  return { values: [...values, null], doubt };
}

export function isBroken(result: Result | undefined): result is Finding {
  return !!result && !(result instanceof Gap) && result.broken;
}

/** When it is unknown which limit applies, the result still stands if they all agree. */
export function agreed(results: Result[], doubt: Gap | null): Result {
  const last = results.at(-1) ?? null;
  if (doubt === null) return last;
  const gap = results.find((result) => result instanceof Gap);
  return gap ?? (results.every((result) => isBroken(result) === isBroken(last)) ? last : doubt);
}

export function judgeCases<Value>(
  cases: Case<Value>[],
  judge: (value: Value, facts: Facts) => Result,
): Limit["judge"] {
  const inDoubt = (facts: Facts): Result => {
    const { values, doubt } = possibleValues(cases, facts);
    return agreed(
      values.map((value) => (value === null ? null : judge(value, facts))),
      doubt,
    );
  };
  return (facts) => {
    for (const { condition, value } of cases) {
      const truth = condition.holds(facts);
      if (truth !== false) return truth === true ? judge(value, facts) : inDoubt(facts);
    }
    return null;
  };
}

export function limitOf<Value>(
  key: LimitKey,
  part: PartKind | null,
  cases: Case<Value>[],
  describe: (value: Value, say: Catalogue, facts: Facts | null) => string,
  judge: Limit["judge"],
): Limit {
  return {
    key,
    part,
    usesMarket: cases.some(({ condition }) => condition.usesMarket),
    cases: cases.map(({ condition, value }) => ({
      condition,
      value: (say, facts) => describe(value, say, facts),
    })),
    judge,
  };
}
