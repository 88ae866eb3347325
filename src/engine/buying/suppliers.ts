import type { Trip } from "../../trip/context.js";
import { isManual, SELF_REPORTED } from "../../trip/part.js";
import {
  booksForReal,
  type Asking,
  type FlightSupplier,
  type HotelSupplier,
  type Quote,
  type Read,
} from "../../suppliers/ports.js";
import { errorFields } from "../../travel/log.js";
import { partKindSchema, type Offer, type PartKind } from "../../travel/offers.js";
import type { Query } from "../../travel/supply.js";
import type { Engine } from "../engine.js";
import { nationalityOf } from "./passenger-details.js";

export type AnySupplier = FlightSupplier | HotelSupplier;

export function suppliersOf({ suppliers }: Engine, kind: PartKind): AnySupplier[] {
  return kind === "flight" ? suppliers.flights : suppliers.hotels;
}

/** The settings name a supplier of at least one kind. */
export function unsoldKind(engine: Engine): PartKind | undefined {
  return partKindSchema.options.find(
    (kind) => suppliersOf(engine, kind).length === 0 && !engine.agency.includes(kind),
  );
}

/** Undefined once an admin has taken that supplier out of the settings. */
export function supplierNamed<Kind extends AnySupplier>(
  among: Kind[],
  name: string,
): Kind | undefined {
  return among.find((supplier) => supplier.name === name);
}

type Supplied = { kind: PartKind; supplier: string };

export function supplierFor(engine: Engine, { kind, supplier }: Supplied): AnySupplier | undefined {
  return supplierNamed(suppliersOf(engine, kind), supplier);
}

/** What can be counted on when a person does the buying. */
export const BY_HAND = { real: true, hold: false, void: false };

export function capabilitiesFor(engine: Engine, supplied: Supplied): typeof BY_HAND | undefined {
  if (!isManual(supplied)) return supplierFor(engine, supplied)?.capabilities;
  // In a trial, the travel desk's cards say so, and what its agents record is not real either.
  return { ...BY_HAND, real: supplied.supplier === SELF_REPORTED || booksForReal(engine) };
}

export const NO_ANSWER = { kind: "failed", retryAfterMs: null } as const;

/** Adapters return their failures. One that throws instead must not take the trip down with it. */
export async function guarded<Outcome>(
  engine: Engine,
  tripId: string,
  call: () => Promise<Outcome> | undefined,
  otherwise: NoInfer<Outcome>,
): Promise<Outcome> {
  try {
    return (await call()) ?? otherwise;
  } catch (error) {
    engine.log.error({ tripId, ...errorFields(error) }, "A supplier's adapter threw");
    return otherwise;
  }
}

export async function searchAt(
  engine: Engine,
  trip: Trip,
  asking: Asking,
  name: string,
  query: Query,
): Promise<Read<Offer[]>> {
  const { flights, hotels } = engine.suppliers;
  const hotel = supplierNamed(hotels, name);
  // As part of the query, it keeps a shared search among guests of one nationality.
  const nationality =
    query.kind === "hotel" && hotel?.capabilities.ratesByNationality
      ? nationalityOf(engine, await engine.people.get(trip.travellerId), trip)
      : undefined;
  const call = (): Promise<Read<Offer[]>> | undefined =>
    query.kind === "flight"
      ? supplierNamed(flights, name)?.search(query, asking)
      : hotel?.search({ ...query, ...(nationality && { nationality }) }, asking);
  return guarded(engine, trip.id, call, NO_ANSWER);
}

export function quoteFor(
  engine: Engine,
  tripId: string,
  offer: Offer,
): Promise<Read<Quote<Offer>>> {
  const { flights, hotels } = engine.suppliers;
  const call = (): Promise<Read<Quote<Offer>>> | undefined =>
    offer.kind === "flight"
      ? supplierNamed(flights, offer.supplier)?.price(offer, { tripId })
      : supplierNamed(hotels, offer.supplier)?.price(offer, { tripId });
  return guarded(engine, tripId, call, NO_ANSWER);
}
