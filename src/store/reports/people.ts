// The console's list of the directory.
import type { Queryable } from "../db/database.js";
import { Prisma } from "../generated/client.js";
import { isNamed, wordsIn } from "./trip-search.js";

export type PersonRow = {
  id: string;
  name: string;
  email: string;
  department: string | null;
  costCentre: string | null;
  legalEntity: string | null;
  manager: string | null;
  managerHasLeft: boolean;
  provisioned: boolean;
  /** Why chat cannot reach them, and when it said so. Null unless it has. */
  causes: string[] | null;
  lookedUpAt: Date | null;
};

export const PEOPLE_VIEWS = ["all", "no_manager", "unreachable", "edited", "left"] as const;
export type PeopleView = (typeof PEOPLE_VIEWS)[number];

export type PeopleCounts = Record<PeopleView | "not_looked_up", number>;

/** A look-up holds only for the addresses that it asked about, and until an account of theirs turns up. */
function directory(platforms: string[]): Prisma.Sql {
  return Prisma.sql`
    person p LEFT JOIN person m ON m.id = p.manager_id
    LEFT JOIN (SELECT DISTINCT person_id FROM person_edit) edit ON edit.person_id = p.id
    LEFT JOIN (
      SELECT DISTINCT person_id FROM account WHERE reachable AND standing = 'member'
        AND platform = ANY (string_to_array(${platforms.join()}, ','))
    ) known ON known.person_id = p.id
    LEFT JOIN person_look_up look ON look.person_id = p.id AND known.person_id IS NULL
      AND look.addresses = array_prepend(p.email, p.aliases)
    WHERE p.in_directory`;
}

const IS_IN: Record<keyof PeopleCounts, Prisma.Sql> = {
  all: Prisma.sql`p.active`,
  no_manager: Prisma.sql`p.active AND m.active IS NOT TRUE`,
  unreachable: Prisma.sql`p.active AND cardinality(look.causes) > 0`,
  edited: Prisma.sql`edit.person_id IS NOT NULL AND NOT p.provisioned`,
  left: Prisma.sql`NOT p.active`,
  not_looked_up: Prisma.sql`p.active AND known.person_id IS NULL AND look.person_id IS NULL`,
};

/** `platforms` are the chat platforms in use. */
export async function countPeople(db: Queryable, platforms: string[]): Promise<PeopleCounts> {
  const columns = Object.entries(IS_IN).map(
    ([name, isIn]) => Prisma.sql`(count(*) FILTER (WHERE ${isIn}))::int AS "${Prisma.raw(name)}"`,
  );
  const [counts] = await db.$queryRaw<[PeopleCounts]>`
    SELECT ${Prisma.join(columns)} FROM ${directory(platforms)}`;
  return counts;
}

/** By email. `after` is the id of the last person on the page before. */
export function searchPeople(
  db: Queryable,
  platforms: string[],
  { q = "", only, after, id }: { q?: string; only?: PeopleView; after?: string; id?: string },
  limit: number,
): Promise<PersonRow[]> {
  const conditions = wordsIn(q).map(isNamed);
  if (only) conditions.push(IS_IN[only]);
  if (id) conditions.push(Prisma.sql`p.id = ${id}`);
  if (after) conditions.push(Prisma.sql`p.email > (SELECT email FROM person WHERE id = ${after})`);
  return db.$queryRaw<PersonRow[]>`
    SELECT p.id, p.name, p.email, p.department, p.cost_centre AS "costCentre",
           p.legal_entity AS "legalEntity", m.name AS manager, m.active IS FALSE AS "managerHasLeft",
           p.provisioned,
           CASE WHEN ${IS_IN.unreachable} THEN look.causes END AS causes,
           look.looked_up_at AS "lookedUpAt"
    FROM ${directory(platforms)} AND ${Prisma.join([Prisma.sql`true`, ...conditions], " AND ")}
    ORDER BY p.email LIMIT ${limit}::int`;
}
