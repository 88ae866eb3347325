import { z } from "zod";

const words = z.string().trim().min(1).max(2000);

/** An amount or a number, which values.ts reads once the currency is known. */
export const written = z.union([words, z.number()]);

/** YAML takes grade 7 for a number. */
export const text = written.transform(String);

export function count(least: number, most: number): z.ZodType<number> {
  const whole = z.int().min(least).max(most);
  return z.union([whole, z.string().regex(/^\d+$/).transform(Number).pipe(whole)]);
}

export const yesNo = z
  .union([z.boolean(), z.enum(["yes", "no"])])
  .transform((value) => value === true || value === "yes");

const line = z.string().trim().min(1).max(200);
export const label = z.union([
  line,
  z.strictObject({ en: line.optional(), "pt-BR": line.optional() }),
]);

export function many<T extends z.ZodType>(item: T): z.ZodUnion<[T, z.ZodArray<T>]> {
  return z.union([item, z.array(item).min(1)]);
}

export function byName<T extends z.ZodType>(value: T): z.ZodRecord<z.ZodString, T> {
  return z.record(z.string().min(1).max(75), value);
}

const anyOne = z.strictObject({ any_of: z.array(words).min(1) });
const everyOne = z.strictObject({ all_of: z.array(z.union([words, anyOne])).min(1) });
const inOrder = z.strictObject({ in_order: z.array(z.union([words, anyOne, everyOne])).min(1) });

export const approversSchema = z
  .union([words, anyOne, everyOne, inOrder])
  .describe("manager, managers_manager, admins, a role or an email; or any_of, all_of, in_order.");
export type ApproversText = z.infer<typeof approversSchema>;
