// One call through a supplier's gate. Nothing here is ever tried twice.
import type { LookUpOutcome, WriteOutcome } from "../../travel/supply.js";
import type { Read } from "../ports.js";
import type { Gate, Health, Pass, Urgency } from "./gate.js";

export const NO_ANSWER = { kind: "failed", retryAfterMs: null } as const;

export function gatedRead<Value>(
  gate: Gate,
  urgency: Urgency,
  call: () => Promise<Read<Value>>,
): Promise<Read<Value>> {
  const pass = gate.enter(urgency);
  if (pass.kind === "admitted") return callWithPass(pass, call, healthOfRead);
  return Promise.resolve({ kind: "failed", retryAfterMs: pass.retryAfterMs });
}

export function gatedWrite(
  gate: Gate,
  urgency: Urgency,
  call: () => Promise<WriteOutcome>,
): Promise<WriteOutcome> {
  const pass = gate.enter(urgency);
  if (pass.kind === "admitted") return callWithPass(pass, call, healthOfWrite);
  return Promise.resolve({ kind: "busy", retryAfterMs: pass.retryAfterMs });
}

export function gatedLookUp(
  gate: Gate,
  call: () => Promise<LookUpOutcome>,
): Promise<LookUpOutcome> {
  const pass = gate.enter("vital");
  if (pass.kind === "admitted") return callWithPass(pass, call, () => ({ kind: "unproven" }));
  return Promise.resolve({ kind: "inconclusive" });
}

export async function callWithPass<Outcome>(
  pass: Pass,
  call: () => Promise<Outcome>,
  healthOf: (outcome: Outcome) => Health,
): Promise<Outcome> {
  try {
    const outcome = await call();
    pass.report(healthOf(outcome));
    return outcome;
  } catch (error) {
    pass.report({ kind: "ill" });
    throw error;
  } finally {
    pass.leave();
  }
}

export function healthOfRead(read: Read<unknown>): Health {
  if (read.kind === "answered") return { kind: "well" };
  // An open breaker would hide bad credentials from the admins.
  return read.why ? { kind: "unproven" } : healthOfDelay(read.retryAfterMs);
}

function healthOfWrite(outcome: WriteOutcome): Health {
  if (outcome.kind === "busy") return healthOfDelay(outcome.retryAfterMs);
  return { kind: outcome.kind === "unknown" ? "ill" : "well" };
}

function healthOfDelay(retryAfterMs: number | null): Health {
  return retryAfterMs === null ? { kind: "ill" } : { kind: "throttled", forMs: retryAfterMs };
}
