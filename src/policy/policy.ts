import type { Language } from "../travel/language.js";
import type { Roles } from "./compile/approvers.js";
import type { Clause } from "./compile/clause.js";
import type { ExchangeTerms } from "./evaluate/exchange.js";
import type { BrandOf } from "./compile/fare-brands.js";
import type { PerDiemTable } from "./per-diem/table.js";
import type { Provisions } from "./evaluate/provisions.js";
import { answerProblem, type Question } from "./evaluate/questions.js";
import type { Rail } from "./evaluate/rail.js";
import type { StatedTerms, Group } from "./compile/terms.js";
import type { Approver } from "./verdict.js";

export { mayArrange, maySponsor } from "./evaluate/provisions.js";

/** All that a version is made from. It is stored, and must compile to the same rules for ever. */
export type PolicySource = {
  yaml: string;
  /** By the file name that the policy gives. */
  tables: Record<string, PerDiemTable>;
  /** What each place name meant when the policy was written, since airport data changes. */
  places: Record<string, string[]>;
};

export type Policy = Provisions & {
  /** A digest of the source, so the same files are the same version on any machine. */
  version: string;
  name: string;
  currency: string;
  questions: Question[];
  source: PolicySource;
  company: StatedTerms;
  groups: Group[];
  roles: Roles;
  /** Any one of these decides when the approver is the traveller, is missing or cannot be reached. */
  fallback: Approver[];
  /** By the name that rules use. */
  tables: ReadonlyMap<string, PerDiemTable[]>;
  exchange: ExchangeTerms;
  brandOf: BrandOf;
  rail: Rail;
  lowestFare: { ignore: Clause | null; sameCabin: boolean; withinMinutes: number | null };
};

/** Some rule's verdict on an offer depends on what else the search found. */
export function comparesPrices({ company, groups }: Policy): boolean {
  return [company, ...groups].some(({ rules }) => rules.some(({ usesMarket }) => usesMarket));
}

/** What is wrong with an answer, or null. An empty answer to an optional question is fine. */
export function checkAnswer(
  policy: Policy,
  name: string,
  value: string,
  language: Language,
): string | null {
  const question = policy.questions.find((each) => each.name === name);
  return question ? answerProblem(question, value, language) : null;
}

/** `groups` are the directory's, as the policy spells them: compare them without minding case. */
export function roleMembers(policy: Policy, role: string): { emails: string[]; groups: string[] } {
  const { emails = [], groups = [] } = policy.roles.get(role) ?? {};
  return { emails, groups };
}

/** The approvers whom it gives by address, outside any role. */
export function approversByAddress({ company, groups }: Policy): string[] {
  const emails = [company, ...groups]
    .flatMap((terms) => [terms, ...terms.rules])
    .flatMap(({ approval }) => [approval.approvers, approval.everyTrip, approval.cannotVerify])
    .flatMap((asks) => asks?.flatMap(({ anyOf }) => anyOf) ?? [])
    .flatMap((approver) => (approver.kind === "person" ? approver.email : []));
  return [...new Set(emails)];
}

export function roleLabel(policy: Policy, role: string, language: Language): string {
  return policy.roles.get(role)?.label[language] ?? role;
}

/** A traveller's answers to the policy's questions, by question name. */
export type Answers = Record<string, string>;

export function unanswered(policy: Policy, answers: Answers): Policy["questions"] {
  return policy.questions.filter(({ name, required }) => required && answers[name] === undefined);
}
