// Who waits for whom.
import type { Queryable } from "../../store/db/database.js";
import { peopleById, tripRows, type Named, type TripRow } from "../../store/reports/lists.js";
import { loadTrip } from "../../store/trips/trips.js";
import { totals, type Money } from "../../travel/money.js";
import { holdersOf, type Approval } from "../../trip/approval/approval.js";
import { newParts } from "../../trip/parts-and-orders.js";

export type Waiting = TripRow & {
  approvalId: number;
  deadline: string;
  silence: Approval["silence"];
  protection: Approval["protection"];
  total: Money[];
  holders: Named[];
};

/** Those of these trips that have an open request, in the order given. */
export async function waitingAmong(db: Queryable, tripIds: string[]): Promise<Waiting[]> {
  const found = await Promise.all(
    (await tripRows(db, tripIds)).map(async (row) => {
      const trip = (await loadTrip(db, row.id).catch(() => null))?.snapshot.trip;
      const open = trip?.approvals.find(({ outcome }) => outcome === null);
      return trip && open ? [{ row, trip, open }] : [];
    }),
  );
  const people = await peopleById(
    db,
    found.flat().flatMap(({ open }) => holdersOf(open)),
  );
  return found.flat().map(({ row, trip, open }) => ({
    ...row,
    approvalId: open.id,
    deadline: new Date(open.deadlineMs).toISOString(),
    silence: open.silence,
    protection: open.protection,
    total: open.ahead
      ? [open.ahead.amount]
      : (open.netCost ?? totals(newParts(trip).map(({ total }) => total))),
    holders: holdersOf(open).flatMap((id) => people.get(id) ?? []),
  }));
}
