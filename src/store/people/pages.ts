// The directory, a page at a time.
import sql, { empty } from "sql-template-tag";
import { z } from "zod";
import type { Queryable } from "../db/database.js";
import { limitOf, readPage, type Page, type Paging } from "../db/page.js";
import { queryAfresh } from "../db/sql.js";

/** People's ids, by email. `all` adds leavers, and people known only from chat. */
export async function peoplePage(
  db: Queryable,
  { all, limit, after = "" }: Paging<string> & { all: boolean },
): Promise<Page<string, string>> {
  const { items, last } = await readPage(
    limit,
    (take) =>
      queryAfresh(
        db,
        z.object({ id: z.string(), email: z.string() }),
        sql`SELECT id, email FROM person
            WHERE email COLLATE "C" > ${after} ${all ? empty : sql`AND active AND in_directory`}
            ORDER BY email COLLATE "C" LIMIT ${limitOf(take)}`,
      ),
    ({ email }) => email,
  );
  return { items: items.map(({ id }) => id), last };
}
