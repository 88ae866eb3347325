// Applying, trying and reading the travel policy.
import { z } from "zod";
import { adviceLines, adviceOn } from "../policy/advice/advice.js";
import { compilePolicy, type CompiledPolicy, type PolicyDraft } from "../policy/compile/compile.js";
import { policyWarnings } from "../policy/compile/warnings.js";
import { checkPolicy } from "../policy/examples/check.js";
import { differenceBetween } from "../policy/form/difference.js";
import { perDiemTableSchema } from "../policy/per-diem/table.js";
import type { Policy } from "../policy/policy.js";
import { replayPolicy } from "../policy/replay.js";
import type { Problem } from "../policy/schema/read-yaml.js";
import { exchangeRatesSchema } from "../policy/situation.js";
import { starterPolicy } from "../policy/starter.js";
import { loadPeople, personByEmail } from "../store/people/people.js";
import { directoryFor } from "../store/people/profiles.js";
import {
  PolicyChanged,
  policyStore,
  UnusablePolicyVersion,
  type PolicyStore,
} from "../store/policies.js";
import { pastTrips } from "../store/trips/past-trips.js";
import { countWaitingUnderOtherPolicy } from "../store/trips/trips.js";
import { operation, type StorageContext } from "./operation.js";
import { Refusal } from "./refusal.js";

export type PolicyVersion = {
  number: number;
  version: string;
  name: string;
  appliedAt: string;
  author: string | null;
  note: string | null;
  /** For a rollback, the number that it brought back. 0 is the starter policy. */
  restores: number | null;
};

/** A server keeps the versions that it has compiled. */
type PolicyContext = StorageContext & { policies?: PolicyStore };

const draftSchema = z.object({
  yaml: z.string(),
  tables: z.record(z.string(), perDiemTableSchema).default({}),
});

const oneLine = (most: number) =>
  z
    .string()
    .transform((text) => text.replace(/[\s\p{Cc}]+/gu, " ").trim())
    .pipe(z.string().max(most, `Keep it to ${most} characters`))
    .optional();
const signedSchema = z.object({
  /** The number or digest of the version that must still be the current one. */
  replaces: z.string().optional(),
  /** An email address, or any name. */
  by: oneLine(200),
  note: oneLine(500),
});

function storeOf({ policies, database }: PolicyContext): PolicyStore {
  return policies ?? policyStore(database);
}

function refusalOf(problems: Problem[]): Refusal {
  const lines = problems.map(({ line, message }) => `Line ${line}: ${message}`);
  return new Refusal("bad_policy", lines.join("\n"));
}

export function compiledOrRefused(draft: PolicyDraft): CompiledPolicy {
  const compiled = compilePolicy(draft);
  if (compiled.kind === "refused") throw refusalOf(compiled.problems);
  return compiled;
}

async function warningsAbout(policy: Policy, context: PolicyContext): Promise<string[]> {
  return policyWarnings(policy, await storeOf(context).rates(), context.nowMs());
}

/** `name` is a version's number or its digest. */
export async function policyNamed(context: PolicyContext, name: string): Promise<Policy> {
  const store = storeOf(context);
  const numbered = async (number: number): Promise<string> => {
    if (number === 0) return starterPolicy().version;
    const found = (await store.history()).find((it) => it.number === number);
    if (found) return found.version;
    throw new Refusal(
      "no_such_version",
      `There is no version ${number}. Choose one from the list of versions.`,
    );
  };
  return store
    .byVersion(/^\d{1,9}$/.test(name) ? await numbered(Number(name)) : name)
    .catch((error: unknown) => {
      throw error instanceof UnusablePolicyVersion ? new Refusal(error.code, error.message) : error;
    });
}

