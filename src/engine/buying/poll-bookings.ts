// Reads upcoming bookings from their suppliers. A booking that is as it was leaves no record.
import type { StoredTrip } from "../../store/trips/trips.js";
import type { FlightOffer } from "../../travel/offers.js";
import { liveOrders, type Order, type Trip } from "../../trip/context.js";
import type { TripEvent } from "../../trip/events.js";
import { isManual, type Part } from "../../trip/part.js";
import { disruptionIn } from "../../trip/purchase/disruptions.js";
import { partOf } from "../../trip/kinds/kinds.js";
import { apply, requireTrip } from "../apply.js";
import { commit } from "../commit.js";
import type { Engine } from "../engine.js";
import { repeatableId } from "../../travel/ids.js";
import { watchJob } from "./poll-schedule.js";
import { BY_HAND, capabilitiesFor, guarded, NO_ANSWER, supplierFor } from "./suppliers.js";

export async function watch(
  engine: Engine,
  tripId: string,
  generation: number,
  jobId: string,
): Promise<void> {
  let stored = await requireTrip(engine, tripId);
  for (const order of liveOrders(stored.snapshot.trip)) {
    const { state, trip } = stored.snapshot;
    if (
      trip.bookingGeneration !== generation ||
      (state !== "booked" && state !== "awaitingTicket" && !trip.bookingBeforeChange)
    )
      break;
    const event = await reread(engine, stored, order);
    if (event) ({ stored } = await apply(engine, stored, event));
  }
  await watchAgain(engine, stored, generation, jobId);
}

/** The next job's id follows from this one's, so a job that is run twice starts no second chain. */
export async function watchAgain(
  engine: Engine,
  { snapshot: { trip } }: StoredTrip,
  generation: number,
  jobId: string,
): Promise<void> {
  const id = repeatableId(jobId);
  if (trip.bookingGeneration === generation)
    await commit(engine, { jobs: watchJob(engine, trip, id) });
}

async function reread(
  engine: Engine,
  { snapshot: { trip } }: StoredTrip,
  order: Order,
): Promise<TripEvent | null> {
  const supplier = isManual(order) ? undefined : supplierFor(engine, order);
  const read = await guarded(engine, trip.id, () => supplier?.read(order.state.id), NO_ANSWER);
  if (!supplier || read.kind === "failed" || !read.value) return null;
  const { record: _compared, ...state } = read.value;
  const event = { type: "reread", reference: order.reference, order: state } as const;
  if (order.state.status === "reserved")
    return state.status === "reserved" ? null : { ...event, disruption: null };

  const entry = await engine.listings.entry(order.entry);
  // After an agent's exchange, what we hold is their word and not the supplier's wording of it.
  const found =
    isManual(entry.offer) && state.status !== "cancelled"
      ? null
      : disruptionIn(entry.offer, read.value, engine.nowMs());
  // Some airlines confirm a booking first, and give its ticket number later.
  if (!found && order.state.tickets.length === 0 && state.tickets.length > 0)
    return { ...event, disruption: null };
  const known = trip.disruption;
  if (!found || (known?.partId === order.partId && known.signature === found.disruption.signature))
    return null;
  if (!found.retimed) return { ...event, disruption: found.disruption };
  const part = await withFlights(engine, trip, order, found.retimed);
  return { ...event, disruption: found.disruption, part };
}

/** A booked order's part, with the flights that it has now. It keeps the verdict that it was bought under. */
export async function withFlights(
  engine: Engine,
  trip: Trip,
  order: Order,
  offer: FlightOffer,
): Promise<Part> {
  const listing = await engine.listings.get(order.entry.listingId);
  const entry = { ...(await engine.listings.entry(order.entry)), offer };
  const listingId = engine.newId();
  const fresh = { ...listing, id: listingId, entries: [entry], summary: null };
  await engine.listings.put(trip.id, fresh, engine.nowMs());
  const can = capabilitiesFor(engine, order) ?? BY_HAND;
  return partOf(order.partId, entry, { listingId, index: 0 }, can, engine.nowMs());
}
