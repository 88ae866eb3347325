import type { Capabilities, LookUpOutcome, WriteAction } from "../../travel/supply.js";

/**
 * What a look-up after a lost reply has established. On `absent` the write is sent again, so that
 * stands only if sending again cannot buy twice: the supplier proves absence, or rejects a repeated
 * reference, or the write is a cancellation.
 */
export function provenOutcome(
  answer: LookUpOutcome,
  action: WriteAction,
  can: Pick<Capabilities, "lookUp" | "safeResend"> | undefined,
): LookUpOutcome {
  const mayResend = can?.lookUp === "proves_absence" || can?.safeResend || action === "cancel";
  return answer.kind === "absent" && !mayResend ? { kind: "inconclusive" } : answer;
}
