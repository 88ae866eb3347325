// A group's members, and its name in each one's `groups`. Every statement touches only those who change.
import sql, { type Sql } from "sql-template-tag";
import type { MemberChange } from "../../people/scim/members.js";
import type { Queryable } from "../db/database.js";
import { storable } from "../db/json.js";
import { count, execute, jsonb, textArray } from "../db/sql.js";

export type StoredGroup = {
  id: string;
  name: string;
  externalId: string | null;
  createdAt: Date;
  modifiedAt: Date;
};

const each = (ids: Iterable<string>): Sql =>
  sql`SELECT jsonb_array_elements_text(${jsonb([...ids].map(storable))})`;

/** A policy ignores a group's capitals, so this does too. */
const without = (name: string): Sql =>
  sql`ARRAY(SELECT other FROM unnest(groups) AS other WHERE lower(other) <> lower(${name}))`;

export function findGroups(
  db: Queryable,
  keys: Partial<Record<"id" | "name" | "externalId", string | undefined>>,
): Promise<StoredGroup[]> {
  const [id, nameKey, externalId] = [keys.id, keys.name?.toLowerCase(), keys.externalId].map(
    (key) => key && storable(key),
  );
  return db.scimGroup.findMany({
    where: { id, nameKey, externalId },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
}

/** Their ids. With `among`, only those. */
export async function membersOf(
  db: Queryable,
  groupId: string,
  among?: string[],
): Promise<string[]> {
  const which = among ? sql`user_id = ANY (${textArray(among.map(storable))})` : sql`true`;
  const members = sql`SELECT user_id FROM scim_member WHERE group_id = ${groupId} AND ${which} ORDER BY 1`;
  return (await execute(db, members)).map(String);
}

/** The ids that are no user's. A user who was deleted or erased, and a group, are passed over instead. */
export async function strangersAmong(db: Queryable, ids: Set<string>): Promise<string[]> {
  const strangers = sql`
    SELECT wanted FROM (${each(ids)}) AS given(wanted)
    WHERE coalesce((SELECT id FROM scim_user WHERE id = wanted),
                   (SELECT id FROM person WHERE id = wanted AND NOT active),
                   (SELECT id FROM scim_group WHERE id = wanted)) IS NULL
    LIMIT 3`;
  return (await execute(db, strangers)).map(String);
}

/** Returns how many joined or left. */
export async function changeMembers(
  tx: Queryable,
  { id, name }: Pick<StoredGroup, "id" | "name">,
  { isWholeList, added, removed }: MemberChange,
): Promise<number> {
  const going = isWholeList
    ? sql`SELECT user_id FROM scim_member WHERE group_id = ${id} EXCEPT ${each(added)}`
    : each(removed);
  const leave = sql`
    WITH gone AS (DELETE FROM scim_member WHERE group_id = ${id} AND user_id = ANY (ARRAY(${going})) RETURNING user_id)
    UPDATE person SET groups = ${without(name)} WHERE id = ANY (ARRAY(SELECT user_id FROM gone)) RETURNING 1 AS one`;
  const join = sql`
    WITH joined AS (
      INSERT INTO scim_member (group_id, user_id)
      SELECT ${id}::text, id FROM scim_user WHERE id = ANY (ARRAY(${each(added)}))
      ON CONFLICT DO NOTHING RETURNING user_id)
    UPDATE person SET groups = ${without(name)} || ${name}::text
    WHERE id = ANY (ARRAY(SELECT user_id FROM joined)) RETURNING 1 AS one`;
  const left = isWholeList || removed.size > 0 ? await count(tx, leave) : 0;
  return left + (added.size > 0 ? await count(tx, join) : 0);
}

/** Takes a name from the identity provider's people, some of whom may have brought it from a file. */
export function dropName(tx: Queryable, name: string): Promise<number> {
  return count(
    tx,
    sql`UPDATE person SET groups = ${without(name)} WHERE provisioned AND groups <> ${without(name)} RETURNING 1 AS one`,
  );
}

export function renameForMembers(tx: Queryable, group: StoredGroup, name: string): Promise<number> {
  return count(
    tx,
    sql`UPDATE person SET groups = ${without(group.name)} || ${name}::text
        WHERE id IN (SELECT user_id FROM scim_member WHERE group_id = ${group.id}) RETURNING 1 AS one`,
  );
}

/** Of the groups that someone brings from a file, those that the identity provider has no say in yet. */
export async function notProvisioned(db: Queryable, names: string[]): Promise<string[]> {
  if (names.length === 0) return [];
  const keys = names.map((name) => name.toLowerCase());
  const groups = await db.scimGroup.findMany({ where: { nameKey: { in: keys } } });
  return names.filter((name) => !groups.some(({ nameKey }) => nameKey === name.toLowerCase()));
}
