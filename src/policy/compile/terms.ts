// The rules and approval settings for one traveller: the company's, overridden by their groups'.
import { MANAGER, type Approval } from "./approvers.js";
import type { Rule } from "./rules.js";
import type { Clause } from "./clause.js";
import type { Ask } from "../verdict.js";

/** What the company, or one group, states. */
export type StatedTerms = {
  country: string | null;
  preferred: string[] | null;
  approval: Approval;
  rules: Rule[];
};

export type Group = StatedTerms & { name: string; members: Clause; exemptFrom: string[] };

export type Terms = Required<Approval> & {
  country: string | null;
  preferred: ReadonlySet<string>;
  rules: Rule[];
  /** Set where a group has approvers of its own, who replace those of the company's rules. */
  groupApprovers: Ask[] | undefined;
};

const USUAL_HOURS = 24;

/** Where groups disagree, the one listed first wins. */
export function termsFor(company: StatedTerms, groups: Group[]): Terms {
  const layers = [...groups, company];
  const stated = <Key extends keyof Approval>(key: Key, from: StatedTerms[] = layers) =>
    from.find(({ approval }) => approval[key] !== undefined)?.approval[key];

  const rules = new Map(company.rules.map((rule) => [rule.name, rule]));
  for (const group of groups.toReversed()) {
    for (const name of group.exemptFrom) rules.delete(name);
    for (const rule of group.rules) rules.set(rule.name, rule);
  }
  const approvers = stated("approvers") ?? MANAGER;
  return {
    country: layers.find(({ country }) => country !== null)?.country ?? null,
    preferred: new Set(layers.find(({ preferred }) => preferred !== null)?.preferred),
    rules: [...rules.values()],
    approvers,
    groupApprovers: stated("approvers", groups),
    everyTrip: stated("everyTrip") ?? [],
    cannotVerify: stated("cannotVerify") ?? approvers,
    informed: stated("informed") ?? [],
    tolerance: stated("tolerance") ?? 0,
    whileWaiting: stated("whileWaiting") ?? "hold",
    hours: stated("hours") ?? USUAL_HOURS,
    silence: stated("silence") ?? "expire",
  };
}

export function approversOf(rule: Rule, terms: Terms): Ask[] {
  const own = rule.approval.approvers;
  const chosen = rule.group === null ? (terms.groupApprovers ?? own) : own;
  return chosen ?? terms.approvers;
}
