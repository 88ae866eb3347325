// Seeing which events the receiver has not taken, and resending, discarding and testing them.
import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Webhooks } from "../../delivery/ports.js";
import {
  loadReceiver,
  noteDelivery,
  saveReceiver,
  type ReceiverPorts,
} from "../../delivery/webhooks/receiver.js";
import { post } from "../../delivery/webhooks/request.js";
import { freshStart } from "../../delivery/webhooks/retries.js";
import { webhookJob } from "../../delivery/webhooks/send.js";
import { eventId } from "../../engine/webhooks.js";
import { backlogOf, makeDue } from "../../store/messages/webhook-events.js";
import { EVENT_NAMES } from "../../trip/webhooks/events.js";
import { operation, type StorageContext } from "../operation.js";
import { inert } from "../plain-text.js";
import { Refusal } from "../refusal.js";
import { reasonFor, type Reason } from "./wording.js";

export type WebhookContext = StorageContext & Webhooks;

export type FailedEvent = Reason & {
  id: string;
  type: string;
  /** Its type in words. */
  name: string;
  tripId: string | null;
  at: string;
  attempts: number;
  /** `held` waits for an admin, since sending has stopped. */
  state: "retrying" | "held" | "given_up";
  nextAttemptAt: string | null;
};

export type WebhookStatus = {
  /** `stopped` is by the receiver's own wish. */
  sending: "on" | "off" | "stopped";
  lastDeliveredAt: string | null;
  /** Not tried yet. */
  waiting: number;
  retrying: number;
  givenUp: number;
  /** Of those that are still to be sent. */
  oldestAt: string | null;
  /** What an admin should be told, if anything. */
  problem: { found: string; fix: string } | null;
};

export type WebhookFailures = WebhookStatus & { failures: FailedEvent[] };

const names: Record<string, string> = EVENT_NAMES;
const iso = (atMs: number | null): string | null =>
  atMs === null ? null : new Date(atMs).toISOString();

function portsOf({ database, cipher, nowMs, webhooks }: WebhookContext): ReceiverPorts {
  if (webhooks) return { db: database.prisma, cipher, nowMs, webhooks };
  throw new Refusal(
    "no_webhooks",
    "Webhooks are off. Set WAYLEAVE_WEBHOOK_URL and WAYLEAVE_WEBHOOK_SECRET, and restart Wayleave.",
  );
}

export async function webhookStatus(context: WebhookContext): Promise<WebhookStatus> {
  const db = context.database.prisma;
  const { oldestAt, ...counts } = await backlogOf(db);
  const receiver = context.webhooks && (await loadReceiver(portsOf(context)));
  const latest = await db.webhookEvent.findFirst({
    where: { attempts: { gt: 0 } },
    orderBy: { triedAt: "desc" },
  });
  const code = receiver?.isGone ? "410" : receiver && latest?.failure;
  const total = counts.waiting + counts.retrying + counts.givenUp;
  const events =
    total === 1 ? "1 webhook event has" : `${total.toLocaleString("en")} webhook events have`;
  const lead = receiver?.isGone ? "Webhooks have stopped." : `${events} not been delivered.`;
  const reason = code && reasonFor(code);
  return {
    sending: !receiver ? "off" : receiver.isGone ? "stopped" : "on",
    lastDeliveredAt: iso(receiver?.deliveredAtMs ?? null),
    ...counts,
    oldestAt: oldestAt?.toISOString() ?? null,
    problem: reason ? { found: `${lead} ${reason.why}`, fix: reason.fix } : null,
  };
}

/** Oldest first. */
export const listFailures = operation(
  z.object({ limit: z.int().positive().optional() }),
  async (context: WebhookContext, { limit }): Promise<WebhookFailures> => {
    const status = await webhookStatus(context);
    const restsUntilMs = context.webhooks ? (await loadReceiver(portsOf(context))).restsUntilMs : 0;
    const rows = await context.database.prisma.webhookEvent.findMany({
      where: { attempts: { gt: 0 } },
      omit: { data: true },
      orderBy: { seq: "asc" },
      take: limit,
    });
    const failures = rows.map(({ id, type, tripId, at, attempts, dueAt, failure }): FailedEvent => {
      const nextMs =
        dueAt && status.sending === "on" ? Math.max(dueAt.getTime(), restsUntilMs) : null;
      return {
        id,
        type,
        name: names[type] ?? type,
        tripId,
        at: at.toISOString(),
        attempts,
        state: !dueAt ? "given_up" : nextMs === null ? "held" : "retrying",
        nextAttemptAt: iso(nextMs),
        ...reasonFor(failure ?? ""),
      };
    });
    return { ...status, failures };
  },
);

export const whichEventsSchema = z.union(
  [z.strictObject({ id: z.string().max(100) }), z.strictObject({ all: z.literal(true) })],
  "Name one event, or all of them",
);

function noSuchEvent(id: string): Refusal {
  const message = `There is no undelivered event "${inert(id)}". It may have just been delivered or discarded.`;
  return new Refusal("no_such_event", message);
}

/** It also ends a stop or a rest that the receiver asked for. A running server does the sending. */
export const resend = operation(whichEventsSchema, async (context: WebhookContext, which) => {
  const ports = portsOf(context);
  const id = "id" in which ? which.id : undefined;
  const events = await makeDue(ports.db, id, context.nowMs());
  if (id !== undefined && events === 0) throw noSuchEvent(id);
  await saveReceiver(ports, freshStart((await loadReceiver(ports)).deliveredAtMs));
  await promptSending(context);
  return { events };
});

/** With `all`, only those that have failed: one that was never tried is in no list that an admin saw. */
export const discard = operation(whichEventsSchema, async (context: WebhookContext, which) => {
  const where = "id" in which ? which : { attempts: { gt: 0 } };
  const { count: events } = await context.database.prisma.webhookEvent.deleteMany({ where });
  if ("id" in which && events === 0) throw noSuchEvent(which.id);
  return { events };
});

export type TestResult = { delivered: true } | ({ delivered: false } & Reason);

/** Sent from here and now, and never stored. If it arrives, sending goes on. */
export async function sendTestEvent(context: WebhookContext): Promise<TestResult> {
  const ports = portsOf(context);
  const at = new Date(context.nowMs());
  const message = { id: eventId(randomUUID()), type: "webhook.test", at, data: {} };
  const failure = await post(ports.webhooks, message);
  if (failure) return { delivered: false, ...reasonFor(failure.code) };
  await noteDelivery(ports, await loadReceiver(ports));
  await promptSending(context);
  return { delivered: true };
}

export async function promptSending({ database, queue }: StorageContext): Promise<void> {
  await queue.add(database.prisma, [webhookJob({ newId: randomUUID })]);
}
