// What an identity provider says of someone, and how much of it can be believed. Pure.
import { z } from "zod";
import type { SsoSettings } from "../sign-in.js";

export type Claims = Readonly<Record<string, unknown>>;

export type Asserted = {
  /** In lower case. Null unless the provider vouches for it: many let people type their own. */
  email: string | null;
  /** Null when none were sent. */
  groups: string[] | null;
  /** Entra sends none of them for someone who is in more than 200. */
  hasTooManyGroups: boolean;
  isGuest: boolean;
};

type Reading = Pick<SsoSettings, "groupsClaim" | "trustedEmailClaim">;

const emailSchema = z
  .string()
  .max(254)
  .regex(/^[^@\s\p{C}]+@[^@\s\p{C}]+$/u)
  // Only A to Z: `toLowerCase` also turns look-alikes, such as the Kelvin sign, into plain letters.
  .transform((email) => email.replace(/[A-Z]/g, (letter) => letter.toLowerCase()));

const groupsSchema = z.union([z.array(z.string()), z.string().transform((one) => [one])]);

/** Some providers write a boolean as text or as a number. */
const isYes = (value: unknown): boolean => [true, "true", 1, "1"].some((yes) => yes === value);

function emailIn(claims: Claims, { trustedEmailClaim }: Reading): string | undefined {
  if (trustedEmailClaim) return emailSchema.safeParse(claims[trustedEmailClaim]).data;
  // Entra has no `email_verified`. Its `xms_edov` says that the tenant owns the address's domain.
  const isVerified = isYes(claims["email_verified"] ?? claims["xms_edov"]);
  return isVerified ? emailSchema.safeParse(claims["email"]).data : undefined;
}

/** Only Entra names a tenant. */
export function isFromEntra(idToken: Claims): boolean {
  return typeof idToken["tid"] === "string";
}

/** Each source is read alone, so that one's "verified" never vouches for the other's address. */
export function assertedIn(reading: Reading, idToken: Claims, userInfo: Claims = {}): Asserted {
  const { groupsClaim } = reading;
  const { tid, idp, acct, hasgroups, _claim_names: elsewhere } = idToken;
  const isOfAnotherTenant = typeof idp === "string" && !idp.includes(String(tid));
  const isElsewhere = z.object({ [groupsClaim]: z.string() }).safeParse(elsewhere).success;
  return {
    email: emailIn(idToken, reading) ?? emailIn(userInfo, reading) ?? null,
    groups: groupsSchema.safeParse(idToken[groupsClaim] ?? userInfo[groupsClaim]).data ?? null,
    hasTooManyGroups: isElsewhere || (groupsClaim === "groups" && isYes(hasgroups)),
    isGuest: isFromEntra(idToken) && (isYes(acct) || isOfAnotherTenant),
  };
}
