// A trip's audit chain, whose head is kept in the trip's row.
import sql, { type Sql } from "sql-template-tag";
import { z } from "zod";
import { append, type AuditRecord } from "../../audit/chain.js";
import { visibilityOf, type Entry } from "../../audit/entries.js";
import { insert, IS_SAVED, save } from "../db/atomic-write.js";
import type { Transaction } from "../db/database.js";
import { dateColumn, query, rowOf } from "../db/sql.js";

const recordRow: z.ZodType<AuditRecord> = rowOf({
  tripId: z.string(),
  seq: z.int(),
  at: dateColumn.transform((at) => at.toISOString()),
  visibility: z.string(),
  entry: z.unknown(),
  hash: z.string(),
});

const headRow = rowOf({ travellerId: z.string(), seq: z.int(), hash: z.string() });

/** Oldest first. */
export function loadRecords(db: Transaction, tripId: string, afterSeq = 0): Promise<AuditRecord[]> {
  return query(
    db,
    recordRow,
    sql`SELECT * FROM audit_record WHERE trip_id = ${tripId} AND seq > ${afterSeq}::int ORDER BY seq`,
  );
}

export function addRecords(records: readonly AuditRecord[]): Sql[] {
  return insert("audit_record", records);
}

/**
 * Adds to a chain, along with these writes. It leaves the trip's revision alone, so that it holds
 * up no step.
 */
export async function appendEntry(
  db: Transaction,
  tripId: string,
  entry: Entry,
  nowMs: () => number,
  writes: Sql[] = [],
): Promise<void> {
  for (;;) {
    const [last] = await query(
      db,
      headRow,
      sql`SELECT traveller_id, audit_seq AS seq, audit_head AS hash FROM trip WHERE id = ${tripId}`,
    );
    if (!last) throw new Error(`There is no trip ${tripId}.`);
    const visibility = visibilityOf(entry, last.travellerId);
    const { records, head } = append(tripId, last, nowMs(), [{ visibility, entry }]);
    const outcome = await save(db, {
      lock: sql`SELECT FROM trip WHERE id = ${tripId} AND audit_seq = ${last.seq}::int FOR UPDATE`,
      writes: [
        sql`UPDATE trip SET audit_seq = ${head.seq}::int, audit_head = ${head.hash}
            WHERE id = ${tripId} AND ${IS_SAVED}`,
        ...addRecords(records),
        ...writes,
      ],
    });
    if (outcome === "saved") return;
  }
}
