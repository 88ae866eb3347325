import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { save } from "../../src/store/db/atomic-write.js";
import type { Database } from "../../src/store/db/database.js";
import { drainLane } from "../../src/store/queue/ordering-locks.js";
import { addPosts, markSent, unsentIn } from "../../src/store/messages/outbox.js";
import { DATABASE_KINDS, openTestDatabase } from "../support/database.js";

describe.each(DATABASE_KINDS)("on the %s database", (kind) => {
  let database: Database;
  beforeAll(async () => void (database = await openTestDatabase(kind)));
  afterAll(() => database.close());

  function openLane() {
    const { prisma } = database;
    const lane = randomUUID();
    const sent: unknown[] = [];
    return {
      sent,
      add: (say: string) => save(prisma, { writes: addPosts([{ lane, post: { say } }], 0) }),
      drain: (jobId: string, afterwards?: () => Promise<void>) =>
        drainLane(prisma, unsentIn(lane), jobId, async (rows) => {
          for (const row of rows) {
            sent.push([jobId, row.body]);
            await markSent(prisma, row, [], null, 0);
          }
          await afterwards?.();
          return true;
        }),
    };
  }

  test("what arrives while a lane is held is sent by its holder", async () => {
    const { add, drain, sent } = openLane();
    await add("first");

    await drain("holder", async () => {
      if (sent.length > 1) return;
      await add("second");
      await drain("latecomer");
    });

    expect(sent).toEqual([
      ["holder", { say: "first" }],
      ["holder", { say: "second" }],
    ]);
  });

  test("a job that crashed after its last post lets the empty lane go when it runs again", async () => {
    const { add, drain, sent } = openLane();
    await add("first");
    await expect(drain("crashed", () => Promise.reject(new Error("killed")))).rejects.toThrow(
      "killed",
    );

    await drain("crashed");
    await add("second");
    await drain("next");

    expect(sent.at(-1)).toEqual(["next", { say: "second" }]);
  });
});
