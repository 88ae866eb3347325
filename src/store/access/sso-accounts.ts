// The ties between people and their accounts at the identity provider.
import type { Queryable } from "../db/database.js";
import { loadPerson, personByEmail, type Person } from "../people/people.js";

export type SsoAccountId = { issuer: string; clientId: string; subject: string };

/** Whose the account is, and the address by which it became theirs. */
export async function ownerOf(
  db: Queryable,
  account: SsoAccountId,
): Promise<{ person: Person; email: string } | null> {
  const tie = await db.ssoAccount.findFirst({ where: account });
  if (!tie) return null;
  const { email } = tie;
  const person = await loadPerson(db, tie.personId);
  // Someone who signed in before the directory listed them may since have been merged into their entry.
  const listed = person.active && !person.inDirectory ? await personByEmail(db, [email]) : null;
  if (!listed?.inDirectory) return { person, email };
  await db.ssoAccount.deleteMany({ where: account });
  return { person: listed, email };
}

/** False if the person has another account at this provider. */
export async function tie(
  db: Queryable,
  account: SsoAccountId,
  { personId, email }: { personId: string; email: string },
): Promise<boolean> {
  await db.ssoAccount.createMany({ data: { ...account, personId, email }, skipDuplicates: true });
  return (await db.ssoAccount.count({ where: { ...account, personId } })) > 0;
}

/** Also ends the sessions of those who were tied. False if nobody was. */
export async function untie(db: Queryable, email: string): Promise<boolean> {
  const person = await personByEmail(db, [email]);
  const where = { OR: [{ email }, ...(person ? [{ personId: person.id }] : [])] };
  const personIds = (await db.ssoAccount.findMany({ where })).map(({ personId }) => personId);
  await db.consolePass.deleteMany({ where: { kind: "session", personId: { in: personIds } } });
  return (await db.ssoAccount.deleteMany({ where })).count > 0;
}
