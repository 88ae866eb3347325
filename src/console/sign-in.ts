// Who may use the console. It is asked on every request, so a session outlives nobody's right.
import { randomUUID } from "node:crypto";
import type { Engine } from "../engine/engine.js";
import { mayStillBook, Unidentified } from "../delivery/accounts.js";
import { holderOf, issuePass, logAction, revokePass } from "../store/people/console-access.js";
import type { Transaction } from "../store/db/database.js";
import { loadPerson, personByEmail, type Person } from "../store/people/people.js";
import { HOUR_MS, MINUTE_MS } from "../travel/dates.js";

export const LINK_LASTS_MS = 10 * MINUTE_MS;
export const SESSION_LASTS_MS = 12 * HOUR_MS;

export type Role = "admin" | "auditor";

/** `email` is the address under which the settings list them. */
export type Visitor = { personId: string; name: string; email: string; role: Role };

export type Door = {
  db: Transaction;
  nowMs: () => number;
  /** Lower-case emails. */
  admins: string[];
  auditors: string[];
  /** Where browsers reach the console, without `/admin`. */
  url: string;
};

export function visitorOf({ admins, auditors }: Door, person: Person | null): Visitor | null {
  if (!person?.active) return null;
  const among = (emails: string[]): string | undefined =>
    [person.email, ...person.aliases].find((email) => emails.includes(email));
  const email = among(admins) ?? among(auditors);
  if (!email) return null;
  const role = admins.includes(email) ? "admin" : "auditor";
  return { personId: person.id, name: person.name, email, role };
}

/** The first admin signs in before there is a directory, and an auditor may never be in it. */
export async function visitorAt(door: Door, address: string): Promise<Visitor | null> {
  const email = address.trim().toLowerCase();
  if (![...door.admins, ...door.auditors].includes(email)) return null;
  if (!(await personByEmail(door.db, [email]))) {
    const data = { id: randomUUID(), email, name: email };
    await door.db.person.createMany({ data, skipDuplicates: true });
  }
  return visitorOf(door, await personByEmail(door.db, [email]));
}

/** The token follows the `#`, so no preview, proxy or log is ever sent it. */
export async function linkFor({ db, nowMs, url }: Door, { personId }: Visitor): Promise<string> {
  const pass = { kind: "link", personId, nowMs: nowMs(), lastsMs: LINK_LASTS_MS } as const;
  return `${url}/admin/sign-in#${await issuePass(db, pass)}`;
}

/** Uses the link up, and returns the new session's token. */
export async function signIn(door: Door, linkToken: string): Promise<string | null> {
  const { db } = door;
  const nowMs = door.nowMs();
  const visitor = await visitorWith(door, "link", linkToken);
  if (!visitor || !(await revokePass(db, linkToken))) return null;
  const { personId } = visitor;
  await logAction(db, personId, { action: "signed_in" }, nowMs);
  return issuePass(db, { kind: "session", personId, nowMs, lastsMs: SESSION_LASTS_MS });
}

/** IT often closes a leaver's chat account days before HR's file drops them. */
export async function isStillInChat(engine: Engine, { personId }: Visitor): Promise<boolean> {
  return mayStillBook(engine, await loadPerson(engine.db, personId)).catch((error: unknown) => {
    // A platform that gives no answer must not lock out the admins who have to mend it.
    if (error instanceof Unidentified) return true;
    throw error;
  });
}

export async function visitorWith(
  door: Door,
  kind: "link" | "session",
  token: string,
): Promise<Visitor | null> {
  const id = await holderOf(door.db, kind, token, door.nowMs());
  if (!id) return null;
  const visitor = visitorOf(door, await door.db.person.findUnique({ where: { id } }));
  if (!visitor) await revokePass(door.db, token);
  return visitor;
}
