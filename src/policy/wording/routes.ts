// Who is asked, in words for an admin.
import { approverName, stagesOf } from "../compile/approvers.js";
import { APPROVER_WORDS } from "../form/fields.js";
import { roleLabel, type Policy } from "../policy.js";
import type { Approver, Ask } from "../verdict.js";

/** "their manager or Finance" */
export function describeApprovers(policy: Policy, anyOf: Approver[]): string {
  const words = (approver: Approver): string => {
    if (approver.kind === "role") return roleLabel(policy, approver.role, "en");
    return APPROVER_WORDS[approverName(approver)] ?? approverName(approver);
  };
  return anyOf.map(words).join(" or ");
}

export function describeRoute(policy: Policy, asks: Ask[]): string {
  const stages = stagesOf(asks).map((stage) =>
    stage.map(({ anyOf }) => describeApprovers(policy, anyOf)).join(" and "),
  );
  return stages.join(", then ") || "nobody";
}
