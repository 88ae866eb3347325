// The statements that use pg-boss's table directly, which is one reason its version is pinned.
import type { Db, JobAttempt, PgBoss } from "pg-boss";
import sql, { type Sql } from "sql-template-tag";
import { z } from "zod";
import { IS_SAVED } from "../db/atomic-write.js";
import type { Job } from "./job.js";
import { jsonb } from "../db/sql.js";

type Orphans = { names: string[]; silentSeconds: number; runningHere: string[] };

const Names = z.array(z.object({ name: z.string() }));

/**
 * The rows that pg-boss's own `insert` would make, but as one write of a larger statement. Those in
 * `leased` are stored as its `fetch` would leave them, with a lease from after any wait for a lock.
 */
export function addJobs(jobs: readonly Job[], leased: readonly Job[]): Sql[] {
  if (jobs.length === 0) return [];
  const rows = jobs.map((job) => ({
    id: job.id,
    queue: job.queue,
    data: job.data,
    priority: job.priority ?? 0,
    start: job.startAtMs === undefined ? null : new Date(job.startAtMs),
    leased: leased.includes(job),
  }));
  return [
    sql`INSERT INTO pgboss.job_common (
          id, name, data, priority, start_after, keep_until, policy, dead_letter, expire_seconds,
          deletion_seconds, heartbeat_seconds, retry_limit, retry_delay, retry_backoff, retry_delay_max,
          state, started_on, heartbeat_on)
        SELECT id, name, data, priority, coalesce(start, now()),
          coalesce(start, now()) + retention_seconds * interval '1 second', policy, dead_letter,
          expire_seconds, deletion_seconds, heartbeat_seconds, retry_limit, retry_delay,
          retry_backoff, retry_delay_max,
          (CASE WHEN leased THEN 'active' ELSE 'created' END)::pgboss.job_state,
          CASE WHEN leased THEN clock_timestamp() END, CASE WHEN leased THEN clock_timestamp() END
        FROM jsonb_to_recordset(${jsonb(rows)})
          AS job(id uuid, queue text, data jsonb, priority int, start timestamptz, leased boolean)
        LEFT JOIN pgboss.queue ON name = job.queue
        WHERE ${IS_SAVED}
        ON CONFLICT DO NOTHING`,
  ];
}

/**
 * pg-boss's own `complete` finds a job by its state, and so reads every job that has ended since the
 * last vacuum. The cast leaves only the primary key to find it by.
 */
export function completeJob(db: Db, name: string, job: JobAttempt): Promise<unknown> {
  return db.executeSql(
    `UPDATE pgboss.job_common SET state = 'completed', completed_on = now()
     WHERE name = $1 AND id = $2 AND retry_count = $3 AND state::text = 'active'`,
    [name, job.id, job.retryCount],
  );
}

/** Ends a running job as part of a change. It leaves no row, so its id could be used again. */
export function deleteJob(name: string, job: JobAttempt, condition: Sql): Sql {
  return sql`DELETE FROM pgboss.job_common
    WHERE name = ${name} AND id = ${job.id}::uuid AND retry_count = ${job.retryCount}::int
      AND state::text = 'active' AND ${condition}
    RETURNING id`;
}

/**
 * Hands back the jobs whose worker has been silent for this long. pg-boss's supervisor does the
 * same, but adds the retry delay and counts every queue each time, so it cannot run every second.
 * It remains for a job that has used up its retries, which it dead-letters.
 */
export async function releaseOrphans(
  boss: PgBoss,
  { names, silentSeconds, runningHere }: Orphans,
): Promise<number> {
  const { rows } = await boss.getDb().executeSql(
    `UPDATE pgboss.job SET state = 'retry', heartbeat_on = NULL
     WHERE name = ANY($3::text[]) AND state = 'active' AND retry_count < retry_limit
       AND id <> ALL($2::uuid[])
       AND ($1::int = 0 OR heartbeat_on < now() - $1::int * interval '1 second')
     RETURNING id`,
    [silentSeconds, runningHere, names],
  );
  return rows.length;
}

/** Which of these queues have a job that is due: one cheap statement instead of a fetch each. */
export async function queuesWithWork(boss: PgBoss, names: string[]): Promise<string[]> {
  const { rows } = await boss.getDb().executeSql(
    `SELECT queue.name FROM unnest($1::text[]) AS queue(name)
     WHERE EXISTS (
       SELECT FROM pgboss.job
       WHERE job.name = queue.name AND state IN ('created', 'retry')
         AND NOT blocked AND start_after <= now()
     )`,
    [names],
  );
  return Names.parse(rows).map((row) => row.name);
}
