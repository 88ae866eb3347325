// Measures the queue, from dist/.
//
//   npm run bench:queue           on the embedded database, in a temporary folder
//   npm run bench:queue -- URL    on PostgreSQL; the database must be new and empty
import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { openDatabase, type DatabaseLocation } from "../src/store/db/database.js";
import { QUEUE_NAMES, type Job, type QueueName } from "../src/store/queue/job.js";
import { openQueue } from "../src/store/queue/queue.js";
import { cpuMs, machine, quantile } from "./measure.js";

const PARKED_TIMERS = 5_000;
const WAKE_UPS = 300;
const BACKLOG = 3_000;
const IDLE_SECONDS = 35;

const quiet = { info() {}, warn() {}, error: console.error };
const job = (queue: QueueName, startAtMs?: number): Job => ({
  id: randomUUID(),
  queue,
  data: {},
  startAtMs,
});
const many = (length: number, make: () => Job) => Array.from({ length }, make);

async function open(location: DatabaseLocation) {
  const database = await openDatabase(location);
  if ((await database.prisma.memo.count()) > 0) {
    throw new Error("Wayleave has used this database. Give the benchmark an empty one.");
  }
  const queue = await openQueue(database, quiet);
  const add = (jobs: Job[]) => database.prisma.$transaction((tx) => queue.add(tx, jobs));
  return { queue, add, close: () => queue.stop().then(() => database.close()) };
}

async function holdAJob(location: DatabaseLocation) {
  const { queue, add } = await open(location);
  await add([job("drive")]);
  const hold = () => new Promise<void>(() => process.send!("holding"));
  queue.work("drive", { concurrency: 1 }, hold, hold);
}

async function measure(location: DatabaseLocation) {
  const victim = fork(fileURLToPath(import.meta.url), ["--hold", JSON.stringify(location)]);
  await once(victim, "message");
  victim.kill("SIGKILL");
  const killedAtMs = performance.now();
  await once(victim, "exit");

  const { queue, add, close } = await open(location);
  let started = (): unknown => undefined;
  const starts = (count: number) =>
    new Promise<void>((resolve) => (started = () => --count || resolve()));
  const redelivered = starts(1);
  const handler = async () => void started();
  for (const name of QUEUE_NAMES) queue.work(name, { concurrency: 16 }, handler, handler);
  await redelivered;
  console.log(`kill -9 to redelivery: ${((performance.now() - killedAtMs) / 1000).toFixed(1)} s`);

  await add(many(PARKED_TIMERS, () => job("timer", Date.now() + 86_400_000)));

  const waitsMs: number[] = [];
  for (let round = 0; round < WAKE_UPS; round++) {
    const start = starts(1);
    await add([job("read")]);
    const committedAtMs = performance.now();
    queue.wake(["read"]);
    await start;
    waitsMs.push(performance.now() - committedAtMs);
    await sleep(5);
  }
  const [median, p95] = [0.5, 0.95].map((share) => quantile(waitsMs, share).toFixed(1));
  console.log(`commit to handler: median ${median} ms, 95th percentile ${p95} ms`);

  const cleared = starts(BACKLOG);
  await add(many(BACKLOG, () => job("post")));
  const addedAtMs = performance.now();
  queue.wake(["post"]);
  await cleared;
  console.log(`backlog: ${Math.round((BACKLOG * 1000) / (performance.now() - addedAtMs))} jobs/s`);

  await sleep(5_000);
  const before = cpuMs();
  await sleep(IDLE_SECONDS * 1000);
  console.log(`idle: ${((cpuMs() - before) / 10 / IDLE_SECONDS).toFixed(1)}% of a core`);
  console.log(machine());
  await close();
}

const [first, second] = process.argv.slice(2);
if (first === "--hold") {
  await holdAJob(JSON.parse(second!));
} else if (first) {
  await measure({ url: first });
} else {
  const dataDir = fs.mkdtempSync(path.join(os.tmpdir(), "wayleave-bench-"));
  await measure({ dataDir }).finally(() => fs.rmSync(dataDir, { recursive: true }));
}
