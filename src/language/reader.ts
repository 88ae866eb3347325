// The one way in for reading a message. The built-in reader always runs; a model may add to it.
import { MINUTE_MS } from "../travel/dates.js";
import type { Language } from "../travel/language.js";
import { errorFields, type Log } from "../travel/log.js";
import type { Offer } from "../travel/offers.js";
import type { Reading, ReadingContext } from "../travel/proposal.js";
import type { ModelClient } from "./model/client.js";
import { budgetedCalls } from "./model/budgeted-call.js";
import type { Fallback, ModelLedger, Scope } from "./model/ledger.js";
import { mergeReadings } from "./model/reading/merge.js";
import { readingQuestion, wantsModel } from "./model/reading/question.js";
import type { ModelSettings } from "./model/settings.js";
import { summaryQuestion } from "./model/summary.js";
import { factsOf } from "./model/summary-facts.js";
import { readMessage } from "./read.js";

export type { ModelLedger, ModelSettings, Scope };

export type ReadResult = Reading & {
  reader: "rules" | "model";
  /** Null unless the model was wanted. The exact version, when the server named one. */
  model: string | null;
  promptVersion: string | null;
  /** Why the model was wanted and not used. */
  fallback: Fallback | null;
  /** A budget is nearly or wholly spent: offer the form. */
  wrapUp: boolean;
};

/** A failing model never makes these reject. They can be slow: do not call them in a transaction. */
export type Reader = {
  read(text: string, context: ReadingContext, scope: Scope): Promise<ReadResult>;
  /** One checked line of plain text about the options on show, or null to use the template. */
  summarise(offers: Offer[], language: Language, scope: Scope): Promise<string | null>;
  /** Stops the timer that drops old traces. It never keeps a process alive. */
  close(): void;
};

const SWEEP_EVERY_MS = 10 * MINUTE_MS;
const BY_RULES = {
  reader: "rules",
  model: null,
  promptVersion: null,
  fallback: null,
  wrapUp: false,
} as const;

export function openReader(parts: {
  model: ModelSettings | null;
  /** Answers in place of the server that the settings name. */
  client?: ModelClient;
  ledger: ModelLedger;
  log: Log;
  nowMs: () => number;
}): Reader {
  const { model, ledger, log, nowMs } = parts;
  const ask = model && budgetedCalls(model, parts);

  // This runs without a model too: traces must still expire after one is switched off.
  const sweeper = setInterval(() => {
    ledger
      .sweep(nowMs(), model?.traceDays ?? null)
      .catch((error: unknown) => log.error(errorFields(error), "Could not drop old model traces"));
  }, SWEEP_EVERY_MS).unref();

  return {
    async read(text, context, scope) {
      const byRules = readMessage(text, context);
      if (!model || !ask || !wantsModel(text, byRules)) return { ...byRules, ...BY_RULES };

      const question = readingQuestion(text, context, byRules.unread, model.prompts.read);
      const answer = await ask("read", question, scope, context);
      const how = {
        model: answer.modelVersion ?? model.name,
        promptVersion: question.prompt.version,
        fallback: answer.fallback,
        wrapUp: answer.wrapUp,
      };
      return answer.fallback === null
        ? { ...mergeReadings(byRules, answer.value, context), reader: "model", ...how }
        : { ...byRules, reader: "rules", ...how };
    },

    async summarise(offers, language, scope) {
      if (!model || !ask || model.summaryTimeoutMs === 0) return null;
      const facts = factsOf(offers, language);
      if (!facts) return null;
      const answer = await ask("summarise", summaryQuestion(facts, model.prompts.summarise), scope);
      return answer.fallback === null ? answer.value : null;
    },

    close: () => clearInterval(sweeper),
  };
}
