// Reading, trying and applying the policy.
import { z } from "zod";
import {
  applyPolicy,
  listPolicyVersions,
  replayDraft,
  showPolicy,
  type PolicyVersion,
} from "../admin/policy.js";
import { checkPolicy, type ExampleResult } from "../policy/examples/check.js";
import type { PolicyDraft } from "../policy/compile/compile.js";
import { readYaml, type Problem } from "../policy/schema/read-yaml.js";
import type { Replay } from "../policy/replay.js";
import { starterPolicy } from "../policy/starter.js";
import { PolicyChanged } from "../store/policies.js";
import { HttpError, parseInput, type ApiRequest } from "./handler.js";

export type PolicyPage = {
  name: string;
  version: string;
  yaml: string;
  warnings: string[];
  current: string;
  /** The version that holds until one is applied. */
  starter: string;
  versions: PolicyVersion[];
};

export type AppliedPolicy = Awaited<ReturnType<typeof applyPolicy>>;
export type Checked = { problems: Problem[]; examples: ExampleResult[] };
export type Replayed = Replay & { changed: number };

const MOST_CHANGES_LISTED = 100;

const versionSchema = z.string().max(100);
/** `basedOn` is the version that was opened in the editor. */
const draftSchema = z.object({ yaml: z.string(), basedOn: versionSchema });

export async function policy({ engine, query }: ApiRequest): Promise<PolicyPage> {
  const { version } = parseInput(z.object({ version: versionSchema.optional() }), query);
  return {
    ...(await showPolicy(engine, { version })),
    current: (await engine.policies.current()).version,
    starter: starterPolicy().version,
    versions: await listPolicyVersions(engine),
  };
}

/** The editor holds only the text, so per-diem tables come from the version that it began as. */
async function draftIn({ engine, body }: ApiRequest): Promise<PolicyDraft> {
  const { yaml, basedOn } = parseInput(draftSchema, body);
  const { version } = await showPolicy(engine, { version: basedOn });
  const { tables } = (await engine.policies.byVersion(version)).source;
  const file = readYaml(yaml);
  const named = Array.isArray(file) ? [] : Object.values(file.text.per_diem_tables ?? {}).flat();
  return {
    yaml,
    tables: Object.fromEntries(Object.entries(tables).filter(([name]) => named.includes(name))),
  };
}

export async function checkDraft(request: ApiRequest): Promise<Checked> {
  const result = checkPolicy(await draftIn(request));
  return { problems: result.kind === "failed" ? result.problems : [], examples: result.examples };
}

export async function replay(request: ApiRequest): Promise<Replayed> {
  const { changes, ...totals } = await replayDraft(request.engine, await draftIn(request));
  return { ...totals, changed: changes.length, changes: changes.slice(0, MOST_CHANGES_LISTED) };
}

export async function applyDraft(request: ApiRequest): Promise<AppliedPolicy> {
  const { replaces } = parseInput(z.object({ replaces: versionSchema }), request.body);
  const draft = await draftIn(request);
  const applied = await applyPolicy(request.engine, { ...draft, replaces }).catch(
    (error: unknown) => {
      throw error instanceof PolicyChanged ? new HttpError(409, error.code, error.message) : error;
    },
  );
  if (applied.changed)
    await request.audit({
      action: "applied_policy",
      detail: `${applied.version}, after ${replaces}`,
    });
  return applied;
}
