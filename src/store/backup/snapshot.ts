// Reads many tables as they were at one moment, while everything else goes on writing to them.
import { randomBytes } from "node:crypto";
import { pagesOf, WHOLE_DATABASE_TIMEOUT_MS } from "./tables.js";
import { allowPauses, type Database, type Queryable } from "../db/database.js";
import { SNAPSHOT_SCHEMA_PREFIX } from "../db/driver.js";

/** `table` has its schema, and quotes where it needs them. `query` is given what to select from. */
export type ReadTable = <Row>(
  table: string,
  query: (rows: string) => string,
) => AsyncIterable<Row[]>;

/** Blocks are 8 kB. A row's long values lie outside them, so a page can be many times their size. */
const BLOCKS_A_PAGE = 8;

export function withSnapshot(
  { kind, prisma }: Database,
  tables: string[],
  read: (snapshot: ReadTable) => Promise<void>,
): Promise<void> {
  if (kind === "embedded") return withEarlierRowsKept(prisma, tables, read);
  return prisma.$transaction(
    async (tx) => {
      await allowPauses(tx);
      await tx.$executeRaw`SET LOCAL datestyle = 'ISO'`;
      await read((table, query) => pagesOf(tx, query(table)));
    },
    { isolationLevel: "RepeatableRead", timeout: WHOLE_DATABASE_TIMEOUT_MS },
  );
}

/**
 * On the embedded database's one connection, a long transaction would hold everything else up. So
 * each page is a statement of its own, which reads a few blocks of a table. It leaves out the rows
 * that were written since the snapshot began, and adds those that have since been changed or
 * deleted there, which a trigger has kept. A row's `ctid` is its place, and its `xmin` the
 * transaction that wrote it.
 */
async function withEarlierRowsKept(
  prisma: Database["prisma"],
  tables: string[],
  read: (snapshot: ReadTable) => Promise<void>,
): Promise<void> {
  const schema = SNAPSHOT_SCHEMA_PREFIX + randomBytes(6).toString("hex");
  const { isEarlier, blocks } = await prisma.$transaction((tx) => startKeeping(tx, schema, tables));
  const onPage = (place: string): string =>
    `${place} >= $1::text::tid AND ${place} < $2::text::tid`;

  async function* snapshot<Row>(table: string, query: (rows: string) => string) {
    const page = query(`(
      SELECT * FROM ${table} WHERE ${onPage("ctid")} AND ${isEarlier("xmin")}
      UNION ALL
      SELECT (content::${table}).* FROM ${schema}.earlier
      WHERE relation = '${table}'::regclass AND ${onPage("place")})`);
    for (let block = 0; block < (blocks.get(table) ?? 0); block += BLOCKS_A_PAGE) {
      const bounds = [`(${block},0)`, `(${block + BLOCKS_A_PAGE},0)`];
      const rows = await prisma.$queryRawUnsafe<Row[]>(page, ...bounds);
      if (rows.length > 0) yield rows;
    }
  }

  try {
    await read(snapshot);
  } finally {
    await prisma.$transaction(async (tx) => {
      await evenOnFullDisk(tx);
      await tx.$executeRawUnsafe(`DROP SCHEMA ${schema} CASCADE`);
    });
  }
}

async function startKeeping(
  tx: Queryable,
  schema: string,
  tables: string[],
): Promise<{ isEarlier: (xmin: string) => string; blocks: Map<string, number> }> {
  await evenOnFullDisk(tx);
  const [began] = await tx.$queryRaw<
    { id: string }[]
  >`SELECT pg_current_xact_id()::xid::text AS id`;
  const isEarlier = (xmin: string): string => `age(${xmin}) > age('${began?.id}'::xid)`;
  for (const statement of [
    `CREATE SCHEMA ${schema}`,
    `CREATE UNLOGGED TABLE ${schema}.earlier (
       relation oid, place tid, content text, PRIMARY KEY (relation, place))`,
    `CREATE FUNCTION ${schema}.keep() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
       INSERT INTO ${schema}.earlier VALUES (TG_RELID, OLD.ctid, OLD::text);
       RETURN NULL;
     END $$`,
    ...tables.map(
      (table) => `CREATE TRIGGER ${schema} AFTER UPDATE OR DELETE ON ${table}
                  FOR EACH ROW WHEN (${isEarlier("OLD.xmin")}) EXECUTE FUNCTION ${schema}.keep()`,
    ),
  ])
    await tx.$executeRawUnsafe(statement);
  const sizes = await tx.$queryRaw<{ name: string; blocks: number }[]>`
    SELECT name, (pg_relation_size(name::regclass) / current_setting('block_size')::int)::int AS blocks
    FROM json_array_elements_text(${JSON.stringify(tables)}::text::json) AS name`;
  return { isEarlier, blocks: new Map(sizes.map(({ name, blocks }) => [name, blocks])) };
}

/** A database that has stopped writing for lack of room can still be backed up to another disk. */
async function evenOnFullDisk(tx: Queryable): Promise<void> {
  await tx.$executeRaw`SET TRANSACTION READ WRITE`;
}
