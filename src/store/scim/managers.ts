// A manager is sent by whatever the identity provider knows them as, and often before they exist.
import sql, { type Sql } from "sql-template-tag";
import { z } from "zod";
import { addressesOf } from "../../people/person.js";
import { ENTERPRISE, isObject } from "../../people/scim/schemas.js";
import type { Cipher } from "../db/cipher.js";
import type { Queryable } from "../db/database.js";
import { count, execute, forEach, query } from "../db/sql.js";

/**
 * The id of the person whom a `scim_user` row's `awaited_manager` names, or null. A bare `min(id)`
 * could be planned as a walk along the primary key.
 */
export const AWAITED_PERSON: Sql = sql`(
  SELECT found FROM (VALUES
    (1, scim_user.awaited_manager),
    (2, (SELECT id FROM scim_user AS other WHERE user_name = lower(scim_user.awaited_manager))),
    (3, (SELECT id FROM person WHERE email = scim_user.awaited_manager)),
    (4, (SELECT min(id || '') FROM scim_user AS other
         WHERE external_id = scim_user.awaited_manager HAVING count(*) = 1)),
    (5, (SELECT min(id || '') FROM person
         WHERE aliases @> ARRAY[scim_user.awaited_manager] HAVING count(*) = 1)),
    (6, (SELECT min(id || '') FROM person
         WHERE employee_id = scim_user.awaited_manager AND active HAVING count(*) = 1))
  ) AS candidate(rank, found)
  WHERE (SELECT in_directory FROM person WHERE id = found)
  ORDER BY (SELECT active FROM person WHERE id = found) DESC, rank LIMIT 1)`;

/** A person and everyone above them. */
function lineFrom(id: string): Sql {
  return sql`WITH RECURSIVE line(above) AS (
               SELECT ${id}::text
               UNION SELECT (SELECT manager_id FROM person WHERE id = above) FROM line)
             SELECT above FROM line WHERE above IS NOT NULL`;
}

export async function idsAbove(tx: Queryable, id: string): Promise<string[]> {
  return (await execute(tx, lineFrom(id))).map(String);
}

/**
 * Gives people the manager whom they await, of those with these ids or awaiting these names, or of
 * everyone. A link that would close a cycle goes on waiting, since the rest of a reorganisation
 * may be on its way. Returns the ids of those who were linked.
 */
export async function linkManagers(
  tx: Queryable,
  only?: { ids: string[]; names: string[] },
): Promise<string[]> {
  const rows = sql`SELECT id, awaited_manager, modified_at FROM scim_user`;
  const which = only
    ? sql`${forEach(only.ids, (id) => sql`${rows} WHERE id = ${id}`)}
          UNION ${forEach(only.names, (name) => sql`${rows} WHERE awaited_manager = ${name}`)}`
    : rows;
  const waiting = await query(
    tx,
    z.object({ id: z.string(), manager: z.string().nullable() }),
    sql`SELECT id, ${AWAITED_PERSON} AS manager FROM (${which}) AS scim_user
        WHERE awaited_manager IS NOT NULL ORDER BY modified_at DESC, id`,
  );
  const linked: string[] = [];
  for (const { id, manager } of waiting) {
    if (manager === null) continue;
    const link = sql`
      WITH linked AS (UPDATE person SET manager_id = ${manager}
                      WHERE id = ${id} AND id NOT IN (${lineFrom(manager)}) RETURNING id)
      UPDATE scim_user SET awaited_manager = NULL WHERE id = (SELECT id FROM linked) RETURNING id`;
    if ((await count(tx, link)) > 0) linked.push(id);
  }
  return linked;
}

/** For an erasure: what was sent for their reports, linked or still waiting, can hold their name and address. */
export async function forgetManager(
  tx: Queryable,
  cipher: Cipher,
  manager: { id: string; email: string; aliases: string[] },
): Promise<void> {
  const awaiting = sql`SELECT id FROM scim_user
    WHERE awaited_manager IS NOT NULL AND ${AWAITED_PERSON} = ${manager.id}`;
  const reports = await tx.scimUser.findMany({
    where: {
      OR: [
        { person: { managerId: manager.id } },
        { id: { in: (await execute(tx, awaiting)).map(String) } },
        // Someone who is known only from chat is never linked.
        { awaitedManager: { in: addressesOf(manager) } },
      ],
    },
  });
  for (const { id, resource } of reports) {
    const user = cipher.open(resource);
    if (isObject(user) && isObject(user[ENTERPRISE])) delete user[ENTERPRISE]["manager"];
    await tx.scimUser.updateMany({
      where: { id },
      data: { resource: cipher.seal(user), awaitedManager: null },
    });
  }
}
