import { setTimeout as sleep } from "node:timers/promises";
import type { Db, JobWithMetadata, PgBoss } from "pg-boss";
import { type Log, errorFields } from "../../travel/log.js";
import { completeJob } from "./table.js";

export type Fetched = JobWithMetadata;

type WorkerParts = {
  boss: PgBoss;
  /** Keeps its statements prepared. */
  db: Db;
  log: Log;
  name: string;
  concurrency: number;
  handle(job: Fetched): Promise<void>;
};

const SETTLE_ATTEMPTS = 5;

/**
 * Runs one queue's jobs. pg-boss's own workers each poll for themselves and sleep between jobs;
 * this fetches for all its free places at once, and only when there may be something to fetch.
 */
export class QueueWorker {
  readonly #parts: WorkerParts;
  readonly #running = new Map<Fetched, Promise<void>>();
  #mayHaveJobs = false;
  #fetching: Promise<void> | null = null;
  #stopping = false;

  constructor(parts: WorkerParts) {
    this.#parts = parts;
  }

  get running(): Fetched[] {
    return [...this.#running.keys()];
  }

  get hasRoom(): boolean {
    return !this.#stopping && this.#running.size < this.#parts.concurrency;
  }

  wake(): void {
    this.#mayHaveJobs = true;
    this.#fill();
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
      for (const job of jobs) {
        const run = this.#run(job).finally(() => {
          this.#running.delete(job);
          this.#fill();
        });
        this.#running.set(job, run);
      }
    } catch (error) {
      log.warn({ queue: name, ...errorFields(error) }, "Could not fetch jobs");
    }
  }

  async #run(job: Fetched): Promise<void> {
    const { boss, db, log, name } = this.#parts;
    // Naming the attempt keeps a worker that lost its lease from settling the next one's.
    const attempt = { id: job.id, retryCount: job.retryCount };
    const fields = { queue: name, jobId: job.id, retryCount: job.retryCount };
    let settle = (): Promise<unknown> => completeJob(db, name, attempt);
    try {
      await this.#parts.handle(job);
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
