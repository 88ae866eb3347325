// A draft of the policy: its text, and all that an admin should know before applying it.
import { z } from "zod";
import type { Engine } from "../../engine/engine.js";
import { adviceOn, type Advice } from "../../policy/advice/advice.js";
import type { PolicyDraft } from "../../policy/compile/compile.js";
import { mergeDraft } from "../../policy/editing/merge.js";
import { valueAt } from "../../policy/editing/plain.js";
import { staleTitles, type StaleTitle } from "../../policy/editing/titles.js";
import { checkPolicy } from "../../policy/examples/check.js";
import { exampleUpdates, type ExampleUpdate } from "../../policy/examples/updates.js";
import { differenceBetween, type Difference } from "../../policy/form/difference.js";
import { drawForm } from "../../policy/form/draw.js";
import { formSchema, type PolicyForm } from "../../policy/form/form.js";
import { extentOf, meaningOf, splitPlaces } from "../../policy/form/typed-places.js";
import { writeForm } from "../../policy/form/write.js";
import type { Policy } from "../../policy/policy.js";
import { Mistake } from "../../policy/schema/mistakes.js";
import { readPlain, type Problem } from "../../policy/schema/read-yaml.js";
import { namesIn } from "../../policy/advice/overlap.js";
import { peopleNamed } from "../../store/people/people.js";
import { directoryFor } from "../../store/people/profiles.js";
import { policyNamed } from "../policy.js";
import { Refusal } from "../refusal.js";

export const draftSchema = z.object({
  /** The version that it was begun from. */
  basedOn: z.string().min(1).max(100),
  yaml: z.string(),
  /** Edits to `yaml` that were made in its form. */
  form: formSchema.nullish(),
});
export type Draft = z.infer<typeof draftSchema>;

export type Review = {
  yaml: string;
  form: PolicyForm | null;
  /** These stop it being applied. */
  problems: Problem[];
  /** Whether its rules can judge a trip, whatever its examples say. */
  canJudge: boolean;
  examplesPassed: number;
  updates: ExampleUpdate[];
  titles: StaleTitle[];
  advice: Advice[];
  /** From the version that it was begun from. */
  difference: Difference;
  /** What the text in each field of places was taken for. */
  meanings: [typed: string, meaning: string][];
  questions: {
    name: string;
    label: string;
    required: boolean;
    choices: [string, string][] | null;
  }[];
};

export const MOST_NAMESAKES = 5;

function withoutYaml(message: string): string {
  return message
    .replace(/,? in quotes/g, "")
    .replace(`Add "people" or "directory_group"`, "Give an email address or a directory group")
    .replace(`an IATA code or a list under "places"`, "an airport or one of your lists of places")
    .replace(`a name under "groups"`, "a group of this policy");
}

/** A mistake in what the admin typed is theirs to read. */
export function explained<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Mistake ? new Refusal("bad_policy", withoutYaml(error.message)) : error;
  }
}

/** The page holds only text, so per-diem tables come from the version that it began as. */
export async function openDraft(
  engine: Engine,
  { basedOn, yaml, form }: Draft,
): Promise<{ base: Policy; source: Required<Omit<PolicyDraft, "places">> }> {
  const base = await policyNamed(engine, basedOn);
  const written = form ? explained(() => writeForm(yaml, form)) : yaml;
  return { base, source: { yaml: written, tables: base.source.tables } };
}

/** Someone was given by name where their address is needed. */
async function withAddress({ db }: Engine, message: string): Promise<string> {
  const [, name] =
    /^"(.+)" is not (?:an approver or a role|an email address)\./.exec(message) ?? [];
  if (name === undefined || name.includes("@")) return message;
  const people = (await peopleNamed(db, name)).slice(0, MOST_NAMESAKES);
  return people.length > 0
    ? `Give "${name}" by email address: ${people.map(({ email }) => email).join(" or ")}.`
    : message.replace(/ Use one of.*/, " Choose one from the list, or give an email address.");
}

/** The check speaks of YAML, which someone in the form does not see. */
async function forTheForm(engine: Engine, problems: Problem[], yaml: string): Promise<Problem[]> {
  const read = readPlain(yaml);
  const worded: Problem[] = [];
  for (const problem of problems) {
    const isEmpty = !Array.isArray(read) && valueAt(read.value, problem.path ?? []) === "";
    const message = isEmpty
      ? "Fill in the empty field, or remove it."
      : await withAddress(engine, withoutYaml(problem.message));
    worded.push({ ...problem, message });
  }
  return worded;
}

function meaningsIn({ rules, groups, places }: PolicyForm, { source }: Policy): Review["meanings"] {
  const typed = [...rules, ...groups.flatMap((group) => group.rules)]
    .flatMap(({ when, limits }) => [
      ...when,
      ...limits.flatMap(({ cases }) => cases.flatMap((it) => it.when)),
    ])
    .flatMap(({ key, value }) => (key === "place" || key === "from" || key === "to" ? value : []));
  return [...new Set([...typed, ...places.flatMap(({ fields }) => fields["places"] ?? [])])].map(
    (text) => {
      const meanings = splitPlaces(text).map((name) => {
        const keys = namesIn(valueAt(source.places, [name]));
        const extent = extentOf(keys);
        return extent ? `${name}: ${extent}` : (meaningOf(keys) ?? name);
      });
      return [text, meanings.join("; ")];
    },
  );
}

export async function reviewDraft(engine: Engine, draft: Draft): Promise<Review> {
  const { base, source } = await openDraft(engine, draft);
  const result = checkPolicy(source);
  const { compiled } = result;
  const updates = compiled && result.kind === "failed" ? exampleUpdates(compiled, base) : [];
  const problems = (result.kind === "failed" ? result.problems : []).filter(
    ({ path = [] }) => !updates.some(({ index }) => path[0] === "examples" && path[1] === index),
  );
  const form = drawForm(source.yaml);
  const typed = draft.form ?? form;
  return {
    yaml: source.yaml,
    form,
    problems: draft.form ? await forTheForm(engine, problems, source.yaml) : problems,
    canJudge: compiled !== undefined,
    examplesPassed: result.examples.filter(({ passed }) => passed).length,
    updates,
    titles: compiled ? staleTitles(compiled, base) : [],
    advice: compiled ? adviceOn(compiled, await directoryFor(engine.db, source.yaml)) : [],
    difference: differenceBetween(base.source, source),
    meanings: compiled && typed ? meaningsIn(typed, compiled.policy) : [],
    questions: (compiled?.policy.questions ?? []).map(({ name, label, required, choices }) => ({
      name,
      label: label.en,
      required,
      choices: choices?.map((it): [string, string] => [it.value, it.label.en]) ?? null,
    })),
  };
}

/** The same edits, on top of the version that is current now. */
export async function catchUp(
  engine: Engine,
  draft: Draft,
): Promise<Draft & { clashes: string[] }> {
  const { base, source } = await openDraft(engine, draft);
  const current = await engine.policies.current();
  const { yaml, clashes } = explained(() =>
    mergeDraft({ base: base.source.yaml, mine: source.yaml, theirs: current.source.yaml }),
  );
  const names = clashes.map(([section = "", name]) =>
    section === "rules" || section === "groups" || section === "roles"
      ? (name ?? section)
      : section,
  );
  return { basedOn: current.version, yaml, clashes: [...new Set(names.map(String))] };
}
