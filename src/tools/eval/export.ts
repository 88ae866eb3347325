// Turns traces into cases. The labels are what production made of each message, right or wrong.
import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { Temporal } from "temporal-polyfill";
import type { Proposal, Reading, ReadingContext } from "../../travel/proposal.js";
import { answerSchema } from "../../language/model/reading/answer.js";
import { ground, type ModelReading } from "../../language/model/reading/ground.js";
import type { TracedCall } from "../../language/model/ledger.js";
import { mergeReadings } from "../../language/model/reading/merge.js";
import { withoutPersonalDetails } from "../../language/model/personal-details.js";
import { parseOutput } from "../../language/model/question.js";
import { findQuotes, wordsOf } from "../../language/model/quotes.js";
import { readingInputSchema } from "../../language/model/reading/question.js";
import { summaryFactsSchema } from "../../language/model/summary-facts.js";
import { readMessage } from "../../language/read.js";
import { FIELDS, type Case, type ReadingCase } from "./cases.js";
import { nameRemover } from "./names.js";
import { ASKS, fieldsOf, exactWishesOf, wishesOf } from "./score.js";

type Labels = Pick<ReadingCase, "intent" | "expect" | "absent" | "ask" | "wishes">;

/** A message that was sent twice on one day becomes one case. */
export async function casesFromTraces(
  calls: readonly TracedCall[],
  names: readonly string[],
): Promise<Case[]> {
  const removeNames = nameRemover(names);
  const cases = new Map<string, Case>();
  for (const call of calls) {
    // This can run inside the server, which must go on answering.
    await setImmediate();
    const id = `trace-${call.id}`;
    const input: unknown = JSON.parse(call.trace.input);
    if (call.task === "summarise") {
      const facts = summaryFactsSchema.parse(input);
      cases.set(call.trace.input, { id, source: "trace", task: "summarise", ...facts });
      continue;
    }

    const { message, locale, asked, departDate } = readingInputSchema.parse(input);
    const nowMs = call.trace.writtenAtMs ?? call.atMs;
    const context = { nowMs, timeZone: call.trace.timeZone ?? "UTC", locale, asked, departDate };
    const byRules = readMessage(message, context);
    const byModel =
      call.fallback === null ? modelReadingOf(call.trace.output, message, context) : null;

    // Noon, because the minute at which someone wrote would point to them.
    const noon = Temporal.Instant.fromEpochMilliseconds(nowMs)
      .toZonedDateTimeISO(context.timeZone)
      .withPlainTime("12:00");
    const others = [wishesOf(byRules.proposal).forWhom, byModel?.evidence.forWhom];
    const text = removeNames(
      others.reduce<string>(withoutName, withoutPersonalDetails(message, noon.year)),
      (changed) => readsTheSame(changed, byRules, byModel, context),
    );
    const now = noon.toString({ timeZoneName: "never" });
    cases.set(JSON.stringify([text, now, locale, asked, departDate]), {
      id,
      source: byModel ? "trace:model-labelled" : "trace:rule-labelled",
      locale,
      now,
      text,
      ...((asked ?? departDate) && { context: { asked, departDate } }),
      ...(byModel
        ? labelsOf(mergeReadings(byRules, byModel, context).proposal, byModel.proposal)
        : partLabelsOf(byRules.proposal)),
    });
  }
  return [...cases.values()];
}

function modelReadingOf(
  output: string | null,
  message: string,
  context: ReadingContext,
): ModelReading | null {
  const parsed = parseOutput(output ?? "", answerSchema);
  const grounded = parsed.kind === "good" ? ground(parsed.value, message, context) : parsed;
  return grounded.kind === "good" ? grounded.value : null;
}

/** Whoever a trip is for may be a guest, whom the directory does not list. */
function withoutName(text: string, name: string | undefined): string {
  if (name === undefined || /^(name|email)$|\[/.test(name)) return text;
  const words = wordsOf(text);
  return findQuotes(text, name).reduceRight(
    (cleaned, { first, last }) =>
      `${cleaned.slice(0, words[first]?.start)}[name]${cleaned.slice(words[last]?.end)}`,
    text,
  );
}

function readsTheSame(
  changed: string,
  byRules: Reading,
  byModel: ModelReading | null,
  context: ReadingContext,
): boolean {
  const { origin, destination, date, returnDate } = byModel?.evidence ?? {};
  const [before, after] = [byRules, readMessage(changed, context)].map(({ proposal }) =>
    fieldsOf(proposal),
  );
  return (
    FIELDS.every((field) => [null, ASKS, after?.[field]].includes(before?.[field])) &&
    [origin, destination, date, returnDate].every(
      (said) => !said || findQuotes(changed, said).length > 0,
    )
  );
}

/** A field on which the two readers disagreed gets no label. */
function labelsOf(merged: Proposal, byModel: Proposal): Labels {
  const [used, modelAlone] = [fieldsOf(merged), fieldsOf(byModel)];
  const wishes = Object.entries(exactWishesOf(byModel)).filter(([key, value]) =>
    isDeepStrictEqual(value, Reflect.get(exactWishesOf(merged), key)),
  );
  return {
    intent: merged.kind,
    expect: partLabelsOf(merged).expect,
    absent: FIELDS.filter((field) => used[field] === null),
    ask: FIELDS.filter((field) => used[field] === ASKS && modelAlone[field] === ASKS),
    ...(wishes.length > 0 && { wishes: Object.fromEntries(wishes) }),
  };
}

/** With words left unread, a field that is missing may yet be stated. */
function partLabelsOf(proposal: Proposal): Labels {
  const known = Object.entries(fieldsOf(proposal)).filter(
    ([, value]) => value !== null && value !== ASKS,
  );
  return { expect: Object.fromEntries(known), absent: [], ask: [] };
}
