import { readFile } from "node:fs/promises";
import type { Command } from "commander";
import { parseCases, type Case } from "../../../tools/eval/cases.js";
import { reportOn } from "../../../tools/eval/report.js";
import { runCases, type Plan } from "../../../tools/eval/run.js";
import type { Task } from "../../../language/model/ledger.js";
import { loadPrompt, PromptNotUsable, type Prompt } from "../../../language/model/prompts.js";
import type { ModelSettings } from "../../../language/model/settings.js";
import { UnreadableFile } from "../../../spreadsheet/sheet.js";
import { decodeText } from "../../../spreadsheet/decode.js";
import { errorFields } from "../../../travel/log.js";
import { Refusal } from "../../../admin/refusal.js";
import { note, print } from "../../terminal.js";
import { readModelSettings } from "../../settings/model.js";
import { oneWord, readSetting, SettingsError, type Environment } from "../../settings/setting.js";
import { reportText } from "../../../tools/eval/report-text.js";

export type RunOptions = {
  candidate?: string;
  candidateUrl?: string;
  candidatePrices?: [number, number];
  readPrompt?: string;
  summaryPrompt?: string;
  judge?: string;
  strict: boolean;
  budget: number;
  limit?: number;
  concurrency: number;
  json?: boolean;
};

const PROBLEMS_SHOWN = 10;
const PROGRESS_EVERY = 50;
/** Nobody is waiting on a judge, and it is often a slower model than those that it judges. */
const JUDGE_TIMEOUT_MS = 60_000;

export async function runEvaluation(
  file: string,
  options: RunOptions,
  command: Command,
): Promise<void> {
  const plan = planOf(options, process.env, (mistake) => command.error(`error: ${mistake}`));
  const cases = (await readCases(file)).slice(0, options.limit);
  if (options.summaryPrompt && !cases.some(({ task }) => task === "summarise")) {
    throw new Refusal(
      "nothing_to_compare",
      `No case taken from ${file} is a summary, so --summary-prompt would go untested.`,
    );
  }
  const run = await runCases(cases, plan, {
    nowMs: Date.now,
    onProgress(done) {
      const slow = plan.production ?? plan.candidate;
      if (slow && done % PROGRESS_EVERY === 0) note(`${done} of ${cases.length} cases`);
    },
  });
  const report = reportOn(run, plan);
  print(options, report, () => reportText(report));
  if (report.verdict !== "passed") process.exitCode = 1;
}

function planOf(
  options: RunOptions,
  env: Environment,
  wrongUsage: (mistake: string) => never,
): Plan {
  const production = readModelSettings(env);
  const { candidate: name, candidateUrl, candidatePrices, readPrompt, summaryPrompt } = options;
  const wanted = [name, candidateUrl, candidatePrices, readPrompt, summaryPrompt].some(Boolean);
  const candidate = wanted ? candidateOf(options, env) : null;
  if (wanted && !candidate)
    wrongUsage("there is no model to try. Give --candidate, or set OPENAI_MODEL.");

  let judge: ModelSettings | null = null;
  if (options.judge !== undefined) {
    const host =
      production ??
      candidate ??
      wrongUsage("there is no model to judge. Give --candidate, or set OPENAI_MODEL.");
    const judged = [production, candidate].map((model) => model?.name.toLowerCase());
    if (judged.includes(options.judge.toLowerCase()))
      wrongUsage("a model goes easy on its own answers. Choose a different one for --judge.");
    judge = { ...host, name: options.judge, reasoningEffort: null, timeoutMs: JUDGE_TIMEOUT_MS };
  }
  const { strict, concurrency, budget } = options;
  return { production, candidate, judge, strict, concurrency, budgetMicroUsd: budget * 1_000_000 };
}

function candidateOf(options: RunOptions, env: Environment): ModelSettings | null {
  const ownKey = readSetting(env, "WAYLEAVE_CANDIDATE_API_KEY", oneWord, "Paste the key again.");
  // Production's key never goes to another server.
  const server = options.candidateUrl
    ? { OPENAI_BASE_URL: options.candidateUrl, OPENAI_API_KEY: ownKey }
    : { OPENAI_API_KEY: ownKey ?? env.OPENAI_API_KEY };
  let model: ModelSettings | null;
  try {
    const OPENAI_MODEL = options.candidate ?? env.OPENAI_MODEL;
    model = readModelSettings({ ...env, ...server, OPENAI_MODEL });
  } catch (error) {
    if (!(error instanceof SettingsError && error.setting === "OPENAI_API_KEY")) throw error;
    throw new SettingsError(
      "WAYLEAVE_CANDIDATE_API_KEY",
      "is not set",
      "Set it to the key for the candidate's server, or give a local one with --candidate-url.",
    );
  }
  if (!model) return null;
  const [input, output] = options.candidatePrices ?? [model.prices.input, model.prices.output];
  return {
    ...model,
    prices: { input, output },
    prompts: {
      read: promptFrom("read", options.readPrompt) ?? model.prompts.read,
      summarise: promptFrom("summarise", options.summaryPrompt) ?? model.prompts.summarise,
    },
  };
}

function promptFrom(task: Task, given: string | undefined): Prompt | null {
  try {
    return given === undefined ? null : loadPrompt(task, given);
  } catch (error) {
    throw error instanceof PromptNotUsable ? new Refusal(error.code, error.message) : error;
  }
}

async function readCases(file: string): Promise<Case[]> {
  let text: string;
  try {
    ({ text } = decodeText(await readFile(file)));
  } catch (error) {
    const why = error instanceof UnreadableFile ? "it is not text" : errorFields(error).code;
    throw new Refusal(
      "cannot_read",
      `Cannot read ${file} (${why}). Make a data set with: wayleave eval export --out FILE`,
    );
  }
  const { cases, problems } = parseCases(text);
  if (problems.length > 0) {
    const more =
      problems.length > PROBLEMS_SHOWN ? [`and ${problems.length - PROBLEMS_SHOWN} more`] : [];
    const lines = [...problems.slice(0, PROBLEMS_SHOWN), ...more].map((line) => `\n  ${line}`);
    throw new Refusal("bad_cases", `Nothing was run. Fix these lines of ${file}:${lines.join("")}`);
  }
  if (cases.length === 0)
    throw new Refusal("bad_cases", `${file} holds no cases. Put one on each line.`);
  return cases;
}
