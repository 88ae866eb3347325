// A trip's audit chain, whose head is kept in the trip's row.
import sql, { type Sql } from "sql-template-tag";
import { z } from "zod";
import { append, type AuditRecord, type Head } from "../../audit/chain.js";
import { visibilityOf, type AuditEntry } from "../../audit/entries.js";
import { insert, IS_SAVED, save, type Write } from "../db/atomic-write.js";
import type { Queryable } from "../db/database.js";
import { dateColumn, query, rowOf } from "../db/sql.js";

export const recordRow: z.ZodType<AuditRecord> = rowOf({
  tripId: z.string(),
  seq: z.int(),
  at: dateColumn.transform((at) => at.toISOString()),
  visibility: z.string(),
  entry: z.unknown(),
  hash: z.string(),
});

const headRow = rowOf({ travellerId: z.string(), seq: z.int(), hash: z.string() });

/** Oldest first. */
export function loadRecords(db: Queryable, tripId: string, afterSeq = 0): Promise<AuditRecord[]> {
  return query(
    db,
    recordRow,
    sql`SELECT * FROM audit_record WHERE trip_id = ${tripId} AND seq > ${afterSeq}::int ORDER BY seq`,
  );
}

export function addRecords(records: readonly AuditRecord[]): Sql[] {
  return insert("audit_record", records);
}

type ChainEnd = Head & { travellerId: string };

/**
 * Adds to a chain along with these writes, and leaves the trip's revision alone. With `known`, the
 * chain is read only if it has grown since. Returns its new head.
 */
export async function appendEntries(
  { db, nowMs }: { db: Queryable; nowMs: () => number },
  tripId: string,
  entries: readonly AuditEntry[],
  { known, writes = [] }: { known?: ChainEnd; writes?: Write[] } = {},
): Promise<Head> {
  for (let last = known ?? (await endOf(db, tripId)); ; last = await endOf(db, tripId)) {
    const { travellerId } = last;
    const visible = entries.map((entry) => ({
      entry,
      visibility: visibilityOf(entry, travellerId),
    }));
    const { records, head } = append(tripId, last, nowMs(), visible);
    const outcome = await save(db, {
      lock: sql`SELECT FROM trip WHERE id = ${tripId} AND audit_seq = ${last.seq}::int FOR UPDATE`,
      writes: [
        sql`UPDATE trip SET audit_seq = ${head.seq}::int, audit_head = ${head.hash}
            WHERE id = ${tripId} AND ${IS_SAVED}`,
        ...addRecords(records),
        ...writes,
      ],
    });
    if (outcome === "saved") return head;
  }
}

async function endOf(db: Queryable, tripId: string): Promise<ChainEnd> {
  const [end] = await query(
    db,
    headRow,
    sql`SELECT traveller_id, audit_seq AS seq, audit_head AS hash FROM trip WHERE id = ${tripId}`,
  );
  if (!end) throw new Error(`There is no trip ${tripId}.`);
  return end;
}
