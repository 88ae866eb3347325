// What a run shows. Only the strict checker decides it: a judge's opinion is listed, never obeyed.
import { CONTENDERS } from "./run.js";
import type { Attempt, CaseResult, Contender, Plan, Run } from "./run.js";

export type Column = {
  reader: Contender;
  model: string | null;
  /** As the server named them. */
  modelVersions: string[];
  prompts: string[];
  cases: number;
  passed: number;
  faults: Partial<Record<NonNullable<Attempt["fault"]>, number>>;
  silentlyWrong: number;
  needlessQuestions: number;
  judgePassed: number | null;
  microUsd: number;
  medianMs: number | null;
};

export type Finding = { id: string; text: string; reader: Contender; problem: string };

export type Report = {
  /** "incomplete" when a call went unanswered, since the cases that it hides could be worse. */
  verdict: "passed" | "regression" | "incomplete";
  stopped: string | null;
  strictOutput: boolean;
  /** What the candidate is compared with. Null without a candidate. */
  baseline: Contender | null;
  judge: string | null;
  microUsd: number;
  readers: Column[];
  worse: Finding[];
  better: Finding[];
  disagreements: (Finding & { strict: "pass" | "fail"; judge: "pass" | "fail"; reason: string })[];
  unanswered: Finding[];
  cases: CaseResult[];
};

export function reportOn({ results, microUsd, stopped }: Run, plan: Plan): Report {
  const baseline = plan.candidate && (plan.production ? "production" : "built-in");
  const worse: Finding[] = [];
  const better: Finding[] = [];
  const unanswered: Finding[] = [];
  const disagreements: Report["disagreements"] = [];
  for (const { id, text, attempts } of results) {
    for (const reader of CONTENDERS) {
      const attempt = attempts[reader];
      if (!attempt) continue;
      const { fault, judge } = attempt;
      const finding = { id, text, reader, problem: attempt.problem ?? "" };
      const strict = fault === null ? "pass" : "fail";
      if (fault === "unanswered") unanswered.push(finding);
      else if (judge?.verdict === "unanswered") {
        unanswered.push({ ...finding, problem: `not judged: ${judge.reason}` });
      } else if (judge && judge.verdict !== strict) {
        disagreements.push({ ...finding, strict, judge: judge.verdict, reason: judge.reason });
      }
    }
    const [before, after] = [baseline && attempts[baseline], attempts.candidate];
    if (!before || !after || before.fault === "unanswered" || after.fault === "unanswered")
      continue;
    const finding = { id, text, reader: "candidate" as const };
    if (badness(after) > badness(before)) worse.push({ ...finding, problem: after.problem ?? "" });
    if (badness(after) < badness(before))
      better.push({ ...finding, problem: before.problem ?? "" });
  }
  return {
    verdict: worse.length > 0 ? "regression" : unanswered.length > 0 ? "incomplete" : "passed",
    stopped,
    strictOutput: plan.strict,
    baseline,
    judge: plan.judge?.name ?? null,
    microUsd,
    readers: CONTENDERS.filter((reader) => reader === "built-in" || plan[reader]).map((reader) =>
      columnOf(reader, results, plan),
    ),
    worse,
    better,
    disagreements,
    unanswered,
    cases: results,
  };
}

/** A pass, then a gap or a question, then an unusable answer, then a wrong value that goes unseen. */
function badness({ fault, silentlyWrong }: Attempt): number {
  if (fault === null) return 0;
  if (fault !== "wrong_value") return 2;
  return silentlyWrong ? 3 : 1;
}

function columnOf(reader: Contender, results: CaseResult[], plan: Plan): Column {
  const model = reader === "built-in" ? null : plan[reader];
  const attempts = results.flatMap((result) => result.attempts[reader] ?? []);
  const count = (holds: (attempt: Attempt) => boolean) => attempts.filter(holds).length;
  const calls = attempts.flatMap(({ call }) => call ?? []);
  const durations = calls.map(({ durationMs }) => durationMs).toSorted((a, b) => a - b);
  const faults: Column["faults"] = {};
  for (const { fault } of attempts) if (fault) faults[fault] = (faults[fault] ?? 0) + 1;
  return {
    reader,
    model: model?.name ?? null,
    modelVersions: [...new Set(calls.flatMap(({ modelVersion }) => modelVersion ?? []))],
    prompts: model ? [model.prompts.read.version, model.prompts.summarise.version] : [],
    cases: attempts.length,
    passed: count(({ fault }) => fault === null),
    faults,
    silentlyWrong: count(({ silentlyWrong }) => silentlyWrong),
    needlessQuestions: count(({ needlessQuestion }) => needlessQuestion),
    judgePassed: model && plan.judge ? count(({ judge }) => judge?.verdict === "pass") : null,
    microUsd: calls.reduce((sum, call) => sum + call.microUsd, 0),
    medianMs: durations[Math.floor(durations.length / 2)] ?? null,
  };
}
