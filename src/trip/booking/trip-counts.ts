// Counts booked trips in a way that no later month can alter. Each transaction carries what it adds
// to the counts, so a report only sums them.

/** `inPolicy` is null for a stray order, which books no trip. */
export type CountedRow = {
  day: string;
  orderKey: string;
  status: string;
  inPolicy: boolean | null;
};

/** Each is 1, 0 or -1. */
export type TripCounts = { tripsBooked: number; tripsInPolicy: number };

/** A trip counts in the month of its first transaction, for the orders not cancelled in that month. */
function countsOf(rows: readonly CountedRow[]): TripCounts {
  const own = rows.filter(({ inPolicy }) => inPolicy !== null);
  const inMonth = own.filter(({ day }) => day.slice(0, 7) === own[0]?.day.slice(0, 7));
  const cancelled = inMonth.flatMap(({ status, orderKey }) =>
    status === "cancelled" ? orderKey : [],
  );
  const standing = inMonth.filter(({ orderKey }) => !cancelled.includes(orderKey));
  const isBooked = standing.length > 0;
  return {
    tripsBooked: Number(isBooked),
    tripsInPolicy: Number(isBooked && standing.every(({ inPolicy }) => inPolicy)),
  };
}

/** `earlier` is the trip's rows so far, oldest first. */
export function countsAddedBy(row: CountedRow, earlier: readonly CountedRow[]): TripCounts {
  const [before, after] = [countsOf(earlier), countsOf([...earlier, row])];
  return {
    tripsBooked: after.tripsBooked - before.tripsBooked,
    tripsInPolicy: after.tripsInPolicy - before.tripsInPolicy,
  };
}
