// Gathers what a trip's booking is worked out from.
import { travellerSchema } from "../../store/transactions/rows.js";
import type { StoredTrip } from "../../store/trips/trips.js";
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import { bookingOf, type Booking } from "../../trip/booking/booking.js";

/** Without a vault, it has no names. */
export async function loadBooking(
  { listings, vault }: Pick<Stores, "listings"> & Partial<Pick<Stores, "vault">>,
  { snapshot: { state, trip }, transactions }: Pick<StoredTrip, "snapshot" | "transactions">,
): Promise<Booking> {
  // An order keeps the name that it was first made in.
  const digests = new Map(transactions.toReversed().map((row) => [row.orderKey, row.traveller]));
  const [orders, travellers] = await Promise.all([
    Promise.all(
      trip.orders.map(async (order) => ({
        ...order,
        offer: (await listings.entry(order.entry)).offer,
      })),
    ),
    vault?.open([...digests.values()].filter((digest) => digest !== null)),
  ]);
  return bookingOf({
    orders,
    strays: trip.strays ?? [],
    missing: trip.missing?.parts ?? [],
    disruption: trip.disruption,
    transactions,
    isCertain: trip.call === null && state !== "awaitingRestoreCheck",
    nameOn: (key) =>
      travellerSchema.safeParse(travellers?.get(digests.get(key) ?? "")).data?.nameOnBooking ??
      null,
  });
}
