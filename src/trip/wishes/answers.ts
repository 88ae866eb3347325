// Matches "project code AC-1042" to one of the policy's own questions.
import { answerProblem, choiceOf, type Question } from "../../policy/evaluate/questions.js";
import type { Policy } from "../../policy/policy.js";
import { fold } from "../../travel/text.js";

/** Words that people use for one another, and those that name no question by themselves. */
const SAME: Record<string, string> = {
  center: "centre",
  centro: "centre",
  cc: "cost",
  custo: "cost",
  custos: "cost",
  projeto: "project",
  cliente: "client",
  customer: "client",
  motivo: "purpose",
  reason: "purpose",
};
const FILLER = new Set("the a my of de do da o code codigo number numero no id centre".split(" "));

function wordsIn(text: string): string[] {
  return fold(text.replaceAll("_", " "))
    .split(" ")
    .map((word) => SAME[word] ?? word)
    .filter((word) => word && !FILLER.has(word));
}

/** The one question that shares a word with what was said. "Charge it to PRJ-1042" goes by the answer's form. */
export function questionCalled(policy: Policy, said: string, answer: string): Question | undefined {
  const wanted = wordsIn(said);
  const named = policy.questions.filter(({ name, label }) =>
    [name, ...Object.values(label)].flatMap(wordsIn).some((word) => wanted.includes(word)),
  );
  if (named.length === 1) return named[0];
  const fitting = (named.length > 0 ? named : policy.questions).filter(
    (question) =>
      (question.choices !== null || question.formats.length > 0) && isAllowed(question, answer),
  );
  return fitting.length === 1 ? fitting[0] : undefined;
}

export function isAllowed(question: Question, answer: string): boolean {
  return answer.trim() !== "" && answerProblem(question, answer, "en") === null;
}

/** As the form would have sent it. */
export function valueOf(question: Question, answer: string): string {
  return choiceOf(question, answer) ?? answer.trim();
}
