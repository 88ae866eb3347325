// An edit is read as one row of a file, so that a value means the same whichever way it comes.
import { z } from "zod";
import { cellText } from "../../spreadsheet/csv.js";
import type { LocalDate } from "../../travel/dates.js";
import type { Layout } from "../import/columns/columns.js";
import { FIELDS, type Field } from "../import/columns/fields.js";
import { groupsCell, readCountry, readEmail } from "../import/columns/values.js";
import { entryReader } from "../import/entry-reader.js";
import type { RosterEntry } from "../import/entry.js";
import { Findings, quoted } from "../import/findings.js";
import { namesOf } from "../import/staff.js";
import type { DirectoryPerson } from "../person.js";

const text = z.string().max(600);
const erasable = text.nullable();
/** As a list, or as a file's cell would have it. */
const list = z.union([z.array(text).max(500), z.string().max(20_000)]).nullable();

/** A field that is left out stays as it is. Null, or empty text, erases it. */
export const personChangeSchema = z
  .strictObject({
    name: text,
    email: text,
    aliases: list,
    /** An email, or a name that fits one person. */
    manager: erasable,
    department: erasable,
    costCentre: erasable,
    legalEntity: erasable,
    grade: erasable,
    groups: list,
    homeAirport: erasable,
    country: erasable,
    locale: erasable,
    active: z.boolean(),
  })
  .partial();
export type PersonChange = z.infer<typeof personChangeSchema>;

const unusable = (what: string) => (cell: string) =>
  `${quoted(cell)} cannot be ${what}. Use plain text of up to 200 characters.`;

/** What to say of each cell that the import's reader leaves out. */
const COMPLAINTS = {
  name: (cell) => `${quoted(cell)} cannot be a name. Give one of up to 200 characters.`,
  department: unusable("a department"),
  cost_centre: unusable("a cost centre"),
  legal_entity: unusable("a legal entity"),
  grade: unusable("a grade"),
  groups: (cell) => `${quoted(cell)} is not a list of groups. Separate them with semicolons.`,
  home_airport: (cell) =>
    `${quoted(cell)} is not one airport or city. Give a code such as ORD, or a place such as Portland, OR.`,
  country: (cell) => `${quoted(cell)} is not a country. Give its name, or a code such as GB.`,
  locale: (cell) => `${quoted(cell)} is not a language. Give one such as en-US or pt-BR.`,
} satisfies Partial<Record<Field, (cell: string) => string>>;
type Read = keyof typeof COMPLAINTS;
const READ = FIELDS.filter((field): field is Read => field in COMPLAINTS);

/** The entry that would make this change, but for the manager. With problems it must not be used. */
export function readChange(
  change: PersonChange,
  person: DirectoryPerson,
  today: LocalDate,
): { entry: RosterEntry; problems: string[] } {
  const given: Record<Read, string | null | undefined> = {
    name: change.name,
    department: change.department,
    cost_centre: change.costCentre,
    legal_entity: change.legalEntity,
    grade: change.grade,
    groups: Array.isArray(change.groups) ? groupsCell(change.groups) : change.groups,
    home_airport: change.homeAirport,
    // Their stored country settles an airport's name, as the one in their row would.
    country: change.country === undefined ? person.country : change.country,
    locale: change.locale,
  };
  const cellOf = (field: Read): string => cellText(given[field] ?? "");
  const row = { number: 1, cells: READ.map(cellOf) };
  const layout = Object.fromEntries(FIELDS.map((field) => [field, []])) as unknown as Layout;
  for (const [index, field] of READ.entries())
    if (given[field] !== undefined) layout[field] = [{ index, header: field, meaning: field }];

  const problems: string[] = [];
  const addressIn = (typed: string): string[] => {
    const address = readEmail(cellText(typed));
    if (address === null) problems.push(`${quoted(typed)} is not one email address. Correct it.`);
    return address === null ? [] : [address];
  };
  const [email = person.email] = change.email === undefined ? [] : addressIn(change.email);
  const aliases =
    change.aliases === undefined
      ? person.aliases
      : [change.aliases ?? []]
          .flat()
          .flatMap((typed) => typed.split(/[\s,;]+/))
          .filter(Boolean)
          .flatMap(addressIn);

  const report = { problems: new Findings(), warnings: new Findings() };
  const entryOf = entryReader([row], layout, { today, order: undefined }, report);
  const listed = { row, email, status: "employed" as const, ...namesOf(row, layout) };
  const entry = entryOf(listed, { email, aliases, manager: undefined });
  entry.active = change.active ?? person.active;
  if (change.country === undefined) entry.country = undefined;

  const unread = new Set(report.warnings.list().map(({ code }) => code));
  if (change.name !== undefined && entry.name === undefined) unread.add("bad_name");
  // A file's unknown country is kept as written, but here it can be corrected at once.
  if (entry.country && !readCountry(entry.country)) unread.add("bad_country");
  for (const field of READ.filter((one) => unread.has(`bad_${one}`)))
    problems.push(COMPLAINTS[field](cellOf(field)));
  return { entry, problems };
}
