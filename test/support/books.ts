// Reads a trip's transactions, and checks that its audit records would give the same again.
import { expect } from "vitest";
import { fillInTransactions } from "../../src/engine/books/fill-in.js";
import type { Office } from "./office.js";

export function rowsOf({ engine }: Office, tripId: string | null) {
  return engine.db.tripTransaction.findMany({
    where: { tripId },
    orderBy: [{ at: "asc" }, { seq: "asc" }],
  });
}

/** Such as "refund -30000 supplier". */
export async function booksOf(office: Office, tripId: string | null): Promise<string[]> {
  return (await rowsOf(office, tripId)).map(
    ({ type, amount, source }) => `${type} ${amount} ${source}`,
  );
}

/** Takes the trip's rows away, as if it were from before they were kept, and upgrades it. */
export async function expectSameWhenFilledIn(office: Office, tripId: string): Promise<void> {
  const comparable = async () =>
    (await rowsOf(office, tripId)).map(({ seq: _seq, traveller: _sealed, ...row }) => row);
  const kept = await comparable();
  await office.engine.db.$transaction(async (tx) => {
    await tx.$executeRaw`SET LOCAL session_replication_role = replica`;
    await tx.tripTransaction.deleteMany({ where: { tripId } });
    const value = kept.map(({ department, costCentre, real }) => ({
      reference: "",
      department,
      costCentre,
      real,
    }));
    await tx.memo.create({ data: { key: `unfilled:${tripId}`, value } });
  });

  await fillInTransactions(office.context, office.engine.company);

  expect(kept).not.toEqual([]);
  expect(await comparable()).toEqual(kept);
}
