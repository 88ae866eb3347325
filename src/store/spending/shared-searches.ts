// Suppliers' answers, kept for a while so that others who ask the same thing cause no new call.
import sql, { raw, type Sql } from "sql-template-tag";
import { z } from "zod";
import type { Claim, SharedSearches } from "../../suppliers/metered/storage.js";
import { HOUR_MS } from "../../travel/dates.js";
import { compress, decompress } from "../db/compression.js";
import type { Database } from "../db/database.js";
import { bytesColumn, count, execute, instant, textArray } from "../db/sql.js";

/** The row stays, since it records which trip has the search's one order. */
const UNSHARED = raw("key = NULL, compressed = NULL");

const claimRow = z.object({ id: z.string(), compressed: bytesColumn.nullable() });

/** The write that stops sharing those of a supplier's searches that meet a condition. */
export function unsharing(supplier: string, condition: Sql = sql`true`): Sql {
  return sql`UPDATE shared_search SET ${UNSHARED}
             WHERE supplier = ${supplier} AND key IS NOT NULL AND (${condition})`;
}

export function sharedSearches({ prisma }: Database): SharedSearches {
  const run = (statement: Sql): Promise<void> => execute(prisma, statement).then(() => {});
  const marked = (supplier: string, mark: string): Sql =>
    sql`supplier = ${supplier} AND ${mark}::text = ANY (marks)`;

  return {
    async claim({ id, key, supplier, untilMs }, nowMs): Promise<Claim> {
      // Counting the expired row makes it give up its key before the insert runs.
      const claiming = sql`
        WITH live AS (
          SELECT id, compressed FROM shared_search WHERE key = ${key} AND shared_until > ${instant(nowMs)}
        ), expired AS (
          UPDATE shared_search SET ${UNSHARED}
          WHERE key = ${key} AND shared_until <= ${instant(nowMs)} RETURNING id
        ), claimed AS (
          INSERT INTO shared_search (id, key, supplier, marks, shared_until, kept_until)
          SELECT ${id}, ${key}, ${supplier}, '{}', ${instant(untilMs)}, ${instant(untilMs + HOUR_MS)}
          FROM (SELECT count(*) FROM expired) AS released WHERE NOT EXISTS (SELECT FROM live)
          ON CONFLICT (key) DO NOTHING RETURNING id, compressed
        )
        SELECT json_build_object('id', id, 'compressed', encode(compressed, 'base64'))
        FROM (TABLE live UNION ALL TABLE claimed) AS found`;
      const [found] = await execute(prisma, claiming);
      // Somebody else claimed it while this statement ran.
      if (!found) return this.claim({ id, key, supplier, untilMs }, nowMs);
      const row = claimRow.parse(found);
      if (row.compressed) return { kind: "answered", answer: decompress(row.compressed) };
      return row.id === id ? { kind: "yours" } : { kind: "pending", id: row.id };
    },

    renew: (id, untilMs) =>
      run(sql`UPDATE shared_search SET shared_until = ${instant(untilMs)}
              WHERE id = ${id} AND compressed IS NULL`),

    publish: (id, { answer, marks, sharedUntilMs, keptUntilMs }, nowMs) =>
      run(sql`
        WITH purged AS (
          DELETE FROM shared_search WHERE id = ANY (ARRAY(
            SELECT id FROM shared_search
            WHERE kept_until < ${instant(nowMs)} AND id <> ${id} FOR UPDATE SKIP LOCKED))
        )
        UPDATE shared_search
        SET compressed = CASE WHEN key IS NOT NULL THEN ${compress(answer)}::bytea END,
            marks = ${textArray(marks)},
            shared_until = ${instant(sharedUntilMs)}, kept_until = ${instant(keptUntilMs)}
        WHERE id = ${id}`),

    abandon: (id) => run(sql`DELETE FROM shared_search WHERE id = ${id} AND compressed IS NULL`),

    unshare: (supplier, { mark, unless = null, inFlight }) =>
      run(
        unsharing(
          supplier,
          sql`(${mark}::text = ANY (marks) AND (${unless}::text = ANY (marks)) IS NOT TRUE)
              OR (${inFlight}::boolean AND compressed IS NULL)`,
        ),
      ),

    async take(supplier, mark, tripId) {
      // An offer that is in no stored search came from one that the trip had to itself.
      const taking = sql`
        WITH taken AS (
          UPDATE shared_search SET taken_by = ${tripId}, ${UNSHARED}
          WHERE ${marked(supplier, mark)} AND NOT ordered AND coalesce(taken_by = ${tripId}, true)
          RETURNING id
        )
        SELECT true WHERE EXISTS (SELECT FROM taken)
          OR NOT EXISTS (SELECT FROM shared_search WHERE ${marked(supplier, mark)})`;
      return (await count(prisma, taking)) > 0;
    },

    addMark: (supplier, mark, another) =>
      run(sql`UPDATE shared_search SET marks = marks || ${another}::text
              WHERE ${marked(supplier, mark)}`),

    markOrdered: (supplier, mark) =>
      run(
        sql`UPDATE shared_search SET ordered = true, ${UNSHARED} WHERE ${marked(supplier, mark)}`,
      ),
  };
}
