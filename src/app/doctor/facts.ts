// What the checks need from the database, which a running server may be holding.
import { roleMembers, type Policy } from "../../policy/policy.js";
import { policyWarnings } from "../../policy/compile/warnings.js";
import { deliveryProblems } from "../../store/messages/delivery-problems.js";
import { exerciseDatabase } from "../../store/db/check.js";
import { diskAt, type Disk } from "../../store/db/embedded/disk-space.js";
import { peopleInGroups } from "../../store/people/people.js";
import { policyStore, UnusablePolicyVersion } from "../../store/policies.js";
import type { DeliveryProblem } from "../../messages/outbound.js";
import type { StorageContext } from "../../admin/operation.js";

export type DirectoryPerson = {
  id: string;
  /** Their main address first. */
  emails: string[];
  managerId: string | null;
  active: boolean;
  /** The platforms on which a card is already known to reach them. */
  platforms: string[];
};

export type Facts = {
  database: "postgres" | "pooler" | "embedded";
  /** The embedded database's. */
  disk: Disk | null;
  /** Null when the applied one cannot be loaded. */
  policy: { name: string; applied: boolean; lacksEcbRates: boolean; warnings: string[] } | null;
  /** Whom the policy falls back on. */
  fallback: { emails: string[]; admins: boolean };
  people: DirectoryPerson[];
  teamsMemory: Record<string, unknown>;
  deliveryProblems: DeliveryProblem[];
};

const TEAMS_MEMOS = "teams:";
const MAX_FALLBACKS = 10;

export async function gatherFacts(context: StorageContext): Promise<Facts> {
  const { prisma, kind, isPooled, dataDir } = context.database;
  await exerciseDatabase(context.database);
  const store = policyStore(context.database);
  const policy = await store.current().catch((error: unknown) => {
    if (error instanceof UnusablePolicyVersion) return null;
    throw error;
  });
  const rates = await store.rates();
  const people = await prisma.person.findMany({
    where: { inDirectory: true },
    select: { id: true, email: true, aliases: true, managerId: true, active: true },
    orderBy: { email: "asc" },
  });
  const accounts = await prisma.account.findMany({
    where: { reachable: true, standing: "member" },
    select: { personId: true, platform: true },
  });
  const platforms = new Map<string | null, string[]>();
  for (const { personId, platform } of accounts)
    platforms.set(personId, [...(platforms.get(personId) ?? []), platform]);
  const memos = await prisma.memo.findMany({ where: { key: { startsWith: TEAMS_MEMOS } } });
  return {
    database: isPooled ? "pooler" : kind,
    disk: dataDir === null ? null : diskAt(dataDir),
    policy: policy && {
      name: policy.name,
      applied: (await store.history()).length > 0,
      lacksEcbRates: policy.exchange.ecb !== null && rates === null,
      warnings: policyWarnings(policy, rates, context.nowMs()),
    },
    fallback: {
      emails: policy ? await fallbackEmails(context, policy) : [],
      admins: policy?.fallback.some((approver) => approver.kind === "admins") ?? false,
    },
    people: people.map(({ email, aliases, ...person }) => ({
      ...person,
      emails: [email, ...aliases],
      platforms: platforms.get(person.id) ?? [],
    })),
    deliveryProblems: await deliveryProblems(prisma),
    teamsMemory: Object.fromEntries(
      memos.map(({ key, value }) => [key.slice(TEAMS_MEMOS.length), value]),
    ),
  };
}

async function fallbackEmails({ database }: StorageContext, policy: Policy): Promise<string[]> {
  const found: string[] = [];
  for (const approver of policy.fallback) {
    if (approver.kind === "person") found.push(approver.email);
    if (approver.kind !== "role") continue;
    const { emails, groups } = roleMembers(policy, approver.role);
    const members = await peopleInGroups(database.prisma, groups, MAX_FALLBACKS);
    found.push(...emails, ...members.map(({ email }) => email));
  }
  return found;
}
