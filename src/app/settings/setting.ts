import { z } from "zod";
import { Refusal } from "../../admin/refusal.js";

export type Environment = Readonly<Record<string, string | undefined>>;

export const LOOPBACK = /^(localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;

export const oneWord = z.string().regex(/^[!-~]+$/);
export const digits = z.string().regex(/^\d+$/).transform(Number);
export const portSchema = digits.pipe(z.int().max(65_535));
export const decimal = z
  .string()
  .regex(/^(\d+\.?\d*|\.\d+)$/)
  .transform(Number);

/** Reads as "PORT is not valid. Use a number…". It never holds the value, which may be a secret. */
export class SettingsError extends Refusal {
  constructor(
    readonly setting: string,
    problem: string,
    readonly fix: string,
  ) {
    super("bad_setting", `${setting} ${problem}. ${fix}`);
  }
}

/** Undefined when it is unset or blank, as a line such as `PORT=` in `.env` leaves it. */
export function readSetting<T>(
  env: Environment,
  name: string,
  schema: z.ZodType<T>,
  fix: string,
): T | undefined {
  const text = env[name]?.trim();
  if (!text) return undefined;
  const parsed = schema.safeParse(text);
  if (!parsed.success) throw new SettingsError(name, "is not valid", fix);
  return parsed.data;
}

export function readChoice<const Choice extends string>(
  env: Environment,
  name: string,
  choices: readonly Choice[],
): Choice | undefined {
  return readSetting(env, name, z.enum(choices), `Use "${choices.join('" or "')}".`);
}

export function requireSetting<T>(
  env: Environment,
  name: string,
  schema: z.ZodType<T>,
  fix: string,
): T {
  const value = readSetting(env, name, schema, fix);
  if (value === undefined) throw new SettingsError(name, "is not set", fix);
  return value;
}

/** The distinct items of a list that is separated by commas, semicolons or spaces, in lower case. */
export function splitList(text: string): string[] {
  return [...new Set(text.toLowerCase().match(/[^\s,;]+/g))];
}
