import { fold } from "../../travel/text.js";
import type { Details } from "../../travel/passenger.js";
import type { RosterEntry, Roster } from "./entry.js";
import type { Finding } from "./findings.js";
import { asStaff } from "../guests.js";
import { addressesOf, formerAddress, type DirectoryPerson } from "../person.js";
import { previewOf, type Preview } from "./preview.js";
import { matchPeople, sameName } from "./match-people.js";
import { cyclesThroughProvisioned, formerHolders, leftAloneWarning } from "./provisioned.js";
import { adminLockout, massDeactivation, type Admins } from "./safeguards.js";
import { spokenName } from "./columns/details.js";
import { idKey } from "./columns/values.js";

export type Plan = {
  /** New and changed people, each after their manager. */
  writes: DirectoryPerson[];
  /** People whose email changes. Emails are unique, so the old ones are cleared first. */
  readdressedIds: string[];
  /** A record, usually from chat, that turns out to be a listed person under another address. */
  mergers: { fromId: string; intoId: string }[];
  preview: Preview;
  problems: Finding[];
  warnings: Finding[];
};

/** The writes that make the stored directory match the roster. */
export function planImport(
  roster: Roster,
  stored: DirectoryPerson[],
  options: Admins & {
    allowMassDeactivation: boolean;
    newId: () => string;
    /** By id, the addresses that an identity provider's people have had. */
    scimEmails?: ReadonlyMap<string, string[]>;
  },
): Plan {
  const provisioned = stored.filter((person) => person.provisioned);
  const reserved = new Map(
    provisioned.flatMap((person) => addressesOf(person).map((it) => [it, person] as const)),
  );
  const matches = matchPeople(roster.entries, stored);
  const formerHolderOf = formerHolders(provisioned, options.scimEmails);
  const leftAlone = new Map<string, DirectoryPerson>();
  for (const entry of roster.entries) {
    const match = matches.get(entry);
    const person =
      reserved.get(entry.email) ?? (match?.inDirectory ? match : formerHolderOf(entry));
    if (!person?.provisioned) continue;
    leftAlone.set(entry.email, person);
    matches.delete(entry);
  }
  const listed = roster.entries
    .filter(({ email }) => !leftAlone.has(email))
    .map((entry) => ({
      entry,
      person: updated(
        asStaff(matches.get(entry) ?? newcomer(options.newId(), entry)),
        entry,
        roster,
      ),
    }));

  const matched = new Set(matches.values());
  const unlisted = stored.filter((person) => !matched.has(person) && !person.provisioned);
  const owners = addressOwners(listed, unlisted);
  const isFor =
    (id: string) =>
    (address: string): boolean =>
      !reserved.has(address) && (owners.get(address)?.id ?? id) === id;
  const before = new Map(stored.map((person) => [person.id, person]));
  for (const { entry, person } of listed) {
    person.aliases = person.aliases.filter(isFor(person.id));
    if (entry.manager === undefined) continue;
    // A file that names the manager who had already left says nothing new.
    const manager = before.get(person.managerId ?? "");
    if (manager?.active === false && manager.email === entry.managerWhoLeft) continue;
    const address = entry.manager ?? "";
    person.managerId =
      (leftAlone.get(address) ?? reserved.get(address) ?? owners.get(address))?.id ?? null;
  }

  const isStillListed = listedWithoutEmail(roster);
  const mergers: Plan["mergers"] = [];
  const others = unlisted.map((person) => {
    const holder = owners.get(person.email);
    const losesEmail = holder !== undefined && holder !== person;
    const heir = [person.email, ...person.aliases].flatMap(
      (address) => owners.get(address) ?? [],
    )[0];
    // True for a second record of the same person, and false for a successor who took the address.
    const isSame =
      heir &&
      heir !== person &&
      (!person.inDirectory || (losesEmail && heir.email !== person.email));
    if (isSame) mergers.push({ fromId: person.id, intoId: heir.id });
    return {
      ...person,
      email: losesEmail ? formerAddress(person) : person.email,
      aliases: person.aliases.filter(isFor(person.id)),
      active: person.active && (!person.inDirectory || (!losesEmail && isStillListed(person))),
    };
  });

  const after = new Map(
    [...listed.map(({ person }) => person), ...others, ...provisioned].map((person) => [
      person.id,
      person,
    ]),
  );
  const { preview, changedIds } = previewOf(before, after);
  const lockout = adminLockout(stored, after, mergers, options);
  return {
    writes: managersFirst(after).filter(({ id }) => changedIds.has(id)),
    readdressedIds: stored
      .filter(({ id, email }) => after.get(id)?.email !== email)
      .map(({ id }) => id),
    mergers,
    preview,
    problems: [
      ...lockout.problems,
      ...cyclesThroughProvisioned(listed, after),
      ...(options.allowMassDeactivation ? [] : massDeactivation(stored, after)),
    ],
    warnings: [
      ...leftAloneWarning(roster.entries.filter(({ email }) => leftAlone.has(email))),
      ...lockout.warnings,
    ],
  };
}

