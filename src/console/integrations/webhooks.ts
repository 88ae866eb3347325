// The events that the company's receiver has not taken, and what an admin does about them.
import {
  discard,
  listFailures,
  resend,
  sendTestEvent,
  whichEventsSchema,
  type TestResult,
  type WebhookFailures,
} from "../../admin/webhooks/operations.js";
import { parseInput, type ApiRequest } from "../handler.js";

/** The rest of the address may hold a secret. */
export type WebhooksPage = WebhookFailures & { host: string | null };

const MOST_SHOWN = 50;

export async function webhooks({ engine }: ApiRequest): Promise<WebhooksPage> {
  const host = engine.webhooks ? new URL(engine.webhooks.url).host : null;
  return { ...(await listFailures(engine, { limit: MOST_SHOWN })), host };
}

function onEvents(run: typeof resend, action: "resent_webhooks" | "discarded_webhooks") {
  return async ({ engine, body, audit }: ApiRequest): Promise<{ events: number }> => {
    const { events } = await run(engine, parseInput(whichEventsSchema, body));
    await audit({ action, detail: events === 1 ? "1 event" : `${events} events` });
    return { events };
  };
}

export const resendWebhooks = onEvents(resend, "resent_webhooks");
export const discardWebhooks = onEvents(discard, "discarded_webhooks");

export async function testWebhooks({ engine, audit }: ApiRequest): Promise<TestResult> {
  const result = await sendTestEvent(engine);
  await audit({ action: "tested_webhooks", detail: result.delivered ? "Delivered" : "Failed" });
  return result;
}
