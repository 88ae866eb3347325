// Sends the events that are due, one at a time across all replicas, from a queue of their own.
import { z } from "zod";
import { save } from "../../store/db/atomic-write.js";
import {
  dropWaitingJobs,
  dueEvent,
  nextDueAtMs,
  type StoredEvent,
} from "../../store/messages/webhook-events.js";
import type { Job } from "../../store/queue/job.js";
import { lock } from "../../store/queue/ordering-locks.js";
import { peopleById } from "../../store/reports/lists.js";
import { errorFields } from "../../travel/log.js";
import { personRefSchema } from "../../trip/webhooks/data.js";
import type { Channels, Jobs, Runtime } from "../ports.js";
import { loadReceiver, noteDelivery, saveReceiver, type ReceiverPorts } from "./receiver.js";
import { post, type Failure } from "./request.js";
import { afterFailure, waitAfter } from "./retries.js";

type Ports = ReceiverPorts &
  Pick<Runtime, "log" | "newId"> &
  Pick<Jobs, "queue"> &
  Pick<Channels, "exportedTransaction">;

const LANE = "webhooks";
/** A server that is stopping waits for the job, so a backlog is sent by many short ones. */
const TURN_MS = 2_000;

const transactionRefSchema = z.object({
  transactionId: z.string(),
  revision: z.int().nullable(),
});

export function webhookJob({ newId }: Pick<Runtime, "newId">, startAtMs?: number): Job {
  return { id: newId(), queue: "webhook", data: {}, startAtMs };
}

/** A job that dies holding the lock is run again under its id, and so still holds it. */
export async function sendWebhooks(ports: Ports, jobId: string): Promise<void> {
  const { db, nowMs } = ports;
  const locking = lock([LANE], jobId);
  await save(db, { writes: [locking] });
  // The holder looks at the table after it lets go, so it sees whatever this job was for.
  if (locking.locks.size === 0) return;
  const untilMs = nowMs() + TURN_MS;
  for (let isMore = true; isMore && nowMs() < untilMs;) isMore = await sendNext(ports);
  await db.laneClaim.deleteMany({ where: { lane: LANE, jobId } });

  await dropWaitingJobs(db);
  const [dueAtMs, { isGone, restsUntilMs }] = [await nextDueAtMs(db), await loadReceiver(ports)];
  if (dueAtMs === null || isGone) return;
  const atMs = Math.max(dueAtMs, restsUntilMs);
  await ports.queue.add(db, [webhookJob(ports, atMs > nowMs() ? atMs : undefined)]);
}

/** False if nothing may be sent now. */
async function sendNext(ports: Ports): Promise<boolean> {
  const { db, log, nowMs } = ports;
  const receiver = await loadReceiver(ports);
  if (receiver.isGone || receiver.restsUntilMs > nowMs()) return false;
  const event = await dueEvent(db, nowMs(), receiver.failuresInARow > 0);
  if (!event) return false;

  const { id, type, at } = event;
  const data = await dataOf(ports, event).catch((error: unknown) => {
    log.error({ eventId: id, ...errorFields(error) }, "A webhook's event could not be read");
    return null;
  });
  if (data === null) {
    await noteFailure(ports, event, { code: "unreadable", retryAfterMs: 0 });
    return true;
  }
  const failure = await post(ports.webhooks, { id, type, at, data });
  if (failure) {
    await noteFailure(ports, event, failure);
    await saveReceiver(ports, afterFailure(receiver, failure, nowMs()));
  } else {
    await db.webhookEvent.deleteMany({ where: { id } });
    await noteDelivery(ports, receiver);
  }
  return true;
}

async function noteFailure(
  { db, log, nowMs }: Ports,
  { id, type, attempts: earlier, resentAfter }: StoredEvent,
  failure: Failure,
): Promise<void> {
  const attempts = earlier + 1;
  const waitMs = waitAfter(attempts - resentAfter, failure, Math.random());
  const dueAt = waitMs === null ? null : new Date(nowMs() + waitMs);
  await db.webhookEvent.updateMany({
    where: { id },
    data: { attempts, dueAt, triedAt: new Date(nowMs()), failure: failure.code },
  });
  const fields = { eventId: id, type, attempts, code: failure.code };
  if (failure.code === "410") log.error(fields, "Webhooks have stopped, as their receiver asked");
  else if (dueAt) log.warn(fields, "A webhook was not delivered, and will be tried again");
  else log.error(fields, "A webhook was not delivered, and is given up on");
}

/** Names are read only now, so none is stored, and nobody who has been erased is named. */
async function dataOf(ports: Ports, { type, data }: StoredEvent): Promise<unknown> {
  if (type === "transaction.recorded") {
    const { transactionId, revision } = transactionRefSchema.parse(data);
    const transaction = await ports.exportedTransaction?.(transactionId);
    return transaction ? { ...transaction, revision } : null;
  }
  const json = JSON.stringify(data);
  const ids = Array.from(json.matchAll(/"personId":"([^"]+)"/g), ([, personId = ""]) => personId);
  const people = await peopleById(ports.db, ids);
  return JSON.parse(json, (_, value: unknown) => {
    const ref = personRefSchema.safeParse(value);
    return ref.success ? people.get(ref.data.personId)?.email || null : value;
  });
}