function addressOwners(
  listed: { entry: RosterEntry; person: DirectoryPerson }[],
  unlisted: DirectoryPerson[],
): Map<string, DirectoryPerson> {
  const owners = new Map<string, DirectoryPerson>();
  for (const { entry, person } of listed) {
    for (const alias of entry.aliases) owners.set(alias, person);
  }
  // A leaver's mail is often forwarded to their manager. It must not let them in as the manager.
  for (const leaver of unlisted.filter(({ inDirectory }) => inDirectory)) {
    const claimant = owners.get(leaver.email);
    if (claimant && !sameName(claimant, leaver)) owners.set(leaver.email, leaver);
  }
  for (const { entry, person } of listed) owners.set(entry.email, person);
  return owners;
}

export function newcomer(id: string, { email }: Pick<RosterEntry, "email">): DirectoryPerson {
  return {
    id,
    email,
    aliases: [],
    name: email,
    managerId: null,
    inDirectory: true,
    provisioned: false,
    active: true,
    employeeId: null,
    department: null,
    costCentre: null,
    legalEntity: null,
    grade: null,
    groups: [],
    homeAirport: null,
    country: null,
    locale: null,
    details: {},
  };
}

function given<Value>(value: Value | undefined, stored: Value): Value {
  return value === undefined ? stored : value;
}

type Listing = Pick<Roster, "listsAliases" | "splitsNames" | "listsLegalNames">;

/** The person as this entry leaves them, but for their manager. */
export function updated(
  person: DirectoryPerson,
  entry: RosterEntry,
  roster: Listing,
): DirectoryPerson {
  // A display name that differs only by what reading drops, such as "(she/her)", is the same one.
  const isSameName =
    !roster.listsLegalNames && person.inDirectory && entry.name === spokenName(person.name);
  // The old address stays as an alias, since their chat account may still have it.
  const kept =
    roster.listsAliases && person.inDirectory && entry.active
      ? []
      : [person.email, ...person.aliases];
  return {
    id: person.id,
    email: entry.email,
    aliases: [...new Set([...entry.aliases, ...kept])]
      .filter((alias) => alias !== entry.email)
      .sort(),
    name: isSameName ? person.name : given(entry.name, person.name),
    managerId: person.managerId,
    inDirectory: true,
    provisioned: false,
    active: entry.active,
    employeeId: given(entry.employeeId, person.employeeId),
    department: given(entry.department, person.department),
    costCentre: given(entry.costCentre, person.costCentre),
    legalEntity: given(entry.legalEntity, person.legalEntity),
    grade: given(entry.grade, person.grade),
    groups: given(entry.groups, person.groups),
    homeAirport: given(entry.homeAirport, person.homeAirport),
    country: given(entry.country, person.country),
    locale: given(entry.locale, person.locale),
    details: updatedDetails(person, entry, roster),
  };
}

function updatedDetails(
  { name, details }: DirectoryPerson,
  entry: RosterEntry,
  roster: Listing,
): Details {
  const whole = ({ givenName, familyName }: Details | RosterEntry): string =>
    `${givenName} ${familyName}`;
  // "Ana de Souza Lima" cut at its last word must not replace the given and family names already stored.
  const isOnlyRecut = roster.splitsNames && whole(entry) === whole(details);
  // After a renaming the former name must go, even if the new one is not fit for a ticket.
  const isRenamed = roster.listsLegalNames && given(entry.name, name) !== name;
  const named = !isOnlyRecut && (entry.familyName !== undefined || isRenamed) ? entry : details;
  return {
    givenName: named.givenName,
    familyName: named.familyName,
    birthDate: given(entry.birthDate, details.birthDate) ?? undefined,
    gender: given(entry.gender, details.gender) ?? undefined,
    phone: given(entry.phone, details.phone) ?? undefined,
  };
}

function listedWithoutEmail({ withoutEmail }: Roster): (person: DirectoryPerson) => boolean {
  const ids = new Set(
    withoutEmail.flatMap(({ employeeId }) => (employeeId ? idKey(employeeId) : [])),
  );
  const names = new Set(withoutEmail.flatMap(({ name }) => (name ? fold(name) : [])));
  return ({ employeeId, name }) =>
    employeeId !== null && ids.size > 0 ? ids.has(idKey(employeeId)) : names.has(fold(name));
}

function managersFirst(people: Map<string, DirectoryPerson>): DirectoryPerson[] {
  const ordered: DirectoryPerson[] = [];
  const seen = new Set<DirectoryPerson>();
  for (const start of people.values()) {
    const line: DirectoryPerson[] = [];
    let at: DirectoryPerson | undefined = start;
    for (; at && !seen.has(at); at = people.get(at.managerId ?? "")) {
      seen.add(at);
      line.push(at);
    }
    for (const person of line.toReversed()) ordered.push(person);
  }
  return ordered;
}
