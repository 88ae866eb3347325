// The policy's own questions, such as a purpose or a project code.
import type { TripViewData } from "../view-data.js";
import { checkAnswer, type Policy, type Answers } from "../../policy/policy.js";
import type { Field, Form } from "../view.js";
import type { Formatter } from "../formatter.js";
import type { Errors, Values } from "./values.js";

const PREFIX = "policy_";
const MAX_ANSWER_CHARS = 200;

export function answerFields(policy: Policy, answers: Answers, { language }: Formatter): Field[] {
  return policy.questions.map(({ name, label, required, choices }) => ({
    name: PREFIX + name,
    label: label[language],
    optional: !required,
    initial: answers[name],
    ...(choices
      ? {
          kind: "choice",
          options: choices.map((choice) => ({
            value: choice.value,
            label: choice.label[language],
          })),
        }
      : { kind: "text", maxLength: MAX_ANSWER_CHARS }),
  }));
}

export function answersForm({ policy, answers }: TripViewData, format: Formatter): Form {
  const words = format.forms;
  return {
    title: words.answersTitle,
    fields: answerFields(policy, answers, format),
    submitLabel: words.search,
    closeLabel: words.close,
  };
}

/** Adds what is wrong to `errors`. */
export function readAnswers(
  policy: Policy,
  values: Values,
  errors: Errors,
  { language }: Formatter,
): Answers {
  const answers: Answers = {};
  for (const { name, label } of policy.questions) {
    const value = values[PREFIX + name];
    if (value === undefined) continue;
    const problem = checkAnswer(policy, name, value, language);
    if (problem === null) answers[name] = value;
    else
      errors[PREFIX + name] = problem.includes(label[language])
        ? problem
        : `${label[language]}: ${problem}`;
  }
  return answers;
}

export function answerFacts(
  { policy, answers }: TripViewData,
  { language }: Formatter,
): { label: string; value: string }[] {
  return policy.questions.flatMap(({ name, label, choices }) => {
    const value = answers[name];
    const choice = choices?.find((option) => option.value === value);
    return value ? [{ label: label[language], value: choice?.label[language] ?? value }] : [];
  });
}
