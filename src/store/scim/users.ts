// SCIM users as they were sent, and the people around their addresses.
import { z } from "zod";
import type { Profile } from "../../people/scim/profile.js";
import type { Resource } from "../../people/scim/schemas.js";
import type { Cipher } from "../db/cipher.js";
import type { Queryable } from "../db/database.js";
import { storable } from "../db/json.js";
import type { Person } from "../people/people.js";

export type StoredUser = {
  id: string;
  resource: Resource;
  /** Their work emails, and the addresses that they had before. */
  knownEmails: string[];
  groups: { id: string; name: string }[];
  createdAt: Date;
  modifiedAt: Date;
};

/** The columns that have an index. `workEmail` also finds whoever once had that address. */
export type UserKeys = Partial<
  Record<"id" | "userName" | "externalId" | "workEmail", string | undefined>
>;

export type KnownPerson = Person & { scimUser: { userName: string } | null; accounts: unknown[] };

const resourceSchema = z.record(z.string(), z.unknown());

/** In the order of their making. With `afterId`, in the order of their ids. */
export async function findUsers(
  db: Queryable,
  cipher: Cipher,
  keys: UserKeys,
  { afterId, ...page }: { afterId?: string; skip?: number; take?: number } = {},
): Promise<StoredUser[]> {
  const [id, userName, externalId, workEmail] = [
    keys.id,
    keys.userName?.toLowerCase(),
    keys.externalId,
    keys.workEmail?.toLowerCase(),
  ].map((key) => key && storable(key));
  const rows = await db.scimUser.findMany({
    where: {
      id: { equals: id, gt: afterId },
      userName,
      externalId,
      ...(workEmail !== undefined && { workEmails: { has: workEmail } }),
    },
    include: {
      memberships: {
        select: { group: { select: { id: true, name: true } } },
        orderBy: { groupId: "asc" },
      },
    },
    orderBy: afterId === undefined ? [{ createdAt: "asc" }, { id: "asc" }] : { id: "asc" },
    ...page,
  });
  return rows.map((row) => ({
    id: row.id,
    resource: resourceSchema.parse(cipher.open(row.resource)),
    knownEmails: row.workEmails,
    groups: row.memberships.map(({ group }) => group),
    createdAt: row.createdAt,
    modifiedAt: row.modifiedAt,
  }));
}

/** Each user's `knownEmails`, by id. */
export async function knownEmails(db: Queryable): Promise<Map<string, string[]>> {
  const users = await db.scimUser.findMany({ select: { id: true, workEmails: true } });
  return new Map(users.map(({ id, workEmails }) => [id, workEmails]));
}

/** The person with this id, and everyone who has one of the profile's addresses or its employee id. */
export function peopleAround(db: Queryable, profile: Profile, id?: string): Promise<KnownPerson[]> {
  const addresses = [profile.email, profile.signIn].filter((address) => address !== null);
  const { employeeId } = profile.columns;
  return db.person.findMany({
    where: {
      OR: [
        { email: { in: addresses } },
        ...addresses.map((address) => ({ aliases: { has: address } })),
        ...(id === undefined ? [] : [{ id }]),
        ...(id === undefined && employeeId !== undefined ? [{ employeeId }] : []),
      ],
    },
    include: { scimUser: { select: { userName: true } }, accounts: { select: { id: true } } },
  });
}
