// Texts are read, and messages sent, in order within a lane: one job at a time holds its lock.
// Whoever adds to a lane locks it in the same statement. If it is held already, that raises its
// count of arrivals, and the holder cannot unlock it without having seen what arrived.
import sql, { type Sql } from "sql-template-tag";
import { z } from "zod";
import { IS_SAVED, save, type NamedWrite } from "../db/atomic-write.js";
import type { Queryable } from "../db/database.js";
import { execute, jsonb, query, textArray } from "../db/sql.js";

export type Lane<Item> = {
  /** The lock's name. */
  name: string;
  /** Selects what waits in it, oldest first, and at most `BATCH_SIZE`. */
  waiting: Sql;
  item: z.ZodType<Item>;
};

/** What the holder has seen of a lane. `arrivals` is null if there is more than these items. */
export type Batch<Item> = { items: Item[]; arrivals: number | null };

export const BATCH_SIZE = 100;

/** A write, and the locks that it turned out to take or to free, each with its count of arrivals. */
export type LockWrite = NamedWrite & { locks: Map<string, number> };

const lockRows = z.array(z.object({ lane: z.string().nullable(), arrivals: z.int() }));
const batchRow = z.object({ items: z.array(z.unknown()), arrivals: z.int() });

function lockWrite(name: string, statement: Sql): LockWrite {
  const locks = new Map<string, number>();
  const returned = (rows: unknown[]): void => {
    for (const { lane, arrivals } of lockRows.parse(rows))
      if (lane !== null) locks.set(lane, arrivals);
  };
  return { name, locks, sql: statement, returned };
}

/**
 * A lock is taken with no arrivals unless `isWaiting`, a condition on `lock_name`, finds something
 * older in its lane. In the order of their names, as in `unlock`, so that two statements cannot deadlock.
 */
export function lock(
  names: readonly string[],
  jobId: string,
  isWaiting: Sql = sql`true`,
): LockWrite {
  return lockWrite(
    "locked_lanes",
    sql`INSERT INTO lane_claim (lane, job_id, arrivals)
        SELECT lock_name, ${jobId}, (${isWaiting})::int FROM unnest(${textArray(names)}) AS lock_name
        WHERE ${IS_SAVED} ORDER BY lock_name
        ON CONFLICT (lane) DO UPDATE SET arrivals = lane_claim.arrivals + 1
        RETURNING CASE WHEN job_id = ${jobId} THEN lane END AS lane, arrivals`,
  );
}

/** Frees each lock whose count of arrivals is still this one. `allFreed` is a condition for other writes. */
export function unlock(
  arrivals: ReadonlyMap<string, number>,
  jobId: string,
): LockWrite & { allFreed: Sql } {
  const write = lockWrite(
    "freed_lanes",
    sql`DELETE FROM lane_claim WHERE lane = ANY (ARRAY(
          SELECT lane FROM lane_claim
          WHERE lane = ANY (${textArray([...arrivals.keys()])}) AND job_id = ${jobId} AND ${IS_SAVED}
            AND arrivals = (${jsonb(Object.fromEntries(arrivals))} ->> lane)::int
          ORDER BY lane FOR UPDATE))
        RETURNING lane, arrivals`,
  );
  return { ...write, allFreed: sql`(SELECT count(*) FROM freed_lanes) = ${arrivals.size}::int` };
}

/** Takes the lock unless another job has it, and then reads what waits. Null if another has it. */
export async function takeBatch<Item>(
  db: Queryable,
  lane: Lane<Item>,
  jobId: string,
): Promise<Batch<Item> | null> {
  const locking = lock([lane.name], jobId);
  await save(db, { writes: [locking] });
  // Not in the lock's statement, which may not see what the last holder finished.
  return locking.locks.size > 0 ? nextBatch(db, lane, jobId) : null;
}

/** Null if this job no longer holds the lane. It must not take it again: the job may be over. */
export async function nextBatch<Item>(
  db: Queryable,
  { name, waiting, item }: Lane<Item>,
  jobId: string,
): Promise<Batch<Item> | null> {
  const [batch] = await query(
    db,
    batchRow,
    sql`SELECT arrivals, ARRAY(SELECT to_json(item) FROM (${waiting}) AS item) AS items
        FROM lane_claim WHERE lane = ${name} AND job_id = ${jobId}`,
  );
  if (!batch) return null;
  const items = batch.items.map((one) => item.parse(one));
  return { items, arrivals: items.length === BATCH_SIZE ? null : batch.arrivals };
}

export async function locksHeldBy(db: Queryable, jobId: string): Promise<string[]> {
  const names = await execute(
    db,
    sql`SELECT lane FROM lane_claim WHERE job_id = ${jobId} ORDER BY lane`,
  );
  return z.array(z.string()).parse(names);
}

export function passLock(name: string, fromJobId: string, toJobId: string): Sql {
  return sql`UPDATE lane_claim SET job_id = ${toJobId}
             WHERE lane = ${name} AND job_id = ${fromJobId} AND ${IS_SAVED}`;
}
