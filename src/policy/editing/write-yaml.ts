// New values as YAML, in the style of the manual.
import { parse } from "yaml";
import { isKeyed, isList } from "./plain.js";

const ON_ONE_LINE = new Set(["approvers", "every_trip", "cannot_verify", "members", "wording"]);
const NEEDS_NO_QUOTES = /^[\p{L}\d](?:[\p{L}\p{M}\d _.@%+/'-]|:(?=\d))*$/u;

/** Text that YAML could take for anything else is quoted. */
export function inline(value: unknown): string {
  if (isList(value)) return `[${value.map(inline).join(", ")}]`;
  if (isKeyed(value)) {
    const pairs = Object.entries(value).map(([key, inner]) => inlinePair(key, inner));
    return pairs.length > 0 ? `{ ${pairs.join(", ")} }` : "{}";
  }
  const isBare = typeof value === "string" && NEEDS_NO_QUOTES.test(value) && parse(value) === value;
  return isBare ? value : JSON.stringify(value ?? null);
}

export function inlinePair(key: string, value: unknown): string {
  return `${inline(key)}: ${inline(value)}`;
}

/** The lines beneath a key in this column, each after a line break. Null if it fits beside the key. */
export function block(key: string, value: unknown, column: number): string | null {
  if (isList(value) && value.some(isKeyed))
    return value.map((item) => `\n${" ".repeat(column + 2)}- ${inline(item)}`).join("");
  if (!isKeyed(value) || ON_ONE_LINE.has(key)) return null;
  const pairs = Object.entries(value).map(([name, inner]) => blockPair(name, inner, column + 2));
  return pairs.join("") || null;
}

export function blockPair(key: string, value: unknown, column: number): string {
  const rest = block(key, value, column) ?? ` ${inline(value)}`;
  return `\n${" ".repeat(column)}${inline(key)}:${rest}`;
}
