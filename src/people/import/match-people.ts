import { fold } from "../../travel/text.js";
import type { RosterEntry } from "./entry.js";
import type { DirectoryPerson } from "../person.js";
import { idKey } from "./columns/values.js";

/**
 * Matches each entry to a stored person. Ids and addresses get reused, and a wrong match would hand
 * someone another's trips and personal details, so names are compared too.
 */
export function matchPeople(
  entries: RosterEntry[],
  stored: DirectoryPerson[],
): Map<RosterEntry, DirectoryPerson> {
  const matches = new Map<RosterEntry, DirectoryPerson>();
  const taken = new Set<DirectoryPerson>();
  const pass = (candidatesOf: (entry: RosterEntry) => (DirectoryPerson | undefined)[]): void => {
    for (const entry of entries) {
      const person = matches.has(entry)
        ? null
        : candidatesOf(entry).find((one) => one && !taken.has(one));
      if (!person) continue;
      matches.set(entry, person);
      taken.add(person);
    }
  };

  const byEmail = new Map(stored.map((person) => [person.email, person]));
  const byAlias = new Map(
    stored.flatMap((person) => person.aliases.map((alias) => [alias, person] as const)),
  );
  const byId = new Map(
    // Active people last, so that they win over a leaver whose id was given out again.
    [...stored.filter(({ active }) => !active), ...stored.filter(({ active }) => active)].flatMap(
      (person) => (person.employeeId === null ? [] : [[idKey(person.employeeId), person] as const]),
    ),
  );
  const idsHold = sameNumbering(entries, byEmail);

  const withId = (entry: RosterEntry): DirectoryPerson | undefined => {
    const person = idsHold && entry.employeeId ? byId.get(idKey(entry.employeeId)) : undefined;
    return person && (person.email === entry.email || sharesAName(entry, person))
      ? person
      : undefined;
  };
  const withEmail = (entry: RosterEntry): DirectoryPerson | undefined => {
    const person = byEmail.get(entry.email);
    if (!person) return undefined;
    const isAnother =
      idsHold && idsAgree(entry, person) === false
        ? !sameName(entry, person)
        : !person.active && !sharesAName(entry, person);
    return isAnother ? undefined : person;
  };
  // A leaver's address often lives on as their manager's alias, so the name must agree too.
  const withAlias = (entry: RosterEntry): DirectoryPerson[] =>
    [
      byAlias.get(entry.email),
      ...entry.aliases.flatMap((alias) => [byEmail.get(alias), byAlias.get(alias)]),
    ]
      .filter((person) => person !== undefined)
      .filter(
        (person) =>
          !person.inDirectory ||
          (sharesAName(entry, person) && !(idsHold && idsAgree(entry, person) === false)),
      );
  const listed = (person: DirectoryPerson | undefined): boolean => person?.inDirectory === true;

  pass((entry) => [withId(entry)]);
  pass((entry) => [withEmail(entry)].filter(listed));
  pass((entry) => withAlias(entry).filter(listed));
  pass((entry) => [withEmail(entry)]);
  pass(withAlias);
  return matches;
}

export function idsAgree({ employeeId }: RosterEntry, person: DirectoryPerson): boolean | null {
  return employeeId && person.employeeId ? idKey(employeeId) === idKey(person.employeeId) : null;
}

/** False when most employee ids differ from the stored ones, as after a change of HR system. */
function sameNumbering(entries: RosterEntry[], byEmail: Map<string, DirectoryPerson>): boolean {
  let balance = 0;
  for (const entry of entries) {
    const person = byEmail.get(entry.email);
    const agrees = person ? idsAgree(entry, person) : null;
    if (agrees !== null) balance += agrees ? 1 : -1;
  }
  return balance >= 0;
}

export function sameName({ name }: Pick<RosterEntry, "name">, person: DirectoryPerson): boolean {
  return name === undefined || ends(name).join() === ends(person.name).join();
}

/** People change their given name or their family name, but seldom both at once. */
export function sharesAName(
  { name }: Pick<RosterEntry, "name">,
  person: Pick<DirectoryPerson, "name" | "email">,
): boolean {
  if (name === undefined || person.name === person.email) return true;
  const stored = ends(person.name);
  return ends(name).some((word, at) => word === stored[at]);
}

function ends(name: string): (string | undefined)[] {
  const words = fold(name).split(" ");
  return [words[0], words.at(-1)];
}
