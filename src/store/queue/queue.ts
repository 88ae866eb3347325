import { PgBoss, type Db } from "pg-boss";
import type { Sql } from "sql-template-tag";
import { type Log, errorFields } from "../../travel/log.js";
import { IS_SAVED, save, type AtomicWrite, type Outcome, type Write } from "../db/atomic-write.js";
import type { Database, Queryable } from "../db/database.js";
import { QUEUE_NAMES, type Job, type JobRun, type QueueName } from "./job.js";
import { listen, type Listener } from "./listener.js";
import { addJobs, queuesWithWork, releaseOrphans } from "./table.js";
import { type Leased, QueueWorker } from "./worker.js";

export type Queue = {
  /** Saves the change too. The jobs exist if and only if it, and any transaction around it, does. */
  add(db: Queryable, jobs: readonly Job[], change?: AtomicWrite): Promise<Outcome>;
  /** The write that completes a job that is running here, to save a statement when it returns. */
  finishing(jobId: string, condition?: Sql): Write[];
  /** Call after a transaction that added jobs. Otherwise they start within a second, not at once. */
  wake(names: Iterable<QueueName>): void;
  /** A handler that throws is retried; after its last retry `onDead` is, until it succeeds. */
  work(
    name: QueueName,
    options: { concurrency: number },
    handler: (job: JobRun) => Promise<void>,
    onDead: (job: { id: string; data: object }) => Promise<void>,
  ): void;
  /** Takes no more jobs, and resolves once the running ones have finished. */
  stop(): Promise<void>;
};

const WAKE_CHANNEL = "wayleave_jobs";
const TICK_MS = 1_000;
const HEARTBEAT_TICKS = 2;
const SUPERVISE_TICKS = 30;
const LEASE_SECONDS = 10;
const DAY_SECONDS = 86_400;

const QUEUE_SETTINGS = {
  retryLimit: 10,
  retryDelay: 1,
  retryBackoff: true,
  retryDelayMax: 60,
  heartbeatSeconds: 3 * LEASE_SECONDS,
  expireInSeconds: 3_600,
  // Counted from when a job is due. However long Wayleave was switched off, no job is dropped.
  retentionSeconds: 3_650 * DAY_SECONDS,
  deleteAfterSeconds: DAY_SECONDS,
};

const deadLettersOf = (name: QueueName): string => `${name}-dead`;

export async function openQueue(database: Database, log: Log): Promise<Queue> {
  const boss = new PgBoss({
    ...database.queueOptions,
    // Supervision runs from the tick below, so a short command that only adds jobs does none.
    supervise: false,
    schedule: false,
    registerInstance: false,
    openTelemetry: { enabled: false },
    monitorIntervalSeconds: 20,
    maintenanceIntervalSeconds: 3_600,
  });
  boss.on("error", (error) => log.warn(errorFields(error), "The queue lost its connection"));
  try {
    await boss.start();
    await createQueues(boss);
    // Only this process has the embedded database, so every active job was a dead process's.
    if (database.kind === "embedded") {
      const names = QUEUE_NAMES.flatMap((name) => [name, deadLettersOf(name)]);
      await releaseOrphans(boss, { names, silentSeconds: 0, runningHere: [] });
    }
  } catch (error) {
    await boss.stop({ graceful: false });
    throw error;
  }
  return new BossQueue(boss, database, log);
}

async function createQueues(boss: PgBoss): Promise<void> {
  const existing = new Set((await boss.getQueues()).map((queue) => queue.name));
  for (const name of QUEUE_NAMES.filter((queue) => !existing.has(queue))) {
    const deadLetter = deadLettersOf(name);
    await boss.createQueue(deadLetter, { ...QUEUE_SETTINGS, retryLimit: 1_000_000 });
    await boss.createQueue(name, { ...QUEUE_SETTINGS, deadLetter });
  }
}

class BossQueue implements Queue {
  readonly #boss: PgBoss;
  readonly #db: Db;
  readonly #client: Queryable;
  readonly #hasReplicas: boolean;
  readonly #log: Log;
  readonly #workers = new Map<string, QueueWorker>();
  readonly #background = new Set<Promise<unknown>>();
  readonly #toAnnounce = new Set<string>();
  readonly #listenOptions: Database["listenOptions"];
  #listener: Promise<Listener | undefined> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #ticks = 0;
  #failedAtTick = -Infinity;
  #ticking = false;
  #stopping: Promise<void> | undefined;

  constructor(boss: PgBoss, database: Database, log: Log) {
    this.#boss = boss;
    this.#db = { executeSql: database.prepared };
    this.#client = database.prisma;
    this.#hasReplicas = database.kind === "postgres";
    this.#listenOptions = database.listenOptions;
    this.#log = log;
  }

