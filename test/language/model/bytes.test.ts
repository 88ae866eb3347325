import { existsSync, readFileSync } from "node:fs";
import { Temporal } from "temporal-polyfill";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { readModelSettings } from "../../../src/app/settings/model.js";
import { openClient } from "../../../src/language/model/client.js";
import { summaryQuestion } from "../../../src/language/model/summary.js";
import { factsOf } from "../../../src/language/model/summary-facts.js";
import { sandboxLedger } from "../../../src/store/sandbox-ledger.js";
import { openSandbox } from "../../../src/suppliers/sandbox/sandbox.js";
import { money } from "../../../src/travel/money.js";
import type { Offer } from "../../../src/travel/offers.js";
import { openTestDatabase } from "../../support/database.js";
import { says, startModelServer } from "./model-server.js";
import { flight, slice } from "./sample-offers.js";

const RECORDED = new URL(
  "../../../../shared/suppliers/specs/duffel/recorded/search.json",
  import.meta.url,
);

const segmentSchema = z.object({
  departing_at: z.string(),
  marketing_carrier: z.object({ name: z.string() }),
});
const sliceSchema = z.object({
  duration: z.string(),
  segments: z.tuple([segmentSchema], segmentSchema),
});
const offerSchema = z.object({
  id: z.string(),
  total_amount: z.string(),
  total_currency: z.string(),
  slices: z.tuple([sliceSchema]),
});
const searchSchema = z.object({ data: z.object({ offers: z.array(offerSchema) }) });

/** The whole request body, as the server got it: prompt, schema and options. */
async function requestFor(offers: Offer[]): Promise<string> {
  const server = await startModelServer(says({ summary: "" }));
  const model = readModelSettings({ OPENAI_MODEL: "small", OPENAI_BASE_URL: server.url });
  const facts = factsOf(offers, "en");
  if (!model || !facts) throw new Error("Nothing would be sent.");
  await openClient(model, Date.now).ask(summaryQuestion(facts, model.prompts.summarise), {
    timeoutMs: 120_000,
    strict: true,
  });
  expect(server.requests).toHaveLength(1);
  return server.requests[0]?.raw ?? "";
}

test("the model is sent at least 90% fewer bytes than Duffel answered with", async ({
  skip,
  annotate,
}) => {
  skip(!existsSync(RECORDED), "the recorded search in ../shared/suppliers is absent");
  const raw: unknown = JSON.parse(readFileSync(RECORDED, "utf8"));
  const offers = searchSchema.parse(raw).data.offers.map((offer) => {
    const [{ duration, segments }] = offer.slices;
    const [{ marketing_carrier: airline, departing_at: departs }] = segments;
    const minutes = Temporal.Duration.from(duration).total("minutes");
    return flight("0", slice(airline.name, departs.slice(11, 16), minutes, segments.length - 1), {
      token: offer.id,
      total: money(offer.total_amount, offer.total_currency),
    });
  });

  const sent = await requestFor(offers);
  // Without the file's indentation, and with every offer on show: the least flattering count.
  const [sentBytes, rawBytes] = [Buffer.byteLength(sent), Buffer.byteLength(JSON.stringify(raw))];
  await annotate(`${sentBytes} bytes sent for ${rawBytes} received`);
  expect(sentBytes).toBeLessThanOrEqual(rawBytes / 10);
  expect(sent).toContain("627.00 GBP");
  for (const { token } of offers) expect(sent).not.toContain(token);
});

test("and at least 90% fewer than the sandbox answered with, for five options on show", async ({
  annotate,
}) => {
  const database = await openTestDatabase();
  onTestFinished(() => database.close());
  const { flights } = openSandbox({
    ledger: sandboxLedger(database),
    nowMs: () => Date.parse("2027-03-01T15:00Z"),
  });
  const found = await flights.search({
    kind: "flight",
    slices: [{ origins: ["ORD"], destinations: ["BOS"], date: "2027-03-09" }],
    cabin: null,
  });
  const offers = found.kind === "answered" ? found.value : [];

  const sentBytes = Buffer.byteLength(await requestFor(offers.slice(0, 5)));
  const rawBytes = Buffer.byteLength(JSON.stringify(offers));
  await annotate(`${sentBytes} bytes sent for ${rawBytes} received`);
  expect(sentBytes).toBeLessThanOrEqual(rawBytes / 10);
});
