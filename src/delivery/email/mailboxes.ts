// Who may be emailed. An email account is made with the first message, and no chat card goes to it.
import type { Sender } from "../../people/account.js";
import { NO_ADDRESS } from "../../people/scim/identity.js";
import { accountIdOf, saveAccount, type Account } from "../../store/people/accounts.js";
import type { Person } from "../../store/people/people.js";
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import type { Rosters, Runtime } from "../ports.js";

type Ports = Pick<Stores, "people"> & Pick<Rosters, "hasEmail">;

export function emailSender(personId: string): Sender {
  return { platform: "email", userId: personId, address: {}, locale: null, timeZone: null };
}

export function emailAccountId(personId: string): string {
  return accountIdOf(emailSender(personId));
}

/** A closed account is a sign of having left, which the directory may not show yet, or a revoked link. */
export async function mayBeEmailed(
  { people, hasEmail }: Ports,
  { id, active, email }: Pick<Person, "id" | "active" | "email">,
): Promise<boolean> {
  if (!hasEmail || !active || email.endsWith(NO_ADDRESS)) return false;
  return (await people.accountsOf(id)).every(({ standing }) => standing !== "deactivated");
}

export async function emailAccountOf(
  { db, people, nowMs }: Pick<Stores, "db" | "people" | "nowMs">,
  { id, email, name }: Person,
): Promise<Account> {
  const known = (await people.accountsOf(id)).find(({ platform }) => platform === "email");
  if (known) return known;
  const identity = { ...emailSender(id), emails: [email], name, standing: "member" as const };
  const account = await saveAccount(db, identity, id, nowMs());
  people.changed(account);
  return account;
}

/** Ends every link that a guest has been sent. With "deactivated", no email brings them another. */
export async function renewLink(
  { db, people, nowMs, newId }: Pick<Stores, "db" | "people" | "nowMs"> & Pick<Runtime, "newId">,
  { id, email, name }: Person,
  standing: "member" | "deactivated",
): Promise<void> {
  const identity = {
    ...emailSender(id),
    address: { link: newId() },
    emails: [email],
    name,
    standing,
  };
  await saveAccount(db, identity, id, nowMs());
  people.changed();
}

/** See `Grant.mailbox`. */
export function mailboxOf(
  { cipher }: Pick<Stores, "cipher">,
  { email }: Person,
  { address }: Account,
): number {
  return cipher.fingerprint(`mailbox ${email} ${address.link ?? ""}`);
}
