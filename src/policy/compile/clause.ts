import type { PartKind } from "../../travel/offers.js";
import type { Facts } from "../evaluate/facts.js";
import { anyOf, Gap, type Truth } from "../evaluate/gap.js";
import type { Question } from "../evaluate/questions.js";
import type { PlainConditionText } from "../schema/conditions.js";
import type { Bound } from "../schema/values.js";
import type { Check } from "../verdict.js";

/** The values that a check shows to the traveller and the approver. */
export type Shown = Pick<Check, "measures" | "actual" | "limit" | "mustBe" | "reference">;

/** One condition of a policy, ready to run. */
export type Clause = {
  key: keyof PlainConditionText | "all" | "any_of" | "unless";
  /** As the policy writes them, for explaining it. */
  values: string[];
  bound?: Bound & { unit: "minutes" | "number" };
  /** The least that must be known to decide it. */
  about: "traveller" | "place" | "date" | "offer";
  /** The parts of a trip that it reads. It does not hold on a trip that lacks them. */
  parts: PartKind[];
  usesMarket?: boolean;
  usesNotice?: boolean;
  inner?: Clause[];
  holds: (facts: Facts) => Truth;
  /** The value that made it hold. */
  shown?: (facts: Facts) => Shown | null;
};

function combined(key: Clause["key"], inner: Clause[], holds: Clause["holds"]): Clause {
  return {
    key,
    values: [],
    about: inner.every(({ about }) => about === "traveller") ? "traveller" : "offer",
    parts: [...new Set(inner.flatMap(({ parts }) => parts))],
    usesMarket: inner.some(({ usesMarket }) => usesMarket),
    inner,
    holds,
  };
}

export function all(inner: Clause[]): Clause {
  if (inner.length === 1 && inner[0]) return inner[0];
  const clause = combined("all", inner, (facts) => {
    let answer: Truth = true;
    for (const each of inner) {
      const truth = each.holds(facts);
      if (truth === false) return false;
      if (answer === true) answer = truth;
    }
    return answer;
  });
  const showing = inner.filter(({ shown }) => shown);
  clause.shown = (facts) => {
    const shown = showing.map((each) => each.shown?.(facts) ?? null).filter((it) => it !== null);
    return shown.findLast(({ limit }) => limit !== null) ?? shown.at(-1) ?? null;
  };
  return clause;
}

export function any(inner: Clause[]): Clause {
  const clause = combined("any_of", inner, (facts) => anyOf(inner, (each) => each.holds(facts)));
  clause.shown = (facts) =>
    inner.find((each) => each.holds(facts) === true)?.shown?.(facts) ?? null;
  return clause;
}

export function none(inner: Clause[]): Clause {
  return combined("unless", inner, (facts) => {
    const truth = anyOf(inner, (each) => each.holds(facts));
    return truth instanceof Gap ? truth : !truth;
  });
}

export function clausesIn(clause: Clause): Clause[] {
  return [clause, ...(clause.inner ?? []).flatMap(clausesIn)];
}

/** An unanswered optional question counts as "". An unanswered required one is unknown. */
export function answerOf(facts: Facts, { name, required }: Question): string | Gap {
  return facts.context.answers.get(name) ?? (required ? new Gap("answer", name) : "");
}
