// The console's sign-in links and sessions.
import { randomBytes } from "node:crypto";
import type { Queryable } from "../db/database.js";
import { secretDigest } from "./secret-digest.js";

export type PassKind = "link" | "session";

/** Returns the token, which is stored nowhere. */
export async function issuePass(
  db: Queryable,
  pass: { kind: PassKind; personId: string; groups?: string[]; nowMs: number; lastsMs: number },
): Promise<string> {
  const { nowMs, lastsMs, ...held } = pass;
  const token = randomBytes(32).toString("base64url");
  await db.consolePass.deleteMany({ where: { expiresAt: { lte: new Date(nowMs) } } });
  await db.consolePass.createMany({
    data: { ...held, digest: secretDigest(token), expiresAt: new Date(nowMs + lastsMs) },
  });
  return token;
}

/** Its holder, while it is good. */
export async function holderOf(
  db: Queryable,
  kind: PassKind,
  token: string,
  nowMs: number,
): Promise<{ personId: string; groups: string[] } | null> {
  const pass = await db.consolePass.findUnique({ where: { digest: secretDigest(token) } });
  return pass?.kind === kind && pass.expiresAt.getTime() > nowMs ? pass : null;
}

/** True for exactly one of any number of callers. */
export async function revokePass(db: Queryable, token: string): Promise<boolean> {
  return (await db.consolePass.deleteMany({ where: { digest: secretDigest(token) } })).count > 0;
}
