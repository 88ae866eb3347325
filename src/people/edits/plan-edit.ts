// What one person's edit does to the directory, by the same rules as an import.
import type { RosterEntry } from "../import/entry.js";
import { updated, type Plan } from "../import/plan.js";
import { describeCycle } from "../import/reporting-lines.js";
import { adminLockout, type Admins } from "../import/safeguards.js";
import { addressesOf, formerAddress, type DirectoryPerson } from "../person.js";

export type Edit = {
  person: DirectoryPerson;
  entry: RosterEntry;
  /** Whether the name was typed with nothing to show where its family name starts. */
  splitsName: boolean;
  /** Their manager afterwards and everyone above, leavers included. Null leaves the manager alone. */
  managers: Pick<DirectoryPerson, "id" | "email" | "name" | "active" | "inDirectory">[] | null;
  /** Everyone else who has an admin's address, or one of the entry's. */
  others: DirectoryPerson[];
};

export type EditPlan =
  | { kind: "refused"; code: string; message: string }
  | ({ kind: "planned"; after: DirectoryPerson; losesConsole: boolean } & Pick<
      Plan,
      "writes" | "readdressedIds" | "mergers"
    >);

const refused = (code: string, message: string): EditPlan => ({ kind: "refused", code, message });

export function planEdit(edit: Edit, by: Admins): EditPlan {
  const { person, entry, managers, others } = edit;
  const after = updated(person, entry, {
    // A new email keeps the old one as an alias, since their chat account may still have it.
    listsAliases: entry.email === person.email,
    splitsNames: edit.splitsName,
    listsLegalNames: true,
  });
  after.provisioned = person.provisioned;
  if (after.active && after.email.endsWith(`.former-${person.id}.invalid`))
    return refused("address_taken", "Their address has gone to someone else. Give them a new one.");

  if (managers) {
    const problem = problemWithManagers(after, managers);
    if (problem) return refused("bad_manager", problem);
    after.managerId = managers[0]?.id ?? null;
  }

  const gained = addressesOf(after).filter(
    (address) => !person.inDirectory || !addressesOf(person).includes(address),
  );
  const holders = others.filter((one) => addressesOf(one).some((it) => gained.includes(it)));
  const owner = holders.find(({ inDirectory, provisioned }) => inDirectory || provisioned);
  if (owner) {
    const address = addressesOf(owner).find((it) => gained.includes(it));
    const fix = owner.active ? "Use another." : "They have left: reactivate them, or use another.";
    return refused("address_taken", `${address} belongs to ${owner.name}. ${fix}`);
  }
  // A record from chat that has one of these addresses is this person's second.
  const mergers = holders.map(({ id }) => ({ fromId: id, intoId: person.id }));
  const merged = holders.map((one) => ({
    ...one,
    email: gained.includes(one.email) ? formerAddress(one) : one.email,
    aliases: one.aliases.filter((alias) => !gained.includes(alias)),
  }));

  const everyone = new Map([...others, ...merged, after].map((one) => [one.id, one]));
  const lockout = adminLockout([...others, person], everyone, mergers, by);
  const isEditor = person.id === by.importerId;
  // An admin by single sign-on has no address in the settings for that check to go by.
  if (lockout.problems.length > 0 || (isEditor && !after.active)) {
    const message = isEditor
      ? "This would lock you out of the console. Have another admin do it."
      : "This would leave no admin. Put a successor in WAYLEAVE_ADMINS first.";
    return refused("admin_lockout", message);
  }
  return {
    kind: "planned",
    after,
    losesConsole: lockout.warnings.length > 0,
    writes: [...merged, after],
    readdressedIds: merged.map(({ id }) => id),
    mergers,
  };
}

function problemWithManagers(
  person: DirectoryPerson,
  managers: NonNullable<Edit["managers"]>,
): string | null {
  const [manager] = managers;
  if (!manager) return null;
  if (manager.id === person.id) return "Nobody can be their own manager. Choose another, or none.";
  if (!manager.active) return `${manager.name} has left. Choose another manager, or none.`;
  if (!manager.inDirectory)
    return `${manager.name} is not in the directory. Add them first, or choose another manager.`;
  const loopsAt = managers.findIndex(({ id }) => id === person.id);
  if (loopsAt < 0) return null;
  return describeCycle([person, ...managers.slice(0, loopsAt)].map(({ email }) => email));
}
