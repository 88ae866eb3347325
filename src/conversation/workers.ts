// Which handler serves which queue. They are separate so that a slow supplier delays no message.
import { z } from "zod";
import { readLane, skipUnreadable } from "./texts/read-queue.js";
import type { Channels } from "../delivery/ports.js";
import { sendLanes, skipUnsendable } from "../delivery/send-lanes.js";
import type { SendingPorts } from "../delivery/post-or-edit.js";
import { sendWebhooks } from "../delivery/webhooks/send.js";
import type { Queue } from "../store/queue/queue.js";
import { HOUR_MS } from "../travel/dates.js";
import { whoIsInformed } from "../trip/approval/approvers/who-is-informed.js";
import { requireTrip } from "../engine/apply.js";
import { organisationFor } from "../engine/approvals/load-organisation.js";
import { pollBookings, schedulePoll } from "../engine/buying/poll-bookings.js";
import { followPrompt, promptJobSchema } from "../engine/buying/prompts.js";
import { runPendingWork, stall } from "../engine/run-pending-work.js";
import type { Engine } from "../engine/engine.js";
import { warnOfDamage } from "../engine/recovery/damaged-trips.js";
import { runTimer } from "../engine/timers.js";

const readSchema = z.object({ lane: z.string() });
const postSchema = readSchema.partial();
const driveSchema = z.object({
  tripId: z.string(),
  watch: z.int().optional(),
  failures: z.int().default(0),
  checkedAtMs: z.number().optional(),
});

function sendingPorts(engine: Engine, channels: Channels): SendingPorts {
  return {
    ...engine,
    ...channels,
    findInformed: (ports, trip, what) => whoIsInformed(organisationFor(ports, trip), trip, what),
    reportDamage: (tripId) => warnOfDamage(engine, tripId),
  };
}

export function startWorkers(engine: Engine, queue: Pick<Queue, "work">, channels: Channels): void {
  queue.work(
    "read",
    { concurrency: 16 },
    (job) => readLane(engine, readSchema.parse(job.data).lane, job),
    ({ id, data }) => skipUnreadable(engine, readSchema.parse(data).lane, id),
  );
  queue.work(
    "drive",
    { concurrency: 32 },
    (job) => {
      if ("prompt" in job.data) return followPrompt(engine, promptJobSchema.parse(job.data));
      const { tripId, watch: generation, failures, checkedAtMs } = driveSchema.parse(job.data);
      return generation === undefined
        ? runPendingWork(engine, tripId, job)
        : pollBookings(engine, { jobId: job.id, tripId, generation, failures, checkedAtMs });
    },
    async ({ id, data }) => {
      if ("prompt" in data)
        return engine.log.error(
          {},
          "A supplier's event kept failing, and is left to the next poll",
        );
      const { tripId, watch: generation, failures } = driveSchema.parse(data);
      if (generation === undefined) return stall(engine, tripId, id);
      const poll = { jobId: id, tripId, generation, failures: failures + 1 };
      await schedulePoll(engine, await requireTrip(engine, tripId), poll);
    },
  );
  queue.work(
    "post",
    { concurrency: 32 },
    (job) => sendLanes(sendingPorts(engine, channels), job, postSchema.parse(job.data).lane),
    ({ id, data }) =>
      skipUnsendable(sendingPorts(engine, channels), id, postSchema.parse(data).lane),
  );
  const sendEvents = async ({ id }: { id: string }): Promise<void> => {
    const { webhooks } = engine;
    if (webhooks) await sendWebhooks({ ...engine, ...channels, webhooks }, id);
  };
  queue.work("webhook", { concurrency: 1 }, sendEvents, sendEvents);
  queue.work(
    "timer",
    { concurrency: 4 },
    ({ data }) => runTimer(engine, data),
    // A lost deadline would park a trip for ever, so a timer is never dropped.
    async ({ data }) => {
      engine.log.error({}, "A timer kept failing, and will ring again in an hour");
      const startAtMs = engine.nowMs() + HOUR_MS;
      await engine.queue.add(engine.db, [{ id: engine.newId(), queue: "timer", data, startAtMs }]);
    },
  );
}
