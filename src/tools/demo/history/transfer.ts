// Copies the history into the running demo. A batch is safe to send twice, as after a kill.
import { z } from "zod";
import type { StorageContext } from "../../../admin/operation.js";
import type { Database } from "../../../store/db/database.js";
import { QUEUE_NAMES, type Job } from "../../../store/queue/job.js";

/** Nothing reads these rows until their trips exist, so they are sent first, in small batches. */
const BULKY = ["listing", "sealed", "audit_record"] as const;
const TOGETHER = [
  "person",
  "account",
  "trip",
  "trip_fact",
  "order_fact",
  "trip_transaction",
  "search_record",
  "sandbox.booking",
  "sandbox.attempt",
] as const;
const BATCH_BYTES = 300_000;
/** Far above any that the running demo will reach. */
const RENUMBERED_BY = 1_000_000;
const RENUMBERED = ["search_record", "trip_transaction"];

export const batchSchema = z.object({
  /** Each table's rows, as a JSON array. */
  tables: z.array(z.tuple([z.enum([...BULKY, ...TOGETHER]), z.string()])),
  jobs: z.array(
    z.object({
      id: z.uuid(),
      queue: z.enum(QUEUE_NAMES),
      data: z.looseObject({}),
      startAtMs: z.number().optional(),
    }),
  ),
});
export type Batch = { tables: z.infer<typeof batchSchema>["tables"]; jobs: Job[] };

export async function* batchesOf({ prisma }: Database, jobs: Job[]): AsyncIterable<Batch> {
  const rowsOf = async (table: string): Promise<string[]> => {
    const seq = RENUMBERED.includes(table) ? `'seq', seq + ${RENUMBERED_BY}` : "";
    const sql = `SELECT (to_jsonb(t) || jsonb_build_object(${seq}))::text AS row FROM ${table} t`;
    return (await prisma.$queryRawUnsafe<{ row: string }[]>(sql)).map(({ row }) => row);
  };
  for (const table of BULKY) {
    const rows = await rowsOf(table);
    while (rows.length > 0) {
      let bytes = 0;
      const last = rows.findIndex((row) => (bytes += row.length) > BATCH_BYTES);
      yield { tables: [[table, `[${rows.splice(0, last + 1 || rows.length).join()}]`]], jobs: [] };
    }
  }
  const tables: Batch["tables"] = [];
  for (const table of TOGETHER) tables.push([table, `[${(await rowsOf(table)).join()}]`]);
  yield { tables, jobs };
}

export async function loadBatch(
  { database, queue }: StorageContext,
  { tables, jobs }: Batch,
): Promise<void> {
  await database.prisma.$transaction(async (tx) => {
    for (const [table, rows] of tables) {
      await tx.$executeRawUnsafe(
        `INSERT INTO ${table} SELECT * FROM jsonb_populate_recordset(NULL::${table}, $1::text::jsonb)
         ON CONFLICT DO NOTHING`,
        rows,
      );
    }
    await queue.add(tx, jobs);
  });
}
