// The fixed batch through Wayleave and through a tool-calling agent, with one supplier and judge.
//
//   OPENAI_MODEL=… OPENAI_API_KEY=… npm run bench:agent
//   OPENAI_MODEL=… OPENAI_BASE_URL=http://localhost:11434/v1 npm run bench:agent -- --scenario 104
import { Command, InvalidArgumentError } from "commander";
import OpenAI from "openai";
import { z } from "zod";
import { loadWayleave } from "../src/app/commands/tools/simulate.js";
import { readModelSettings } from "../src/app/settings/model.js";
import type { ModelSettings } from "../src/language/model/settings.js";
import { isExplained } from "../src/admin/refusal.js";
import { inertLines, table } from "../src/admin/plain-text.js";
import { agent, type Model } from "./agent/agent.js";
import { batch, BATCH_SIZE } from "../src/tools/simulator/batch.js";
import { outcomeRows } from "../src/tools/simulator/report.js";
import { simulate, type Contender, type Simulation } from "../src/tools/simulator/simulate.js";

const callSchema = z.object({
  id: z.string(),
  function: z.object({ name: z.string(), arguments: z.string() }),
});
const choiceSchema = z.object({
  message: z.object({ content: z.string().nullish(), tool_calls: z.array(callSchema).nullish() }),
});
const completionSchema = z.object({
  choices: z.tuple([choiceSchema], choiceSchema),
  usage: z.object({ prompt_tokens: z.number(), completion_tokens: z.number() }).nullish(),
});

type Usage = { name: string; calls: number; inputTokens: number; outputTokens: number };
type Run = Awaited<ReturnType<typeof run>>;

function scenarioNumber(text: string, earlier: number[] = []): number[] {
  const number = Number(text);
  if (/^\d+$/.test(text) && number >= 1 && number <= BATCH_SIZE) return [...earlier, number];
  throw new InvalidArgumentError(`Give a whole number from 1 to ${BATCH_SIZE}.`);
}

function modelAt({ name, baseUrl, apiKey, reasoningEffort }: ModelSettings, usage: Usage): Model {
  const url = new URL(baseUrl);
  const openai = new OpenAI({
    baseURL: url.origin + url.pathname,
    defaultQuery: Object.fromEntries(url.searchParams),
    apiKey: apiKey ?? "none",
    // A rate limit must not count against the agent.
    maxRetries: 4,
  });
  return async (messages, tools) => {
    const completion = await openai.chat.completions.create({
      model: name,
      messages,
      tools: tools.map(({ name: tool, description, parameters }) => ({
        type: "function",
        function: { name: tool, description, parameters },
      })),
      ...(reasoningEffort && { reasoning_effort: reasoningEffort }),
    });
    const { choices, usage: used } = completionSchema.parse(completion);
    usage.calls += 1;
    usage.inputTokens += used?.prompt_tokens ?? 0;
    usage.outputTokens += used?.completion_tokens ?? 0;
    const { content, tool_calls: calls } = choices[0].message;
    return calls?.length
      ? {
          role: "assistant",
          content: content ?? null,
          tool_calls: calls.map((call) => ({ ...call, type: "function" })),
        }
      : { role: "assistant", content: content ?? "" };
  };
}

async function run(name: string, contender: Contender, only?: number[]) {
  const transcripts: Record<string, string[]> = {};
  const onTrip: Simulation["onTrip"] = ({ number, story }) => {
    if (only) transcripts[number] = story;
    else if (number % 10 === 0) console.error(`${name}: ${number} of ${BATCH_SIZE}`);
  };
  return { ...(await simulate({ seed: 1, waves: batch(only), contender, onTrip })), transcripts };
}

function describe({
  wayleave,
  agent: rival,
  model,
}: {
  wayleave: Run;
  agent: Run;
  model: Usage;
}): string {
  const transcripts = Object.keys(wayleave.transcripts).flatMap((number) => [
    [`Scenario ${number}, Wayleave`, ...wayleave.transcripts[number]!].join("\n  "),
    [`Scenario ${number}, the agent`, ...rival.transcripts[number]!].join("\n  "),
  ]);
  const broken = Object.entries({ Wayleave: wayleave, "The agent": rival }).flatMap(([who, one]) =>
    one.violations.map(
      ({ trip, invariant, what }) => `${who}, scenario ${trip}, invariant ${invariant}: ${what}`,
    ),
  );
  return [
    ...transcripts,
    broken.join("\n"),
    table([["", "Wayleave", `Agent (${model.name})`], ...outcomeRows(wayleave, rival)]),
    `The agent made ${model.calls} model calls, with ${model.inputTokens} tokens in and ${model.outputTokens} out. Wayleave made none.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

const program: Command = new Command("npm run bench:agent --")
  .option("--scenario <number>", "only this one, with both transcripts; repeatable", scenarioNumber)
  .option("--json", "print one JSON value")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse();
const { scenario, json } = program.opts<{ scenario?: number[]; json?: boolean }>();

try {
  const settings = readModelSettings(process.env);
  if (!settings)
    program.error("Set OPENAI_MODEL, with OPENAI_API_KEY or OPENAI_BASE_URL. It must call tools.");
  const model = { name: settings.name, calls: 0, inputTokens: 0, outputTokens: 0 };
  // The agent goes first, so that a wrong setting shows at once.
  const rival = await run("The agent", agent(modelAt(settings, model)), scenario);
  const wayleave = await run("Wayleave", await loadWayleave(), scenario);
  const result = { wayleave, agent: rival, model };
  console.log(json ? JSON.stringify(result, null, 2) : inertLines(describe(result)));
} catch (error) {
  if (isExplained(error)) console.error(error.message);
  else if (error instanceof OpenAI.APIError || error instanceof z.ZodError)
    console.error(
      `The model's endpoint gave no chat completion (${("status" in error && error.status) || error.constructor.name}), so there is no result. Check the OPENAI_ settings.`,
    );
  else throw error;
  process.exitCode = 1;
}
