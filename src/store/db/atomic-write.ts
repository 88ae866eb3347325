// Several writes as one statement: all of them or none, with no lock held across a round trip.
import sql, { join, raw, type Sql } from "sql-template-tag";
import { z } from "zod";
import type { Queryable } from "./database.js";
import { columnOf, execute } from "./sql.js";

/** A write whose `RETURNING` rows are wanted. Later writes can select from it by its name. */
export type NamedWrite = { name: string; sql: Sql; returned(rows: unknown[]): void };

export type Write = Sql | NamedWrite;

export type AtomicWrite = {
  /** Locks the row that the writes were worked out from. If it finds none, they are "stale". */
  lock?: Sql;
  /** A write on condition of `IS_CURRENT`, which returns no row if this is a "duplicate". */
  once?: Sql;
  /**
   * Each is on condition of `IS_SAVED`. They run after the lock, the named ones first and in order.
   * None sees another's work, and no two may write one row.
   */
  writes: Write[];
};

const outcomeSchema = z.enum(["saved", "stale", "duplicate"]);
export type Outcome = z.infer<typeof outcomeSchema>;
const answerSchema = z.tuple([outcomeSchema], z.array(z.unknown()).nullable());

export const IS_CURRENT: Sql = sql`EXISTS (SELECT FROM locked)`;
export const IS_SAVED: Sql = sql`EXISTS (SELECT FROM saved)`;

export async function save(db: Queryable, { lock, once, writes }: AtomicWrite): Promise<Outcome> {
  const steps = [
    sql`locked AS (${lock ?? sql`SELECT`})`,
    sql`saved AS (${once ?? sql`SELECT FROM locked`})`,
    ...writes.map((write, index) =>
      "name" in write
        ? sql`${raw(write.name)} AS (${write.sql})`
        : sql`${raw(`write_${index}`)} AS (${write})`,
    ),
  ];
  const named = writes.filter((write) => "name" in write);
  const answers = [
    sql`CASE WHEN ${IS_SAVED} THEN 'saved' WHEN ${IS_CURRENT} THEN 'duplicate' ELSE 'stale' END`,
    ...named.map(({ name }) => raw(`(SELECT json_agg(${name}) FROM ${name})`)),
  ];
  const [answer] = await execute(
    db,
    sql`WITH ${join(steps)} SELECT json_build_array(${join(answers)})`,
  );
  const [outcome, ...rows] = answerSchema.parse(answer);
  for (const [index, write] of named.entries()) write.returned(rows[index] ?? []);
  return outcome;
}

/**
 * Writes that add these rows, in order. All have the same fields, each named for its column. With
 * `key`, a row replaces the one that has the same values there.
 */
export function insert<Row extends object>(
  table: string,
  rows: readonly Row[],
  key?: (keyof Row & string)[],
): Sql[] {
  if (!rows[0]) return [];
  const fields = Object.keys(rows[0]);
  const columns = fields.map(columnOf);
  const given = rows.map((row) => {
    const byColumn: Record<string, unknown> = {};
    for (const [at, column] of columns.entries())
      byColumn[column] = Reflect.get(row, fields[at] ?? "");
    return byColumn;
  });
  const updates = columns.map((column) => `${column} = excluded.${column}`);
  const onConflict =
    key && `ON CONFLICT (${key.map(columnOf).join()}) DO UPDATE SET ${updates.join()}`;
  return [
    sql`INSERT INTO ${raw(`${table} (${columns.join()}) SELECT ${columns.join()}`)}
        FROM json_populate_recordset(${raw(`NULL::${table}`)}, ${JSON.stringify(given)}::text::json)
        WHERE ${IS_SAVED} ${raw(onConflict ?? "")}`,
  ];
}
