import { promptSending, webhookStatus } from "../../admin/webhooks/operations.js";
import type { Engine } from "../../engine/engine.js";
import { HOUR_MS } from "../../travel/dates.js";
import { warnAdminsDaily } from "./daily-warning.js";

/** Tells admins of failures that have outlasted an hour, or that only they can end. */
export async function watchWebhooks(engine: Engine): Promise<void> {
  if (!engine.webhooks) return;
  const { sending, givenUp, oldestAt, problem } = await webhookStatus(engine);
  // Events have no job if they were left while webhooks were off, or an earlier address had stopped them.
  if (oldestAt) await promptSending(engine);
  const isOld = oldestAt !== null && engine.nowMs() - Date.parse(oldestAt) > HOUR_MS;
  if (!problem || !(isOld || givenUp > 0 || sending === "stopped")) return;
  const lines = [
    `Wayleave cannot pass its news to your company's other systems. ${problem.found}`,
    `${problem.fix} The console's Integrations page lists the events, and can resend them.`,
  ];
  await warnAdminsDaily(engine, "webhooks", (email) => ({ kind: "warning", email, lines }));
}
