// Texts are read, and posts sent, in order within a lane: one job at a time holds it.
import sql from "sql-template-tag";
import type { Transaction } from "./database.js";
import { count, execute } from "./sql.js";

/** True when this job now holds the lane, or held it before a crash. */
async function claimLane(db: Transaction, lane: string, jobId: string): Promise<boolean> {
  const claim = sql`
    INSERT INTO lane_claim (lane, job_id) VALUES (${lane}, ${jobId})
    ON CONFLICT (lane) DO UPDATE SET job_id = excluded.job_id
    WHERE lane_claim.job_id = excluded.job_id
    RETURNING lane`;
  return (await count(db, claim)) > 0;
}

export async function releaseLane(db: Transaction, lane: string, jobId: string): Promise<void> {
  await execute(db, sql`DELETE FROM lane_claim WHERE lane = ${lane} AND job_id = ${jobId}`);
}

export async function passLane(
  tx: Transaction,
  lane: string,
  from: string,
  to: string,
): Promise<void> {
  await tx.laneClaim.updateMany({ where: { lane, jobId: from }, data: { jobId: to } });
}

/**
 * Works through a lane until it is empty or `handle` returns false, having passed the lane on.
 * A job that finds the lane taken just leaves, so the holder looks once more after letting go.
 */
export async function drainLane<Item>(
  db: Transaction,
  { lane, jobId }: { lane: string; jobId: string },
  oldest: () => Promise<Item[]>,
  handle: (items: Item[]) => Promise<boolean>,
): Promise<void> {
  while (await claimLane(db, lane, jobId)) {
    if (!(await handle(await oldest()))) return;
    await releaseLane(db, lane, jobId);
    if ((await oldest()).length === 0) return;
  }
}
