// The bearer tokens of the API and SCIM.
import { randomBytes } from "node:crypto";
import { z } from "zod";
import { MINUTE_MS } from "../../travel/dates.js";
import type { Queryable } from "../db/database.js";
import { secretDigest } from "./secret-digest.js";
import type { ApiToken } from "../generated/client.js";

export const scopeSchema = z.enum(["read", "write", "scim"]);
export type Scope = z.infer<typeof scopeSchema>;

export type Token = { name: string; scope: Scope; createdAt: string; lastUsedAt: string | null };

/** The prefix lets people and secret scanners tell what has leaked. */
const PREFIX = "wayleave_";
const SHAPE = new RegExp(`^${PREFIX}[\\da-f]{64}$`);

const keyOf = (name: string): string => name.toLowerCase();

function tokenOf({ name, scope, createdAt, lastUsedAt }: ApiToken): Token {
  return {
    name,
    scope: scopeSchema.parse(scope),
    createdAt: createdAt.toISOString(),
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
  };
}

/** Returns the secret, or null if the name is taken. */
export async function addToken(
  db: Queryable,
  { name, scope }: Pick<Token, "name" | "scope">,
  nowMs: number,
): Promise<string | null> {
  const secret = PREFIX + randomBytes(32).toString("hex");
  const { count } = await db.apiToken.createMany({
    data: {
      key: keyOf(name),
      name,
      scope,
      digest: secretDigest(secret),
      createdAt: new Date(nowMs),
    },
    skipDuplicates: true,
  });
  return count > 0 ? secret : null;
}

export async function allTokens(db: Queryable): Promise<Token[]> {
  return (await db.apiToken.findMany({ orderBy: { key: "asc" } })).map(tokenOf);
}

/** Null if there is none of that name. */
export async function removeToken(db: Queryable, name: string): Promise<Token | null> {
  const row = await db.apiToken.findUnique({ where: { key: keyOf(name) } });
  if (!row) return null;
  const { count } = await db.apiToken.deleteMany({ where: { digest: row.digest } });
  return count > 0 ? tokenOf(row) : null;
}

/** Never cached, so that a revocation holds at once on every replica. */
export async function tokenWithSecret(db: Queryable, secret: string): Promise<Token | null> {
  if (!SHAPE.test(secret)) return null;
  const row = await db.apiToken.findUnique({ where: { digest: secretDigest(secret) } });
  return row && tokenOf(row);
}

/** Writes once a minute at most. */
export async function noteUse(db: Queryable, token: Token, nowMs: number): Promise<void> {
  if (token.lastUsedAt !== null && nowMs - Date.parse(token.lastUsedAt) < MINUTE_MS) return;
  await db.apiToken.updateMany({
    where: { key: keyOf(token.name) },
    data: { lastUsedAt: new Date(nowMs) },
  });
}
