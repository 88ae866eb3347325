// A lane that a chat platform holds up waits for as long as it takes, and the admins are told why.
import { noteProblem } from "../store/messages/delivery-problems.js";
import { passLane, type Lane } from "../store/queue/ordering-locks.js";
import { HOUR_MS, MINUTE_MS } from "../travel/dates.js";
import { commit, type Writes } from "../engine/commit.js";
import type { Engine, Retry } from "../engine/engine.js";
import type { DeliveryProblem } from "../messages/outbound.js";

const LONGEST_PAUSE_MS = MINUTE_MS;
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

type Postponement = {
  queue: "post" | "read";
  lane: string;
  held: Lane<unknown>;
  jobId: string;
  backOffMs: number;
  failure: Retry;
  problem: DeliveryProblem | null;
  also?: Writes["also"];
};

/** The lane goes to a later job, so that nothing overtakes its oldest message. */
export async function postpone(
  engine: Engine,
  { queue, lane, held, jobId, backOffMs, failure, problem, also }: Postponement,
): Promise<void> {
  const pauseMs = Math.max(failure.retryAfterMs ?? 0, Math.min(backOffMs, LONGEST_PAUSE_MS));
  const { platform = null, code } = failure;
  engine.log.warn({ queue, platform, code, pauseMs }, "A message waits for the chat platform");
  const id = engine.newId();
  const nowMs = engine.nowMs();
  await commit(engine, {
    jobs: [{ id, queue, data: { lane, ...(problem && { problem }) }, startAtMs: nowMs + pauseMs }],
    also: async (tx) => {
      await also?.(tx);
      await passLane(tx, held, jobId, id);
      if (!problem) return;
      if (await noteProblem(tx, problem, { nowMs, quietSinceMs: problem.sinceMs - QUIET_MS })) {
        // Lanes of their own, since an admin's usual one may be held up by this very problem.
        const posts = engine.admins.map((email, index) => ({
          lane: `problem:${problem.platform}:${problem.cause}:${index}`,
          post: { kind: "problem", email, problem } as const,
        }));
        await commit({ ...engine, db: tx }, { posts });
      }
    },
  });
}
