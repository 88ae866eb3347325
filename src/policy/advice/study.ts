// A policy's rules as they are written, laid out so that they can be compared with each other.
import { remember } from "../../travel/memoize.js";
import { BLOCKED_AIRLINES, type CompiledPolicy } from "../compile/compile.js";
import type { Rule } from "../compile/rules.js";
import { termsFor, type Terms } from "../compile/terms.js";
import { keyed, valueAt, without, type Change, type Fix, type Keyed } from "../editing/plain.js";
import { casesIn } from "../form/draw.js";
import { conditionKeys } from "../schema/conditions.js";
import { plain, type Path } from "../schema/mistakes.js";
import type { LimitKey } from "../schema/schema.js";
import { labelFromName } from "../schema/values.js";
import { namesIn, Overlap, type Region } from "./overlap.js";

/** The message names the rules and says how to mend it. */
export type Concern = { path: Path; message: string; fixes: Fix[] };

export type WrittenRule = {
  rule: Rule;
  /** In quotation marks. */
  title: string;
  path: Path;
  text: Keyed;
  when: Keyed;
  currency: string;
};
export type WrittenCase = { when: Keyed; limit: unknown };

export function quoted(name: string): string {
  return `“${labelFromName(name).en}”`;
}

export function casesOf({ text }: WrittenRule, key: LimitKey): WrittenCase[] {
  if (text[key] === undefined) return [];
  return casesIn(text[key])
    .map(keyed)
    .map((it) => ({ when: without(it, "limit"), limit: it["limit"] }));
}

export class Study extends Overlap {
  readonly rules: WrittenRule[];
  readonly #terms = new Map<string, Terms>();

  constructor(readonly compiled: CompiledPolicy) {
    super(compiled.scope);
    const { policy, file } = compiled;
    this.rules = [policy.company, ...policy.groups].flatMap(({ rules }) =>
      rules.map((rule) => {
        const owner = rule.group === null ? [] : ["groups", rule.group];
        const airline = valueAt(file.text, [...owner, "airlines", "blocked"]);
        const isBlocklist = rule.name === BLOCKED_AIRLINES && airline !== undefined;
        const path = [...owner, ...(isBlocklist ? ["airlines", "blocked"] : ["rules", rule.name])];
        const text = isBlocklist ? { airline } : keyed(valueAt(file.text, path));
        const [own = policy.currency] = namesIn(valueAt(file.text, [...owner, "currency"]));
        const when = Object.fromEntries(
          Object.entries(text).filter(([key]) => key in conditionKeys),
        );
        const title =
          quoted(rule.name) + (rule.group === null ? "" : ` of the group ${quoted(rule.group)}`);
        return { rule, title, path, text, when, currency: own.toUpperCase() };
      }),
    );
  }

  /** What holds for the people in a region: the terms of the group that it names, or the company's. */
  termsIn(region: Region): Terms {
    const { company, groups } = this.compiled.policy;
    const names = region.flatMap(({ group }) => namesIn(group)).map(plain);
    return remember(this.#terms, names.join(), () =>
      termsFor(
        company,
        groups.filter(({ name }) => names.includes(plain(name))),
      ),
    );
  }

  rulesIn(region: Region): WrittenRule[] {
    const inForce = new Set(this.termsIn(region).rules);
    return this.rules.filter(({ rule }) => inForce.has(rule) && rule.outcome !== "allow");
  }

  regionOf({ rule, when }: WrittenRule): Region {
    return rule.group === null ? [when] : [{ group: rule.group }, when];
  }

  /** Every limit that the rule can set in the region, outside `earlier`. Null if it may set none. */
  limitsIn(
    written: WrittenRule,
    key: LimitKey,
    region: Region,
    earlier: Keyed[] = [],
  ): unknown[] | null {
    if (written.text[key] === undefined || !this.implies(region, written.when)) return null;
    const limits: unknown[] = [];
    for (const { when, limit } of casesOf(written, key)) {
      if (this.excludes(region, when, key === "max_per_night")) continue;
      if (!earlier.some((it) => this.implies([...region, when], it))) limits.push(limit);
      if (this.implies(region, when)) return limits.length > 0 ? limits : null;
    }
    return null;
  }

  /** The value at a path as the file spells it, which a fix keeps. */
  raw(path: Path): unknown {
    return valueAt(this.compiled.file.value, path);
  }

  /** Gives a rule another limit in the region. Null where one case cannot describe the region. */
  exception(to: WrittenRule, key: LimitKey, region: Region, limit: unknown): Change | null {
    const entries = region
      .flatMap((it) => Object.entries(it))
      .filter(([name, value]) => !this.implies(this.regionOf(to), { [name]: value }));
    const when = Object.fromEntries(entries);
    if (entries.length === 0 || Object.keys(when).length < entries.length) return null;
    const path = [...to.path, key];
    return { path, value: [{ ...when, limit }, ...casesIn(this.raw(path))] };
  }

  exemption(group: string, { rule, title }: WrittenRule): Fix {
    const path = ["groups", group, "exempt_from"];
    const value = [...namesIn(this.raw(path)), rule.name];
    return { label: `Exempt ${quoted(group)} from ${title}`, changes: [{ path, value }] };
  }

  /** None where a group refers to the rule, or where removing it would bring another back. */
  removal({ rule, path, title }: WrittenRule): Fix[] {
    const isTied =
      this.compiled.policy.groups.some(({ exemptFrom }) => exemptFrom.includes(rule.name)) ||
      this.rules.some((it) => it.rule !== rule && it.rule.name === rule.name);
    return isTied ? [] : [{ label: `Remove ${title}`, changes: [{ path }] }];
  }
}
