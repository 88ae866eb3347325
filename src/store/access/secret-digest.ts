import { createHash } from "node:crypto";

/** What is stored in place of a token. Tokens are long and random, so a plain hash keeps them safe. */
export function secretDigest(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}
