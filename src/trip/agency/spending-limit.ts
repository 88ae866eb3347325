import { minus, plus, type Money } from "../../travel/money.js";
import type { PartId } from "../part-id.js";
import { partIn, type Trip } from "../context.js";

/** The most that an agent may pay for this part: for a change, on top of the old ticket. */
export function limitFor(trip: Trip, id: PartId): Money | undefined {
  const part = partIn(trip, id);
  if (!part) return undefined;
  const ceiling = part.approved && !part.provision ? part.approved : (part.agreed ?? part.total);
  return part.netCost?.currency === ceiling.currency
    ? plus(part.netCost, minus(ceiling, part.total))
    : (part.netCost ?? ceiling);
}
