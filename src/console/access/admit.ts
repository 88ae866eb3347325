// Whether someone whom the identity provider has signed in may use the console, and as whom.
import type { Engine } from "../../engine/engine.js";
import { enrol } from "../../delivery/accounts.js";
import { isGuest } from "../../people/guests.js";
import { personByEmail } from "../../store/people/people.js";
import { ownerOf, tie, type SsoAccountId } from "../../store/access/sso-accounts.js";
import {
  consoleUserOf,
  groupsWithRoles,
  isListed,
  isStillInChat,
  type ConsoleAccess,
  type ConsoleUser,
} from "../sign-in.js";
import type { Asserted } from "./claims.js";

export type Admission =
  /** `groups` are those of theirs that give a role. */
  | { kind: "admitted"; user: ConsoleUser; groups: string[] }
  /** `why` is for the log, and `message` for them. */
  | { kind: "refused"; why: string; message: string };

const refused = (why: string, message: string): Admission => ({ kind: "refused", why, message });

const GUEST = refused("guest", "This is a guest's account, and guests cannot use the console.");
const LEFT = refused(
  "left",
  "Wayleave has you as having left the company, by its directory or your chat account. If that is wrong, ask a travel admin to correct it.",
);
const UNVERIFIED = refused(
  "unverified_email",
  "Your identity provider did not send a verified email address, so Wayleave cannot tell who you are. " +
    "Ask IT to have it send email_verified (in Entra, xms_edov), or to set WAYLEAVE_OIDC_TRUSTED_EMAIL_CLAIM.",
);

export async function admit(
  engine: Engine,
  access: ConsoleAccess,
  asserted: Asserted & { account: SsoAccountId },
): Promise<Admission> {
  const { db } = engine;
  if (asserted.isGuest) return GUEST;
  const groups = groupsWithRoles(access.sso).filter((group) => asserted.groups?.includes(group));
  // Once an account is someone's, the address that it claims no longer matters.
  const owner = await ownerOf(db, asserted.account);
  const email = owner?.email ?? asserted.email;
  if (!email) return UNVERIFIED;

  let person = owner?.person ?? (await personByEmail(db, [email]));
  // The first admin signs in before there is a directory. Nothing is stored of anyone with no role.
  if (groups.length > 0 || isListed(access, email)) person ??= await enrol(engine, [email], email);
  if (person && isGuest(person)) return GUEST;
  if (person?.active === false) return LEFT;
  const user = consoleUserOf(access, person, groups);
  if (!user) return refused("no_role", withoutRole(access, person?.email ?? email, asserted));
  if (!(await isStillInChat(engine, user))) return LEFT;
  if (await tie(db, asserted.account, { personId: user.personId, email }))
    return { kind: "admitted", user, groups };
  return refused(
    "another_account",
    `${email} signs in with another account at your identity provider. If this one has replaced it, ` +
      `ask whoever runs Wayleave to run: wayleave admin unlink ${email}`,
  );
}

function withoutRole({ sso }: ConsoleAccess, email: string, asserted: Asserted): string {
  const start = `You signed in as ${email}, which has no role in the console. You need none to book or approve in chat.`;
  if (!sso || groupsWithRoles(sso).length === 0)
    return `${start} For a role, ask a travel admin to have that address listed as an admin, an auditor or finance.`;
  const ask = `${start} For a role, ask IT to add you to Wayleave's admin, auditor or finance group.`;
  if (asserted.hasTooManyGroups)
    return `${ask} You are in so many groups that your identity provider sent none, so IT must also have it send only those assigned to Wayleave.`;
  return asserted.groups
    ? ask
    : `${ask} If you are in one already, tell IT that no "${sso.groupsClaim}" claim was sent.`;
}
