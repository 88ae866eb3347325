import { z } from "zod";
import type { Task } from "../../language/model/ledger.js";
import { loadPrompt, PromptNotUsable, type Prompt } from "../../language/model/prompts.js";
import { REASONING_EFFORTS, type ModelSettings } from "../../language/model/settings.js";
import { decimal, oneWord, readSetting, SettingsError, type Environment } from "./setting.js";

const OPENAI_URL = "https://api.openai.com/v1";
const MICRO_USD = 1_000_000;
const PRICE_FORM = "US dollars for a million tokens as a plain number";
const BUDGET_FORM = "US dollars as a plain number";

export const dollarsSchema = decimal.pipe(z.number().max(1_000_000));

/** Takes an address as a portal shows it, and gives the one that the client needs. */
export const baseUrlSchema = z
  .url({ protocol: /^https?$/ })
  .transform((address) => new URL(address))
  .refine((url) => url.username === "" && url.password === "")
  .transform((url) => {
    const path = url.pathname.replace(/\/+$/, "").replace(/\/chat\/completions$/, "");
    const bareAzure = path === "" && /\.azure\.(com|us|cn)$/.test(url.hostname);
    return url.origin + (bareAzure ? "/openai/v1" : path) + url.search;
  });

/** Null without OPENAI_MODEL: a key alone, which many shells export, sends nothing anywhere. */
export function readModelSettings(env: Environment): ModelSettings | null {
  const name = readSetting(
    env,
    "OPENAI_MODEL",
    z.string().regex(/^[!-~]{1,200}$/),
    "Give the model's name, or on Azure the deployment's, without spaces.",
  );
  if (!name) return null;

  const baseUrl =
    readSetting(
      env,
      "OPENAI_BASE_URL",
      baseUrlSchema,
      "Give an address such as http://localhost:11434/v1, with no password in it, or unset it for OpenAI.",
    ) ?? OPENAI_URL;
  const keyFix = "Paste the key again, with no spaces or line breaks.";
  const apiKey = readSetting(env, "OPENAI_API_KEY", oneWord, keyFix) ?? null;
  if (apiKey === null && /\.(openai\.com|azure\.(com|us|cn))$/.test(new URL(baseUrl).hostname)) {
    throw new SettingsError(
      "OPENAI_API_KEY",
      "is not set, and OPENAI_MODEL is",
      "Set the key, or set OPENAI_BASE_URL to a local server, " +
        "or unset OPENAI_MODEL to use the built-in reader alone.",
    );
  }

  const read = <T>(setting: string, schema: z.ZodType<T>, fix: string): T | undefined =>
    readSetting(env, `WAYLEAVE_MODEL_${setting}`, schema, fix);
  const number = (setting: string, schema: z.ZodType<number>, form: string, usual: number) =>
    read(setting, schema, `Give ${form}, such as ${usual}.`) ?? usual;
  const price = (side: string, usual: number) =>
    number(`PRICE_${side}`, dollarsSchema, PRICE_FORM, usual);
  const budget = (period: string, usual: number) =>
    Math.round(MICRO_USD * number(`BUDGET_${period}`, dollarsSchema, BUDGET_FORM, usual));
  const count = (setting: string, least: number, most: number, usual: number) => {
    const schema = decimal.pipe(z.int().min(least).max(most));
    return number(setting, schema, `a whole number from ${least} to ${most}`, usual);
  };
  const effortFix = `Give one of ${REASONING_EFFORTS.join(", ")}, or unset it.`;

  return {
    name,
    baseUrl,
    apiKey,
    prices: { input: price("INPUT", 2.5), output: price("OUTPUT", 10) },
    budgets: {
      callMicroUsd: budget("CALL", 0.05),
      tripMicroUsd: budget("TRIP", 0.25),
      hourMicroUsd: budget("HOUR", 2),
      dayMicroUsd: budget("DAY", 10),
    },
    maxOutputTokens: count("MAX_OUTPUT_TOKENS", 16, 32_000, 1000),
    reasoningEffort: read("REASONING_EFFORT", z.enum(REASONING_EFFORTS), effortFix) ?? null,
    timeoutMs: count("TIMEOUT_MS", 1, 120_000, 8000),
    summaryTimeoutMs: count("SUMMARY_TIMEOUT_MS", 0, 120_000, 2000),
    traceDays: count("TRACE_DAYS", 0, 365, 30),
    prompts: {
      read: promptFrom(env, "WAYLEAVE_MODEL_READ_PROMPT", "read"),
      summarise: promptFrom(env, "WAYLEAVE_MODEL_SUMMARY_PROMPT", "summarise"),
    },
  };
}

function promptFrom(env: Environment, setting: string, task: Task): Prompt {
  try {
    return loadPrompt(task, env[setting]?.trim() || undefined);
  } catch (error) {
    if (error instanceof PromptNotUsable)
      throw new SettingsError(setting, "is not valid", error.message);
    throw error;
  }
}
