// A data set: one case a line. The format is a promise, so it only ever gains optional fields.
import { z } from "zod";
import { localDateSchema } from "../../travel/dates.js";
import { isLocale } from "../../travel/language.js";
import { moneySchema } from "../../travel/money.js";
import { cabinSchema } from "../../travel/offers.js";
import type { ReadingContext } from "../../travel/proposal.js";
import { askedSchema } from "../../language/model/reading/question.js";
import { summaryFactsSchema } from "../../language/model/summary-facts.js";

export const FIELDS = ["origin", "destination", "departDate", "returnDate", "cabin"] as const;
export type Field = (typeof FIELDS)[number];

function anyOf(value: z.ZodType<string>) {
  return z.union([value, z.array(value).min(1)]).optional();
}

const placeCode = z.string().regex(/^[A-Z]{3}$/, "expected an IATA code in capitals");

/** The wishes, beyond the five fields, that have one right value. */
export const exactWishesSchema = z
  .object({
    oneWay: z.boolean(),
    flight: z.boolean(),
    nonstop: z.boolean(),
    airline: z.string(),
    budget: moneySchema,
    shift: z.object({ days: z.int(), of: z.enum(["trip", "departure", "return"]) }),
  })
  .partial();

const readingCaseSchema = z.object({
  id: z.string().min(1),
  source: z.string().optional(),
  task: z.literal("read").optional(),
  locale: z.string().refine(isLocale, "expected a locale such as en-US"),
  now: z.iso.datetime({ offset: true }),
  text: z.string(),
  context: z
    .object({ asked: askedSchema.optional(), departDate: localDateSchema.optional() })
    .optional(),
  intent: z.string().optional(),
  expect: z
    .strictObject({
      origin: anyOf(placeCode),
      destination: anyOf(placeCode),
      departDate: anyOf(localDateSchema),
      returnDate: anyOf(localDateSchema),
      cabin: anyOf(cabinSchema),
    })
    .default({}),
  absent: z.array(z.enum(FIELDS)).default([]),
  ask: z.array(z.enum(FIELDS)).default([]),
  wishes: exactWishesSchema.strict().optional(),
});
export type ReadingCase = z.infer<typeof readingCaseSchema>;

const summaryCaseSchema = summaryFactsSchema.extend({
  id: z.string().min(1),
  source: z.string().optional(),
  task: z.literal("summarise"),
});
type SummaryCase = z.infer<typeof summaryCaseSchema>;

const caseSchema = z.discriminatedUnion("task", [readingCaseSchema, summaryCaseSchema]);
export type Case = ReadingCase | SummaryCase;

export function parseCases(text: string): { cases: Case[]; problems: string[] } {
  const cases = new Map<string, Case>();
  const problems: string[] = [];
  text.split(/\r\n?|\n/).forEach((line, index) => {
    if (line.trim() === "") return;
    const found = caseOn(line);
    if (typeof found === "string") problems.push(`line ${index + 1}: ${found}`);
    else if (cases.has(found.id))
      problems.push(`line ${index + 1}: the id "${found.id}" is used twice`);
    else cases.set(found.id, found);
  });
  return { cases: [...cases.values()], problems };
}

function caseOn(line: string): Case | string {
  let json: unknown;
  try {
    json = JSON.parse(line);
  } catch {
    return "not JSON. Put each case on one line";
  }
  const parsed = caseSchema.safeParse(json);
  if (parsed.success) return parsed.data;
  return parsed.error.issues
    .map(({ path, message }) => `${path.join(".") || "the case"}: ${message}`)
    .join("; ");
}

/** The offset in `now` stands for the writer's time zone. */
export function contextOf({ now, locale, context }: ReadingCase): ReadingContext {
  const timeZone = /[+-]\d\d:\d\d$/.exec(now)?.[0] ?? "UTC";
  return { nowMs: Date.parse(now), timeZone, locale, ...context };
}
