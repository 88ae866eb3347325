// A lane that a chat platform holds up waits for as long as it takes, and the admins are told why.
import type { DeliveryProblem } from "../messages/outbound.js";
import type { Write } from "../store/db/atomic-write.js";
import { noteProblem } from "../store/messages/delivery-problems.js";
import { passLock } from "../store/queue/ordering-locks.js";
import { HOUR_MS, MINUTE_MS } from "../travel/dates.js";
import type { Retry } from "./channel.js";
import { isAuditLane } from "./lanes.js";
import { saveAndSend, type OutboxPorts, type Saving } from "./outbox.js";
import type { Runtime, Staff } from "./ports.js";

/** A platform that is only slow or down is nothing that an admin can mend, so it is given time. */
const OUTAGE_AFTER_MS = 15 * MINUTE_MS;
/** A problem that comes back sooner than this is the one that the admins were told of. */
const QUIET_MS = HOUR_MS;

/** Null for a failure that will probably pass. */
export function problemOf(
  { platform, cause, code }: Retry,
  sinceMs: number,
  failingForMs: number,
): DeliveryProblem | null {
  if (!platform || (!cause && failingForMs < OUTAGE_AFTER_MS)) return null;
  return { platform, cause: cause ?? "outage", code, sinceMs };
}

type Passing = {
  queue: "post" | "read";
  lane: string;
  fromJobId: string;
  startAtMs?: number;
  priority?: number;
  problem?: DeliveryProblem | null;
  writes?: Write[];
  also?: Saving["also"];
};

/** Gives a lane to a new job without unlocking it, so that nothing overtakes its oldest message. */
export async function passLane(
  ports: OutboxPorts,
  { queue, lane, fromJobId, startAtMs, priority, problem, writes = [], also }: Passing,
): Promise<void> {
  const id = ports.newId();
  await saveAndSend(ports, {
    jobs: [{ id, queue, data: { lane, ...(problem && { problem }) }, startAtMs, priority }],
    change: { writes: [passLock(`${queue}:${lane}`, fromJobId, id), ...writes] },
    also,
  });
}

export async function postpone(
  ports: OutboxPorts & Pick<Runtime, "log"> & Pick<Staff, "admins">,
  waiting: Passing & { backOffMs: number; failingForMs: number; failure: Retry },
): Promise<void> {
  const { queue, lane, backOffMs, failingForMs, failure, problem } = waiting;
  // Every trip has an audit lane, so those of a channel that stays broken are tried less and less often.
  const longestMs = isAuditLane(lane)
    ? Math.min(Math.max(failingForMs / 30, MINUTE_MS), HOUR_MS)
    : MINUTE_MS;
  const pauseMs = Math.max(failure.retryAfterMs ?? 0, Math.round(Math.min(backOffMs, longestMs)));
  const { platform = null, code } = failure;
  ports.log.warn({ queue, platform, code, pauseMs }, "A message waits for the chat platform");
  const nowMs = ports.nowMs();
  const tellAdmins: Saving["also"] = async (tx) => {
    if (!problem) return;
    if (!(await noteProblem(tx, problem, { nowMs, quietSinceMs: problem.sinceMs - QUIET_MS })))
      return;
    // Lanes of their own, since an admin's usual one may be held up by this very problem.
    const posts = ports.admins.map((email, index) => ({
      lane: `problem:${problem.platform}:${problem.cause}:${index}`,
      post: { kind: "problem", email, problem } as const,
    }));
    await saveAndSend({ ...ports, db: tx }, { posts });
  };
  const also = problem ? tellAdmins : undefined;
  await passLane(ports, { ...waiting, startAtMs: nowMs + pauseMs, also });
}