async function makeCurrent(
  context: PolicyContext,
  policy: Policy,
  { replaces, by, note, restores }: z.infer<typeof signedSchema> & { restores?: number },
) {
  const store = storeOf(context);
  const { prisma } = context.database;
  const before = await store.current();
  const expected = replaces && (await policyNamed(context, replaces)).version;
  const person = by ? await personByEmail(prisma, [by.toLowerCase()]) : null;
  const author = person ? { authorId: person.id } : { author: by || null };
  const changed = await store
    .apply(policy, context.nowMs(), { ...author, note: note || null, restores, replaces: expected })
    .catch((error: unknown) => {
      throw error instanceof PolicyChanged ? new Refusal(error.code, error.message) : error;
    });
  const warnings = await warningsAbout(policy, context);
  const { name, version } = policy;
  const number = (await store.history()).find((it) => it.version === version)?.number ?? 0;
  const waiting = await countWaitingUnderOtherPolicy(prisma, version);
  const { alterations } = differenceBetween(before.source, policy.source);
  return {
    name,
    version,
    number,
    previous: before.version,
    changed,
    alterations,
    waiting,
    warnings,
  };
}

export const applyPolicy = operation(
  draftSchema.extend(signedSchema.shape),
  async (context: PolicyContext, { yaml, tables, ...signed }) => {
    // Callers check drafts too. This makes sure that a failing policy is never applied.
    const result = checkPolicy({ yaml, tables });
    if (result.kind === "failed") throw refusalOf(result.problems);
    const advice = adviceOn(result.compiled, await directoryFor(context.database.prisma, yaml));
    const applied = await makeCurrent(context, result.policy, signed);
    return { ...applied, warnings: [...applied.warnings, ...adviceLines(advice)] };
  },
);

/** The stored version comes back whole: its text, its tables, and what its places meant. */
export const rollBackPolicy = operation(
  signedSchema.extend({ number: z.int().min(0).max(999_999_999) }),
  async (context: PolicyContext, { number, ...signed }) =>
    makeCurrent(context, await policyNamed(context, String(number)), {
      ...signed,
      restores: number,
    }),
);

export const directoryOfPolicy = operation(
  z.object({ yaml: z.string() }),
  ({ database }, { yaml }) => directoryFor(database.prisma, yaml),
);

/** A failing example does not stop it, since a replay is how to see what an edit does. */
export const replayDraft = operation(draftSchema, async (context: PolicyContext, draft) => {
  const store = storeOf(context);
  const policies = { draft: compiledOrRefused(draft).policy, current: await store.current() };
  return replayPolicy(policies, pastTrips(context.database, context.cipher), await store.rates());
});

export const showPolicy = operation(
  z.object({ version: z.string().optional() }),
  async (context: PolicyContext, { version }) => {
    const newest = async (): Promise<string> => String((await storeOf(context).history()).length);
    const policy = await policyNamed(context, version ?? (await newest()));
    const warnings = version === undefined ? await warningsAbout(policy, context) : [];
    return { name: policy.name, version: policy.version, yaml: policy.source.yaml, warnings };
  },
);

export async function listPolicyVersions(context: PolicyContext): Promise<PolicyVersion[]> {
  const store = storeOf(context);
  const history = await store.history();
  const authors = await loadPeople(context.database.prisma, [
    ...new Set(history.flatMap(({ authorId }) => authorId ?? [])),
  ]);
  const versions = [];
  for (const { number, version, appliedAtMs, authorId, author, note, restores } of history) {
    versions.push({
      number,
      version,
      name: (await store.byVersion(version)).name,
      appliedAt: new Date(appliedAtMs).toISOString(),
      author: authors.find(({ id }) => id === authorId)?.name ?? author,
      note,
      restores,
    });
  }
  return versions;
}

export const loadRates = operation(exchangeRatesSchema, async (context, rates) => {
  const store = policyStore(context.database);
  await store.saveRates(rates);
  const warnings = await warningsAbout(await store.current(), context);
  return { date: rates.date, currencies: Object.keys(rates.perEuro).length, warnings };
});
