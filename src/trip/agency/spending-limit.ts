import { minus, plus, type Money } from "../../travel/money.js";
import type { Offer } from "../../travel/offers.js";
import { partIn, type Trip } from "../context.js";

/** The most that an agent may pay for the order in hand: for a change, on top of the old ticket. */
export function limitFor(trip: Trip, kind: Offer["kind"]): Money | undefined {
  const part = partIn(trip, kind);
  if (!part) return undefined;
  const ceiling = part.approved && !part.provision ? part.approved : (part.agreed ?? part.total);
  return part.netCost?.currency === ceiling.currency
    ? plus(part.netCost, minus(ceiling, part.total))
    : (part.netCost ?? ceiling);
}
