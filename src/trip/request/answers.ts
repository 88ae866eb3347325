// A request's answers to the policy's own questions, such as a purpose or a project code.
import { checkAnswer, type Answers, type Policy } from "../../policy/policy.js";
import type { Draft } from "./draft.js";
import { z } from "zod";

const givenSchema = z.record(z.string(), z.string());
const purposeSchema = z.string().optional();

/** A purpose given in passing answers the policy's question about it, if it is a valid answer. */
export function answersAmong(sealed: Map<string, unknown>, draft: Draft, policy: Policy): Answers {
  const given = givenSchema.parse(sealed.get(draft.answers ?? "") ?? {});
  const purpose = purposeSchema.parse(sealed.get(draft.purpose ?? ""));
  const answers: Answers = { ...(purpose && { purpose }), ...given };
  return Object.fromEntries(
    policy.questions.flatMap(({ name }) => {
      const answer = answers[name];
      return answer && checkAnswer(policy, name, answer, "en") === null ? [[name, answer]] : [];
    }),
  );
}
