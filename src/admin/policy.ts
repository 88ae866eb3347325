// Applying, trying and reading the travel policy.
import { z } from "zod";
import { policyWarnings } from "../policy/compile/warnings.js";
import { checkPolicy } from "../policy/examples/check.js";
import { perDiemTableSchema } from "../policy/per-diem/table.js";
import type { Policy } from "../policy/policy.js";
import { replayPolicy } from "../policy/replay.js";
import { exchangeRatesSchema } from "../policy/situation.js";
import { policyStore, UnusablePolicyVersion } from "../store/policies.js";
import { pastTrips } from "../store/trips/past-trips.js";
import { countWaitingUnderOtherPolicy } from "../store/trips/trips.js";
import { operation, type StorageContext } from "./operation.js";
import { Refusal } from "./refusal.js";

export type PolicyVersion = { version: string; name: string; appliedAt: string };

const draftSchema = z.object({
  yaml: z.string(),
  tables: z.record(z.string(), perDiemTableSchema).default({}),
});

/** Callers check drafts too. This makes sure that a failing policy is never applied. */
function checked(draft: z.infer<typeof draftSchema>): Policy {
  const result = checkPolicy(draft);
  if (result.kind === "passed") return result.policy;
  const problems = result.problems.map(({ line, message }) => `Line ${line}: ${message}`);
  throw new Refusal("bad_policy", problems.join("\n"));
}

async function warningsAbout(policy: Policy, context: StorageContext): Promise<string[]> {
  return policyWarnings(policy, await policyStore(context.database).rates(), context.nowMs());
}

/** With `replaces`, it throws `PolicyChanged` unless that version is still the current one. */
export const applyPolicy = operation(
  draftSchema.extend({ replaces: z.string().optional() }),
  async (context, { replaces, ...draft }) => {
    const policy = checked(draft);
    const store = policyStore(context.database);
    const { version: previous } = await store.current();
    const changed = await store.apply(policy, context.nowMs(), replaces);
    const warnings = await warningsAbout(policy, context);
    const { name, version } = policy;
    const waiting = await countWaitingUnderOtherPolicy(context.database.prisma, version);
    return { name, version, previous, changed, waiting, warnings };
  },
);

export const replayDraft = operation(draftSchema, async ({ database, cipher }, draft) => {
  const store = policyStore(database);
  const policies = { draft: checked(draft), current: await store.current() };
  return replayPolicy(policies, pastTrips(database, cipher), await store.rates());
});

export const showPolicy = operation(
  z.object({ version: z.string().optional() }),
  async (context, { version }) => {
    const store = policyStore(context.database);
    const wanted = version === undefined ? store.current() : store.byVersion(version);
    const policy = await wanted.catch((error: unknown) => {
      throw error instanceof UnusablePolicyVersion ? new Refusal(error.code, error.message) : error;
    });
    const warnings = version === undefined ? await warningsAbout(policy, context) : [];
    return { name: policy.name, version: policy.version, yaml: policy.source.yaml, warnings };
  },
);

export async function listPolicyVersions({ database }: StorageContext): Promise<PolicyVersion[]> {
  const store = policyStore(database);
  const versions = [];
  for (const { version, appliedAtMs } of await store.history()) {
    const { name } = await store.byVersion(version);
    versions.push({ version, name, appliedAt: new Date(appliedAtMs).toISOString() });
  }
  return versions;
}

export const loadRates = operation(exchangeRatesSchema, async (context, rates) => {
  const store = policyStore(context.database);
  await store.saveRates(rates);
  const warnings = await warningsAbout(await store.current(), context);
  return { date: rates.date, currencies: Object.keys(rates.perEuro).length, warnings };
});
