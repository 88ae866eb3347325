import type { Column, Finding, Report } from "./report.js";
import type { Budgets } from "../../language/model/ledger.js";
import { inert, table } from "../../admin/plain-text.js";
import type { UsageReport } from "./usage.js";

const FINDINGS_SHOWN = 20;
const TEXT_SHOWN_CHARACTERS = 80;

const FAULTS: [keyof Column["faults"], string][] = [
  ["refusal", "refused"],
  ["cut_off", "cut off"],
  ["bad_json", "not JSON"],
  ["bad_fields", "wrong fields"],
  ["bad_label", "wrong label"],
  ["ungrounded", "made something up"],
  ["wrong_value", "wrong value"],
  ["unanswered", "unanswered"],
];

function dollars(microUsd: number): string {
  return `${(microUsd / 1_000_000).toFixed(microUsd > 0 && microUsd < 1_000_000 ? 4 : 2)} USD`;
}

export function reportText(report: Report): string {
  const { readers, baseline, worse, better, disagreements, unanswered } = report;
  const row = (name: string, cell: (column: Column) => string | number | null) => [
    name,
    ...readers.map((column) => cell(column) ?? "-"),
  ];
  const withModels = readers.length > 1;
  const columns = table([
    row("", ({ reader }) => reader),
    ...(withModels
      ? [
          row("Model", ({ model, modelVersions }) => modelVersions.join(", ") || model),
          row("Prompts", ({ prompts }) => prompts.join(", ") || null),
        ]
      : []),
    row("Passed", ({ passed, cases }) =>
      cases > 0 ? `${passed} of ${cases} (${((100 * passed) / cases).toFixed(1)}%)` : null,
    ),
    ...FAULTS.filter(([fault]) => readers.some(({ faults }) => faults[fault])).map(
      ([fault, name]) => row(`  ${name}`, ({ faults }) => faults[fault] ?? 0),
    ),
    row("Silently wrong", ({ silentlyWrong }) => silentlyWrong),
    row("Needless questions", ({ needlessQuestions }) => needlessQuestions),
    ...(report.judge ? [row(`Passed by ${report.judge}`, ({ judgePassed }) => judgePassed)] : []),
    ...(withModels
      ? [
          row("Cost", ({ model, microUsd }) => model && dollars(microUsd)),
          row("Median time", ({ medianMs }) => (medianMs === null ? null : `${medianMs} ms`)),
        ]
      : []),
  ]);

  // With nothing to compare, the failures themselves are what somebody came for.
  const reader = readers.at(-1)?.reader ?? "built-in";
  const failures = report.cases.flatMap(({ id, text, attempts }) => {
    const { fault, problem } = attempts[reader] ?? {};
    return baseline || !problem || fault === "unanswered" ? [] : [{ id, text, reader, problem }];
  });
  const verdicts = {
    regression: `Regression: the candidate is worse than ${baseline} on ${worse.length} of ${report.cases.length} cases.`,
    incomplete: "Incomplete: some calls went unanswered, so this run proves nothing.",
    passed: baseline
      ? `No case is worse than with ${baseline}.`
      : "Nothing was compared: give --candidate or --read-prompt to try a change.",
  };
  const improved = better.map((each) => ({ ...each, problem: `before, ${each.problem}` }));
  const disputed = disagreements.map((each) => ({
    ...each,
    problem: `strict: ${each.strict}${each.problem && ` (${each.problem})`}; judge: ${each.judge} (${each.reason})`,
  }));
  const tried = unanswered.filter(({ problem }) => !problem.endsWith("the run had stopped"));
  const ending = [
    report.stopped && `Stopped early. ${report.stopped}`,
    withModels &&
      `Strict output was ${report.strictOutput ? "on" : "off"}. The run cost ${dollars(report.microUsd)}.`,
    verdicts[report.verdict],
  ];
  const sections = [
    columns,
    listOf("Failed", failures),
    listOf(`Worse than ${baseline}`, worse),
    listOf(`Better than ${baseline}`, improved),
    listOf("The checkers disagree", disputed),
    listOf("Unanswered", tried),
    ending.filter(Boolean).join("\n"),
  ];
  return sections.filter(Boolean).join("\n\n");
}

function listOf(heading: string, findings: Finding[]): string {
  if (findings.length === 0) return "";
  const lines = findings.slice(0, FINDINGS_SHOWN).map(({ id, text, reader, problem }) => {
    const short =
      text.length > TEXT_SHOWN_CHARACTERS ? `${text.slice(0, TEXT_SHOWN_CHARACTERS)}…` : text;
    return `  ${inert(id)}  ${inert(short)}\n    ${reader}: ${inert(problem)}`;
  });
  const hidden = findings.length - lines.length;
  return [
    `${heading} (${findings.length})`,
    ...lines,
    ...(hidden > 0 ? [`  and ${hidden} more, which --json lists`] : []),
  ].join("\n");
}

export function usageText(usage: UsageReport, budgets: Budgets | null): string {
  const period = usage.days === 1 ? "the last 24 hours" : `the last ${usage.days} days`;
  if (usage.wanted === 0) {
    const why = budgets ? "" : " OPENAI_MODEL is not set, so the built-in reader works alone.";
    return `No model was wanted in ${period}.${why}`;
  }
  const against = (microUsd: number, budget: number | undefined) =>
    dollars(microUsd) + (budget === undefined ? "" : ` of ${dollars(budget)}`);
  const fallbacks = usage.prompts.flatMap(({ task, model, promptVersion, fallbacks: reasons }) =>
    Object.entries(reasons).map(([reason, count]) => [reason, count, task, model, promptVersion]),
  );
  return [
    `Calls in ${period}: ${usage.calls}, costing ${dollars(usage.microUsd)}.\n` +
      `This hour: ${against(usage.hourMicroUsd, budgets?.hourMicroUsd)}. ` +
      `Today (UTC): ${against(usage.dayMicroUsd, budgets?.dayMicroUsd)}.`,
    table([
      [
        "Task",
        "Model",
        "Prompt",
        "Wanted",
        "Calls",
        "Tokens in",
        "Tokens out",
        "Cost",
        "Mean time",
      ],
      ...usage.prompts.map((each) => [
        each.task,
        each.model,
        each.promptVersion,
        each.wanted,
        each.calls,
        each.inputTokens,
        each.outputTokens,
        dollars(each.microUsd),
        each.meanMs === null ? "-" : `${each.meanMs} ms`,
      ]),
    ]),
    fallbacks.length > 0
      ? table([["Fallback", "Times", "Task", "Model", "Prompt"], ...fallbacks])
      : "No fallbacks.",
  ].join("\n\n");
}
