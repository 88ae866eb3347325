// The policy commands that use the database. Each loads what it needs when it runs.
import { z } from "zod";
import { perDiemTableSchema } from "../policy/per-diem/rates.js";
import type { Policy } from "../policy/policy.js";
import { exchangeRatesSchema } from "../policy/situation.js";
import type { PolicyStore } from "../store/policies.js";
import { defineCommand, Refusal, type CommandContext } from "../app/command.js";

const draftSchema = z.object({
  yaml: z.string(),
  tables: z.record(z.string(), perDiemTableSchema),
});

async function storeOf({ database }: CommandContext): Promise<PolicyStore> {
  return (await import("../store/policies.js")).policyStore(database);
}

/** Checked again here, so that a policy which fails is never applied, whoever sends it. */
async function checked(draft: z.infer<typeof draftSchema>): Promise<Policy> {
  const result = (await import("../policy/examples/check.js")).checkPolicy(draft);
  if (result.kind === "passed") return result.policy;
  const problems = result.problems.map(({ line, message }) => `Line ${line}: ${message}`);
  throw new Refusal("bad_policy", problems.join("\n"));
}

async function warningsAbout(
  policy: Policy,
  store: PolicyStore,
  context: CommandContext,
): Promise<string[]> {
  const { policyWarnings } = await import("../policy/compile/warnings.js");
  return policyWarnings(policy, await store.rates(), context.nowMs());
}

export const policyApply = defineCommand({
  name: "policy apply",
  input: draftSchema.extend({ replaces: z.string().optional() }),
  async run(context, { replaces, ...draft }) {
    const [policy, store] = await Promise.all([checked(draft), storeOf(context)]);
    const { version: previous } = await store.current();
    const changed = await store.apply(policy, context.nowMs(), replaces);
    const warnings = await warningsAbout(policy, store, context);
    const { countWaitingUnderOtherPolicy } = await import("../store/trips/trips.js");
    const { name, version } = policy;
    const waiting = await countWaitingUnderOtherPolicy(context.database.prisma, version);
    return { name, version, previous, changed, waiting, warnings };
  },
});

export const policyReplay = defineCommand({
  name: "policy replay",
  input: draftSchema,
  async run(context, draft) {
    const { pastTrips } = await import("../store/trips/past-trips.js");
    const { replayPolicy } = await import("../policy/replay.js");
    const rates = await (await storeOf(context)).rates();
    return replayPolicy(await checked(draft), pastTrips(context.database, context.cipher), rates);
  },
});

export const policyShow = defineCommand({
  name: "policy show",
  input: z.object({ version: z.string().optional() }),
  async run(context, { version }) {
    const store = await storeOf(context);
    const { UnusablePolicyVersion } = await import("../store/policies.js");
    const wanted = version === undefined ? store.current() : store.byVersion(version);
    const policy = await wanted.catch((error: unknown) => {
      throw error instanceof UnusablePolicyVersion ? new Refusal(error.code, error.message) : error;
    });
    const warnings = version === undefined ? await warningsAbout(policy, store, context) : [];
    return { name: policy.name, version: policy.version, yaml: policy.source.yaml, warnings };
  },
});

export const policyVersions = defineCommand({
  name: "policy versions",
  input: z.object({}),
  async run(context) {
    const store = await storeOf(context);
    const versions = [];
    for (const { version, appliedAtMs } of await store.history()) {
      const { name } = await store.byVersion(version);
      versions.push({ version, name, appliedAt: new Date(appliedAtMs).toISOString() });
    }
    return versions;
  },
});

export const policyLoadRates = defineCommand({
  name: "policy load-rates",
  input: exchangeRatesSchema,
  async run(context, rates) {
    const store = await storeOf(context);
    await store.saveRates(rates);
    const warnings = await warningsAbout(await store.current(), store, context);
    return { date: rates.date, currencies: Object.keys(rates.perEuro).length, warnings };
  },
});
