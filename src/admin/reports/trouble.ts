// Adds to a list of trips what a supplier has cancelled or moved, and what was left unbought.
import { loadBooking } from "../../delivery/view-data/booking.js";
import { formatterIn } from "../../messages/formatter.js";
import { troubleWith, type Trouble } from "../../messages/story/trouble.js";
import type { TripRow } from "../../store/reports/lists.js";
import { troubledAmong } from "../../store/reports/troubled.js";
import { loadTrip } from "../../store/trips/trips.js";
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";

export type ListedTrip = TripRow & { trouble: Trouble | null };

export async function withTrouble(
  { db, listings }: Pick<Stores, "db" | "listings">,
  rows: TripRow[],
): Promise<ListedTrip[]> {
  const troubles = new Map<string, Trouble | null>();
  for (const id of await troubledAmong(
    db,
    rows.map((row) => row.id),
  )) {
    // One damaged trip must not hide the others.
    const stored = await loadTrip(db, id).catch(() => null);
    if (stored)
      troubles.set(id, troubleWith(await loadBooking({ listings }, stored), formatterIn("en")));
  }
  return rows.map((row) => ({ ...row, trouble: troubles.get(row.id) ?? null }));
}
