// What the checks need from the database, which a running server may be holding.
import { loadRoll, type Roll } from "../../admin/approvers/roll.js";
import { policyWarnings } from "../../policy/compile/warnings.js";
import { deliveryProblems } from "../../store/messages/delivery-problems.js";
import type { Queryable } from "../../store/db/database.js";
import { exerciseDatabase } from "../../store/db/check.js";
import { diskAt, type Disk } from "../../store/db/embedded/disk-space.js";
import { policyStore, UnusablePolicyVersion } from "../../store/policies.js";
import { scimHealth, type ScimHealth } from "../../store/scim/health.js";
import type { DeliveryProblem } from "../../messages/outbound.js";
import type { StorageContext } from "../../admin/operation.js";
import { allTokens } from "../../store/access/tokens.js";
import type { Check } from "./check.js";
import { checkTokens } from "./integrations/tokens.js";

export type Facts = {
  database: "postgres" | "pooler" | "embedded";
  /** The embedded database's. */
  disk: Disk | null;
  /** Null when the applied one cannot be loaded. */
  policy: { name: string; applied: boolean; lacksEcbRates: boolean; warnings: string[] } | null;
  roll: Roll;
  scim: ScimHealth;
  teamsMemory: Record<string, unknown>;
  deliveryProblems: DeliveryProblem[];
  /** Null when there are none. */
  tokens: Check | null;
};

const TEAMS_MEMOS = "teams:";

export async function gatherFacts(context: StorageContext): Promise<Facts> {
  const { prisma, kind, isPooled, dataDir } = context.database;
  await exerciseDatabase(context.database);
  const store = policyStore(context.database);
  const policy = await store.current().catch((error: unknown) => {
    if (error instanceof UnusablePolicyVersion) return null;
    throw error;
  });
  const tokens = await allTokens(prisma);
  const rates = await store.rates();
  return {
    database: isPooled ? "pooler" : kind,
    disk: dataDir === null ? null : diskAt(dataDir),
    policy: policy && {
      name: policy.name,
      applied: (await store.history()).length > 0,
      lacksEcbRates: policy.exchange.ecb !== null && rates === null,
      warnings: policyWarnings(policy, rates, context.nowMs()),
    },
    roll: await loadRoll(prisma, policy),
    scim: await scimHealth(prisma),
    deliveryProblems: await deliveryProblems(prisma),
    tokens: tokens.length > 0 ? checkTokens(tokens, context.nowMs()) : null,
    teamsMemory: await teamsMemoryIn(prisma),
  };
}

export async function teamsMemoryIn(db: Queryable): Promise<Facts["teamsMemory"]> {
  const memos = await db.memo.findMany({ where: { key: { startsWith: TEAMS_MEMOS } } });
  return Object.fromEntries(memos.map(({ key, value }) => [key.slice(TEAMS_MEMOS.length), value]));
}
