import { expect, onTestFinished, test } from "vitest";
import { withSnapshot } from "../../src/store/backup/snapshot.js";
import { type Database, openDatabase } from "../../src/store/db/database.js";
import { temporaryFolder } from "../support/cli.js";
import { DATABASE_KINDS, openTestDatabase } from "../support/database.js";

const TABLES = ["public.memo", "public.lane_claim"];
const asText = (rows: string) => `SELECT whole::text AS text FROM ${rows} AS whole`;
const sorted = (rows: { text: string }[]) => rows.map(({ text }) => text).toSorted();

const leftovers = ({ prisma }: Database) => prisma.$queryRaw`
  SELECT nspname::text FROM pg_namespace WHERE nspname LIKE 'backup%'
  UNION ALL SELECT tgname::text FROM pg_trigger WHERE tgname LIKE 'backup%'`;

test.each(DATABASE_KINDS)(
  "the %s database takes writes between a backup's pages, and the backup has none of them",
  async (kind) => {
    const database = await openTestDatabase(kind);
    onTestFinished(() => database.close());
    const { prisma } = database;
    const run = (sql: string) => prisma.$executeRawUnsafe(sql);
    await run(`
      INSERT INTO memo SELECT n, to_jsonb(repeat(md5(n::text), CASE WHEN n % 100 = 1 THEN 900 ELSE 5 END))
      FROM generate_series(1, 2000) n`);
    await run("INSERT INTO lane_claim SELECT n, 'first' FROM generate_series(1, 1000) n");
    const before = [];
    for (const table of TABLES) before.push(sorted(await prisma.$queryRawUnsafe(asText(table))));

    // Each round touches rows that have been read and rows that have not, and reuses their places
    let round = 0;
    async function write() {
      round++;
      await run(`UPDATE memo SET value = '${round}' WHERE key::int % 23 IN (${round}, 22)`);
      await run(
        `DELETE FROM memo WHERE key::int % 31 = ${round} OR key::int BETWEEN 1800 AND 2000`,
      );
      await run("VACUUM memo");
      await run(`INSERT INTO memo SELECT ${round} * 10000 + n, '0' FROM generate_series(1, 50) n`);
      await run(`
        INSERT INTO lane_claim VALUES (${round}, '') ON CONFLICT (lane) DO UPDATE SET job_id = 'later'`);
      const undone = prisma.$transaction(async (tx) => {
        await tx.laneClaim.deleteMany();
        throw new Error("undone");
      });
      await expect(undone).rejects.toThrow("undone");
    }
    const read: string[][] = [];
    await withSnapshot(database, TABLES, async (snapshot) => {
      for (const table of TABLES) {
        const rows = [];
        for await (const page of snapshot<{ text: string }>(table, asText)) {
          rows.push(...page);
          await write();
        }
        read.push(sorted(rows));
      }
    });

    expect(round).toBeGreaterThan(4);
    expect(read).toEqual(before);
    expect(await prisma.laneClaim.count({ where: { jobId: "later" } })).toBe(round);
    expect(await leftovers(database)).toEqual([]);
  },
);

test("what an interrupted backup left in the embedded database is gone at the next start", async () => {
  const dataDir = temporaryFolder();
  const first = await openDatabase({ dataDir });
  await expect(withSnapshot(first, TABLES, () => first.close())).rejects.toThrow("closed");

  const second = await openDatabase({ dataDir });
  onTestFinished(() => second.close());

  expect(await leftovers(second)).toEqual([]);
});
