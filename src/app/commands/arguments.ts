// Checks of what was typed on the command line. A failure is wrong usage: exit status 2.
import { InvalidArgumentError, type Command } from "commander";
import { z } from "zod";
import { digits } from "../settings/setting.js";

type Parser<Value> = (text: string) => Value;

export function parsedBy<Value>(schema: z.ZodType<Value>, fix: string): Parser<Value> {
  return (text) => {
    const parsed = schema.safeParse(text);
    if (!parsed.success) throw new InvalidArgumentError(fix);
    return parsed.data;
  };
}

export function wholeNumber(
  least: number,
  most: number,
  fix = `Give a whole number from ${least} to ${most}.`,
): Parser<number> {
  return parsedBy(digits.pipe(z.int().min(least).max(most)), fix);
}

export function dateArgument(fix: string): Parser<string> {
  return parsedBy(z.iso.date(), fix);
}

/** For several arguments that are checked together. */
export function checked<Input>(command: Command, schema: z.ZodType<Input>, input: unknown): Input {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  return command.error(parsed.error.issues.map(({ message }) => message).join("\n"));
}
