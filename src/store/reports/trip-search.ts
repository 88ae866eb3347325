// What the words typed into the Trips search must match.
import { resolvePlace } from "../../travel/places/resolver.js";
import { fold } from "../../travel/text.js";
import type { Queryable } from "../db/database.js";
import { Prisma } from "../generated/client.js";
import { peopleNamed } from "../people/people.js";

const MOST_WORDS = 6;
const SHORTEST_CODE = 6;
const MOST_TRIPS_A_CODE = 1000;

/** A ticket number is printed in groups, such as "016 2345 678901", and is still one word. */
const WORD = /\d(?:[\s\p{Pd}]*\d){9,}(?![^\s,;/])|[^\s,;/"“”<>()]+/gu;

/** Tickets and card statements print a name as "SILVA/ANA MS". */
const TITLE = /(?<=\p{L}\/[\p{L} '-]+) (?:mrs?|ms|miss|dr)\b\.?/iu;

/** Letters that have no accent to take off, and the letters that people type for them. */
const STROKED = "øØłŁđĐðÐı";
const TYPED = "oOlLdDdDi";

export function wordsIn(search: string): string[] {
  return (search.replace(TITLE, "").match(WORD) ?? []).slice(0, MOST_WORDS);
}

/** Without case, accents or apostrophes. Most text is ASCII, and skips the slow part. */
function plain(text: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`replace(lower(
    CASE WHEN octet_length(${text}) = length(${text}) THEN ${text}
    ELSE replace(translate(
      regexp_replace(normalize(${text}, NFKD), ${"[\u0300-\u036f’]"}, '', 'g'),
      ${STROKED}, ${TYPED}), 'ß', 'ss') END), '''', '')`;
}

/** Of the person `p`. */
export function isNamed(word: string): Prisma.Sql {
  const person = Prisma.sql`concat_ws(' ', p.name, p.email, p.department, array_to_string(p.aliases, ' '))`;
  return Prisma.sql`strpos(${plain(person)}, (SELECT ${plain(Prisma.sql`${word}::text`)})) > 0`;
}

/** A trip is stored with its cities' English names, and "München" should find it too. */
function orPlace(word: string): Prisma.Sql {
  const resolved = resolvePlace(word);
  // Three letters are a code, which is stored as it is.
  if (resolved.kind !== "known" || /^[a-z]{3}$/i.test(word)) return Prisma.empty;
  return Prisma.sql`OR strpos(words, ${fold(resolved.place.city)}) > 0`;
}

/** As it is compared. A ticket number has 13 digits, and is sometimes printed with a check digit. */
function asCode(word: string): string {
  return fold(word)
    .replaceAll(" ", "")
    .replace(/^(\d{13})\d$/, "$1");
}

function isNumbered(code: string): boolean {
  return code.length >= SHORTEST_CODE && /\d/.test(code);
}

/** Of a transaction. The books keep every number that a trip has had, whatever was exchanged or cancelled since. */
function hasCode(code: string): Prisma.Sql {
  return Prisma.sql`strpos(replace(replace(lower(confirmation || tickets::text COLLATE "C"), '-', ''), ' ', ''), ${code}) > 0`;
}

function orCode(word: string): Prisma.Sql {
  const code = asCode(word);
  if (!isNumbered(code) || /@|^WL-/i.test(word)) return Prisma.empty;
  return Prisma.sql`OR trip_id IN (SELECT trip_id FROM trip_transaction WHERE ${hasCode(code)})`;
}

/** Of a row in `trip_fact`. Typed reasons and messages are never searched. */
export function isFoundBy(word: string): Prisma.Sql {
  return Prisma.sql`(strpos(words, ${fold(word) || word}) > 0 ${orPlace(word)} ${orCode(word)}
    OR traveller_id IN (SELECT id FROM person p WHERE ${isNamed(word)}))`;
}

/**
 * The conditions for a code that is pasted with other words, as in "UNITED 0161234567890". Of those
 * words only people's names count. Null if no trip has such a code.
 */
export async function byCodeAmong(db: Queryable, search: string): Promise<Prisma.Sql[] | null> {
  // A code may be written in groups, or be stuck to a word.
  const pieces = [WORD, /[\p{L}\d]+/gu, /\d{10,}/g].flatMap((one) => search.match(one) ?? []);
  const words = new Set(pieces.map(asCode));
  const codes = [...words].filter(({ length }) => length >= SHORTEST_CODE);
  if (words.size < 2 || codes.length === 0 || /@|\bWL-/i.test(search)) return null;
  const tests = codes.map((code) =>
    isNumbered(code) ? hasCode(code) : Prisma.sql`lower(confirmation) = ${code}`,
  );
  const found = await db.$queryRaw<{ id: string }[]>`
    SELECT DISTINCT trip_id AS id FROM trip_transaction
    WHERE trip_id IS NOT NULL AND (${Prisma.join(tests, " OR ")}) LIMIT ${MOST_TRIPS_A_CODE}::int`;
  if (found.length === 0) return null;
  const conditions = [Prisma.sql`trip_id IN (${Prisma.join(found.map(({ id }) => id))})`];
  for (const word of wordsIn(search).filter((one) => /^\p{L}{3,}$/u.test(one)))
    if ((await peopleNamed(db, word)).length > 0) conditions.push(isFoundBy(word));
  return conditions;
}
