// The order of purchases: whatever is hardest to undo goes last.
import { z } from "zod";
import { partKindSchema } from "../../travel/offers.js";
import { writeActionSchema } from "../../travel/supply.js";
import { isManual, type Part } from "../part.js";

export const stepSchema = z.object({ kind: partKindSchema, action: writeActionSchema });
export type Step = z.infer<typeof stepSchema>;

export const HOLD: Step = { kind: "flight", action: "hold" };
const PAY: Step = { kind: "flight", action: "pay" };
const TICKET: Step = { kind: "flight", action: "book" };
const EXCHANGE: Step = { kind: "flight", action: "exchange" };
const ROOM: Step = { kind: "hotel", action: "book" };

export type Plan = {
  steps: Step[];
  /** False when a failure could leave a ticket without a room. The traveller is told beforehand. */
  reversible: boolean;
};

/** `parts` are those still to be paid for. A flight that has an order is being held. */
export function planFor(parts: readonly Part[]): Plan {
  const flight = parts.find((part) => part.kind === "flight");
  const hotel = parts.find((part) => part.kind === "hotel");
  if (!flight) return { steps: hotel ? [ROOM] : [], reversible: true };
  const ticket = flight.netCost ? EXCHANGE : flight.order ? PAY : TICKET;
  if (!hotel) return { steps: [ticket], reversible: true };
  if (hotel.undoable && flight.order) return { steps: [ROOM, PAY], reversible: true };
  if (hotel.undoable && flight.holdable) return { steps: [HOLD, ROOM, PAY], reversible: true };
  if (flight.undoable) return { steps: [ticket, ROOM], reversible: true };
  if (hotel.undoable) return { steps: [ROOM, ticket], reversible: true };
  // A ticket without a room still gets the traveller there; a room without a ticket is useless.
  // An agent sees both orders before placing either, so there is nothing to warn of.
  return { steps: [ticket, ROOM], reversible: isManual(flight) };
}
