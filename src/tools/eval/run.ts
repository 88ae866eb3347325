// Puts every case to every reader. A model is asked even where the built-in reader needs no help,
// and is scored on its own answer: merged with the built-in reader's, its faults would not show.
import { setTimeout as sleep } from "node:timers/promises";
import type { Proposal } from "../../travel/proposal.js";
import { openClient, type Reply } from "../../language/model/client.js";
import type { Fault } from "../../language/model/ledger.js";
import { loadPrompt } from "../../language/model/prompts.js";
import { estimateTokens, microUsdOf, type Question } from "../../language/model/question.js";
import { readingQuestion } from "../../language/model/reading/question.js";
import type { ModelSettings } from "../../language/model/settings.js";
import { summaryQuestion } from "../../language/model/summary.js";
import { readMessage } from "../../language/read.js";
import { contextOf, type Case, type ReadingCase } from "./cases.js";
import { judgeQuestion, type Judgement } from "./judge.js";
import { score } from "./score.js";

export const CONTENDERS = ["built-in", "production", "candidate"] as const;
export type Contender = (typeof CONTENDERS)[number];

export type Plan = {
  production: ModelSettings | null;
  candidate: ModelSettings | null;
  judge: ModelSettings | null;
  /** False sends no response format, so that the server cannot hide a model's format faults. */
  strict: boolean;
  budgetMicroUsd: number;
  concurrency: number;
};

export type Attempt = {
  /** The strict checker's first objection, or null for a pass. */
  fault: Fault | "wrong_value" | "unanswered" | null;
  problem: string | null;
  silentlyWrong: boolean;
  needlessQuestion: boolean;
  judge: Judgement | { verdict: "unanswered"; reason: string } | null;
  /** Null for the built-in reader, and when the run stopped before this call. */
  call: Omit<Reply<unknown>, "result"> | null;
};

export type CaseResult = {
  id: string;
  text: string;
  attempts: Partial<Record<Contender, Attempt>>;
};

export type Run = {
  results: CaseResult[];
  microUsd: number;
  /** Why calls were left unmade, if they were. */
  stopped: string | null;
};

const TRIES = 3;
const LONGEST_WAIT_MS = 30_000;
/** More than this in a row is a broken set-up, and the remaining cases would only repeat it. */
const OUTAGES_BEFORE_STOP = 8;
const PASS = {
  fault: null,
  problem: null,
  silentlyWrong: false,
  needlessQuestion: false,
  judge: null,
  call: null,
};

export async function runCases(
  cases: readonly Case[],
  plan: Plan,
  { nowMs, onProgress }: { nowMs: () => number; onProgress?: (done: number) => void },
): Promise<Run> {
  const run: Run = { results: [], microUsd: 0, stopped: null };
  const judgePrompt = loadPrompt("judge");

  function askerFor(model: ModelSettings, strict: boolean) {
    const client = openClient(model, nowMs);
    let outages = 0;
    return async <T>(question: Question<T>): Promise<Reply<T> | null> => {
      const estimate = microUsdOf(estimateTokens(question, model), model);
      for (let tries = 1; ; tries++) {
        if (run.microUsd + estimate > plan.budgetMicroUsd) {
          run.stopped ??=
            "The next call could pass the run's budget. Raise --budget, or use --limit.";
        }
        if (run.stopped) return null;
        run.microUsd += estimate;
        const reply = await client.ask(question, { timeoutMs: model.timeoutMs, strict });
        run.microUsd += reply.microUsd - estimate;
        const { result } = reply;
        const passing =
          result.kind === "unanswered" && ["rate_limited", "server_error"].includes(result.why);
        if (passing && tries < TRIES) {
          await sleep(Math.min(result.retryAfterMs ?? tries * 1000, LONGEST_WAIT_MS));
          continue;
        }
        outages = result.kind === "unanswered" ? outages + 1 : 0;
        if (outages >= OUTAGES_BEFORE_STOP)
          run.stopped ??= `${model.name} failed ${outages} calls in a row.`;
        return reply;
      }
    };
  }

  const askJudge = plan.judge && askerFor(plan.judge, true);
  const models = (["production", "candidate"] as const).flatMap((name) => {
    const model = plan[name];
    return model ? [{ name, model, ask: askerFor(model, plan.strict) }] : [];
  });
  const judgedVersions = new Set<string>();

  async function judged(wanted: Case, given: string, output: string): Promise<Attempt["judge"]> {
    if (!askJudge) return null;
    const reply = await askJudge(judgeQuestion(wanted, given, output, judgePrompt));
    if (!reply) return { verdict: "unanswered", reason: "the run had stopped" };
    // Two names, such as an alias and a dated version, can be one model.
    if (reply.modelVersion !== null && judgedVersions.has(reply.modelVersion)) {
      run.stopped ??= `The judge is ${reply.modelVersion}, which is also being judged. Choose another model for --judge.`;
      return { verdict: "unanswered", reason: "the judge is the model being judged" };
    }
    const { result } = reply;
    return result.kind === "good"
      ? result.value
      : { verdict: "unanswered", reason: result.problem };
  }

  async function resultOf(wanted: Case): Promise<CaseResult> {
    const attempts: CaseResult["attempts"] = {};
    let questionFor: (model: ModelSettings) => Question<string | { proposal: Proposal }>;
    if (wanted.task === "summarise") {
      const { language, options } = wanted;
      questionFor = ({ prompts }) => summaryQuestion({ language, options }, prompts.summarise);
    } else {
      const context = contextOf(wanted);
      const { proposal, unread } = readMessage(wanted.text, context);
      attempts["built-in"] = scored(proposal, wanted);
      questionFor = ({ prompts }) => readingQuestion(wanted.text, context, unread, prompts.read);
    }
    for (const { name, model, ask } of models) {
      const question = questionFor(model);
      const reply = await ask(question);
      if (reply?.modelVersion) judgedVersions.add(reply.modelVersion);
      const judge = reply?.output ? await judged(wanted, question.input, reply.output) : null;
      attempts[name] = { ...checked(reply, wanted), judge };
    }
    const text =
      wanted.task === "summarise" ? `(a summary of ${wanted.options.length} options)` : wanted.text;
    return { id: wanted.id, text, attempts };
  }

  const waiting = cases.entries();
  let done = 0;
  await Promise.all(
    Array.from({ length: plan.concurrency }, async () => {
      for (const [index, wanted] of waiting) {
        run.results[index] = await resultOf(wanted);
        onProgress?.(++done);
      }
    }),
  );
  return run;
}

function checked(reply: Reply<string | { proposal: Proposal }> | null, wanted: Case): Attempt {
  if (!reply) return { ...PASS, fault: "unanswered", problem: "the run had stopped" };
  const { result, ...call } = reply;
  if (result.kind !== "good") {
    const fault = result.kind === "bad" ? result.why : "unanswered";
    return { ...PASS, fault, problem: result.problem, call };
  }
  if (wanted.task === "summarise" || typeof result.value === "string") return { ...PASS, call };
  return { ...scored(result.value.proposal, wanted), call };
}

function scored(proposal: Proposal, wanted: ReadingCase): Attempt {
  const { problems, ...kinds } = score(proposal, wanted);
  return problems.length === 0
    ? PASS
    : { ...PASS, ...kinds, fault: "wrong_value", problem: problems.join("; ") };
}
