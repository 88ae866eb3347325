import type { Language } from "../../travel/language.js";
import { CATALOGUES } from "../wording/catalogue.js";
import { at, ifGiven, Mistake, plain } from "../schema/mistakes.js";
import type { QuestionText } from "../schema/schema.js";
import { labelFromName, localTimeOf, readLabel, type Label } from "../schema/values.js";

/** The question whose answer is a local date and time, which time to work is measured to. */
export const WORK_STARTS = "work_starts";

const MAX_ANSWER_CHARS = 200;
/** The most that a Slack menu holds. */
const MAX_CHOICES = 100;

export type Question = {
  name: string;
  label: Label;
  required: boolean;
  choices: { value: string; label: Label }[] | null;
  /** Masks such as PRJ-####. An answer must fit one of them, if there are any. */
  formats: string[];
};

function usualLabel(name: string): Label {
  if (name !== "purpose" && name !== WORK_STARTS) return labelFromName(name);
  return { en: CATALOGUES.en.questions[name], "pt-BR": CATALOGUES["pt-BR"].questions[name] };
}

function readChoices(text: NonNullable<QuestionText["choices"]>): Question["choices"] {
  const choices = Array.isArray(text)
    ? text.map((value) => ({ value, label: labelFromName(value) }))
    : Object.entries(text).map(([value, label]) => ({
        value,
        label: at(value, () => readLabel(label)),
      }));
  if (choices.length === 0 || choices.length > MAX_CHOICES) {
    throw new Mistake(`A question has 1 to ${MAX_CHOICES} choices. For more, use "format".`);
  }
  if (new Set(choices.map(({ value }) => plain(value))).size < choices.length) {
    throw new Mistake("Two of these choices are the same.");
  }
  return choices;
}

export function readQuestion(name: string, text: QuestionText): Question {
  if (!/^[a-z][a-z0-9_]*$/.test(name) || name === "constructor") {
    throw new Mistake(`Name a question in lower case with underscores, like "project_code".`);
  }
  const { choices, format = [], required = false } = text;
  const formats = [format].flat();
  if ([choices, formats[0], name === WORK_STARTS].filter(Boolean).length > 1) {
    throw new Mistake(`A question has "choices" or "format", and ${WORK_STARTS} has neither.`);
  }
  return {
    name,
    label: ifGiven(text, "label", readLabel) ?? usualLabel(name),
    required,
    choices: ifGiven(text, "choices", readChoices) ?? null,
    formats,
  };
}

function fitsFormat(answer: string, format: string): boolean {
  return (
    answer.length === format.length &&
    format.split("").every((mark, index) => {
      const character = answer.charAt(index);
      if (mark === "#") return /\d/.test(character);
      if (mark === "@") return /\p{L}/u.test(character);
      return mark.toLowerCase() === character.toLowerCase();
    })
  );
}

/** The value of the choice that was picked or typed, in any language. */
export function choiceOf(question: Question, answer: string): string | undefined {
  const wanted = plain(answer);
  const choices = question.choices ?? [];
  const choice =
    choices.find(({ value }) => plain(value) === wanted) ??
    choices.find(({ label }) => Object.values(label).some((name) => plain(name) === wanted));
  return choice?.value;
}

export function answerProblem(
  question: Question,
  value: string,
  language: Language,
): string | null {
  const say = CATALOGUES[language].answers;
  const answer = value.trim();
  if (answer === "") return question.required ? say.required : null;
  if (answer.length > MAX_ANSWER_CHARS) return say.tooLong(MAX_ANSWER_CHARS);
  if (question.name === WORK_STARTS) return localTimeOf(answer) === null ? say.dateAndTime : null;
  if (question.choices && choiceOf(question, answer) === undefined) {
    return say.choose(question.choices.map(({ label }) => label[language]));
  }
  const { formats } = question;
  const fits = formats.length === 0 || formats.some((format) => fitsFormat(answer, format));
  return fits ? null : say.format(formats);
}
