// The order of purchases: whatever is hardest to undo goes last.
import { z } from "zod";
import { writeActionSchema } from "../../travel/supply.js";
import { partIdSchema } from "../part-id.js";
import { isManual, type Part } from "../part.js";

export const stepSchema = z.object({ partId: partIdSchema, action: writeActionSchema });
export type PurchaseStep = z.infer<typeof stepSchema>;

export type Plan = {
  steps: PurchaseStep[];
  /** False when a failure could leave only some parts bought. The traveller is told beforehand. */
  reversible: boolean;
};

/** `parts` are those still to be paid for, in the trip's order. One that has an order is being held. */
export function planFor(parts: readonly Part[]): Plan {
  // A hold costs nothing to release, so it secures its part while the undoable ones are bought.
  const toHold = parts.find((part) => part.holdable || part.order !== null);
  const others = parts.filter((part) => part !== toHold);
  if (toHold && others.length > 0 && others.every(({ undoable }) => undoable)) {
    const hold: PurchaseStep[] = toHold.order ? [] : [{ partId: toHold.id, action: "hold" }];
    const pay: PurchaseStep = { partId: toHold.id, action: "pay" };
    return { steps: [...hold, ...others.map(buy), pay], reversible: true };
  }

  // Equals keep the trip's order: a ticket without a room still gets the traveller there.
  const final = parts.filter(({ undoable }) => !undoable);
  return {
    steps: [...parts.filter(({ undoable }) => undoable), ...final].map(buy),
    // An agent sees a new trip's orders before placing any, so there is nothing to warn of.
    reversible: final.slice(0, -1).every((part) => isManual(part) && !part.netCost),
  };
}

function buy({ id, netCost, order, extras }: Part): PurchaseStep {
  if (extras?.kept) return { partId: id, action: "add" };
  return { partId: id, action: netCost ? "exchange" : order ? "pay" : "book" };
}
