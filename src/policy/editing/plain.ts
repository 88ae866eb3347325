// A policy as plain values, before its shape is checked.
import { z } from "zod";
import type { Path } from "../schema/mistakes.js";

export type Keyed = Record<string, unknown>;

export const changeSchema = z.object({
  path: z
    .array(z.union([z.string(), z.int().min(0)]))
    .min(1)
    .max(20),
  /** Left out, the key is removed. */
  value: z.unknown().optional(),
});
export type Change = z.infer<typeof changeSchema>;

/** An edit that one press makes. */
export type Fix = { label: string; changes: Change[] };

export function isKeyed(value: unknown): value is Keyed {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isList(value: unknown): value is unknown[] {
  return Array.isArray(value);
}

export function isWord(value: unknown): value is string | number {
  return typeof value === "string" || typeof value === "number";
}

export function keyed(value: unknown): Keyed {
  return isKeyed(value) ? value : {};
}

export function valueAt(value: unknown, [step, ...rest]: Path): unknown {
  if (step === undefined) return value;
  if (isList(value)) return valueAt(value[Number(step)], rest);
  return isKeyed(value) && Object.hasOwn(value, step) ? valueAt(value[step], rest) : undefined;
}

/** The order of keys does not count, and 7 is "7", as it is to a policy. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (isWord(a) && isWord(b)) return String(a) === String(b);
  if (isList(a) && isList(b))
    return a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  if (!isKeyed(a) || !isKeyed(b)) return false;
  return Object.keys({ ...a, ...b }).every((key) => isSame(valueAt(a, [key]), valueAt(b, [key])));
}

export function without(record: Keyed, ...keys: string[]): Keyed {
  return Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key)));
}

/** A copy with that one value set, or removed. */
export function withChange(whole: unknown, { path: [step, ...rest], value }: Change): unknown {
  if (step === undefined) return value;
  const inner = withChange(valueAt(whole, [step]), { path: rest, value });
  if (isList(whole))
    return whole.toSpliced(Number(step), 1, ...(inner === undefined ? [] : [inner]));
  if (inner !== undefined) return { ...keyed(whole), [step]: inner };
  return isKeyed(whole) ? without(whole, String(step)) : whole;
}

/** "400" is written as the number. Any other text stays text. */
export function numberOrText(text: string): string | number {
  return /^\d/.test(text) && String(Number(text)) === text ? Number(text) : text;
}
