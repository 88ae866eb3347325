// Keyed hashes of transactions' answers, by which the database can total what it cannot read.
import sql, { type Sql } from "sql-template-tag";
import type { Queryable } from "../db/database.js";
import { execute, jsonb } from "../db/sql.js";

/** `purpose` and `answers` are the digests that were opened. Erasing either deletes the row. */
export type Fingerprints = {
  seq: number;
  purpose: string | null;
  answers: string | null;
  policyVersion: string | null;
  fingerprints: Record<string, number>;
};

/** Stands for the answer of a transaction that has no fingerprints yet. */
export const UNKNOWN_ANSWER = "-1";

/** Of `trip_transaction`. */
export const LACKS_FINGERPRINTS: Sql = sql`coalesce(purpose, answers) IS NOT NULL
  AND NOT EXISTS (SELECT FROM transaction_answers WHERE seq = trip_transaction.seq)`;

/** A row whose text has been erased since it was read is left out. */
export async function addFingerprints(db: Queryable, rows: Fingerprints[]): Promise<void> {
  const isStillThere = (digest: Sql): Sql =>
    sql`(${digest} IS NULL OR EXISTS (SELECT FROM sealed WHERE digest = ${digest} FOR KEY SHARE))`;
  await execute(
    db,
    sql`INSERT INTO transaction_answers (seq, purpose, answers, policy_version, fingerprints)
        SELECT * FROM jsonb_to_recordset(${jsonb(rows)})
          AS given(seq int8, purpose text, answers text, "policyVersion" text, fingerprints jsonb)
        WHERE ${isStillThere(sql`given.purpose`)} AND ${isStillThere(sql`given.answers`)}
        ON CONFLICT DO NOTHING`,
  );
}
