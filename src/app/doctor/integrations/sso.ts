// Reads the identity provider's description, and offers it the client's id and secret. Nobody is signed in.
import { fixForTrouble, openProvider, troubleCode } from "../../../console/access/provider.js";
import { groupsWithRoles, type SsoSettings } from "../../../console/sign-in.js";
import type { ServeSettings } from "../../settings/serve.js";
import { failed, passed, type Check } from "../check.js";

const NAME = "single sign-on";

export async function checkSso(
  sso: SsoSettings,
  { admins, console: { url, auditors, finance } }: Pick<ServeSettings, "admins" | "console">,
): Promise<Check> {
  const provider = openProvider(sso, url);
  const redirect = `Its redirect address must be ${provider.redirectUri}`;
  const code = await provider.probe().then(() => null, troubleCode);
  if (code)
    return failed(NAME, `The provider cannot be used (${code}). ${redirect}`, fixForTrouble(code));
  if ([...admins, ...auditors, ...finance, ...groupsWithRoles(sso)].length === 0) {
    const fix = "Set WAYLEAVE_ADMINS or WAYLEAVE_OIDC_ADMIN_GROUPS.";
    return failed(NAME, `The provider answers, but nobody has a role. ${redirect}`, fix);
  }
  return passed(NAME, `The provider answers, and did not refuse the id and secret. ${redirect}`);
}
