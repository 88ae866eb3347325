// Which handler serves which queue. They are separate so that a slow supplier delays no post.
import { z } from "zod";
import type { Queue } from "../store/queue/queue.js";
import { apply, requireTrip } from "./apply.js";
import { passDeadline } from "./approvals/deadline.js";
import { deliverLane, skipUnsendable, type Courier } from "../delivery/outbox.js";
import type { Engine } from "./engine.js";
import { drive, stall } from "./drive.js";
import { readLane, skipUnreadable } from "../conversation/texts/read-queue.js";
import { afterImport, escalateRequest, handOverRequests } from "./approvals/move-requests.js";
import { compareRestoredTrips } from "./recovery/restored-trips.js";
import { watch, watchAgain } from "./buying/poll-bookings.js";

const laneSchema = z.object({ lane: z.string() });
const laneOf = (data: object): string => laneSchema.parse(data).lane;
const driveSchema = z.object({ tripId: z.string(), watch: z.int().optional() });

const timerSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.enum(["leavers", "absence", "restored"]) }),
  z.object({ kind: z.literal("escalation"), tripId: z.string(), approvalId: z.int() }),
  z.object({
    kind: z.literal("event"),
    tripId: z.string(),
    event: z.discriminatedUnion("type", [
      z.object({ type: z.enum(["remind", "deadline"]), approvalId: z.int() }),
      z.object({ type: z.literal("taskDue"), taskId: z.int() }),
      z.object({ type: z.literal("ticketDue"), watch: z.int() }),
      z.object({ type: z.literal("idle") }),
    ]),
  }),
]);

const TIMER_REPRIEVE_MS = 60 * 60_000;

export function startWorkers(engine: Engine, queue: Pick<Queue, "work">, courier: Courier): void {
  queue.work(
    "read",
    { concurrency: 8 },
    ({ id, data }) => readLane(engine, laneOf(data), id),
    ({ id, data }) => skipUnreadable(engine, laneOf(data), id),
  );
  queue.work(
    "drive",
    { concurrency: 16 },
    ({ id, data }) => {
      const job = driveSchema.parse(data);
      return job.watch === undefined
        ? drive(engine, job.tripId, id)
        : watch(engine, job.tripId, job.watch, id);
    },
    async ({ id, data }) => {
      const job = driveSchema.parse(data);
      if (job.watch === undefined) await stall(engine, job.tripId, id);
      else await watchAgain(engine, await requireTrip(engine, job.tripId), job.watch, id);
    },
  );
  queue.work(
    "post",
    { concurrency: 8 },
    ({ id, data }) => deliverLane(engine, courier, laneOf(data), id),
    ({ id, data }) => skipUnsendable(engine, laneOf(data), id),
  );
  queue.work(
    "timer",
    { concurrency: 4 },
    ({ data }) => ring(engine, data),
    // A lost deadline would park a trip for ever, so a timer is never dropped.
    async ({ data }) => {
      engine.log.error({}, "A timer kept failing, and will ring again in an hour");
      const job = {
        id: engine.newId(),
        queue: "timer",
        data,
        startAtMs: engine.nowMs() + TIMER_REPRIEVE_MS,
      } as const;
      await engine.queue.add(engine.db, [job]);
    },
  );
}

async function ring(engine: Engine, data: object): Promise<void> {
  const timer = timerSchema.parse(data);
  if (timer.kind === "event" && timer.event.type === "deadline")
    await passDeadline(engine, timer.tripId, timer.event.approvalId);
  else if (timer.kind === "event")
    await apply(engine, await requireTrip(engine, timer.tripId), timer.event);
  else if (timer.kind === "escalation")
    await escalateRequest(engine, timer.tripId, timer.approvalId);
  else if (timer.kind === "leavers") await afterImport(engine);
  else if (timer.kind === "restored") await compareRestoredTrips(engine);
  else await handOverRequests(engine);
}
