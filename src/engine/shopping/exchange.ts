import type { Read } from "../../suppliers/ports.js";
import type { FlightOffer } from "../../travel/offers.js";
import { changedSlices, partBeforeChange } from "../../trip/request/changes.js";
import { orderOf, type Trip } from "../../trip/context.js";
import { flightQueryOf } from "../../trip/request/queries.js";
import { FLIGHT } from "../../trip/part-id.js";
import type { Engine } from "../engine.js";
import { guarded, NO_ANSWER, supplierNamed } from "../buying/suppliers.js";

/** Replacements for the booked flight. A null value means that only the travel desk can change it. */
export async function exchangeOffers(
  engine: Engine,
  trip: Trip,
): Promise<Read<FlightOffer[] | null>> {
  const order = orderOf(trip, partBeforeChange(trip, FLIGHT));
  const supplier = order && supplierNamed(engine.suppliers.flights, order.supplier);
  const positions = changedSlices(trip);
  if (!order || !supplier?.exchangeOffers || positions === "all")
    return { kind: "answered", value: null };
  const query = flightQueryOf(trip.draft);
  const slices = query.slices.filter((_, position) => positions.includes(position));
  return guarded(
    engine,
    trip.id,
    () => supplier.exchangeOffers?.(order.state.id, positions, { ...query, slices }),
    NO_ANSWER,
  );
}
