// What the directory has for a policy's groups to match, without who has it.
import sql from "sql-template-tag";
import { z } from "zod";
import type { Directory } from "../../policy/advice/nobody.js";
import type { Queryable } from "../db/database.js";
import { query, rowOf, textArray } from "../db/sql.js";

const fact = z.string().nullable();
const profileRow = rowOf({
  department: fact,
  grade: fact,
  costCentre: fact,
  groups: z.array(z.string()),
});
const emailRow = rowOf({ email: z.string(), aliases: z.array(z.string()) });

export async function directoryFor(db: Queryable, yaml: string): Promise<Directory> {
  const named = yaml
    .toLowerCase()
    .split(/[\s,[\]{}"]+/)
    .filter((word) => word.includes("@"));
  const addresses = named.map((word) => word.replace(/^'|'$|\0/g, ""));
  const rows = await query(
    db,
    profileRow,
    sql`SELECT DISTINCT department, grade, cost_centre, groups FROM person WHERE active AND in_directory`,
  );
  const found = await query(
    db,
    emailRow,
    sql`SELECT email, aliases FROM person
        WHERE active AND (email = ANY (${textArray(addresses)}) OR aliases && ${textArray(addresses)})`,
  );
  const listed = (value: string | null): string[] => (value === null ? [] : [value]);
  return {
    profiles: rows.map(({ department, grade, costCentre, groups }) => ({
      department: listed(department),
      grade: listed(grade),
      cost_centre: listed(costCentre),
      directory_group: groups,
    })),
    emails: found.map(({ email }) => email),
    aliases: found.flatMap(({ aliases }) => aliases),
  };
}