  async add(db: Queryable, jobs: readonly Job[], change?: AtomicWrite): Promise<Outcome> {
    // Inside a transaction the jobs do not exist yet, so none can be started from here.
    const due = db === this.#client ? jobs.filter((job) => job.startAtMs === undefined) : [];
    const leased = due.filter((job) => job.inMemory && this.#workers.get(job.queue)?.hasRoom);
    const writes = [...(change?.writes ?? []), ...addJobs(jobs, leased)];
    const outcome = await save(db, { ...change, writes });
    if (outcome !== "saved") return outcome;
    for (const job of leased) {
      const { retryLimit } = QUEUE_SETTINGS;
      const run = this.#workers.get(job.queue)?.start({ ...job, retryCount: 0, retryLimit });
      // Its worker may have stopped meanwhile, and the queue must still wait for it.
      if (run && this.#stopping) this.#inBackground(run);
    }
    this.wake(new Set(due.filter((job) => !leased.includes(job)).map((job) => job.queue)));
    return outcome;
  }

  finishing(jobId: string, condition = IS_SAVED): Write[] {
    return QUEUE_NAMES.flatMap(
      (name) => this.#workers.get(name)?.finishing(jobId, condition) ?? [],
    );
  }

  wake(names: Iterable<QueueName>): void {
    for (const name of names) {
      const worker = this.#workers.get(name);
      // Other replicas are told only when this one cannot start the job itself.
      if (this.#hasReplicas && !worker?.hasRoom) this.#announce(name);
      worker?.wake();
    }
  }

  work(...[name, { concurrency }, handler, onDead]: Parameters<Queue["work"]>): void {
    if (this.#stopping) throw new Error("The queue has been stopped.");
    if (this.#workers.has(name)) throw new Error(`The ${name} queue already has a worker.`);
    this.#startWorker(name, concurrency, ({ id, data, retryCount, inMemory }) =>
      handler({ id, data, retryCount, inMemory }),
    );
    this.#startWorker(deadLettersOf(name), 1, ({ id, sourceId, data }) =>
      onDead({ id: sourceId ?? id, data }),
    );
    if (this.#timer) return;
    this.#timer = setInterval(() => this.#inBackground(this.#tick()), TICK_MS);
    this.#inBackground(this.#tick());
  }

  stop(): Promise<void> {
    return (this.#stopping ??= this.#stop());
  }

  async #stop(): Promise<void> {
    await Promise.all([...this.#workers.values()].map((worker) => worker.stop()));
    // Only now, since the running jobs needed their heartbeats.
    clearInterval(this.#timer);
    while (this.#background.size > 0) await Promise.all(this.#background);
    await (await this.#listener)?.close();
    await this.#boss.stop();
  }

  #startWorker(name: string, concurrency: number, handle: (job: Leased) => Promise<void>): void {
    const parts = { boss: this.#boss, db: this.#db, log: this.#log };
    const worker = new QueueWorker({ ...parts, name, concurrency, handle });
    this.#workers.set(name, worker);
    worker.wake();
  }

  #announce(name: string): void {
    if (this.#toAnnounce.has(name)) return;
    this.#toAnnounce.add(name);
    const sent = this.#boss.getDb().executeSql("SELECT pg_notify($1, $2)", [WAKE_CHANNEL, name]);
    this.#inBackground(sent.finally(() => this.#toAnnounce.delete(name)));
  }

  #inBackground(work: Promise<unknown>): void {
    const tracked = work
      .catch((error: unknown) => this.#log.warn(errorFields(error), "Queue upkeep failed"))
      .finally(() => this.#background.delete(tracked));
    this.#background.add(tracked);
  }

  async #tick(): Promise<void> {
    if (this.#ticking) return;
    this.#ticking = true;
    const tick = this.#ticks++;
    try {
      if (tick % HEARTBEAT_TICKS === 0) await this.#renewLeases();
      if (!this.#stopping) await this.#findWork(tick);
    } catch (error) {
      const isNews = tick > this.#failedAtTick + 1;
      this.#failedAtTick = tick;
      if (isNews) this.#log.error(errorFields(error), "The queue cannot reach the database");
    } finally {
      this.#ticking = false;
    }
  }

  async #renewLeases(): Promise<void> {
    for (const [name, { running }] of this.#workers) {
      const attempts = running.map(({ id, retryCount }) => ({ id, retryCount }));
      if (attempts.length > 0) await this.#boss.touch(name, attempts);
    }
  }

  async #findWork(tick: number): Promise<void> {
    const names = [...this.#workers.keys()];
    // After an outage every lease looks lapsed, so live workers get time to renew theirs.
    if (tick > this.#failedAtTick + 2 * HEARTBEAT_TICKS) {
      const running = [...this.#workers.values()].flatMap((worker) => worker.running);
      const jobs = await releaseOrphans(this.#boss, {
        names,
        silentSeconds: LEASE_SECONDS,
        runningHere: running.map((job) => job.id),
      });
      if (jobs > 0) this.#log.warn({ jobs }, "Took over jobs whose worker went silent");
      if (tick % SUPERVISE_TICKS === SUPERVISE_TICKS - 1) {
        this.#inBackground(this.#boss.supervise());
      }
    }
    const due = await queuesWithWork(this.#boss, names);
    for (const name of due) this.#workers.get(name)?.wake();

    if (tick % SUPERVISE_TICKS === 0) this.#listener ??= this.#listen();
  }

  /** Listening only saves waiting for the next tick, so the queue goes on without it. */
  async #listen(): Promise<Listener | undefined> {
    if (!this.#listenOptions) return undefined;
    const wake = (name: string): void => this.#workers.get(name)?.wake();
    const warn = (error: unknown): void =>
      this.#log.warn(errorFields(error), "The queue cannot listen for other replicas");
    return listen(this.#listenOptions, WAKE_CHANNEL, wake, warn).catch((error: unknown) => {
      warn(error);
      return (this.#listener = undefined);
    });
  }
}
