import { z } from "zod";
import type { Prompt } from "../../language/model/prompts.js";
import { formatOf, parseOutput, type Question } from "../../language/model/question.js";
import type { Case, ReadingCase } from "./cases.js";

const judgementSchema = z.strictObject({ reason: z.string(), verdict: z.enum(["pass", "fail"]) });
export type Judgement = z.infer<typeof judgementSchema>;

const FORMAT = formatOf("judgement", judgementSchema);

function labelsOf({ intent, expect, wishes, absent, ask }: ReadingCase): object {
  return { intent, expect: { ...expect, ...wishes }, absent, ask };
}

/** The judge is not told who answered, or what the strict checker found. */
export function judgeQuestion(
  wanted: Case,
  given: string,
  answer: string,
  prompt: Prompt,
): Question<Judgement> {
  const task = wanted.task ?? "read";
  const reference = wanted.task === "summarise" ? undefined : labelsOf(wanted);
  return {
    prompt,
    input: JSON.stringify({ task, given: JSON.parse(given) as unknown, reference, answer }),
    format: FORMAT,
    check: (output) => parseOutput(output, judgementSchema),
  };
}
