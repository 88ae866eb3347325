import type { Prisma } from "../generated/client.js";

/** PostgreSQL rejects NULs and lone surrogates. */
export function storable(text: string): string {
  return text.toWellFormed().replaceAll("\0", "");
}

/** Makes any value fit a `jsonb` column. */
export function asJson(value: unknown): Prisma.InputJsonValue {
  const text = JSON.stringify(value);
  const clean = (_: string, inner: unknown): unknown =>
    typeof inner === "string" ? storable(inner) : inner;
  // Both kinds of character are written as an escape, so most values need no second look.
  // oxlint-disable-next-line typescript/no-unsafe-return -- it was JSON a moment ago
  return JSON.parse(text, text.includes("\\u") ? clean : undefined);
}
