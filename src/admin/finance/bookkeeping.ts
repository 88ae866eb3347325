// Which answers to the policy's questions are bookkeeping. One that the policy lists, or whose shape
// it fixes, is a code to book a cost under. Any other is free text, and could be someone's reason.
import { answerProblem, choiceOf } from "../../policy/evaluate/questions.js";
import type { PolicyStore } from "../../store/policies.js";

/** Stands for free text. An empty cell would say that no answer was given. */
export const WITHHELD = "(withheld)";

export type Bookkeeping = {
  questions: string[];
  /** The answer if it is bookkeeping, and otherwise `WITHHELD`. */
  shown: (question: string, answer: string) => string;
};

/** Every policy counts, so that a code stays readable after it is taken off the list. */
export async function bookkeepingIn(policies: PolicyStore): Promise<Bookkeeping> {
  const history = await policies.history();
  const all = await Promise.all([
    policies.current(),
    // A version that can no longer be read only withholds more.
    ...history.map(({ version }) => policies.byVersion(version).catch(() => ({ questions: [] }))),
  ]);
  const fixed = all
    .flatMap(({ questions }) => questions)
    .filter(({ choices, formats }) => choices !== null || formats.length > 0);
  return {
    questions: [...new Set(fixed.map(({ name }) => name))],
    shown(name, answer) {
      const fits = fixed.find(
        (question) => question.name === name && answerProblem(question, answer, "en") === null,
      );
      return fits ? (choiceOf(fits, answer) ?? answer) : WITHHELD;
    },
  };
}

export function answersShown(
  answers: Record<string, string>,
  shown: Bookkeeping["shown"],
): Record<string, string> {
  return Object.fromEntries(
    Object.entries(answers).map(([question, answer]) => [question, shown(question, answer)]),
  );
}
