// Texts are read, and posts sent, in order within a lane: one job at a time holds it.
import sql, { type Sql } from "sql-template-tag";
import type { z } from "zod";
import type { Transaction } from "../db/database.js";
import { count, execute, query } from "../db/sql.js";

export type Lane<Item> = {
  name: string;
  /** Selects what is next, oldest first. */
  waiting: Sql;
  item: z.ZodType<Item>;
};

/** True when this job held the lane before a crash, or now holds it because something is waiting. */
async function claimLane(
  db: Transaction,
  { name, waiting }: Lane<unknown>,
  jobId: string,
): Promise<boolean> {
  const claim = sql`
    INSERT INTO lane_claim (lane, job_id) SELECT ${name}, ${jobId}
    WHERE EXISTS (${waiting})
       OR EXISTS (SELECT FROM lane_claim WHERE lane = ${name} AND job_id = ${jobId})
    ON CONFLICT (lane) DO UPDATE SET job_id = excluded.job_id
    WHERE lane_claim.job_id = excluded.job_id
    RETURNING lane`;
  return (await count(db, claim)) > 0;
}

export function oldestIn<Item>(db: Transaction, { item, waiting }: Lane<Item>): Promise<Item[]> {
  return query(db, item, waiting);
}

export async function releaseLane(
  db: Transaction,
  { name }: Lane<unknown>,
  jobId: string,
): Promise<void> {
  await execute(db, sql`DELETE FROM lane_claim WHERE lane = ${name} AND job_id = ${jobId}`);
}

export async function passLane(
  tx: Transaction,
  { name }: Lane<unknown>,
  from: string,
  to: string,
): Promise<void> {
  await tx.laneClaim.updateMany({ where: { lane: name, jobId: from }, data: { jobId: to } });
}

/**
 * Works through a lane until it is empty or `handle` returns false, having passed the lane on.
 * A job that finds the lane taken just leaves, so the holder looks once more after letting go.
 */
export async function drainLane<Item>(
  db: Transaction,
  lane: Lane<Item>,
  jobId: string,
  handle: (items: Item[]) => Promise<boolean>,
): Promise<void> {
  while (await claimLane(db, lane, jobId)) {
    // Not in the claim's statement, which may not see what the last holder finished.
    if (!(await handle(await oldestIn(db, lane)))) return;
    await releaseLane(db, lane, jobId);
  }
}
