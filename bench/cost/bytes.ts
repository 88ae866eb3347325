// What each table holds.
import type { Cluster } from "../../test/replicas/cluster.js";

/** `values` is the columns as stored, after compression. `disk` adds row headers and indexes. */
export type Size = { rows: number; values: number; disk: number };

export async function tableSizes({ sql }: Cluster): Promise<Map<string, Size>> {
  // Leaves no dead rows, and no room for rows to come.
  await sql("VACUUM FULL");
  const tables = await sql(
    `SELECT attrelid::regclass::text AS name,
       string_agg(format('coalesce(pg_column_size(%I), 0)', attname), ' + ') AS row_size
     FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
     WHERE relkind = 'r' AND attnum > 0 AND NOT attisdropped
       AND relnamespace::regnamespace::text NOT IN ('pg_catalog', 'information_schema')
     GROUP BY 1`,
  );
  const sizes = await sql(
    tables
      .map(
        ({ name, row_size }) =>
          `SELECT '${name}' AS name, count(*)::int AS rows, coalesce(sum(${row_size}), 0)::int AS values,
             pg_total_relation_size('${name}')::int AS disk FROM ${name}`,
      )
      .join(" UNION ALL "),
  );
  return new Map(sizes.map(({ name, ...size }) => [name, size]));
}
