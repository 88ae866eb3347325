// What keeps messages from going out. A problem is written on the job that will try again, so it
// shows on every replica for exactly as long as something waits because of it.
import sql from "sql-template-tag";
import type { Queryable } from "../db/database.js";
import { count, jsonb, query, rowOf } from "../db/sql.js";
import { deliveryProblemSchema, type DeliveryProblem } from "../../messages/outbound.js";

/** One for each platform and cause. */
export async function deliveryProblems(db: Queryable): Promise<DeliveryProblem[]> {
  const rows = await query(
    db,
    rowOf({ problem: deliveryProblemSchema }),
    sql`SELECT DISTINCT ON (problem->>'platform', problem->>'cause') problem
        FROM (SELECT data->'problem' AS problem FROM lane_claim
              JOIN pgboss.job ON name IN ('post', 'read') AND id = job_id::uuid) AS waiting
        WHERE problem IS NOT NULL
        ORDER BY problem->>'platform', problem->>'cause', problem->'sinceMs'`,
  );
  return rows.map(({ problem }) => problem);
}

/**
 * Notes that the problem was met now. True if it had not been met since `quietSinceMs`, and then for
 * only one of the transactions that meet it together.
 */
export async function noteProblem(
  tx: Queryable,
  { platform, cause }: DeliveryProblem,
  { nowMs, quietSinceMs }: { nowMs: number; quietSinceMs: number },
): Promise<boolean> {
  const key = `alerted:delivery:${platform}:${cause}`;
  const isNew = await count(
    tx,
    sql`INSERT INTO memo (key, value) VALUES (${key}, ${jsonb(nowMs)})
        ON CONFLICT (key) DO UPDATE SET value = excluded.value
        WHERE memo.value < ${jsonb(quietSinceMs)} RETURNING key`,
  );
  if (!isNew) await tx.memo.update({ where: { key }, data: { value: nowMs } });
  return isNew > 0;
}
