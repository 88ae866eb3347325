// Single sign-on to the console.
import { z } from "zod";
import type { SsoSettings } from "../../../console/sign-in.js";
import {
  LOOPBACK,
  oneWord,
  readChoice,
  readSetting,
  requireSetting,
  SettingsError,
} from "../setting.js";
import type { Environment } from "../setting.js";

const ISSUER = "WAYLEAVE_OIDC_ISSUER";
const ISSUER_FIX =
  "Use the provider's issuer, such as https://example.okta.com. Plain http is only for this machine.";

/** Entra's addresses for every tenant at once, and its tenant of personal accounts. */
const ANYONES =
  /^login\.[\w.]*(microsoft|chinacloudapi)[\w.]*\/(common|organizations|consumers|9188040d-6c67-4c5b-b112-36a304b66dad)\b/i;

const issuerSchema = z
  .url({ protocol: /^https?$/ })
  .transform((text) => new URL(text.replace(/\/\.well-known\/openid-configuration$/, "")))
  .refine(({ protocol, hostname }) => protocol === "https:" || LOOPBACK.test(hostname))
  .refine(({ username, password, search, hash }) => username + password + search + hash === "")
  // Given such an address, the library would not compare the issuer that it finds there.
  .refine(({ pathname }) => !pathname.includes("/.well-known/"));

/** Only commas separate them, since a group's name may hold spaces. */
function readGroups(env: Environment, name: string): string[] {
  return (env[name] ?? "").split(",").flatMap((group) => group.trim() || []);
}

export function readSsoSettings(env: Environment): SsoSettings | null {
  const issuer = readSetting(env, ISSUER, issuerSchema, ISSUER_FIX);
  const isRequired = readChoice(env, "WAYLEAVE_OIDC_REQUIRED", ["on", "off"]) === "on";
  const groups = {
    admin: readGroups(env, "WAYLEAVE_OIDC_ADMIN_GROUPS"),
    auditor: readGroups(env, "WAYLEAVE_OIDC_AUDITOR_GROUPS"),
    finance: readGroups(env, "WAYLEAVE_OIDC_FINANCE_GROUPS"),
  };
  if (!issuer) {
    const hasClient = env["WAYLEAVE_OIDC_CLIENT_ID"]?.trim();
    if (!hasClient && !isRequired && Object.values(groups).flat().length === 0) return null;
    throw new SettingsError(ISSUER, "is not set, though single sign-on has settings", ISSUER_FIX);
  }
  if (ANYONES.test(issuer.host + issuer.pathname)) {
    throw new SettingsError(
      ISSUER,
      "would accept accounts from outside your company",
      "Use your own tenant's: https://login.microsoftonline.com/TENANT-ID/v2.0.",
    );
  }
  const copied = (name: string, what: string): string =>
    requireSetting(env, name, oneWord, `Copy the application's ${what} from the provider.`);
  const claim = (name: string): string | undefined =>
    readSetting(env, name, oneWord, "Name one claim, with no spaces.");
  return {
    issuer: issuer.href,
    clientId: copied("WAYLEAVE_OIDC_CLIENT_ID", "client id"),
    clientSecret: copied("WAYLEAVE_OIDC_CLIENT_SECRET", "client secret"),
    groups,
    groupsClaim: claim("WAYLEAVE_OIDC_GROUPS_CLAIM") ?? "groups",
    trustedEmailClaim: claim("WAYLEAVE_OIDC_TRUSTED_EMAIL_CLAIM") ?? null,
    isRequired,
  };
}
