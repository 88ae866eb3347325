import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { openQueue } from "../../src/store/queue/queue.js";
import { skippableClock } from "../../src/store/queue/skippable-clock.js";
import { openTestDatabase } from "../support/database.js";
import { recordingLog } from "../support/recording-log.js";

const HOUR = 3_600_000;

test("a skip rings the timers that it passes, whenever they were set, and no others", async () => {
  const database = await openTestDatabase();
  const queue = await openQueue(database, recordingLog());
  onTestFinished(() => queue.stop().finally(() => database.close()));
  const clock = skippableClock({ database, queue, nowMs: Date.now }, 100 * HOUR);
  const startMs = clock.nowMs();
  const rung: object[] = [];
  const set = (hour: number): Promise<void> =>
    database.prisma.$transaction((tx) =>
      clock.queue.add(tx, [
        { id: randomUUID(), queue: "timer", data: { hour }, startAtMs: startMs + hour * HOUR },
      ]),
    );
  const ring = async ({ data }: { data: object }): Promise<void> => {
    rung.push(data);
  };
  clock.queue.work("timer", { concurrency: 1 }, ring, ring);
  await set(4);
  await set(24);

  await clock.skipTo(startMs + 4 * HOUR);
  await expect.poll(() => rung).toEqual([{ hour: 4 }]);
  await set(8);
  await clock.skipTo(startMs);
  expect(clock.nowMs()).toBeGreaterThanOrEqual(startMs + 4 * HOUR);
  await clock.skipTo(startMs + 8 * HOUR);

  await expect.poll(() => rung).toEqual([{ hour: 4 }, { hour: 8 }]);

  // This one is worked out before the jump, and stored after it.
  const late = { id: randomUUID(), queue: "timer", data: { hour: 12 } } as const;
  const turn = database.prisma.$transaction(() => sleep(20));
  const skipping = clock.skipTo(startMs + 12 * HOUR);
  await sleep(10);
  await clock.queue.add(database.prisma, [{ ...late, startAtMs: startMs + 12 * HOUR }]);
  await Promise.all([turn, skipping]);
  await expect.poll(() => rung).toEqual([{ hour: 4 }, { hour: 8 }, { hour: 12 }]);
});
