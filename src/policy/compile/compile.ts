// From a policy file to rules that can run, or to every mistake with its line.
import { createHash } from "node:crypto";
import { z } from "zod";
import { readApproval, readApprover, readRole } from "./approvers.js";
import { celReader } from "./cel.js";
import { clausesIn } from "./clause.js";
import { readSomeCondition } from "./conditions.js";
import { readExchangeTerms } from "../evaluate/exchange.js";
import { readBrands } from "./fare-brands.js";
import { at, each, ifGiven, Mistake, noting, oneOf, plain, type Path } from "../schema/mistakes.js";
import { perDiemTableSchema, type PerDiemTable } from "../per-diem/table.js";
import { keysOfPlace, readCountry } from "./place-names.js";
import type { Policy, PolicySource } from "../policy.js";
import { readProvisions } from "../evaluate/provisions.js";
import { readQuestion } from "../evaluate/questions.js";
import type { Rail } from "../evaluate/rail.js";
import { readYaml, type PolicyFile, type Problem } from "../schema/read-yaml.js";
import { readRule } from "./rules.js";
import type { GroupText, PolicyText, TermsText } from "../schema/schema.js";
import { readAirlines, readPlaces, type Scope } from "./scope.js";
import type { StatedTerms, Group } from "./terms.js";
import { readCurrency, readMinutes } from "../schema/values.js";
import { remember } from "../../travel/memoize.js";
import { fromStoredMoney } from "../../travel/stored-money.js";

/** What is stored beside a policy's YAML. */
const policyAttachmentsSchema = z.object({
  tables: z.record(z.string(), perDiemTableSchema),
  places: z.record(z.string(), z.array(z.string())),
});

export type PolicyDraft = Pick<PolicySource, "yaml"> & Partial<PolicySource>;
export type CompiledPolicy = { kind: "compiled"; policy: Policy; file: PolicyFile; scope: Scope };
export type Compiled = CompiledPolicy | { kind: "refused"; problems: Problem[] };

/** The rule that `airlines.blocked` stands for. */
export const BLOCKED_AIRLINES = "blocked_airlines";
const VERSION_DIGITS = 12;

/** Reads something at a path. After a mistake, which is noted, it gives null. */
type TryReading = <T>(path: Path, read: () => T) => T | null;

function named<Text, T>(
  attempt: TryReading,
  path: Path,
  texts: Record<string, Text> | undefined,
  read: (name: string, text: Text) => T,
): [string, T][] {
  return Object.entries(texts ?? {}).flatMap(([name, text]): [string, T][] => {
    const value = attempt([...path, name], () => read(name, text));
    return value === null ? [] : [[name, value]];
  });
}

function readTerms(text: TermsText, scope: Scope, path: Path, attempt: TryReading): StatedTerms {
  const { country, approval = {}, airlines: { preferred, blocked } = {} } = text;
  const rules = named(attempt, [...path, "rules"], text.rules, (name, rule) => {
    if (name === BLOCKED_AIRLINES && blocked)
      throw new Mistake(`"airlines.blocked" has this name.`);
    return readRule(name, rule, scope);
  }).map(([, rule]) => rule);
  if (blocked) {
    attempt([...path, "airlines", "blocked"], () => {
      const wording = { en: "Blocked airline", "pt-BR": "Companhia aérea bloqueada" };
      const airline = readAirlines(blocked);
      rules.push(readRule(BLOCKED_AIRLINES, { airline, outcome: "forbid", wording }, scope));
    });
  }
  return {
    country: country ? attempt([...path, "country"], () => readCountry(country)) : null,
    preferred: preferred
      ? attempt([...path, "airlines", "preferred"], () => readAirlines(preferred))
      : null,
    approval:
      attempt([...path, "approval"], () => readApproval(approval, scope.roles, scope.currency)) ??
      {},
    rules,
  };
}

function readGroup(
  name: string,
  text: GroupText,
  outer: Scope,
  ruleNames: string[],
  attempt: TryReading,
): Group {
  const currency = at("currency", () => readCurrency(text.currency ?? outer.currency));
  const scope = { ...outer, currency, group: name };
  const terms = readTerms(text, scope, ["groups", name], attempt);
  const members = at("members", () =>
    readSomeCondition(text.members ?? { directory_group: name }, scope),
  );
  if (members.about !== "traveller" || clausesIn(members).some(({ key }) => key === "group")) {
    throw new Mistake(
      "Members are chosen by directory_group, grade, department, cost_centre, email, " +
        "traveller_country, or CEL about the traveller. Put other conditions on the group's rules.",
      ["members"],
    );
  }
  const exemptFrom = at("exempt_from", () =>
    each(text.exempt_from ?? [], (rule) => oneOf(rule, ruleNames, "a rule of this policy")),
  );
  return { ...terms, name, members, exemptFrom };
}

function placeReader(text: PolicyText, meanings: Map<string, string[]>, attempt: TryReading) {
  const lists = new Map<string, string[]>();
  const keysOf = (name: string): string[] =>
    lists.get(plain(name)) ??
    remember(meanings, name, () => keysOfPlace(name, Object.keys(text.places ?? {})));
  for (const [name, places] of Object.entries(text.places ?? {})) {
    const set = attempt(["places", name], () => readPlaces(places, keysOf));
    lists.set(plain(name), [...(set?.keys ?? [])]);
  }
  return keysOf;
}

