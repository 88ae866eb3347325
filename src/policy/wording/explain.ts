// Answers "what's the hotel limit in Paris?" from the policy alone. Conditions on what is known
// (the traveller, the place, the date) are settled, and the rest are put into words.
import { airlineName } from "../../travel/airlines.js";
import type { LocalDate } from "../../travel/dates.js";
import type { Language } from "../../travel/language.js";
import { nothingIn } from "../../travel/money.js";
import { cabinSchema, PART_KINDS, type PartKind } from "../../travel/offers.js";
import { placeByCode } from "../../travel/places/places.js";
import { stagesOf, silenceOn } from "../compile/approvers.js";
import type { Limit } from "../compile/cases.js";
import { CATALOGUES } from "./catalogue.js";
import { clausesIn, type Clause } from "../compile/clause.js";
import { Facts } from "../evaluate/facts.js";
import { contextsFor } from "../evaluate/judge.js";
import type { PolicyContext } from "../evaluate/context.js";
import { roleLabel, type Policy } from "../policy.js";
import type { Rule } from "../compile/rules.js";
import { sampleHotel } from "../examples/sample-offers.js";
import type { Situation } from "../situation.js";
import { approversOf } from "../compile/terms.js";
import { labelFromName } from "../schema/values.js";
import type { Approver, Ask } from "../verdict.js";

export type PolicyQuestion = {
  topic: PartKind | "cabin" | "approver" | "any";
  /** Where the traveller would go. */
  place: string | null;
  date: LocalDate;
};

const MAX_CONDITION_CHARS = 110;

/** By address. */
type Named = ReadonlyMap<string, { name: string }>;
type Asking = {
  facts: Facts;
  context: PolicyContext;
  hasPlace: boolean;
  language: Language;
  named: Named;
};

export function ruleTitle(
  { name, wording }: Pick<Rule, "name" | "wording">,
  language: Language,
): string {
  return (wording ?? labelFromName(name))[language].replace(/\.$/, "");
}

/** "your manager, then Finance", addressed to the traveller. */
function describeAsks(asks: Ask[], { context: { policy }, language, named }: Asking): string {
  const { explain, and, or } = CATALOGUES[language];
  const name = (approver: Approver): string => {
    if (approver.kind === "role") return roleLabel(policy, approver.role, language);
    if (approver.kind === "person") return named.get(approver.email)?.name || approver.email;
    if (approver.kind === "admins") return explain.admins;
    return approver.level === 1 ? explain.manager : explain.managersManager;
  };
  return explain.inOrder(
    stagesOf(asks).map((stage) => and(stage.map(({ anyOf }) => or(anyOf.map(name))))),
  );
}

function valuesInWords({ key, values, bound }: Clause, { context, language }: Asking): string {
  const say = CATALOGUES[language];
  if (bound) return say.comparisons[bound.is](say[bound.unit](bound.value));
  if (key === "between") return say.and(values);
  if (key === "answers") {
    const [name, ...given] = values;
    const question = context.policy.questions.find((it) => it.name === name);
    const label = (value: string): string =>
      question?.choices?.find((it) => it.value === value)?.label[language] ?? value;
    return say.or(given.map((value) => `"${label(value)}"`));
  }
  const word = (value: string): string => {
    if (key === "cabin") return say.cabins[cabinSchema.parse(value)];
    if (key === "route" || key === "weekday") return say.words[value] ?? value;
    return key === "airline" ? airlineName(value) : value.replaceAll("_", " ");
  };
  return say.or(values.map(word));
}

/** What is left open of a condition: what must hold, and the exceptions to it. */
type Open = { needs: string[]; unless: string[] };

function inWords({ needs, unless }: Open, language: Language): string {
  const say = CATALOGUES[language];
  const exceptions = unless.length > 0 ? [say.conditions.unless(say.or(unless))] : [];
  return [...(needs.length > 0 ? [say.and(needs)] : []), ...exceptions].join(", ");
}

/** The parts of a condition that cannot be decided yet. False if it is known not to hold. */
function settle(clause: Clause, asking: Asking): Open | false {
  const { key, about, inner = [] } = clause;
  const { facts, hasPlace, language } = asking;
  const say = CATALOGUES[language];
  const parts = inner.map((it) => settle(it, asking));
  const open = parts.filter((part) => part !== false);
  if (key === "all") {
    if (open.length < parts.length) return false;
    return { needs: open.flatMap((it) => it.needs), unless: open.flatMap((it) => it.unless) };
  }
  if (key === "any_of" || key === "unless") {
    const options = open.map((it) => inWords(it, language));
    const holds = options.includes("");
    if (key === "unless") return !holds && { needs: [], unless: options };
    return options.length > 0 && { needs: holds ? [] : [say.or(options)], unless: [] };
  }
  const isKnown = about === "traveller" || about === "date" || (about === "place" && hasPlace);
  const truth = isKnown ? clause.holds(facts) : null;
  if (typeof truth === "boolean") return truth && { needs: [], unless: [] };
  return { needs: [say.conditions[key](valuesInWords(clause, asking))], unless: [] };
}

function qualifier(open: Open, language: Language): string {
  const words = inWords(open, language);
  if (words === "") return "";
  return open.needs.length > 0 ? ` ${CATALOGUES[language].explain.if(words)}` : `, ${words}`;
}

