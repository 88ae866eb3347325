// Checks in words. Everything here is plain text, which the chat adapters escape.
import { airlineName } from "../../travel/airlines.js";
import type { Language } from "../../travel/language.js";
import { minus } from "../../travel/money.js";
import { cityName } from "../../travel/places/places.js";
import { CATALOGUES, type Catalogue } from "./catalogue.js";
import { ruleTitle } from "./explain.js";
import type { Policy } from "../policy.js";
import type { Check, Measure, Missing, Subject } from "../verdict.js";

export { answerQuestion, type PolicyQuestion } from "./explain.js";

const UNITS: Partial<Record<Subject, string>> = {
  percent_over_lowest: "%",
  percent_over_market: "%",
  distance: " km",
  co2: " kg",
};

function textValue(text: string, subject: Subject | undefined, language: Language): string {
  if (subject === "airline") return text.split(" ").map(airlineName).join(", ");
  if (subject === "place") return cityName(text, language);
  const isKeyword = subject === "weekday" || subject === "route";
  return isKeyword ? (CATALOGUES[language].words[text] ?? text) : text;
}

function valueOf(measure: Measure, subject: Subject | undefined, language: Language): string {
  const say = CATALOGUES[language];
  if (measure.kind === "money") return say.money(measure.amount);
  if (measure.kind === "cabin") return say.cabins[measure.cabin];
  if (measure.kind === "days") return say.days(measure.days);
  if (measure.kind === "minutes") return say.minutes(measure.minutes);
  if (measure.kind === "text") return textValue(measure.text, subject, language);
  return say.number(measure.number) + ((subject && UNITS[subject]) ?? "");
}

function subjectOf({ measures, actual }: Check): Subject | undefined {
  if (measures) return measures;
  if (actual?.kind === "money") return "price";
  return actual?.kind === "cabin" ? "cabin" : undefined;
}

/** By how much `more` exceeds `less`, where that is worth saying. */
function difference(more: Measure, less: Measure, say: Catalogue): string | null {
  if (more.kind === "money" && less.kind === "money") {
    const isComparable = more.amount.currency === less.amount.currency;
    const gap = isComparable ? minus(more.amount, less.amount) : null;
    return gap && gap.amountMinorUnits > 0 ? say.money(gap) : null;
  }
  if (more.kind === "days" && less.kind === "days" && more.days > less.days) {
    return say.days(more.days - less.days);
  }
  if (more.kind === "minutes" && less.kind === "minutes" && more.minutes > less.minutes) {
    return say.minutes(more.minutes - less.minutes);
  }
  return null;
}

function excessOf({ actual, limit, mustBe }: Check, say: Catalogue): string[] {
  if (!actual || !limit) return [];
  const over = mustBe === undefined && difference(actual, limit, say);
  const short = mustBe === "at_least" && difference(limit, actual, say);
  return over ? [say.overBy(over)] : short ? [say.shortBy(short)] : [];
}

function inputsOf(check: Check, language: Language): string[] {
  const { actual, limit, reference, mustBe = "at_most" } = check;
  const say = CATALOGUES[language];
  const subject = subjectOf(check);
  const label = subject ? `${say.subjects[subject][0]} ` : "";
  const referenceWords = subject === "over_lowest" ? say.lowestFare : say.marketPrice;
  return [
    actual && label + valueOf(actual, subject, language),
    reference && referenceWords(say.money(reference)),
    limit && say.mustBe[mustBe](valueOf(limit, subject, language)),
  ].filter((part) => typeof part === "string");
}

function causeOf({ cause, detail }: Missing, say: Catalogue): string {
  return say.missing[cause](cause === "fact" ? (say.facts[detail] ?? detail) : detail);
}

/** "Fare cap: price 1,200.00 USD, limit 1,000.00 USD, 200.00 USD over" */
export function describeCheck(policy: Policy, check: Check, language: Language): string {
  const say = CATALOGUES[language];
  const terms = policy.groups.find(({ name }) => name === check.group) ?? policy.company;
  const wording = terms.rules.find(({ name }) => name === check.rule)?.wording ?? null;
  const title = ruleTitle({ name: check.rule, wording }, language);
  if (check.missing) {
    const { cause, detail } = check.missing;
    const question = cause === "answer" && policy.questions.find(({ name }) => name === detail);
    const missing = { cause, detail: question ? question.label[language] : detail };
    return `${title}: ${say.cannotVerify(causeOf(missing, say))}`;
  }
  const parts = [...inputsOf(check, language), ...excessOf(check, say)];
  if (check.approximate) parts.push(say.approximately);
  const line = parts.length > 0 ? `${title}: ${parts.join(", ")}` : title;
  return check.owed ? `${line}; ${say.owed(say.money(check.owed))}` : line;
}

/** For "12 left out: 8 cabin, 4 price". */
export function checkTopic(check: Check, language: Language): string {
  const say = CATALOGUES[language];
  if (check.outcome === "cannot_verify") return say.unverifiedTopic;
  const subject = subjectOf(check);
  return subject ? say.subjects[subject][1] : say.otherTopic;
}

/** "price 1,200.00 USD | limit 1,000.00 USD". A channel reads it, so it says nothing of a person. */
export function auditInputs(check: Check): string {
  const say = CATALOGUES.en;
  if (check.missing) return causeOf(check.missing, say);
  const isPersonal = check.measures === "spend" || check.measures === "trips";
  const inputs = inputsOf(isPersonal ? { ...check, actual: null } : check, "en");
  if (isPersonal) inputs.unshift(checkTopic(check, "en"));
  if (check.approximate) inputs.push(say.approximately);
  if (check.owed) inputs.push(`to repay ${say.money(check.owed)}`);
  return inputs.length > 0 ? inputs.join(" | ") : `rule ${check.rule}`;
}
