import sql, { join, raw, Sql } from "sql-template-tag";
import { IS_SAVED } from "./atomic-write.js";
import { columnOf, jsonb } from "./sql.js";

/**
 * The write that adds one row, or updates the one with the same `key`. A field may be SQL. `merged`
 * has SQL for the columns that an update does not simply replace.
 */
export function upsert<Row extends object>(
  table: string,
  row: Row,
  key: (keyof Row & string)[],
  merged: Record<string, string>,
): Sql {
  const fields = Object.entries(row).map(([field, value]: [string, unknown]) => ({
    column: columnOf(field),
    value,
    update: merged[field] ?? `excluded.${columnOf(field)}`,
  }));
  const given = Object.fromEntries(
    fields.flatMap(({ column, value }) => (value instanceof Sql ? [] : [[column, value]])),
  );
  return sql`
    INSERT INTO ${raw(`${table} (${fields.map(({ column }) => column).join()})`)}
    SELECT ${join(fields.map(({ column, value }) => (value instanceof Sql ? value : raw(column))))}
    FROM jsonb_populate_record(${raw(`NULL::${table}`)}, ${jsonb(given)}) WHERE ${IS_SAVED}
    ON CONFLICT (${raw(key.map(columnOf).join())})
    DO UPDATE SET ${raw(fields.map(({ column, update }) => `${column} = ${update}`).join())}`;
}
