// An installation either books for real, or is a trial on the sandbox and suppliers' test modes.
import { SANDBOX } from "../../suppliers/sandbox/listing.js";
import { booksForReal } from "../../suppliers/ports.js";
import { partBeforeChange } from "../../trip/request/changes.js";
import type { Order, Trip } from "../../trip/context.js";
import { SELF_REPORTED, type Part } from "../../trip/part.js";
import { FLIGHT } from "../../trip/part-id.js";
import type { Engine } from "../engine.js";

/** What someone booked elsewhere is real wherever it is recorded. */
function partsFromUs({ parts, bookingBeforeChange }: Trip): Part[] {
  return [...parts, ...(bookingBeforeChange?.parts ?? [])].filter(
    ({ supplier }) => supplier !== SELF_REPORTED,
  );
}

/** It holds a choice from before the company went live, or from before it went back to a trial. */
export function isFromOtherMode(engine: Engine, trip: Trip): boolean {
  const isLive = booksForReal(engine);
  // A real ticket must stay changeable, even if it was once sold beside a sandbox room.
  const standing =
    isLive && partBeforeChange(trip, FLIGHT)?.real ? (trip.bookingBeforeChange?.parts ?? []) : [];
  return partsFromUs(trip).some(
    ({ real, terms }) => real !== isLive && !standing.some((part) => part.terms === terms),
  );
}

/** A trial's order that no supplier in the settings knows. It cost nothing, so it is just dropped. */
export function isLeftFromTrial(engine: Engine, trip: Trip, { kind, supplier }: Order): boolean {
  const sellers = kind === "flight" ? engine.suppliers.flights : engine.suppliers.hotels;
  if (supplier === SANDBOX) return !sellers.some(({ name }) => name === SANDBOX);
  const parts = partsFromUs(trip).filter(
    (part) => part.kind === kind && part.supplier === supplier,
  );
  return booksForReal(engine) && parts.length > 0 && parts.every(({ real }) => !real);
}
