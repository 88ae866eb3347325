// Part of a list, read from a sort key onwards.
import { raw, type Sql } from "sql-template-tag";

/** `after` is the `last` of the page before. With no `limit`, the page holds all the rest. */
export type Paging<Key> = { limit?: number | undefined; after?: Key | undefined };

/** `last` is the sort key of its last row, or null if no row follows that one. */
export type Page<Item, Key> = { items: Item[]; last: Key | null };

/** `read` is asked for one row more than the limit, which shows whether another page follows. */
export async function readPage<Row, Key>(
  limit: number | undefined,
  read: (take: number | undefined) => Promise<Row[]>,
  keyOf: (row: Row) => Key,
): Promise<Page<Row, Key>> {
  const rows = await read(limit === undefined ? undefined : limit + 1);
  const items = rows.slice(0, limit);
  const lastRow = rows.length > items.length ? items.at(-1) : undefined;
  return { items, last: lastRow === undefined ? null : keyOf(lastRow) };
}

/**
 * Written out, since a plan that does not know the limit may sort the whole table. Send a limit that
 * a caller chose through `queryAfresh`, or its every value would take a prepared statement's place.
 */
export function limitOf(take: number | undefined): Sql {
  return raw(String(take ?? "ALL"));
}
