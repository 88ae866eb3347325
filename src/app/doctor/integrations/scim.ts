import { inert } from "../../../admin/plain-text.js";
import type { ScimHealth } from "../../../store/scim/health.js";
import { failed, passed, someOf, type Check } from "../check.js";

const FIXES = {
  no_address: "These cannot book, having no work email. Map one in your identity provider",
  unknown_manager:
    "These have no manager, since theirs is unknown. Assign the manager too, and send their id or email",
  cycle:
    "These have no manager, since theirs reports to them. Correct it in your identity provider",
};

/** Nothing, until an identity provider has sent someone. */
export function checkScim({ users, troubles }: ScimHealth): Check[] {
  if (users === 0) return [];
  const detail = `People from your identity provider: ${users}.`;
  const fixes = Object.entries(FIXES).flatMap(([kind, fix]) => {
    const names = troubles
      .filter(({ trouble }) => trouble === kind)
      .map(({ userName }) => inert(userName));
    return names.length > 0 ? `${fix}: ${someOf(names)}` : [];
  });
  return [fixes.length > 0 ? failed("scim", detail, fixes.join("\n")) : passed("scim", detail)];
}
