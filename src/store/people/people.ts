// People, whether the directory lists them or only chat knows them.
import sql, { raw, type Sql } from "sql-template-tag";
import { z } from "zod";
import { fullName, nameIn } from "../../travel/names.js";
import { detailsSchema, type Details } from "../../travel/passenger.js";
import { fold } from "../../travel/text.js";
import { wishSchema } from "../../travel/wishes.js";
import { IS_SAVED } from "../db/atomic-write.js";
import type { Cipher } from "../db/cipher.js";
import type { Queryable } from "../db/database.js";
import type { Person } from "../generated/client.js";
import { bytesColumn, forEach, query, rowOf, textArray } from "../db/sql.js";

export type { Person };

const MAX_CHAIN = 20;
const LONGEST_NAME = 100;

/** What is sealed in `listed_details`. */
export const listedSchema: z.ZodType<Details & { country?: string | undefined }> =
  detailsSchema.extend({ country: z.string().optional() });

/** What is sealed in `stated_details`. */
const statedSchema = detailsSchema.extend({
  wishes: z.array(wishSchema).optional(),
  /** The directory's name for them when they gave their own. See `listedName`. */
  inPlaceOf: z.string().optional(),
});
type Stated = z.infer<typeof statedSchema>;

export const PEOPLE: Sql = sql`
  SELECT person.*, encode(listed_details, 'base64') AS listed,
         encode(stated_details, 'base64') AS stated
  FROM person`;

export const personRow: z.ZodType<Person> = rowOf({
  id: z.string(),
  email: z.string(),
  aliases: z.array(z.string()),
  name: z.string(),
  managerId: z.string().nullable(),
  inDirectory: z.boolean(),
  provisioned: z.boolean(),
  active: z.boolean(),
  employeeId: z.string().nullable(),
  department: z.string().nullable(),
  costCentre: z.string().nullable(),
  legalEntity: z.string().nullable(),
  grade: z.string().nullable(),
  groups: z.array(z.string()),
  homeAirport: z.string().nullable(),
  locale: z.string().nullable(),
  listed: bytesColumn.nullable(),
  stated: bytesColumn.nullable(),
  language: z.string().nullable(),
  usualOrigin: z.string().nullable(),
  admittedBy: z.string().nullable(),
  sponsorId: z.string().nullable(),
});

/** For an id that a trip or an account holds. A person's row is emptied, but never deleted. */
export async function loadPerson(db: Queryable, id: string): Promise<Person> {
  const [person] = await query(db, personRow, sql`${PEOPLE} WHERE id = ${id}`);
  if (!person) throw new Error(`There is no person ${id}.`);
  return person;
}

function peopleWith(ids: readonly string[]): Sql {
  return forEach(ids, (id) => sql`${PEOPLE} WHERE id = ${id}`);
}

export async function loadPeople(db: Queryable, ids: readonly string[]): Promise<Person[]> {
  return ids.length === 0 ? [] : query(db, personRow, peopleWith(ids));
}

/** A directory entry beats someone known only from chat, and a main address beats an alias. */
export async function personByEmail(db: Queryable, emails: string[]): Promise<Person | null> {
  return bestMatch(await withAnyOf(db, emails), emails);
}

/** Whom each address names, in one statement, or in none if there is no address. */
export async function peopleByEmail(db: Queryable, emails: string[]): Promise<Map<string, Person>> {
  const people = emails.length > 0 ? await withAnyOf(db, emails) : [];
  return new Map(
    emails.flatMap((email) => {
      const matches = people.filter((it) => it.email === email || it.aliases.includes(email));
      const person = bestMatch(matches, [email]);
      return person ? [[email, person] as const] : [];
    }),
  );
}

function withAnyOf(db: Queryable, emails: string[]): Promise<Person[]> {
  return query(
    db,
    personRow,
    forEach(emails, (email) => sql`${PEOPLE} WHERE email = ${email} OR aliases @> ARRAY[${email}]`),
  );
}

function bestMatch(matches: Person[], emails: string[]): Person | null {
  const rank = (person: Person): number => {
    const position = emails.indexOf(person.email);
    return (person.inDirectory ? 0 : 1000) + (position < 0 ? 100 : position);
  };
  return matches.toSorted((a, b) => rank(a) - rank(b))[0] ?? null;
}

/**
 * The one person whom a chat account's aliases name. A leaver's address is often added to a
 * colleague's mailbox, so nobody is newly matched who has left, or has an account of their own.
 */
export async function ownerOfAlias(
  db: Queryable,
  aliases: string[],
  { id, platform }: { id: string; platform: string },
): Promise<Person | null> {
  if (aliases.length === 0) return null;
  const named = { OR: [{ email: { in: aliases } }, { aliases: { hasSome: aliases } }] };
  const joined = await db.person.findFirst({ where: { ...named, accounts: { some: { id } } } });
  if (joined) return joined;
  const [only = null, second] = await db.person.findMany({
    where: { ...named, inDirectory: true, active: true, accounts: { none: { platform } } },
  });
  return second ? null : only;
}

