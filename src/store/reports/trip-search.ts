// What the words typed into the Trips search must match.
import { resolvePlace } from "../../travel/places/resolver.js";
import { fold } from "../../travel/text.js";
import { Prisma } from "../generated/client.js";

const MOST_WORDS = 6;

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

/** The books keep every number that a trip has had, whatever was exchanged or cancelled since. */
function orCode(word: string): Prisma.Sql {
  // A ticket number has 13 digits, and is sometimes printed with a check digit.
  const code = fold(word)
    .replaceAll(" ", "")
    .replace(/^(\d{13})\d$/, "$1");
  if (code.length < 6 || !/\d/.test(code) || /@|^WL-/i.test(word)) return Prisma.empty;
  return Prisma.sql`OR trip_id IN (
    SELECT trip_id FROM trip_transaction
    WHERE strpos(replace(replace(lower(confirmation || tickets::text COLLATE "C"), '-', ''), ' ', ''), ${code}) > 0)`;
}

/** Of a row in `trip_fact`. Typed reasons and messages are never searched. */
export function isFoundBy(word: string): Prisma.Sql {
  return Prisma.sql`(strpos(words, ${fold(word) || word}) > 0 ${orPlace(word)} ${orCode(word)}
    OR traveller_id IN (SELECT id FROM person p WHERE ${isNamed(word)}))`;
}
