// What follows any change to the directory, whoever made it.
import { randomUUID } from "node:crypto";
import type { Queryable } from "../db/database.js";
import type { Queue } from "../queue/queue.js";

/**
 * Ends leavers' console sessions, and queues the job that moves waiting requests away from a leaver
 * or to a new manager, and raises leavers' bookings. Wake the `timer` queue after the transaction.
 * With `wait`, a run of changes shares one job.
 */
export async function followUp(
  tx: Queryable,
  queue: Pick<Queue, "add">,
  wait?: { nowMs: number; forMs: number },
): Promise<void> {
  await tx.$executeRaw`
    DELETE FROM console_pass WHERE NOT (SELECT active FROM person WHERE id = person_id)`;
  if (wait) {
    // Workers skip a locked job, so this one cannot start before it can see the change.
    const waiting = await tx.$queryRaw<unknown[]>`
      SELECT 1 AS found FROM pgboss.job_common
      WHERE name = 'timer' AND state = 'created' AND NOT blocked AND data ->> 'kind' = 'leavers'
        AND start_after <= clock_timestamp() + ${wait.forMs}::int * interval '1 millisecond'
      LIMIT 1 FOR UPDATE SKIP LOCKED`;
    if (waiting.length > 0) return;
  }
  const startAtMs = wait && wait.nowMs + wait.forMs;
  await queue.add(tx, [{ id: randomUUID(), queue: "timer", data: { kind: "leavers" }, startAtMs }]);
}
