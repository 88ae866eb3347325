// Builds the request that asks the model to read a message, and checks the answer against the message.
import { z } from "zod";
import { localDateAt, localDateSchema } from "../../../travel/dates.js";
import type { Reading, ReadingContext } from "../../../travel/proposal.js";
import { wishesOfKind } from "../../../travel/wishes.js";
import { MAX_MESSAGE_CHARS } from "../../read.js";
import { answerSchema, askedForSchema } from "./answer.js";
import { ground, type ModelReading } from "./ground.js";
import { withoutPersonalDetails } from "../personal-details.js";
import type { Prompt } from "../prompts.js";
import { formatOf, parseOutput, type Question } from "../question.js";
import { wordsOf } from "../quotes.js";

const FORMAT = formatOf("reading", askedForSchema);
const MAX_UNREAD_WORDS = 30;

export const askedSchema = z.enum(["origin", "destination", "date", "returnDate", "nights"]);

/** All that the model learns about a message and its writer. */
export const readingInputSchema = z.object({
  message: z.string(),
  today: z.string(),
  locale: z.string(),
  asked: askedSchema.optional(),
  departDate: localDateSchema.optional(),
  unread: z.array(z.string()),
});

/** Only when the built-in reader understood nothing, or left some of a trip request unread. */
export function wantsModel(text: string, { proposal, unread }: Reading): boolean {
  if (text.length > MAX_MESSAGE_CHARS || !/\p{L}/u.test(text)) return false;
  if (proposal.kind !== "trip") return /^(?:not_understood|foreign_language)$/.test(proposal.kind);
  return unread.length > 0 || wishesOfKind(proposal.wishes.further ?? [], "unknown").length > 0;
}

export function readingQuestion(
  text: string,
  context: ReadingContext,
  unread: readonly string[],
  prompt: Prompt,
): Question<ModelReading> {
  const today = localDateAt(context.nowMs, context.timeZone);
  const weekday = new Date(today).toLocaleDateString("en", { weekday: "long", timeZone: "UTC" });
  const message = withoutPersonalDetails(text, Number(today.slice(0, 4)));
  const kept = new Set(wordsOf(message).map(({ folded }) => folded));
  const input: z.infer<typeof readingInputSchema> = {
    message,
    today: `${weekday} ${today}`,
    locale: context.locale,
    asked: context.asked,
    departDate: context.departDate,
    unread: unread
      .filter((words) => wordsOf(words).every(({ folded }) => kept.has(folded)))
      .slice(0, MAX_UNREAD_WORDS),
  };
  return {
    prompt,
    input: JSON.stringify(input),
    format: FORMAT,
    check(output) {
      const parsed = parseOutput(output, answerSchema);
      return parsed.kind === "bad" ? parsed : ground(parsed.value, message, context);
    },
  };
}
