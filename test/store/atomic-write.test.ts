import { randomUUID } from "node:crypto";
import sql from "sql-template-tag";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { insert, save, type AtomicWrite } from "../../src/store/db/atomic-write.js";
import type { Database } from "../../src/store/db/database.js";
import { markDone } from "../../src/store/messages/inbox.js";
import { takeBatch } from "../../src/store/queue/ordering-locks.js";
import { loadPeople, loadPerson, managersOf } from "../../src/store/people/people.js";
import { addToOutbox, unsentIn } from "../../src/store/messages/outbox.js";
import { DATABASE_KINDS, openTestDatabase } from "../support/database.js";

describe.each(DATABASE_KINDS)("on the %s database", (kind) => {
  let database: Database;
  beforeAll(async () => void (database = await openTestDatabase(kind)));
  afterAll(() => database.close());

  /** A counter, and a click that moves it on from the value that was read, and says so. */
  async function counter() {
    const key = randomUUID();
    await database.prisma.memo.create({ data: { key, value: 0 } });
    const step = (from: number, click = randomUUID()): AtomicWrite => ({
      lock: sql`SELECT FROM memo WHERE key = ${key} AND value::int = ${from}::int FOR UPDATE`,
      once: markDone({ kind: "click", key: click, accountId: key }, 0),
      writes: [
        ...insert("memo", [{ key, value: from + 1 }], ["key"]),
        ...addToOutbox([{ lane: key, post: { from } }], 0).writes,
      ],
    });
    const stored = async () => ({
      value: (await database.prisma.memo.findUniqueOrThrow({ where: { key } })).value,
      clicks: await database.prisma.inbound.count({ where: { lane: key } }),
      posts: await database.prisma.post.count({ where: { lane: key } }),
    });
    return { step, stored };
  }

  test("of changes made at once from one reading, one is saved and the rest leave nothing", async () => {
    const { step, stored } = await counter();

    const outcomes = await Promise.all([1, 2, 3, 4].map(() => save(database.prisma, step(0))));

    expect(outcomes.toSorted()).toEqual(["saved", "stale", "stale", "stale"]);
    expect(await stored()).toEqual({ value: 1, clicks: 1, posts: 1 });
  });

  test("a click that is delivered again changes nothing, inside a transaction too", async () => {
    const { step, stored } = await counter();
    const click = randomUUID();

    expect(await database.prisma.$transaction((tx) => save(tx, step(0, click)))).toBe("saved");
    expect(await save(database.prisma, step(1, click))).toBe("duplicate");

    expect(await stored()).toEqual({ value: 1, clicks: 1, posts: 1 });
  });

  test("a write that fails takes the others with it", async () => {
    const { step, stored } = await counter();
    const change = step(0);
    change.writes.push(...insert("memo", [{ key: randomUUID(), value: null }]));

    await expect(save(database.prisma, change)).rejects.toMatchObject({ code: "23502" });

    expect(await stored()).toEqual({ value: 0, clicks: 0, posts: 0 });
  });

  test("posts keep their order, and people's text stays text", async () => {
    const lane = `'); DROP TABLE post; -- "$1" \\`;
    const posts = Array.from({ length: 30 }, (_, nth) => ({ lane, post: { nth, lane } }));

    const added = addToOutbox(posts, 0);
    await save(database.prisma, added);

    const { items: rows } = (await takeBatch(database.prisma, unsentIn(lane), "job"))!;
    expect(added.rows.get(lane)).toEqual(rows);
    expect(rows.map(({ body }) => body)).toEqual(posts.map(({ post }) => post));
  });

  test("a person reads the same directly as through Prisma, and leavers are no managers", async () => {
    const { prisma } = database;
    const hire = (id: string, more: object) =>
      prisma.person.create({ data: { id, email: `${id}@example.com`, name: id, ...more } });
    const lena = await hire("lena", {});
    await hire("left", { managerId: "lena", active: false });
    const max = await hire("max", { managerId: "left" });
    const ana = await hire("ana", {
      managerId: "max",
      name: 'Ana "Sí" \\ Silva',
      groups: ["a,b", "{c}", "NULL"],
      costCentre: "007",
      // Long enough for PostgreSQL to break its base64 into lines.
      listed: Uint8Array.from({ length: 256 }, (_, byte) => byte),
    });

    expect(await loadPerson(prisma, "ana")).toEqual(ana);
    expect(await loadPeople(prisma, ["max", "nobody", "ana", "max"])).toEqual([max, ana]);
    expect(await managersOf(prisma, "ana", 5)).toEqual([max, lena]);
  });
});
