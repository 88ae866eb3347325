import sql from "sql-template-tag";
import { z } from "zod";
import { NO_ADDRESS } from "../../people/scim/identity.js";
import type { Queryable } from "../db/database.js";
import { query } from "../db/sql.js";
import { AWAITED_PERSON } from "./managers.js";

const troubleSchema = z.object({
  userName: z.string(),
  trouble: z.enum(["no_address", "unknown_manager", "cycle"]),
});

export type ScimHealth = { users: number; troubles: z.infer<typeof troubleSchema>[] };

/** What was accepted, but leaves an active person unable to book or with no manager. */
export async function scimHealth(db: Queryable): Promise<ScimHealth> {
  const troubles = await query(
    db,
    troubleSchema,
    sql`SELECT * FROM (
          SELECT user_name AS "userName", CASE
            WHEN email = id || ${NO_ADDRESS} THEN 'no_address'
            WHEN awaited_manager IS NULL THEN NULL
            WHEN ${AWAITED_PERSON} IS NULL THEN 'unknown_manager'
            WHEN ${AWAITED_PERSON} <> id THEN 'cycle' END AS trouble
          FROM scim_user JOIN person USING (id) WHERE active) AS everyone
        WHERE trouble IS NOT NULL ORDER BY 1`,
  );
  return { users: await db.scimUser.count(), troubles };
}
