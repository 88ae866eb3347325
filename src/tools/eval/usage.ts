import type { UsageRow } from "../../language/model/ledger.js";

type Usage = {
  /** Times that the model was wanted, whether or not a request was sent. */
  wanted: number;
  calls: number;
  inputTokens: number;
  outputTokens: number;
  microUsd: number;
  meanMs: number | null;
  fallbacks: Record<string, number>;
};

type UsageSummary = Usage & {
  prompts: (Usage & { task: string; model: string; promptVersion: string })[];
};

export type UsageReport = UsageSummary & {
  days: number;
  hourMicroUsd: number;
  dayMicroUsd: number;
};

export function summariseUsage(rows: readonly UsageRow[]): UsageSummary {
  const keyOf = (row: UsageRow) => JSON.stringify([row.task, row.model, row.promptVersion]);
  const groups = new Map(rows.map((row) => [keyOf(row), row]));
  return {
    ...totalOf(rows),
    prompts: [...groups].map(([key, { task, model, promptVersion }]) => ({
      task,
      model,
      promptVersion,
      ...totalOf(rows.filter((row) => keyOf(row) === key)),
    })),
  };
}

function totalOf(rows: readonly UsageRow[]): Usage {
  const sum = (part: (row: UsageRow) => number) =>
    rows.reduce((total, row) => total + part(row), 0);
  const calls = sum(({ sent, count }) => (sent ? count : 0));
  const fallbacks: Usage["fallbacks"] = {};
  for (const { fallback, count } of rows) {
    if (fallback) fallbacks[fallback] = (fallbacks[fallback] ?? 0) + count;
  }
  return {
    wanted: sum(({ count }) => count),
    calls,
    inputTokens: sum(({ inputTokens }) => inputTokens),
    outputTokens: sum(({ outputTokens }) => outputTokens),
    microUsd: sum(({ microUsd }) => microUsd),
    meanMs: calls > 0 ? Math.round(sum(({ durationMs }) => durationMs) / calls) : null,
    fallbacks,
  };
}
