import sql, { type Sql } from "sql-template-tag";
import { z } from "zod";
import { compileStored } from "../policy/compile/compile.js";
import type { Policy } from "../policy/policy.js";
import { exchangeRatesSchema, type ExchangeRates } from "../policy/situation.js";
import { starterPolicy } from "../policy/starter.js";
import { toStoredMoney } from "../travel/stored-money.js";
import type { Database, Queryable } from "./db/database.js";
import { query, rowOf } from "./db/sql.js";

const FORMAT = 1;

export const APPLIED_VERSION: Sql = sql`SELECT version FROM policy_application ORDER BY id DESC LIMIT 1`;
export const NEWEST_RATES: Sql = sql`SELECT * FROM exchange_rate_day ORDER BY date DESC LIMIT 1`;

const versionRow = rowOf({ version: z.string() });
const ratesRow = rowOf(exchangeRatesSchema.shape);

/** Who applied a version, and why. Release 0.1.0 recorded none of it. */
type Authorship = {
  authorId: string | null;
  /** For an author who is not a known person. */
  author: string | null;
  note: string | null;
  /** The number that a rollback brought back. */
  restores: number | null;
};

/** Numbers count from 1, and the starter policy is 0. */
type Application = Authorship & { number: number; version: string; appliedAtMs: number };

export type PolicyStore = {
  /** The starter policy, until one is applied. */
  current(): Promise<Policy>;
  byVersion(version: string): Promise<Policy>;
  /** Makes it current. False if it already was. With `replaces`, only if that version still is. */
  apply(
    policy: Policy,
    nowMs: number,
    how?: Partial<Authorship> & { replaces?: string },
  ): Promise<boolean>;
  /** Newest first. */
  history(): Promise<Application[]>;
  /** The newest of the ECB's rates that were loaded. */
  rates(): Promise<ExchangeRates | null>;
  saveRates(rates: ExchangeRates): Promise<void>;
};

export class UnusablePolicyVersion extends Error {
  readonly code = "unusable_policy_version";
}

export class PolicyChanged extends Error {
  readonly code = "policy_changed";

  constructor() {
    super(
      "Somebody has applied another policy in the meantime, and this would undo their change. Nothing was applied. Look at what they changed first.",
    );
  }
}

/** None of its calls may be made inside a transaction, where the embedded database would hang. */
export function policyStore({ prisma }: Database): PolicyStore {
  const compiled = new Map<string, Policy>();

  async function keep(policy: Policy): Promise<Policy> {
    if (compiled.has(policy.version)) return policy;
    const { yaml, tables, places } = policy.source;
    const attachments = JSON.stringify(toStoredMoney({ tables, places }));
    await prisma.policyVersion.createMany({
      data: { version: policy.version, format: FORMAT, yaml, attachments },
      skipDuplicates: true,
    });
    compiled.set(policy.version, policy);
    return policy;
  }

  async function load(version: string): Promise<Policy> {
    const row = await prisma.policyVersion.findUnique({ where: { version } });
    if (!row) throw new UnusablePolicyVersion(`There is no policy with the version ${version}.`);
    if (row.format > FORMAT) {
      throw new UnusablePolicyVersion(
        `Policy ${version} needs a newer Wayleave. Upgrade this one.`,
      );
    }
    const policy = compileStored(row.yaml, row.attachments);
    if (policy.version === version) return policy;
    throw new UnusablePolicyVersion(
      `Policy ${version} was changed in the database after it was applied. Restore it from a backup.`,
    );
  }

  async function byVersion(version: string): Promise<Policy> {
    const known = compiled.get(version);
    if (known) return known;
    if (version === starterPolicy().version) return keep(starterPolicy());
    const policy = await load(version);
    compiled.set(version, policy);
    return policy;
  }

  async function appliedVersion(db: Queryable = prisma): Promise<string | undefined> {
    return (await query(db, versionRow, APPLIED_VERSION))[0]?.version;
  }

  return {
    // The starter is stored on first use, so trips keep theirs when a release changes it.
    current: async () => byVersion((await appliedVersion()) ?? starterPolicy().version),
    byVersion,
    async apply(policy, nowMs, { replaces, ...authorship } = {}) {
      const { version } = await keep(policy);
      return prisma.$transaction(async (tx) => {
        // Of two admins who apply at once, the second must see the first's version. Reading goes on.
        await tx.$executeRaw`LOCK TABLE policy_application IN SHARE ROW EXCLUSIVE MODE`;
        const applied = await appliedVersion(tx);
        if (replaces !== undefined && replaces !== (applied ?? starterPolicy().version))
          throw new PolicyChanged();
        if (version === applied) return false;
        await tx.policyApplication.create({
          data: { ...authorship, version, appliedAt: new Date(nowMs) },
        });
        return true;
      });
    },
    async history() {
      const rows = await prisma.policyApplication.findMany({ orderBy: { id: "desc" } });
      return rows.map(({ id: _, appliedAt, ...row }, index) => ({
        ...row,
        number: rows.length - index,
        appliedAtMs: appliedAt.getTime(),
      }));
    },
    async rates() {
      return (await query(prisma, ratesRow, NEWEST_RATES))[0] ?? null;
    },
    async saveRates({ date, perEuro }) {
      await prisma.exchangeRateDay.upsert({
        where: { date },
        create: { date, perEuro },
        update: { perEuro },
      });
    },
  };
}
