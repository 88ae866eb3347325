// Every model call made for a traveller: reserve its cost in the budgets, call, then record the call.
import { DAY_MS } from "../../travel/dates.js";
import { errorFields, type Log } from "../../travel/log.js";
import type { ModelClient, Reply } from "./client.js";
import type { Limits, Fallback, ModelLedger, Reservation, Scope, Task } from "./ledger.js";
import { estimateTokens, microUsdOf, type Question } from "./question.js";
import type { ModelSettings } from "./settings.js";

/** From this share of a budget on, travellers are offered the form and summaries stop. */
const NEARLY_SPENT = 0.8;
/** The part of the hourly and daily budgets that one person may spend. */
const PERSONAL_SHARE = 1 / 5;
/** Calls pause after this many timeouts in a row, or every traveller would wait out the timeout. */
const TIMEOUTS_BEFORE_PAUSE = 3;
const PAUSE_MS = 60_000;

type BudgetedResult<T> = { wrapUp: boolean; modelVersion: string | null } & (
  { fallback: null; value: T } | { fallback: Fallback }
);

/** When and where a message was written. */
type Written = { nowMs: number; timeZone: string };

export type BudgetedCall = <T>(
  task: Task,
  question: Question<T>,
  scope: Scope,
  written?: Written,
) => Promise<BudgetedResult<T>>;

export function budgetedCalls(
  model: ModelSettings,
  parts: { ledger: ModelLedger; log: Log; nowMs: () => number; client?: ModelClient },
): BudgetedCall {
  const { ledger, log, nowMs } = parts;
  let client = parts.client && Promise.resolve(parts.client);
  const silence = { read: { timeouts: 0, untilMs: 0 }, summarise: { timeouts: 0, untilMs: 0 } };

  async function admit(task: Task, wanted: Reservation): Promise<Fallback | { fullness: number }> {
    if (wanted.atMs < silence[task].untilMs) return "paused";
    if (wanted.microUsd > model.budgets.callMicroUsd) return "budget_call";
    // Summaries are optional, so they leave the last part of each budget for reading messages.
    const share = task === "read" ? 1 : NEARLY_SPENT;
    const outcome = await ledger.reserve(wanted, limitsOf(model, share));
    return outcome.kind === "over" ? `budget_${outcome.period}` : outcome;
  }

  async function call<T>(task: Task, question: Question<T>): Promise<Reply<T>> {
    client ??= import("./client.js").then(({ openClient }) => openClient(model, nowMs));
    const timeoutMs = task === "read" ? model.timeoutMs : model.summaryTimeoutMs;
    const reply = await (await client).ask(question, { timeoutMs, strict: true });
    const timedOut = reply.result.kind === "unanswered" && reply.result.why === "timeout";
    const timeouts = timedOut ? silence[task].timeouts + 1 : 0;
    silence[task] = {
      timeouts,
      untilMs: timeouts >= TIMEOUTS_BEFORE_PAUSE ? nowMs() + PAUSE_MS : 0,
    };
    return reply;
  }

  return async <T>(
    task: Task,
    question: Question<T>,
    scope: Scope,
    written?: Written,
  ): Promise<BudgetedResult<T>> => {
    const atMs = nowMs();
    const { tripId } = scope;
    const wanted = { ...scope, atMs, microUsd: microUsdOf(estimateTokens(question, model), model) };
    let fallback: Fallback | null = "internal";
    let reply: Reply<T> | null = null;
    let wrapUp = false;
    try {
      const admitted = await admit(task, wanted);
      if (typeof admitted === "string") {
        fallback = admitted;
        wrapUp = admitted.startsWith("budget_");
      } else {
        wrapUp = admitted.fullness >= NEARLY_SPENT;
        reply = await call(task, question);
        fallback = reply.result.kind === "good" ? null : reply.result.why;
      }
    } catch (error) {
      log.error({ tripId, task, ...errorFields(error) }, "Could not ask the model");
    }

    const result = reply?.result;
    const modelVersion = reply?.modelVersion ?? null;
    const trace = {
      version: 1 as const,
      input: question.input,
      output: reply?.output ?? null,
      problem: result && result.kind !== "good" ? result.problem : null,
      timeZone: written?.timeZone ?? null,
      writtenAtMs: written?.nowMs ?? null,
    };
    try {
      await ledger.settle(
        {
          atMs,
          task,
          model: model.name,
          modelVersion,
          promptVersion: question.prompt.version,
          sent: reply !== null,
          fallback,
          inputTokens: reply?.inputTokens ?? 0,
          outputTokens: reply?.outputTokens ?? 0,
          microUsd: reply?.microUsd ?? 0,
          durationMs: reply?.durationMs ?? 0,
        },
        reply && wanted,
        reply && model.traceDays > 0
          ? { scope, trace, untilMs: atMs + model.traceDays * DAY_MS }
          : null,
      );
    } catch (error) {
      log.error({ tripId, task, ...errorFields(error) }, "Could not record a model call");
    }

    if (result?.kind === "good")
      return { fallback: null, value: result.value, wrapUp, modelVersion };
    // Only an outage is described in the log. A complaint about an answer can quote the traveller.
    const problem = result?.kind === "unanswered" ? result.problem : null;
    log.warn({ tripId, task, fallback, problem }, "Went on without the model");
    return { fallback: fallback ?? "internal", wrapUp, modelVersion };
  };
}

function limitsOf({ budgets }: ModelSettings, share: number): Limits {
  // However small the budget, one person's share is enough for one call.
  const personal = (microUsd: number): number =>
    Math.max(microUsd * PERSONAL_SHARE, budgets.callMicroUsd);
  return {
    trip: budgets.tripMicroUsd * share,
    hour: budgets.hourMicroUsd * share,
    day: budgets.dayMicroUsd * share,
    person_hour: personal(budgets.hourMicroUsd) * share,
    person_day: personal(budgets.dayMicroUsd) * share,
  };
}
