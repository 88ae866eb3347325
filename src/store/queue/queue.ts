import { PgBoss, type Db } from "pg-boss";
import { type Log, errorFields } from "../../travel/log.js";
import { save, type Change, type Outcome } from "../db/atomic-write.js";
import type { Database, Transaction } from "../db/database.js";
import { listen, type Listener } from "./listener.js";
import { addJobs, queuesWithWork, releaseOrphans } from "./table.js";
import { type Fetched, QueueWorker } from "./worker.js";

export const QUEUE_NAMES = ["read", "drive", "timer", "post"] as const;
export type QueueName = (typeof QUEUE_NAMES)[number];

export type Job = {
  /** A UUID. A job whose id its queue already has, even as a finished job, is ignored. */
  id: string;
  queue: QueueName;
  /** Stored in the clear: ids only, never names or typed text. */
  data: object;
  startAtMs?: number;
};

/** `retryCount` is above zero whenever an earlier attempt may have done some of the work. */
export type Delivery = { id: string; data: object; retryCount: number };

export type Queue = {
  /** Saves the change too. The jobs exist if and only if it, and any transaction around it, does. */
  add(db: Transaction, jobs: readonly Job[], change?: Change): Promise<Outcome>;
  /** Call after the commit. Without it, the jobs start within a second instead of at once. */
  wake(names: Iterable<QueueName>): void;
  /** A handler that throws is retried; after its last retry `onDead` is, until it succeeds. */
  work(
    name: QueueName,
    options: { concurrency: number },
    handler: (job: Delivery) => Promise<void>,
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
    this.#hasReplicas = database.kind === "postgres";
    this.#listenOptions = database.listenOptions;
    this.#log = log;
  }

  add(db: Transaction, jobs: readonly Job[], change?: Change): Promise<Outcome> {
    return save(db, { ...change, writes: [...(change?.writes ?? []), ...addJobs(jobs)] });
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
    this.#startWorker(name, concurrency, ({ id, data, retryCount }) =>
      handler({ id, data, retryCount }),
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

  #startWorker(name: string, concurrency: number, handle: (job: Fetched) => Promise<void>): void {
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
      if (running.length > 0) await this.#boss.touch(name, running);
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
