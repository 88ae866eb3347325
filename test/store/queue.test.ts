import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { PgBoss } from "pg-boss";
import sql from "sql-template-tag";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import type { Database } from "../../src/store/db/database.js";
import type { JobRun, Job } from "../../src/store/queue/job.js";
import { type Queue, openQueue } from "../../src/store/queue/queue.js";
import { DATABASE_KINDS, openTestDatabase } from "../support/database.js";
import { recordingLog } from "../support/recording-log.js";

const job = (more: Partial<Job> = {}): Job => ({
  id: randomUUID(),
  queue: "drive",
  data: { tripId: "t1" },
  ...more,
});

const ignore = () => Promise.resolve();

function gate(): { opened: Promise<void>; open(): void } {
  let open!: () => void;
  return { opened: new Promise((resolve) => (open = resolve)), open };
}

describe.each(DATABASE_KINDS)("the queue on the %s database", (kind) => {
  let database: Database;
  let queue: Queue;
  let log: ReturnType<typeof recordingLog>;
  let seen: JobRun[];

  beforeAll(async () => {
    database = await openTestDatabase(kind);
  });
  afterAll(() => database.close());
  beforeEach(async () => {
    seen = [];
    log = recordingLog();
    queue = await openQueue(database, log);
  });
  afterEach(async () => {
    await queue.stop();
    vi.useRealTimers();
    await database.prisma.$executeRaw`DELETE FROM pgboss.job`;
  });

  async function send(jobs: Job[], through = queue): Promise<void> {
    await database.prisma.$transaction((tx) => through.add(tx, jobs));
    through.wake(jobs.map((sent) => sent.queue));
  }

  const record = async (delivery: JobRun) => void seen.push(delivery);
  const stored = () =>
    database.prisma.$queryRaw<{ state: string; output: string }[]>`
      SELECT state::text, output::text FROM pgboss.job ORDER BY created_on`;
  // With the tick stopped, only a wake-up can start a job.
  const stopPolling = () => vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });

  async function until(condition: () => boolean | Promise<boolean>): Promise<void> {
    // Not expect.poll, which would advance the stopped tick.
    while (!(await condition())) await sleep(10);
  }

  test("a job's row is the one that pg-boss itself would make", async () => {
    const boss = new PgBoss({ ...database.queueOptions, supervise: false, schedule: false });
    await boss.start();
    const [ours, theirs] = [job({ startAtMs: 2e12 }), job()];

    await queue.add(database.prisma, [ours]);
    await boss.insert("drive", [{ id: theirs.id, data: theirs.data, startAfter: new Date(2e12) }]);
    await boss.stop();

    const rows = await database.prisma.$queryRaw<object[]>`
      SELECT to_jsonb(job) - 'id' - 'created_on' AS fields FROM pgboss.job`;
    expect(rows).toEqual([rows[1], rows[0]]);
  });

  test("a job is added only if the change that goes with it is saved", async () => {
    const stale = { lock: sql`SELECT WHERE false`, writes: [] };

    expect(await queue.add(database.prisma, [job()], stale)).toBe("stale");

    expect(await stored()).toEqual([]);
  });

  test("a job exists only if its transaction commits, and its id is taken once", async () => {
    const kept = job();
    const abandoned = database.prisma.$transaction(async (tx) => {
      await queue.add(tx, [job(), job({ queue: "post" })]);
      throw new Error("changed my mind");
    });
    await expect(abandoned).rejects.toThrow("changed my mind");
    await send([kept]);
    await send([kept]);

    queue.work("drive", { concurrency: 4 }, record, ignore);

    await expect.poll(stored).toMatchObject([{ state: "completed" }]);
    expect(seen).toEqual([{ id: kept.id, data: { tripId: "t1" }, retryCount: 0 }]);
  });

  test("of the jobs that are due, the highest priority starts first, however late it came", async () => {
    const jobs = [job({ priority: -1 }), job(), job({ priority: 1 })];
    for (const one of jobs) await send([one]);

    queue.work("drive", { concurrency: 1 }, record, ignore);

    await until(() => seen.length === 3);
    expect(seen.map(({ id }) => id)).toEqual(jobs.map(({ id }) => id).reverse());
  });

  test("one wake-up clears a backlog, never running more than the concurrency", async () => {
    stopPolling();
    let running = 0;
    let most = 0;
    const handler = async (delivery: JobRun) => {
      most = Math.max(most, ++running);
      await sleep(2);
      running--;
      seen.push(delivery);
    };
    queue.work("drive", { concurrency: 3 }, handler, ignore);
    await sleep(100);

    await send(Array.from({ length: 40 }, () => job()));

    await until(() => seen.length === 40);
    expect(new Set(seen.map(({ id }) => id)).size).toBe(40);
    expect(most).toBe(3);
  });

  test("a job starts from memory while a worker is free, and from the table once none is", async () => {
    stopPolling();
    const slow = gate();
    const fetch = vi.spyOn(PgBoss.prototype, "fetch");
    queue.work("drive", { concurrency: 1 }, (run) => record(run).then(() => slow.opened), ignore);
    // A worker fetches as it starts, for the place that was free then, and could take the second job.
    expect(fetch).toHaveBeenCalled();
    await Promise.all(fetch.mock.results.map(({ value }) => value));
    const [first, second] = [job({ inMemory: { trip: 1 } }), job({ inMemory: { trip: 2 } })];

    await queue.add(database.prisma, [first]);
    await queue.add(database.prisma, [second]);
    expect(await stored()).toMatchObject([{ state: "active" }, { state: "created" }]);
    slow.open();

    await until(() => seen.length === 2);
    expect(seen.map(({ inMemory }) => inMemory)).toEqual([{ trip: 1 }, undefined]);
  });

  test("a job that ends in its own commit leaves no row, unless that commit is stale", async () => {
    const states: unknown[] = [];
    const handler = async ({ id }: JobRun) => {
      const writes = queue.finishing(id);
      await queue.add(database.prisma, [], { lock: sql`SELECT WHERE false`, writes });
      states.push(await stored());
      await queue.add(database.prisma, [], { writes });
      states.push(await stored());
    };
    queue.work("drive", { concurrency: 1 }, handler, ignore);

    await queue.add(database.prisma, [job({ inMemory: {} })]);

    await expect.poll(() => states).toMatchObject([[{ state: "active" }], []]);
  });

  test("a job that fails from memory is run again from the table", async () => {
    const handler = (run: JobRun) =>
      record(run).then(() => (run.inMemory ? Promise.reject(new Error("no")) : undefined));
    queue.work("drive", { concurrency: 1 }, handler, ignore);

    await queue.add(database.prisma, [job({ inMemory: {} })]);

    await expect
      .poll(() => seen)
      .toMatchObject([{ retryCount: 0 }, { retryCount: 1, inMemory: undefined }]);
  });

  test("a slow job holds up neither the next one nor another queue", async () => {
    const slow = gate();
    const [first, second, post] = [job(), job(), job({ queue: "post" })];
    const handler = (delivery: JobRun) =>
      delivery.id === first.id ? slow.opened : record(delivery);
    queue.work("drive", { concurrency: 2 }, handler, ignore);
    queue.work("post", { concurrency: 1 }, record, ignore);

    await send([first]);
    await send([second, post]);

    await expect
      .poll(() => new Set(seen.map(({ id }) => id)))
      .toEqual(new Set([second.id, post.id]));
    slow.open();
  });

  test("a timer waits for its time, and one a year ahead is kept well past it", async () => {
    const soon = job({ queue: "timer", startAtMs: Date.now() + 500 });
    const nextYear = job({ queue: "timer", startAtMs: Date.now() + 365 * 86_400_000 });
    let startedAtMs = 0;
    const handler = (delivery: JobRun) => {
      startedAtMs = Date.now();
      return record(delivery);
    };
    queue.work("timer", { concurrency: 2 }, handler, ignore);

    await send([soon, nextYear]);

    await expect.poll(() => seen).toMatchObject([{ id: soon.id }]);
    expect(startedAtMs).toBeGreaterThanOrEqual(soon.startAtMs!);
    expect(
      await database.prisma.$queryRaw`
        SELECT keep_until > start_after + interval '1 year' AS kept
        FROM pgboss.job WHERE state = 'created'`,
    ).toEqual([{ kept: true }]);
  });

  test("a job that keeps failing is retried ten times, then handed over as dead", async () => {
    const doomed = job();
    const dead: unknown[] = [];
    const handler = async (delivery: JobRun) => {
      seen.push(delivery);
      throw new TypeError("No seat for Ada Example");
    };
    queue.work("drive", { concurrency: 1 }, handler, async (letter) => {
      // The first hand-over fails too, and must not be the last.
      if (dead.push(letter) === 1) throw new Error("Ada Example again");
    });

    await send([doomed]);
    await until(async () => {
      // Skips the backoff.
      await database.prisma.$executeRaw`UPDATE pgboss.job SET start_after = now()`;
      queue.wake(["drive"]);
      return dead.length === 2;
    });

    expect(seen.map(({ retryCount }) => retryCount)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    expect(dead[1]).toEqual({ id: doomed.id, data: doomed.data });
    const traces = JSON.stringify([await stored(), log.lines]);
    expect(traces).toContain("TypeError");
    expect(traces).not.toContain("Ada");
  });

  test("a running job's lease is renewed, so that it may take minutes", async () => {
    const slow = gate();
    queue.work("drive", { concurrency: 2 }, (job) => record(job).then(() => slow.opened), ignore);
    await send([job()]);

    await expect
      .poll(
        () => database.prisma.$queryRaw`
          SELECT heartbeat_on > started_on + interval '1 second' AS renewed,
                 expire_seconds > 600 AS patient
          FROM pgboss.job`,
      )
      .toEqual([{ renewed: true, patient: true }]);

    slow.open();
    expect(seen).toHaveLength(1);
  });

  test("stopping lets a running job finish, and leaves the next for later", async () => {
    const slow = gate();
    queue.work("drive", { concurrency: 1 }, (job) => record(job).then(() => slow.opened), ignore);
    await send([job()]);
    await send([job()]);
    await expect.poll(() => seen).toHaveLength(1);

    const stopped = queue.stop().then(() => "stopped");
    expect(await Promise.race([stopped, sleep(100, "waiting")])).toBe("waiting");
    slow.open();
    await stopped;

    expect(await stored()).toMatchObject([{ state: "completed" }, { state: "created" }]);
  });

  if (kind !== "postgres") return;

  test("a process with no worker wakes a replica that has one", async () => {
    stopPolling();
    queue.work("drive", { concurrency: 1 }, record, ignore);
    await until(async () => {
      const listeners = await database.prisma.$queryRaw<unknown[]>`
        SELECT pid FROM pg_stat_activity WHERE query LIKE 'LISTEN%' AND state = 'idle'`;
      return listeners.length > 0;
    });
    const command = await openQueue(database, log);
    const sent = job();

    await send([sent], command);
    await command.stop();

    await until(() => seen.length > 0);
    expect(seen).toMatchObject([{ id: sent.id }]);
  });
});
