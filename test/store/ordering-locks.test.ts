import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { save } from "../../src/store/db/atomic-write.js";
import type { Database } from "../../src/store/db/database.js";
import { addToOutbox, lockLanes, unsentIn } from "../../src/store/messages/outbox.js";
import {
  BATCH_SIZE,
  nextBatch,
  locksHeldBy,
  takeBatch,
  unlock,
} from "../../src/store/queue/ordering-locks.js";
import { DATABASE_KINDS, openTestDatabase } from "../support/database.js";

describe.each(DATABASE_KINDS)("on the %s database", (kind) => {
  let database: Database;
  beforeAll(async () => void (database = await openTestDatabase(kind)));
  afterAll(() => database.close());

  function openLane() {
    const { prisma } = database;
    const lane = randomUUID();
    const { name } = unsentIn(lane);
    return {
      name,
      /** Whether this job got the lane. */
      async add(jobId, ...said) {
        const locking = lockLanes([lane], jobId);
        const { writes } = addToOutbox(
          said.map((say) => ({ lane, post: { say } })),
          0,
        );
        await save(prisma, { writes: [...writes, locking] });
        return locking.locks.has(name);
      },
      lane,
      take: (jobId) => takeBatch(prisma, unsentIn(lane), jobId),
      async free(jobId, arrivals) {
        const unlocking = unlock(new Map([[name, arrivals]]), jobId);
        await save(prisma, { writes: [unlocking] });
        return unlocking.locks.has(name);
      },
    };
  }

  test("what arrives while a lane is held is left to its holder, who cannot miss it", async () => {
    const { add, take, free } = openLane();
    expect(await add("holder", "first")).toBe(true);

    expect(await add("latecomer", "second")).toBe(false);

    expect(await take("latecomer")).toBeNull();
    expect(await free("holder", 0)).toBe(false);
    const { items, arrivals } = await take("holder");
    expect(items.map(({ body }) => body.say)).toEqual(["first", "second"]);
    expect(await free("latecomer", arrivals)).toBe(false);
    expect(await free("holder", arrivals)).toBe(true);
    expect(await add("next", "third")).toBe(true);
  });

  test("a job that is run again after a crash finds its lanes, and can let them go", async () => {
    const { name, add, take, free } = openLane();
    const jobId = randomUUID();
    await add(jobId, "first");

    expect(await locksHeldBy(database.prisma, jobId)).toEqual([name]);
    expect(await free(jobId, (await take(jobId)).arrivals)).toBe(true);
  });

  test("whoever takes a free lane learns whether something older waits in it", async () => {
    const [empty, unlocked] = [openLane(), openLane()];
    await save(database.prisma, addToOutbox([{ lane: unlocked.lane, post: { say: "old" } }], 0));

    const locking = lockLanes([empty.lane, unlocked.lane], "job");
    await save(database.prisma, { writes: [locking] });

    expect(Object.fromEntries(locking.locks)).toEqual({ [empty.name]: 0, [unlocked.name]: 1 });
  });

  test("a worker that wakes after its job has ended takes no lock, which nobody would free", async () => {
    const { lane, add, free } = openLane();
    const jobId = randomUUID();
    await add(jobId, "first");
    await free(jobId, 0);

    expect(await nextBatch(database.prisma, unsentIn(lane), jobId)).toBeNull();
    expect(await locksHeldBy(database.prisma, jobId)).toEqual([]);
  });

  test("a lane with more than a batch in it cannot be freed after that batch", async () => {
    const { add, take } = openLane();
    await add("holder", ...Array.from({ length: BATCH_SIZE + 1 }, String));

    expect(await take("holder")).toMatchObject({ arrivals: null, items: { length: BATCH_SIZE } });
  });

  test("a message that arrives as the lane is being freed is always somebody's to send", async () => {
    for (let round = 0; round < 25; round++) {
      const { add, free } = openLane();
      await add("holder", "first");

      const [freed, taken] = await Promise.all([free("holder", 0), add("latecomer", "second")]);

      expect(taken).toBe(freed);
    }
  });
});
