// Reads what a caller sent, and says exactly what is wrong with it.
import { z } from "zod";
import { inert } from "../admin/plain-text.js";
import { badInput, refuseUnstorable } from "./http/errors.js";

type Place = "query" | "body" | "path";

const A_DAY = "Write a day that is in the calendar, like 2027-01-31.";
const AN_EMAIL = "Write an email address. In a query, write + as %2B.";

export const dayInput = z.iso.date(A_DAY).refine((day) => !day.startsWith("0"), A_DAY);
export const flagInput = z.stringbool("Write true or false.").default(false);
export const emailInput = z
  .string(AN_EMAIL)
  .trim()
  .toLowerCase()
  .max(320, AN_EMAIL)
  .regex(/^[^\s@]+@[^\s@]+$/, AN_EMAIL);
export const instantInput = z.union(
  [z.iso.datetime({ offset: true }), z.iso.date()],
  "Write a time with its zone, like 2027-01-31T09:00:00Z, or a day in UTC. Write + as %2B.",
);

export function choiceInput<const Choices extends readonly string[]>(
  choices: Choices,
): z.ZodEnum<{ [Choice in Choices[number]]: Choice }> {
  return z.enum(choices, `Use one of: ${choices.join(", ")}.`);
}

export function readInput<Schema extends z.ZodObject>(
  schema: Schema,
  given: unknown,
  place: Place,
): z.output<Schema> {
  const parsed = schema.safeParse(given, { reportInput: true });
  if (!parsed.success) {
    const problems = parsed.error.issues.map((issue) => describe(issue, schema, place));
    throw badInput([...new Set(problems)].slice(0, 5).join(" "));
  }
  refuseUnstorable(parsed.data);
  return parsed.data;
}

function describe(issue: z.core.$ZodIssue, { shape }: z.ZodObject, place: Place): string {
  const name = issue.path.join(".");
  if (issue.code === "unrecognized_keys") {
    const noun = place === "query" ? "query parameter" : "field";
    const names = Object.keys(shape).join(", ");
    const fix = names ? `It takes: ${names}.` : "It takes none.";
    return `This route has no ${noun} "${inert(issue.keys[0] ?? "").slice(0, 60)}". ${fix}`;
  }
  if (name === "") return "The body must be a JSON object.";
  if (issue.input === undefined) return `${name} is missing. Add it to the ${place}.`;
  if (place === "query" && Array.isArray(issue.input))
    return `${name} is given more than once. Give it once.`;
  if (issue.code === "invalid_type" && issue.message.startsWith("Invalid input")) {
    if (issue.input === null) return `${name} cannot be null. Give it a value.`;
    return `${name} must be ${issue.expected === "string" ? "text, in quotes" : "a whole number"}.`;
  }
  return `${name}: ${issue.message.replace(/\.?$/, ".")}`;
}