function limitInWords(limit: Limit, asking: Asking): string | null {
  const { facts, hasPlace, language } = asking;
  const say = CATALOGUES[language];
  const parts: string[] = [];
  for (const { condition, value } of limit.cases) {
    const open = settle(condition, asking);
    if (open === false) continue;
    const [words, when] = [value(say, hasPlace ? facts : null), qualifier(open, language)];
    parts.push(
      when === "" && parts.length > 0 ? `${say.explain.otherwise} ${words}` : words + when,
    );
    if (when === "") break;
  }
  return parts.length > 0 ? say.limits[limit.key](parts.join("; ")) : null;
}

function consequenceOf(rule: Rule, asking: Asking): string | null {
  const { explain } = CATALOGUES[asking.language];
  if (rule.outcome === "allow") return null;
  if (rule.outcome !== "approval") return explain[rule.outcome];
  return explain.approval(describeAsks(approversOf(rule, asking.context.terms), asking));
}

function ruleLines(rule: Rule, topic: PolicyQuestion["topic"], asking: Asking): string[] {
  const { language } = asking;
  const { explain, conditions } = CATALOGUES[language];
  const open = settle(rule.condition, asking);
  const consequence = consequenceOf(rule, asking);
  const part = PART_KINDS.find((kind) => kind === topic) ?? null;
  if (open === false || consequence === null || (part && !rule.parts.includes(part))) return [];

  // CEL and very long conditions are not put into words. The rule's title is shown instead.
  const condition = inWords(open, language);
  const isOpaque =
    condition.includes(conditions.when("")) || condition.length > MAX_CONDITION_CHARS;
  const title = ruleTitle(rule, language);
  const [onlyPart] = part === null && rule.parts.length === 1 ? rule.parts : [];
  const label = onlyPart && rule.condition.parts.length === 0 ? `${explain.parts[onlyPart]}: ` : "";

  if (rule.limits.length === 0) {
    const isOnCabin = clausesIn(rule.condition).some(({ key }) => key === "cabin");
    if (topic === "cabin" && !isOnCabin) return [];
    if (isOpaque) return [`${title}. ${explain.beyond(consequence)}`];
    if (open.needs.length > 0) return [label + explain.whenever(condition, consequence)];
    return [`${title}: ${consequence}${qualifier(open, language)}.`];
  }
  const vaguely = open.needs.length > 0 ? explain.inSomeCases : explain.withExceptions;
  const when = isOpaque ? `, ${vaguely} (${title})` : qualifier(open, language);
  return rule.limits
    .filter((it) =>
      topic === "cabin" ? it.key === "max_cabin" : !part || (it.part ?? part) === part,
    )
    .flatMap((limit) => {
      const words = limitInWords(limit, asking);
      if (words === null) return [];
      return [`${limit.part === null ? label : ""}${words}${when}. ${explain.beyond(consequence)}`];
    });
}

function approverLines(asking: Asking): string[] {
  const { context, language } = asking;
  const { terms } = context;
  const { explain, minutes } = CATALOGUES[language];
  const who = (asks: Ask[]): string => describeAsks(asks, asking);
  const special = terms.rules
    .filter((rule) => rule.outcome === "approval" && settle(rule.condition, asking) !== false)
    .filter((rule) => who(approversOf(rule, terms)) !== who(terms.approvers))
    .map((rule) => explain.ruleGoesTo(ruleTitle(rule, language), who(approversOf(rule, terms))));
  const flight = explain.silence[silenceOn("flight", terms.silence)];
  const hotel = explain.silence[silenceOn("hotel", terms.silence)];
  const silence =
    flight === hotel ? explain.silenceForAll(flight) : explain.silenceByPart(flight, hotel);
  const others = PART_KINDS.filter((kind) => kind !== "flight" && kind !== "hotel").flatMap(
    (kind) => {
      const own = explain.silence[silenceOn(kind, terms.silence)];
      // Where flights and hotels differ, expiry goes without saying.
      const isSaid = flight === hotel ? own === flight : own === explain.silence.expire;
      return isSaid ? [] : `${explain.parts[kind]}: ${explain.silenceForAll(own)}`;
    },
  );
  return [
    terms.everyTrip.length > 0 ? explain.everyTrip(who(terms.everyTrip)) : explain.noSignOff,
    explain.exceptions(who(terms.approvers)),
    ...special,
    `${explain.deadline(minutes(Math.round(terms.hours * 60)))} ${silence}`,
    ...others,
  ];
}

/** One line a rule, for this traveller. */
export function answerQuestion(
  policy: Policy,
  { topic, place: code, date }: PolicyQuestion,
  situation: Situation,
  language: Language,
  named: Named = new Map(),
): string[] {
  const { explain, and } = CATALOGUES[language];
  const place = placeByCode(code ?? "");
  // A night at the place is enough to settle conditions on place and date, for flights too.
  const hasPlace = place !== undefined;
  const where = place ?? { code: "", timeZone: "UTC" };
  const stay = sampleHotel(where, date, 1, nothingIn(policy.currency));
  const { known } = contextsFor(policy, { ...situation, chosen: [] }, stay);
  const asking = { facts: new Facts(stay, known), context: known, hasPlace, language, named };
  if (topic === "approver") return approverLines(asking);

  const lines = known.terms.rules.flatMap((rule) => ruleLines(rule, topic, asking));
  const preferred = [...known.terms.preferred].map(airlineName);
  if (preferred.length > 0 && (topic === "flight" || topic === "any")) {
    lines.push(explain.preferred(and(preferred)));
  }
  return lines.length > 0 ? [...new Set(lines)] : [explain.noLimit];
}
