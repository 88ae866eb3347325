// Whether a traveller may still rewrite what a trip asks for.
import type { State } from "../machine.js";
import { isSelfReported, type Trip } from "../context.js";

const REVISABLE = /^(drafting|searching|withDesk|choosing|reviewing|declined|expired|notBooked)/;

/** Its request can be rewritten without asking anything of an approver or a supplier. */
export function isRevisable({ snapshot: { state } }: { snapshot: { state: State } }): boolean {
  return REVISABLE.test(state);
}

/** It can also be a booking, which a new wish then starts to change. */
export function isChangeable(stored: { snapshot: { state: State; trip: Trip } }): boolean {
  const { state, trip } = stored.snapshot;
  return !isSelfReported(trip) && (isRevisable(stored) || state === "booked");
}
