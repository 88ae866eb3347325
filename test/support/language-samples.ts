// Scores what `wayleave parse --jsonl` prints against labelled messages.
import { z } from "zod";
import { numberOf } from "../../src/language/grammar/text/numbers.js";

const labelSchema = z.object({
  kind: z.string(),
  words: z.string().optional(),
  value: z.unknown().optional(),
});
type Label = z.infer<typeof labelSchema>;

/** One format calls the stated wishes `constraints`, and the other `wishes`. */
const sampleSchema = z.object({
  id: z.string(),
  text: z.string(),
  expect: z.record(z.string(), z.union([z.string(), z.array(z.string())])).default({}),
  absent: z.array(z.string()).default([]),
  ask: z.array(z.string()).default([]),
  constraints: z.array(labelSchema).optional(),
  wishes: z.array(labelSchema).optional(),
});
type Sample = z.infer<typeof sampleSchema>;

const answerSchema = z.looseObject({
  id: z.string(),
  ask: z.array(z.string()),
  wishes: z.array(z.object({ kind: z.string(), words: z.string() })).default([]),
});
type Answer = z.infer<typeof answerSchema>;

export const MEASURES = {
  exact: "Places, dates and cabin exact",
  silentlyWrong: "Silently wrong",
  needlessQuestion: "Needless questions",
  wishNamed: "Stated wishes named",
  falseWish: "A wish where none is labelled",
} as const;
export type Measure = keyof typeof MEASURES;

export type Scores = {
  counts: Record<Measure, { count: number; of: number }>;
  /** One line for each thing that was read wrongly. */
  misses: string[];
};

function linesOf<Line>(text: string, schema: z.ZodType<Line>): Line[] {
  return text
    .trim()
    .split("\n")
    .map((line) => schema.parse(JSON.parse(line)));
}

function fieldsMissed(sample: Sample, answer: Answer): string[] {
  return [
    ...Object.entries(sample.expect)
      .filter(([field, right]) => ![right].flat().some((value) => value === answer[field]))
      .map(([field]) => field),
    ...sample.absent.filter((field) => answer[field] !== null),
    ...sample.ask.filter((field) => !answer.ask.includes(field)),
  ];
}

/** Each place in the text where these words stand, starting at the start of a word. */
function spansOf(words: string, text: string): { from: number; to: number }[] {
  const [part, whole] = [words.toLowerCase(), text.toLowerCase()];
  const startsWord = (from: number): boolean =>
    !/^(?:\p{L}{2}|\d\d)/u.test((whole[from - 1] ?? " ") + part);
  return Array.from({ length: whole.length }, (_, from) => from)
    .filter((from) => whole.startsWith(part, from) && startsWord(from))
    .map((from) => ({ from, to: from + part.length }));
}

/** A label and a printed wish must share a stretch of the message. A party may be labelled by its size alone. */
function isNamed({ words, value }: Label, text: string, printed: Answer["wishes"]): boolean {
  if (words === undefined) {
    const said = printed.flatMap((wish) => wish.words.toLowerCase().split(/\s+/));
    return said.some((word) => numberOf(word) === value);
  }
  const spans = printed.flatMap((wish) => spansOf(wish.words, text));
  return spansOf(words, text).some(({ from, to }) =>
    spans.some((span) => span.from < to && from < span.to),
  );
}

/** Both texts have one JSON object a line, in the same order. */
export function scoreSamples(samples: string, printed: string): Scores {
  const none = { count: 0, of: 0 };
  const scores: Scores = {
    counts: {
      exact: none,
      silentlyWrong: none,
      needlessQuestion: none,
      wishNamed: none,
      falseWish: none,
    },
    misses: [],
  };
  const tally = (measure: Measure, holds: boolean): void => {
    const { count, of } = scores.counts[measure];
    scores.counts[measure] = { count: count + Number(holds), of: of + 1 };
  };
  const answers = linesOf(printed, answerSchema);

  for (const [index, sample] of linesOf(samples, sampleSchema).entries()) {
    const { id, text, expect, absent, ask } = sample;
    const answer = answers[index];
    if (answer?.id !== id) throw new Error(`Line ${index + 1} does not answer the sample "${id}".`);
    const miss = (what: string): void => void scores.misses.push(`${id}: ${what} | ${text}`);

    if (Object.keys(expect).length + absent.length + ask.length > 0) {
      const missed = fieldsMissed(sample, answer);
      const isAsked = (field: string): boolean => answer.ask.includes(field);
      tally("exact", missed.length === 0);
      tally(
        "silentlyWrong",
        missed.some((field) => answer[field] !== null && !isAsked(field)),
      );
      tally("needlessQuestion", Object.keys(expect).some(isAsked));
      for (const field of missed) {
        const got = isAsked(field) ? "asked" : JSON.stringify(answer[field]);
        const right = expect[field] ?? (ask.includes(field) ? "asked" : "null");
        miss(`${field} is ${got}, should be ${String(right)}`);
      }
    }

    // Whether there is a hotel is part of the trip itself, and no wish.
    const labels = (sample.constraints ?? sample.wishes)?.filter(
      ({ kind }) => kind !== "hotel_only",
    );
    const named = JSON.stringify(answer.wishes.map(({ kind, words }) => `${kind}: ${words}`));
    for (const label of labels ?? []) {
      const isFound = isNamed(label, text, answer.wishes);
      tally("wishNamed", isFound);
      if (!isFound) miss(`${label.kind} "${label.words ?? ""}" is not among ${named}`);
    }
    if (labels?.length === 0) {
      tally("falseWish", answer.wishes.length > 0);
      if (answer.wishes.length > 0) miss(`no wish is labelled, and ${named} is printed`);
    }
  }
  return scores;
}
