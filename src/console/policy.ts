// Reading, editing, trying and applying the policy.
import { z } from "zod";
import {
  catchUp,
  draftSchema,
  explained,
  openDraft,
  reviewDraft,
} from "../admin/policy-editing/drafts.js";
import type { Draft, Review } from "../admin/policy-editing/drafts.js";
import { trialSchema, tryTrip, type Trial } from "../admin/policy-editing/try-trip.js";
import {
  applyPolicy,
  listPolicyVersions,
  policyNamed,
  replayDraft,
  rollBackPolicy,
  showPolicy,
  type PolicyVersion,
} from "../admin/policy.js";
import { Refusal } from "../admin/refusal.js";
import { HttpError } from "../api/http/errors.js";
import { changeSchema } from "../policy/editing/plain.js";
import { withChanges } from "../policy/editing/rewrite.js";
import { differenceBetween, type Difference } from "../policy/form/difference.js";
import { drawForm } from "../policy/form/draw.js";
import type { PolicyForm } from "../policy/form/form.js";
import type { Replay } from "../policy/replay.js";
import { parseInput, type ApiRequest } from "./handler.js";

export type PolicyPage = {
  name: string;
  version: string;
  yaml: string;
  form: PolicyForm | null;
  warnings: string[];
  versions: PolicyVersion[];
  /** Whose draft the browser should show. */
  readerId: string;
};

export type Comparison = Difference & { yaml: string };
export type AppliedPolicy = Awaited<ReturnType<typeof applyPolicy>>;
export type Replayed = Replay & { changed: number };

const MOST_CHANGES_LISTED = 100;

const versionSchema = z.string().max(100);
const noteSchema = z.string().optional();
const editedSchema = draftSchema.extend({ changes: z.array(changeSchema).max(5000).default([]) });

export async function policy({ engine, user }: ApiRequest): Promise<PolicyPage> {
  const shown = await showPolicy(engine, {});
  const versions = await listPolicyVersions(engine);
  return { ...shown, form: drawForm(shown.yaml), versions, readerId: user.personId };
}

/** Each end is a number or a digest, and by default the current version. */
export async function compareVersions({ engine, query }: ApiRequest): Promise<Comparison> {
  const ends = parseInput(z.object({ from: versionSchema, to: versionSchema }).partial(), query);
  const sourceOf = async (name: string | undefined) =>
    (await (name === undefined ? engine.policies.current() : policyNamed(engine, name))).source;
  const [from, to] = [await sourceOf(ends.from), await sourceOf(ends.to)];
  return { ...differenceBetween(from, to), yaml: to.yaml };
}

export async function checkDraft({ engine, body }: ApiRequest): Promise<Review> {
  return reviewDraft(engine, parseInput(draftSchema, body));
}

/** The draft's source, with the fixes that the admin has accepted. */
async function editedIn({ engine, body }: ApiRequest) {
  const { changes, ...draft } = parseInput(editedSchema, body);
  const { base, source } = await openDraft(engine, draft);
  const yaml =
    changes.length > 0 ? explained(() => withChanges(source.yaml, changes)) : source.yaml;
  return { ...source, yaml, basedOn: base.version };
}

export async function editDraft(request: ApiRequest): Promise<Draft> {
  const { yaml, basedOn } = await editedIn(request);
  return { yaml, basedOn };
}

export async function catchUpDraft({ engine, body }: ApiRequest): ReturnType<typeof catchUp> {
  return catchUp(engine, parseInput(draftSchema, body));
}

export async function tryDraft({ engine, body }: ApiRequest): Promise<Trial> {
  return tryTrip(engine, parseInput(trialSchema, body));
}

export async function replay(request: ApiRequest): Promise<Replayed> {
  const { changes, ...totals } = await replayDraft(request.engine, await editedIn(request));
  return { ...totals, changed: changes.length, changes: changes.slice(0, MOST_CHANGES_LISTED) };
}

function asConflict(error: unknown): never {
  const isConflict = error instanceof Refusal && error.code === "policy_changed";
  throw isConflict ? new HttpError(409, error.code, error.message) : error;
}

export async function applyDraft(request: ApiRequest): Promise<AppliedPolicy> {
  const { note } = parseInput(z.object({ note: noteSchema }), request.body);
  const { basedOn: replaces, ...draft } = await editedIn(request);
  const signed = { replaces, note, by: request.user.email };
  const applied = await applyPolicy(request.engine, { ...draft, ...signed }).catch(asConflict);
  if (applied.changed)
    await request.audit({ action: "applied_policy", detail: `Version ${applied.number}` });
  return applied;
}

export async function rollBack(request: ApiRequest): Promise<AppliedPolicy> {
  const schema = z.object({ number: z.int(), replaces: versionSchema, note: noteSchema });
  const wanted = parseInput(schema, request.body);
  const applied = await rollBackPolicy(request.engine, { ...wanted, by: request.user.email }).catch(
    asConflict,
  );
  const earlier = wanted.number === 0 ? "the starter policy" : `version ${wanted.number}`;
  const detail = `Version ${applied.number}, a rollback to ${earlier}`;
  if (applied.changed) await request.audit({ action: "applied_policy", detail });
  return applied;
}
