// Who may have which receipt: a trip's traveller, and its arranger while they may still arrange.
import { formatterOf, isMember } from "../delivery/accounts.js";
import type { ChatFile } from "../delivery/channel.js";
import { receiptFile } from "../delivery/receipts/receipt-file.js";
import type { Engine } from "../engine/engine.js";
import type { Account } from "../store/people/accounts.js";
import type { Person } from "../store/people/people.js";
import { paidTripsOf, type PaidTrip } from "../store/transactions/receipts.js";
import { loadTrip } from "../store/trips/trips.js";
import { mayActFor } from "./colleagues.js";

export async function tripsWithReceipts(engine: Engine, person: Person): Promise<PaidTrip[]> {
  const trips = await paidTripsOf(engine.db, person.id);
  const allowed = new Map<string, boolean>();
  for (const trip of trips) {
    if (!allowed.has(trip.travellerId))
      allowed.set(trip.travellerId, await mayActFor(engine, person, trip));
  }
  return trips.filter(({ travellerId }) => allowed.get(travellerId));
}

/** For when a link is followed or a file accepted, which may be after the asker's right has ended. */
export async function receiptFor(
  engine: Engine,
  account: Account | null,
  tripId: string,
): Promise<ChatFile | null> {
  if (!account || !isMember(account)) return null;
  const stored = await loadTrip(engine.db, tripId);
  if (!stored || !(await mayActFor(engine, account.person, stored.snapshot.trip))) return null;
  return receiptFile(engine, stored, await formatterOf(engine, account));
}
