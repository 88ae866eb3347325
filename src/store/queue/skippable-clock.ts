// A clock that can jump ahead and take the queue's timers with it, for the demo and for tests.
import sql, { type Sql } from "sql-template-tag";
import type { Database, Queryable } from "../db/database.js";
import { QUEUE_NAMES } from "./job.js";
import type { Queue } from "./queue.js";
import { execute, textArray } from "../db/sql.js";

export type SkippableClock = {
  nowMs(): number;
  /** How far it is ahead of the real clock. Open the next process's clock with the same. */
  aheadMs(): number;
  /** Takes `startAtMs` by this clock. The queue underneath keeps real time. */
  queue: Queue;
  /** Never goes back: a time that has passed changes nothing. */
  skipTo(atMs: number): Promise<void>;
};

/** The offset lives in this process, so no other may add timers to the same database. */
export function skippableClock(
  real: { database: Database; queue: Queue; nowMs(): number },
  startsAheadMs: number,
): SkippableClock {
  let aheadMs = startsAheadMs;
  const nowMs = (): number => real.nowMs() + aheadMs;
  return {
    nowMs,
    aheadMs: () => aheadMs,
    queue: {
      async add(db, jobs, change) {
        const thenAheadMs = aheadMs;
        const timers = jobs.filter((job) => job.startAtMs !== undefined).map(({ id }) => id);
        const inRealTime = jobs.map((job) =>
          job.startAtMs === undefined ? job : { ...job, startAtMs: job.startAtMs - aheadMs },
        );
        const outcome = await real.queue.add(db, inRealTime, change);
        // A jump that had its turn first did not find these.
        if (aheadMs > thenAheadMs)
          await bringForward(db, aheadMs - thenAheadMs, sql`id::text = ANY (${textArray(timers)})`);
        return outcome;
      },
      finishing: (...args) => real.queue.finishing(...args),
      wake: (names) => real.queue.wake(names),
      work: (...args) => real.queue.work(...args),
      stop: () => real.queue.stop(),
    },
    async skipTo(atMs) {
      // The embedded database runs one transaction at a time, so no timer can be added, or start,
      // between the two halves of the jump.
      await real.database.prisma.$transaction(async (tx) => {
        const jumpMs = Math.max(0, atMs - nowMs());
        await bringForward(tx, jumpMs, sql`true`);
        aheadMs += jumpMs;
      });
      real.queue.wake(QUEUE_NAMES);
    },
  };
}

async function bringForward(db: Queryable, byMs: number, which: Sql): Promise<void> {
  await execute(
    db,
    sql`UPDATE pgboss.job SET start_after = start_after - ${byMs}::float8 * interval '1 millisecond'
        WHERE state = 'created' AND ${which}`,
  );
}
