import { createHash } from "node:crypto";
import { canonicalJson } from "../travel/canonical.js";

/** SHA-256 of a JSON value, whatever its spacing or the order of its keys. */
export function digestOf(value: unknown): string {
  return digestOfCanonical(canonicalJson(value));
}

/** The same, for a caller that already has the value's `canonicalJson`. */
export function digestOfCanonical(json: string): string {
  return createHash("sha256").update(json).digest("base64url");
}
