// Whether a traveller may still rewrite what a trip asks for.
import { isSelfReported } from "../context.js";
import { hasTag, type Snapshot } from "../machine.js";

/** Its request can be rewritten without asking anything of an approver or a supplier. */
export function isRevisable({ state }: Pick<Snapshot, "state">): boolean {
  return hasTag(state, "revisable");
}

/** It can also be a booking, which a new wish then starts to change. */
export function isChangeable({ state, trip }: Pick<Snapshot, "state" | "trip">): boolean {
  return !isSelfReported(trip) && (isRevisable({ state }) || state === "booked");
}
