// A transaction's answers to the policy's questions, which are stored encrypted.
import { z } from "zod";
import { choiceOf } from "../../policy/evaluate/questions.js";
import type { PolicyStore } from "../../store/policies.js";
import type { BookEntry } from "../../store/transactions/period.js";

export type SealedAnswers = Pick<BookEntry, "purpose" | "answers" | "policyVersion">;

const answersSchema = z.record(z.string(), z.string());

/** The answers to the policy's questions. A purpose given in passing counts as one. */
export function answersFrom(purpose: unknown, answers: unknown): Record<string, string> {
  return {
    ...(typeof purpose === "string" && { purpose }),
    ...(answers !== undefined && answersSchema.safeParse(answers).data),
  };
}

export function digestsOf(rows: readonly SealedAnswers[]): string[] {
  return rows.flatMap(({ purpose, answers }) => [purpose, answers]).filter((one) => one !== null);
}

/** A choice is given by its value, whichever of its labels was typed. What was erased is missing. */
export async function answersOn(
  policies: PolicyStore,
  opened: Map<string, unknown>,
  { purpose, answers, policyVersion }: SealedAnswers,
): Promise<Map<string, string>> {
  const given = new Map(
    Object.entries(answersFrom(opened.get(purpose ?? ""), opened.get(answers ?? ""))),
  );
  if (given.size === 0 || policyVersion === null) return given;
  for (const question of (await policies.byVersion(policyVersion)).questions) {
    const answer = given.get(question.name);
    if (answer && question.choices) given.set(question.name, choiceOf(question, answer) ?? answer);
  }
  return given;
}

/** What people saw above each question, in English. Of several policies, the last decides. */
export async function questionLabels(
  policies: PolicyStore,
  versions: string[],
): Promise<Record<string, string>> {
  const all = await Promise.all(versions.map((version) => policies.byVersion(version)));
  return Object.fromEntries(
    all.flatMap(({ questions }) => questions.map(({ name, label }) => [name, label.en])),
  );
}

/** The names of these policies' questions. Anyone can give a purpose, asked or not. */
export async function questionsOf(policies: PolicyStore, versions: string[]): Promise<string[]> {
  const names = new Set(["purpose"]);
  for (const version of versions) {
    for (const { name } of (await policies.byVersion(version)).questions) names.add(name);
  }
  return [...names];
}