function readRail({ rail }: PolicyText, scope: Scope): Rail {
  const times = at("times", () =>
    each(rail?.times ?? [], ({ between: [one, other], takes }): Rail["times"][number] => ({
      ends: [readPlaces(one, scope.keysOfPlace), readPlaces(other, scope.keysOfPlace)],
      minutes: at("takes", () => readMinutes(takes)),
    })),
  );
  return {
    times,
    isComplete: rail?.unlisted !== "cannot_verify",
    preferUnderMinutes: ifGiven(rail ?? {}, "prefer_under", readMinutes) ?? 0,
  };
}

function readLowestFare(text: PolicyText["lowest_fare"] = {}, scope: Scope): Policy["lowestFare"] {
  const ignore = ifGiven(text, "ignore", (it) => readSomeCondition(it, scope)) ?? null;
  if (ignore?.usesMarket) {
    throw new Mistake("What counts as the lowest fare cannot depend on other fares.", ["ignore"]);
  }
  const withinMinutes = ifGiven(text, "departs_within", readMinutes) ?? null;
  return { ignore, sameCabin: text.same_cabin ?? false, withinMinutes };
}

function versionOf({ yaml, tables, places }: PolicySource): string {
  const sorted = (record: object): unknown[] =>
    Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1));
  const canonical = JSON.stringify([yaml, sorted(tables), sorted(places)]);
  return createHash("sha256").update(canonical).digest("hex").slice(0, VERSION_DIGITS);
}

export function compilePolicy(draft: PolicyDraft): Compiled {
  const file = readYaml(draft.yaml);
  if (Array.isArray(file)) return { kind: "refused", problems: file };
  const { yaml, text } = file;
  const mistakes: Mistake[] = [];
  const attempt: TryReading = (path, read) => noting(mistakes, path, read);
  const refused = (): Compiled => ({
    kind: "refused",
    problems: mistakes.map(file.locate).sort((a, b) => a.line - b.line),
  });

  const given = new Map(Object.entries(draft.tables ?? {}));
  const used = new Map<string, PerDiemTable>();
  const tableNamed = (name: string): PerDiemTable => {
    const table = given.get(name);
    if (!table) throw new Mistake(`The table "${name}" did not come with the policy.`);
    // Parsing puts its keys in one order, which the version's digest depends on.
    used.set(name, perDiemTableSchema.parse(table));
    return table;
  };
  const meanings = new Map(Object.entries(draft.places ?? {}));
  const questions = named(attempt, ["questions"], text.questions, readQuestion).map(([, it]) => it);
  const scope: Scope = {
    currency: attempt(["currency"], () => readCurrency(text.currency)) ?? "",
    group: null,
    groupNames: Object.keys(text.groups ?? {}),
    roles: new Map(named(attempt, ["roles"], text.roles, readRole)),
    questions,
    tables: new Map(
      named(attempt, ["per_diem_tables"], text.per_diem_tables, (_, it) => each(it, tableNamed)),
    ),
    hasRailTimes: text.rail !== undefined,
    keysOfPlace: placeReader(text, meanings, attempt),
    cel: celReader(questions),
  };
  // Rules that use a broken name would each repeat its mistake.
  if (mistakes.length > 0) return refused();

  const company = readTerms(text, scope, [], attempt);
  const ruleNames = [...Object.keys(text.rules ?? {}), BLOCKED_AIRLINES];
  const groups = named(attempt, ["groups"], text.groups, (name, group) =>
    readGroup(name, group, scope, ruleNames, attempt),
  ).map(([, group]) => group);
  const exchange = attempt(["exchange_rates"], () => readExchangeTerms(text.exchange_rates));
  const rail = attempt(["rail"], () => readRail(text, scope));
  const lowestFare = attempt(["lowest_fare"], () => readLowestFare(text.lowest_fare, scope));
  const provisions = attempt([], () => readProvisions(text, scope.currency));
  const fallback = attempt(["approval", "fallback"], () =>
    each(text.approval?.fallback ?? [], (name) => readApprover(name, scope.roles)),
  );
  if (mistakes.length > 0 || !exchange || !rail || !lowestFare || !provisions || !fallback)
    return refused();

  const source = { yaml, tables: Object.fromEntries(used), places: Object.fromEntries(meanings) };
  const policy: Policy = {
    version: versionOf(source),
    name: text.name,
    currency: scope.currency,
    questions,
    source,
    company,
    groups,
    roles: scope.roles,
    tables: scope.tables,
    exchange,
    brandOf: readBrands(text),
    rail,
    lowestFare,
    fallback,
    ...provisions,
  };
  return { kind: "compiled", policy, file, scope };
}

/** For a source that has passed its check before, such as a stored version. */
export function compileChecked(source: PolicyDraft): Policy {
  const compiled = compilePolicy(source);
  if (compiled.kind === "compiled") return compiled.policy;
  const problems = compiled.problems.map(({ line, message }) => `line ${line}: ${message}`);
  throw new Error(`The policy does not compile. ${problems.join(" ")}`);
}

/** `attachments` is the JSON of its tables and places. Its version is the digest of them as they were stored. */
export function compileStored(yaml: string, attachments: string): Policy {
  const stored: unknown = JSON.parse(attachments);
  const source = (json: unknown): PolicySource => ({
    yaml,
    ...policyAttachmentsSchema.parse(json),
  });
  return { ...compileChecked(source(fromStoredMoney(stored))), version: versionOf(source(stored)) };
}
