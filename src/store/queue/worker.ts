import { setTimeout as sleep } from "node:timers/promises";
import type { Db, PgBoss } from "pg-boss";
import type { Sql } from "sql-template-tag";
import { type Log, errorFields } from "../../travel/log.js";
import type { Write } from "../db/atomic-write.js";
import type { JobRun } from "./job.js";
import { completeJob, deleteJob } from "./table.js";

/** A job that this process holds. `sourceId` is the failed job that a dead letter stands for. */
export type Leased = JobRun & { retryLimit: number; sourceId?: string | null };

type WorkerParts = {
  boss: PgBoss;
  /** Keeps its statements prepared. */
  db: Db;
  log: Log;
  name: string;
  concurrency: number;
  handle(job: Leased): Promise<void>;
};

const SETTLE_ATTEMPTS = 5;

/**
 * Runs one queue's jobs. pg-boss's own workers each poll for themselves and sleep between jobs;
 * this fetches for all its free places at once, and only when there may be something to fetch.
 */
export class QueueWorker {
  readonly #parts: WorkerParts;
  readonly #running = new Map<Leased, Promise<void>>();
  readonly #finished = new WeakSet<Leased>();
  #mayHaveJobs = false;
  #fetching: Promise<void> | null = null;
  #stopping = false;

  constructor(parts: WorkerParts) {
    this.#parts = parts;
  }

  get running(): Leased[] {
    return [...this.#running.keys()];
  }

  get hasRoom(): boolean {
    return !this.#stopping && this.#running.size < this.#parts.concurrency;
  }

  wake(): void {
    this.#mayHaveJobs = true;
    this.#fill();
  }

  start(job: Leased): Promise<void> {
    // In the list first, so that the handler can ask for its own `finishing` straight away.
    const run = Promise.resolve()
      .then(() => this.#run(job))
      .finally(() => {
        this.#running.delete(job);
        this.#fill();
      });
    this.#running.set(job, run);
    return run;
  }

  finishing(jobId: string, condition: Sql): Write[] {
    const job = this.running.find(({ id }) => id === jobId);
    if (!job) return [];
    const returned = (rows: unknown[]): void => {
      if (rows.length > 0) this.#finished.add(job);
    };
    return [{ name: "finished_job", sql: deleteJob(this.#parts.name, job, condition), returned }];
  }

  async stop(): Promise<void> {
    this.#stopping = true;
    await this.#fetching;
    await Promise.all(this.#running.values());
  }

  #fill(): void {
    if (this.#fetching || !this.#mayHaveJobs || !this.hasRoom) return;
    this.#mayHaveJobs = false;
    this.#fetching = this.#fetch().finally(() => {
      this.#fetching = null;
      this.#fill();
    });
  }

  async #fetch(): Promise<void> {
    const { boss, db, log, name, concurrency } = this.#parts;
    const batchSize = concurrency - this.#running.size;
    try {
      const jobs = await boss.fetch<object>(name, { batchSize, includeMetadata: true, db });
      if (jobs.length === batchSize) this.#mayHaveJobs = true;
      for (const job of jobs) void this.start(job);
    } catch (error) {
      log.warn({ queue: name, ...errorFields(error) }, "Could not fetch jobs");
    }
  }

  async #run(job: Leased): Promise<void> {
    const { boss, db, log, name } = this.#parts;
    // Naming the attempt keeps a worker that lost its lease from settling the next one's.
    const attempt = { id: job.id, retryCount: job.retryCount };
    const fields = { queue: name, jobId: job.id, retryCount: job.retryCount };
    let settle = (): Promise<unknown> => completeJob(db, name, attempt);
    try {
      await this.#parts.handle(job);
      if (this.#finished.has(job)) return;
    } catch (error) {
      const failure = errorFields(error);
      if (job.retryCount < job.retryLimit) log.warn({ ...fields, ...failure }, "A job failed");
      else log.error({ ...fields, ...failure }, "A job failed for the last time");
      settle = () => boss.fail(name, attempt, failure);
    }
    for (let tries = 1; ; tries++) {
      try {
        await settle();
        return;
      } catch (error) {
        if (tries === SETTLE_ATTEMPTS || this.#stopping) {
          log.warn(
            { ...fields, ...errorFields(error) },
            "A job's end was not saved; it will rerun",
          );
          return;
        }
        await sleep(1_000);
      }
    }
  }
}
