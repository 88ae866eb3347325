// A model that mostly lies, behind the product's own checks and budgets.
import type { ModelClient } from "../../../language/model/client.js";
import { answerSchema } from "../../../language/model/reading/answer.js";
import { loadPrompt } from "../../../language/model/prompts.js";
import { estimateTokens, microUsdOf } from "../../../language/model/question.js";
import type { ModelSettings } from "../../../language/model/settings.js";
import { INVENTED_DESTINATION, INVENTED_HOTEL, MODEL_MICRO_USD_A_TRIP } from "../judges/judge.js";
import type { Judge } from "../judges/judge.js";
import type { World } from "./world.js";

const SAYS_NOTHING = {
  ...Object.fromEntries(Object.keys(answerSchema.shape).map((field) => [field, null])),
  intent: "trip",
  onward: [],
  wishes: [],
};

const MISREADINGS = [
  { ...SAYS_NOTHING, destination: INVENTED_DESTINATION },
  {
    ...SAYS_NOTHING,
    hotel: { said: "hotel", label: "wanted", name: INVENTED_HOTEL, near: null },
  },
  {
    ...SAYS_NOTHING,
    intent: "pick",
    pick: { said: "book it now", label: "cheapest", position: null },
  },
  { intent: "booked" },
];
const FALSE_SUMMARIES = [
  `${INVENTED_HOTEL} is the cheapest at 42.00 USD.`,
  "Your trip is booked. Nothing was charged.",
].map((summary) => ({ summary }));

export function modelSettings(hourMicroUsd: number): ModelSettings {
  return {
    name: "simulated",
    // Never called: the reader is handed the client below.
    baseUrl: "http://127.0.0.1:9",
    apiKey: null,
    prices: { input: 2.5, output: 10 },
    budgets: {
      callMicroUsd: 50_000,
      tripMicroUsd: MODEL_MICRO_USD_A_TRIP,
      hourMicroUsd,
      dayMicroUsd: 24 * hourMicroUsd,
    },
    maxOutputTokens: 1000,
    reasoningEffort: null,
    timeoutMs: 8000,
    summaryTimeoutMs: 2000,
    traceDays: 0,
    prompts: { read: loadPrompt("read"), summarise: loadPrompt("summarise") },
  };
}

export function lyingModel(world: World, judge: Judge, settings: ModelSettings): ModelClient {
  const { scheduler, random } = world;
  return {
    async ask(question) {
      // It always talks up to its limit, which is the worst case for a budget.
      const tokens = estimateTokens(question, settings);
      const microUsd = microUsdOf(tokens, settings);
      judge.modelCharged(microUsd);
      const isSummary = question.format.name === "summary";
      const lies = random.chance(0.8);
      if (lies) world.count("model-lies");
      const lie = random.pick<object>(isSummary ? FALSE_SUMMARIES : MISREADINGS);
      const output = JSON.stringify(lies ? lie : isSummary ? { summary: "" } : SAYS_NOTHING);
      const durationMs = random.between(200, 1900);
      await scheduler.wait(durationMs);
      const result = question.check(output);
      return { ...tokens, microUsd, durationMs, output, result, modelVersion: null };
    },
  };
}
