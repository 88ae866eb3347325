// Who a SCIM user is, and which addresses they get. Chat accounts and admins' rights go by address,
// so a wrong answer hands one person another's trips, details or powers.
import { idKey } from "../import/columns/values.js";
import { sharesAName } from "../import/match-people.js";
import { isGuest } from "../guests.js";
import { addressesOf, formerAddress, type DirectoryPerson } from "../person.js";
import { ScimError } from "./errors.js";
import type { Profile } from "./profile.js";

export type Known = Pick<
  DirectoryPerson,
  "id" | "email" | "aliases" | "name" | "active" | "inDirectory" | "provisioned" | "employeeId"
> & {
  sponsorId: string | null;
  scimUser: { userName: string } | null;
  accounts: unknown[];
};

type Addresses = { email: string; aliases: string[] };

/** The addresses that each setting gives rights to, by its name. */
export type Privileged = Record<string, readonly string[]>;

/** Someone else who gives up an address. With `isSame` it is a second record, whose chat accounts move. */
export type Yielded = Addresses & { id: string; isSame: boolean };

export const NO_ADDRESS = "@scim.invalid";

/** The person from a file, from chat or from before a deletion whom a new SCIM user turns out to be. */
export function alreadyKnown<Person extends Known>(
  profile: Profile,
  people: Person[],
): Person | undefined {
  const { employeeId } = profile.columns;
  const hasOtherId = (person: Known): boolean =>
    employeeId !== undefined &&
    person.employeeId !== null &&
    idKey(employeeId) !== idKey(person.employeeId);
  // Addresses get reused, so a leaver's name must agree too.
  const possible = people.filter(
    (person) =>
      !person.scimUser && (sharesAName(profile, person) || (person.active && !hasOtherId(person))),
  );
  const listed = possible.filter(({ inDirectory }) => inDirectory);
  const alike = listed.filter(
    (person) => profile.name !== undefined && sharesAName(profile, person),
  );
  const wanted = [profile.email, profile.signIn].filter((address) => address !== null);
  return [
    ...wanted.flatMap((address) => listed.filter(({ email }) => email === address)),
    ...wanted.flatMap((address) => alike.filter(({ aliases }) => aliases.includes(address))),
    ...alike.filter((person) => person.employeeId === employeeId),
    ...wanted.flatMap((address) =>
      possible.filter((it) => !it.inDirectory && addressesOf(it).includes(address)),
    ),
  ][0];
}

/** Okta finds a leaver by their userName, and would reactivate them for a newcomer who was given it. */
export function refuseSuccessor(person: Known, now: Profile, before: Profile): void {
  const isOtherAccount =
    before.externalId && now.externalId && before.externalId !== now.externalId;
  if (person.active || !now.active || !isOtherAccount || sharesAName(now, person)) return;
  throw new ScimError(
    "uniqueness",
    `This userName is that of a leaver with another name, whose trips and details must not pass to someone new. Run "wayleave people release ${person.email}", then assign the newcomer again.`,
  );
}

type Claim = {
  id: string;
  /** Undefined for someone wholly new. */
  person: Known | undefined;
  now: Profile;
  before: Profile | undefined;
  active: boolean;
  /** Everyone else who has one of the addresses in `now`. */
  others: Known[];
  privileged: Privileged;
};

export function settleAddresses(claim: Claim): Addresses & { yielded: Yielded[] } {
  const { id, person, now, before, active, others } = claim;
  const held = person ? addressesOf(person) : [];
  let email = person?.email ?? id + NO_ADDRESS;
  if (now.email !== null && now.email !== email) {
    const obstacle = obstacleTo(now.email, claim);
    // Nothing may hold up a deactivation, so a leaver just goes without the address.
    if (obstacle && active) throw new ScimError("uniqueness", obstacle);
    if (!obstacle) email = now.email;
  }

  const aliases = new Set(person?.aliases);
  // Their chat account or a setting may still go by the old address, and a leaver must be turned away at it.
  if (
    person &&
    (!before || !active || person.accounts.length > 0 || settingOf(person.email, claim))
  )
    aliases.add(person.email);
  const { signIn } = now;
  if (signIn !== null && signIn !== before?.signIn && !held.includes(signIn)) {
    // Whoever can edit their own email could otherwise sign in as the person whose email they chose.
    const isDoubtful = settingOf(email, claim) ?? (person && !before && !sharesAName(now, person));
    const isFree = holdersOf(signIn, others).every((it) => !it.inDirectory && sharesAName(now, it));
    if (!isDoubtful && isFree && !obstacleTo(signIn, claim)) aliases.add(signIn);
  }
  const kept = [...aliases].filter((it) => it !== email && !it.endsWith(".invalid")).sort();

  const gained = [email, ...kept].filter(
    (it) => it !== person?.email && (it === email || !held.includes(it)),
  );
  const yielded = others
    .filter((other) => gained.some((it) => addressesOf(other).includes(it)))
    .map((other) => ({
      id: other.id,
      email: gained.includes(other.email) ? formerAddress(other) : other.email,
      aliases: other.aliases.filter((it) => !gained.includes(it)),
      isSame: !other.inDirectory && other.active,
    }));
  return { email, aliases: kept, yielded };
}

function holdersOf(address: string, people: Known[]): Known[] {
  return people.filter((person) => addressesOf(person).includes(address));
}

function settingOf(address: string, { privileged }: Claim): string | undefined {
  return Object.keys(privileged).find((name) => privileged[name]?.includes(address));
}

/** Why they cannot have it, for an admin to read. Null if they can. */
function obstacleTo(address: string, claim: Claim): string | null {
  const { person, now, before, active, privileged } = claim;
  const holders = holdersOf(address, claim.others);
  const held = person ? addressesOf(person) : [];
  for (const [setting, listed] of Object.entries(privileged)) {
    const isFirstOwner = !person && holders.length === 0;
    if (!listed.includes(address) || isFirstOwner || held.some((it) => listed.includes(it)))
      continue;
    return `${setting} lists ${address}, so its rights would pass to this user. Take it out of that setting, or list this user's present address there too, and restart Wayleave.`;
  }
  for (const holder of holders) {
    if (!active) return `${address} is someone else's.`;
    if (!holder.active) continue;
    if (!holder.inDirectory) {
      const isSame = !before || holder.accounts.length === 0 || sharesAName(now, holder);
      if (isSame && !isGuest(holder)) continue;
      return `Someone else already uses Wayleave as ${address}. If that is this user, erase that record with "wayleave privacy erase ${address}".`;
    }
    // As after a change of provider. Deactivating that user would leave their trips behind.
    if (!person && holder.scimUser && sharesAName(now, holder))
      return `${address} was already sent under another userName. If this is the same person, run "wayleave people release ${holder.email}" and send them again: they keep their trips. If not, change one of the two addresses.`;
    if (holder.email === address || holder.scimUser?.userName === address)
      return `${address} belongs to another active person. Change their address or deactivate them first.`;
    if (before && !holder.provisioned)
      return `${address} is an alias of ${holder.email}. Take it out of their aliases in the people file first.`;
  }
  return null;
}
