// Reading, trying and applying the policy.
import { z } from "zod";
import { checkPolicy, type ExampleResult } from "../policy/examples/check.js";
import type { PolicyDraft } from "../policy/compile/compile.js";
import { readYaml, type Problem } from "../policy/schema/read-yaml.js";
import type { Replay } from "../policy/replay.js";
import { starterPolicy } from "../policy/starter.js";
import { PolicyChanged } from "../store/policies.js";
import { Declined, read, type AppliedPolicy, type Call, type PolicyVersion } from "./route.js";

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

export type Checked = { problems: Problem[]; examples: ExampleResult[] };
export type Replayed = Replay & { changed: number };

const MOST_CHANGES_LISTED = 100;

const versionSchema = z.string().max(100);
/** `basedOn` is the version that was opened in the editor. */
const draftSchema = z.object({ yaml: z.string(), basedOn: versionSchema });

export async function policy({ engine, commands, query }: Call): Promise<PolicyPage> {
  const { version } = read(z.object({ version: versionSchema.optional() }), query);
  return {
    ...(await commands.showPolicy(version)),
    current: (await engine.policies.current()).version,
    starter: starterPolicy().version,
    versions: await commands.policyVersions(),
  };
}

/** The editor holds only the text, so per-diem tables come from the version that it began as. */
async function draftIn({ engine, commands, body }: Call): Promise<PolicyDraft> {
  const { yaml, basedOn } = read(draftSchema, body);
  const { version } = await commands.showPolicy(basedOn);
  const { tables } = (await engine.policies.byVersion(version)).source;
  const file = readYaml(yaml);
  const named = Array.isArray(file) ? [] : Object.values(file.text.per_diem_tables ?? {}).flat();
  return {
    yaml,
    tables: Object.fromEntries(Object.entries(tables).filter(([name]) => named.includes(name))),
  };
}

export async function checkDraft(call: Call): Promise<Checked> {
  const result = checkPolicy(await draftIn(call));
  return { problems: result.kind === "failed" ? result.problems : [], examples: result.examples };
}

export async function replayDraft(call: Call): Promise<Replayed> {
  const { changes, ...replay } = await call.commands.replayPolicy(await draftIn(call));
  return { ...replay, changed: changes.length, changes: changes.slice(0, MOST_CHANGES_LISTED) };
}

export async function applyPolicy(call: Call): Promise<AppliedPolicy> {
  const { replaces } = read(z.object({ replaces: versionSchema }), call.body);
  const draft = await draftIn(call);
  const applied = await call.commands
    .applyPolicy({ ...draft, replaces })
    .catch((error: unknown) => {
      throw error instanceof PolicyChanged ? new Declined(409, error.code, error.message) : error;
    });
  if (applied.changed)
    await call.audit({ action: "applied_policy", detail: `${applied.version}, after ${replaces}` });
  return applied;
}
