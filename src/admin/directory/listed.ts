// People as the commands print them and the API gives them: without their personal details.
import { z } from "zod";
import type { DirectoryPerson } from "../../people/person.js";
import { readDirectory } from "../../store/people/directory.js";
import { operation, type StorageContext } from "../operation.js";

const text = z.string();
const maybe = text.nullable();

export const listedPersonSchema = z.object({
  id: text.describe("It stays the same when their email changes."),
  email: text,
  aliases: z.array(text).describe("Their other emails."),
  name: text,
  manager: maybe.describe("An email."),
  inDirectory: z.boolean().describe("False for a guest, or someone known only from chat."),
  provisioned: z.boolean().describe("An identity provider keeps them up to date, by SCIM."),
  active: z.boolean().describe("False once they have left."),
  employeeId: maybe,
  department: maybe,
  costCentre: maybe,
  legalEntity: maybe,
  grade: maybe,
  groups: z.array(text),
  homeAirport: maybe,
  country: maybe.describe("Where they work."),
  locale: maybe,
});
export type ListedPerson = z.infer<typeof listedPersonSchema>;

/** By email. `known` holds their managers. */
function listed(people: DirectoryPerson[], known: { id: string; email: string }[]): ListedPerson[] {
  const emails = new Map(known.map(({ id, email }) => [id, email]));
  return people
    .toSorted((a, b) => (a.email < b.email ? -1 : 1))
    .map(({ details: _private, managerId, ...person }) => ({
      ...person,
      manager: emails.get(managerId ?? "") ?? null,
    }));
}

export const listPeople = operation(
  z.object({ all: z.boolean() }),
  async ({ database, cipher }, { all }) => {
    const people = await readDirectory(database.prisma, cipher);
    return listed(
      people.filter(({ active, inDirectory }) => all || (active && inDirectory)),
      people,
    );
  },
);

export async function listedPeople(
  { database: { prisma: db }, cipher }: StorageContext,
  ids: string[],
): Promise<ListedPerson[]> {
  const people = await readDirectory(db, cipher, { id: { in: ids } });
  const managers = await db.person.findMany({
    where: { id: { in: people.flatMap(({ managerId }) => managerId ?? []) } },
    select: { id: true, email: true },
  });
  return listed(people, managers);
}