/** Folding leaves these letters whole, and people type them without their stroke. */
const UNSTROKED: Record<string, string> = { ø: "o", ł: "l", đ: "d", ı: "i" };

function nameWords(name: string): string[] {
  const plain = fold(name).replace(/[øłđı]/g, (letter) => UNSTROKED[letter] ?? letter);
  return plain.split(" ").filter(Boolean);
}

/** Everyone active whose name has all of these words, whatever their accents or capitals. */
export async function peopleNamed(db: Queryable, name: string): Promise<Person[]> {
  const words = nameWords(name);
  if (words.length === 0 || name.length > LONGEST_NAME) return [];
  // What a database knows of accents depends on its locale, so there any letter may be one from outside ASCII.
  const patterns = words.map((word) =>
    word.replace(/./gu, (letter) =>
      /[a-z0-9]/.test(letter) ? `(?:${letter}|[^ -~]+)` : "[^ -~]*",
    ),
  );
  const candidates = await query(
    db,
    personRow,
    sql`${PEOPLE} WHERE active AND name ~* ALL (${textArray(patterns)})`,
  );
  return candidates.filter((person) => {
    const theirs = nameWords(person.name);
    return words.every((word) => theirs.includes(word));
  });
}

/** The numbers are written out, since as parameters they have the statement planned anew on every run. */
export function managersAbove(personId: Sql | string, levels: number): Sql {
  return sql`WITH RECURSIVE chain AS (
               SELECT manager_id AS above, 1 AS steps FROM person WHERE id = ${personId}
               UNION ALL
               SELECT (SELECT manager_id FROM person WHERE id = above), steps + 1 FROM chain
               WHERE above IS NOT NULL AND steps < ${raw(String(MAX_CHAIN))}
             )
             SELECT manager.* FROM chain, LATERAL (${PEOPLE} WHERE id = above OFFSET 0) AS manager
             WHERE active ORDER BY steps LIMIT ${raw(String(levels))}`;
}

/** Someone's managers, nearest first, passing over anyone who has left. */
export function managersOf(db: Queryable, personId: string, levels: number): Promise<Person[]> {
  return query(db, personRow, managersAbove(personId, levels));
}

/** A policy and an HR system rarely agree on a group's capitals, so those are ignored. */
export async function peopleInGroups(
  db: Queryable,
  groups: string[],
  limit: number,
): Promise<Person[]> {
  if (groups.length === 0) return [];
  return query(
    db,
    personRow,
    sql`${PEOPLE} WHERE active AND (in_directory OR sponsor_id IS NULL) AND EXISTS (
          SELECT FROM unnest(groups) AS theirs, unnest(${textArray(groups)}) AS wanted
          WHERE lower(theirs) = lower(wanted))
        ORDER BY email LIMIT ${limit}::int`,
  );
}

/** The write that keeps what a trip has shown about its traveller. */
export function learn(id: string, { usualOrigin, admittedBy }: Partial<Person>): Sql[] {
  if (!usualOrigin && !admittedBy) return [];
  return [
    sql`UPDATE person SET usual_origin = coalesce(${usualOrigin ?? null}::text, usual_origin),
                          admitted_by = coalesce(${admittedBy ?? null}::text, admitted_by)
        WHERE id = ${id} AND ${IS_SAVED}`,
  ];
}

/** Their own word beats the directory's, but a name only until the directory renames them. */
export function detailsOf(person: Person, cipher: Cipher): Details {
  const listed = listedFor(person, cipher);
  const { wishes: _, inPlaceOf, givenName, familyName, ...stated } = statedBy(person, cipher);
  const stands = inPlaceOf === undefined || inPlaceOf === listedName(listed);
  const name = stands && {
    ...(givenName !== undefined && { givenName }),
    ...(familyName !== undefined && { familyName }),
  };
  return { ...listed, ...stated, ...name };
}

function listedFor({ listed }: Person, cipher: Cipher): Details {
  return listed ? detailsSchema.parse(cipher.open(listed)) : {};
}

/** Without accents or capitals, since mending those is not a renaming. */
function listedName(listed: Details): string | undefined {
  const name = nameIn(listed);
  return name ? fold(fullName(name)) : undefined;
}

/** Where the directory says that they work. */
export function countryOf({ listed }: Person, cipher: Cipher): string | undefined {
  return listed ? listedSchema.parse(cipher.open(listed)).country : undefined;
}

export function statedBy({ stated }: Person, cipher: Cipher): Stated {
  return stated ? statedSchema.parse(cipher.open(stated)) : {};
}

export async function stateDetails(
  db: Queryable,
  cipher: Cipher,
  person: Person,
  details: Stated,
): Promise<void> {
  const before = statedBy(person, cipher);
  const named = nameIn(details) && { inPlaceOf: listedName(listedFor(person, cipher)) };
  await db.person.update({
    where: { id: person.id },
    data: { stated: cipher.seal({ ...before, ...details, ...named }) },
  });
}
