// Who may use the console. This is checked on every request, so a session ends with the right to it.
import { randomUUID } from "node:crypto";
import type { Engine } from "../engine/engine.js";
import { mayStillBook, Unidentified } from "../delivery/accounts.js";
import type { ConsoleLink } from "../messages/views/replies.js";
import { isGuest } from "../people/guests.js";
import { logAction } from "../store/access/admin-actions.js";
import { holderOf, issuePass, revokePass } from "../store/access/passes.js";
import type { Queryable } from "../store/db/database.js";
import { loadPerson, personByEmail, type Person } from "../store/people/people.js";
import { HOUR_MS, MINUTE_MS } from "../travel/dates.js";

export const LINK_LASTS_MS = 10 * MINUTE_MS;
export const SESSION_LASTS_MS = 12 * HOUR_MS;

/** Someone who is given several has the first. */
const ROLES = ["admin", "auditor", "finance"] as const;
export type Role = (typeof ROLES)[number];

/** `email` is the address under which the settings list them, or their main one if a group gave the role. */
export type ConsoleUser = { personId: string; name: string; email: string; role: Role };

export type SsoSettings = {
  issuer: string;
  clientId: string;
  clientSecret: string;
  /** The provider's groups that give each role. */
  groups: Record<Role, string[]>;
  groupsClaim: string;
  /** A claim that only IT can set, taken as someone's address without being verified. */
  trustedEmailClaim: string | null;
  /** Chat then gives no sign-in links. */
  isRequired: boolean;
};

export type ConsoleAccess = {
  db: Queryable;
  nowMs: () => number;
  /** Lower-case emails. */
  admins: string[];
  auditors: string[];
  finance: string[];
  /** Where browsers reach the console, without `/admin`. */
  url: string;
  sso?: SsoSettings | null;
};

export function groupsWithRoles(sso: ConsoleAccess["sso"]): string[] {
  return Object.values(sso?.groups ?? {}).flat();
}

export function isListed({ admins, auditors, finance }: ConsoleAccess, email: string): boolean {
  return [...admins, ...auditors, ...finance].includes(email);
}

/** `groups` are those that the identity provider gave when the session began. */
export function consoleUserOf(
  access: ConsoleAccess,
  person: Person | null,
  groups: string[] = [],
): ConsoleUser | null {
  if (!person?.active || isGuest(person)) return null;
  const lists = { admin: access.admins, auditor: access.auditors, finance: access.finance };
  for (const role of ROLES) {
    const listed = [person.email, ...person.aliases].find((one) => lists[role].includes(one));
    if (listed || access.sso?.groups[role].some((group) => groups.includes(group)))
      return { personId: person.id, name: person.name, email: listed ?? person.email, role };
  }
  return null;
}

/** Adds them as a person if need be: the first admin signs in before there is a directory. */
export async function userWithEmail(
  access: ConsoleAccess,
  address: string,
): Promise<ConsoleUser | null> {
  const email = address.trim().toLowerCase();
  if (!isListed(access, email)) return null;
  if (!(await personByEmail(access.db, [email]))) {
    const data = { id: randomUUID(), email, name: email };
    await access.db.person.createMany({ data, skipDuplicates: true });
  }
  return consoleUserOf(access, await personByEmail(access.db, [email]));
}

/** The token follows the `#`, which browsers do not send, so no proxy or log sees it. */
export async function linkFor(
  { db, nowMs, url }: ConsoleAccess,
  { personId }: ConsoleUser,
): Promise<string> {
  const pass = { kind: "link", personId, nowMs: nowMs(), lastsMs: LINK_LASTS_MS } as const;
  return `${url}/admin/sign-in#${await issuePass(db, pass)}`;
}

/** What chat answers to "console". With single sign-on anyone may have a role, by a group. */
export async function linkInChat(
  access: ConsoleAccess,
  person: Person,
  purpose: "open" | "export",
): Promise<ConsoleLink | null> {
  const user = access.sso?.isRequired ? null : consoleUserOf(access, person);
  if (user && (purpose === "open" || user.role !== "finance"))
    return { url: await linkFor(access, user), signsIn: true };
  return access.sso && !user ? { url: `${access.url}/admin`, signsIn: false } : null;
}

/** Uses the link up, and returns the new session's token. */
export async function signIn(access: ConsoleAccess, linkToken: string): Promise<string | null> {
  const user = await userWithToken(access, "link", linkToken);
  return user && (await revokePass(access.db, linkToken))
    ? openSession(access, user, "link")
    : null;
}

/** Returns its token. */
export async function openSession(
  access: ConsoleAccess,
  { personId, role }: ConsoleUser,
  by: "link" | "single sign-on",
  groups: string[] = [],
): Promise<string> {
  const { db } = access;
  const nowMs = access.nowMs();
  await logAction(db, personId, { action: "signed_in", detail: `As ${role}, by ${by}` }, nowMs);
  return issuePass(db, { kind: "session", personId, groups, nowMs, lastsMs: SESSION_LASTS_MS });
}

/** IT often closes a leaver's chat account days before HR's file drops them. */
export async function isStillInChat(engine: Engine, { personId }: ConsoleUser): Promise<boolean> {
  return mayStillBook(engine, await loadPerson(engine.db, personId)).catch((error: unknown) => {
    // A platform that gives no answer must not lock out the admins who have to mend it.
    if (error instanceof Unidentified) return true;
    throw error;
  });
}

export async function userWithToken(
  access: ConsoleAccess,
  kind: "link" | "session",
  token: string,
): Promise<ConsoleUser | null> {
  const holder = await holderOf(access.db, kind, token, access.nowMs());
  if (!holder) return null;
  const person = await access.db.person.findUnique({ where: { id: holder.personId } });
  const user = consoleUserOf(access, person, holder.groups);
  if (!user) await revokePass(access.db, token);
  return user;
}
