import { writeFile } from "node:fs/promises";
import type { Command } from "commander";
import { z } from "zod";
import { Refusal } from "../../../admin/refusal.js";
import { usageText } from "../../../tools/eval/report-text.js";
import { errorFields } from "../../../travel/log.js";
import { runOperation } from "../../operations/operations.js";
import { baseUrlSchema, dollarsSchema, readModelSettings } from "../../settings/model.js";
import { oneWord } from "../../settings/setting.js";
import { note, print, printJson } from "../../terminal.js";
import { parsedBy, wholeNumber } from "../arguments.js";
import type { RunOptions } from "./eval-run.js";

const modelName = parsedBy(oneWord, "Give a model's name, without spaces.");
const prices = parsedBy(
  z
    .string()
    .transform((text) => text.split(","))
    .pipe(z.tuple([dollarsSchema, dollarsSchema])),
  "Give dollars for a million input and output tokens, such as 0.4,1.6.",
);

const EXAMPLES = `
Examples:
  wayleave eval export --out cases.jsonl
  wayleave eval run cases.jsonl --candidate new-model --judge other-model
  wayleave eval run cases.jsonl --read-prompt my-prompt.txt --no-strict
  wayleave eval usage --days 30`;

export function register(program: Command): void {
  const evaluate = program
    .command("eval")
    .description("compare readers, models and prompts")
    .addHelpText("afterAll", EXAMPLES);

  evaluate
    .command("export")
    .description("turn traces into a data set, with personal details removed")
    .option("--out <file>", "write a new file, instead of standard output")
    .option("--days <n>", "how far back to go", wholeNumber(1, 400), 30)
    .option("--limit <n>", "the most traces to take, newest first", wholeNumber(1, 100_000), 1000)
    .action(runExport);

  evaluate
    .command("run")
    .description("run a data set against the built-in reader, the production model and a candidate")
    .argument("<file>", "one case a line, as `eval export` writes them")
    .option("--candidate <model>", "the model to try (default: OPENAI_MODEL)", modelName)
    .option(
      "--candidate-url <url>",
      "its server, if another; its key goes in WAYLEAVE_CANDIDATE_API_KEY",
      parsedBy(baseUrlSchema, "Give an address such as http://localhost:11434/v1."),
    )
    .option("--candidate-prices <in,out>", "its dollars for a million tokens", prices)
    .option("--read-prompt <file>", "the reading prompt to try: a file, or a shipped version")
    .option("--summary-prompt <file>", "the summary prompt to try")
    .option("--judge <model>", "a different model that gives a second opinion", modelName)
    .option("--no-strict", "ask without strict output, which hides format faults")
    .option(
      "--budget <dollars>",
      "the most that this run may spend",
      parsedBy(dollarsSchema, "Give US dollars as a plain number."),
      5,
    )
    .option("--limit <n>", "run only the first cases", wholeNumber(1, 100_000))
    .option("--concurrency <n>", "cases in flight at once", wholeNumber(1, 64), 4)
    .addHelpText("after", "\nExit status 1: a case got worse, or a call went unanswered.")
    .action(async (file: string, options: RunOptions, command: Command) => {
      await (await import("./eval-run.js")).runEvaluation(file, options, command);
    });

  evaluate
    .command("usage")
    .description("show the model's calls, cost and fallbacks")
    .option("--days <n>", "how far back to go", wholeNumber(1, 400), 7)
    .action(async (options: { days: number; json?: boolean }) => {
      const budgets = readModelSettings(process.env)?.budgets ?? null;
      const usage = await runOperation("eval usage", { days: options.days });
      print(options, { ...usage, budgets }, () => usageText(usage, budgets));
    });
}

type ExportOptions = { out?: string; days: number; limit: number; json?: boolean };

async function runExport(options: ExportOptions): Promise<void> {
  const { out, days, limit } = options;
  const traceDays = readModelSettings(process.env)?.traceDays ?? null;
  const cases = await runOperation("eval export", { days, limit, traceDays });
  if (cases.length === 0) {
    throw new Refusal(
      "no_traces",
      `There are no traces from the last ${days} days. They are made when a model is ` +
        "called (OPENAI_MODEL), and kept for WAYLEAVE_MODEL_TRACE_DAYS.",
    );
  }
  const lines = cases.map((each) => JSON.stringify(each)).join("\n");
  if (out === undefined) print(options, cases, () => lines);
  else {
    // An earlier export may hold labels that somebody has since corrected.
    await writeFile(out, `${lines}\n`, { flag: "wx", mode: 0o600 }).catch((error: unknown) => {
      const { code } = errorFields(error);
      const why = code === "EEXIST" ? "it already exists" : code;
      throw new Refusal("cannot_write", `Cannot write ${out}: ${why}. Choose another --out.`);
    });
    if (options.json) printJson({ file: out, cases: cases.length });
  }
  note(
    `Cases exported: ${cases.length}. Their labels are what production read, right or wrong, and a ` +
      "name that is not in the directory may remain. Review them before you rely on or share them.",
  );
}
