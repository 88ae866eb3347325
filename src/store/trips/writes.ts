// The change that moves a trip: its row, its audit records, and what the console lists of it.
import sql from "sql-template-tag";
import { z } from "zod";
import { moveOnto, type AuditRecord } from "../../audit/chain.js";
import { snapshotSchema, statusOf } from "../../trip/machine.js";
import { addRecords } from "./audit-chains.js";
import { insert, type Change } from "../db/atomic-write.js";
import { factWrites, listingsForFacts } from "../reports/facts.js";
import type { Transaction } from "../db/database.js";
import { dateColumn, query, rowOf } from "../db/sql.js";
import { openListings } from "./listings.js";
import { storedSnapshot, type StoredTrip } from "./rows.js";

const standingRow = rowOf({
  seq: z.int(),
  hash: z.string(),
  lastAt: dateColumn.nullable(),
  snapshot: snapshotSchema,
});

/** Null when someone else has saved the trip since it was read. `records` end at its head. */
export async function moveTrip(
  db: Transaction,
  trip: StoredTrip,
  records: readonly AuditRecord[],
  nowMs: number,
): Promise<Change | null> {
  const { id, revision } = trip;
  const factsFor = async (before: StoredTrip["snapshot"] | null) => {
    const ids = listingsForFacts(before, trip.snapshot);
    const listings = await Promise.all(ids.map((listingId) => openListings(db).get(listingId)));
    return factWrites(before, trip, listings, nowMs);
  };
  if (revision === 0) {
    const facts = await factsFor(null);
    return { writes: [...insert("trip", [rowFor(trip, nowMs)]), ...addRecords(records), ...facts] };
  }
  const unmoved = sql`FROM trip WHERE id = ${id} AND revision = ${revision}::int`;
  const [now] = await query(
    db,
    standingRow,
    sql`SELECT audit_seq AS seq, audit_head AS hash,
               (SELECT at FROM audit_record WHERE trip_id = id AND seq = audit_seq) AS last_at,
               snapshot
        ${unmoved}`,
  );
  if (!now) return null;
  // The chain may have grown by a message that was sent, which must not hold the trip up. But an
  // event is run again at its record's time, so one that would be out of order is decided anew.
  const hasGrown = now.seq !== trip.head.seq - records.length;
  if (hasGrown && records[0] && now.lastAt && now.lastAt > new Date(records[0].at)) return null;
  const moved = hasGrown ? moveOnto(now, records) : records;
  return {
    lock: sql`SELECT ${unmoved} AND audit_seq = ${now.seq}::int FOR UPDATE`,
    writes: [
      ...insert("trip", [rowFor({ ...trip, head: moved.at(-1) ?? now }, nowMs)], ["id"]),
      ...addRecords(moved),
      ...(records.length > 0 ? await factsFor(now.snapshot) : []),
    ],
  };
}

function rowFor(trip: StoredTrip, nowMs: number): { id: string } & Record<string, unknown> {
  const { id, accountId, snapshot, pending, head, createdAtMs } = trip;
  const { travellerId, requesterId, approvals } = snapshot.trip;
  const revision = trip.revision + 1;
  const open = approvals.find(({ outcome }) => outcome === null);
  return {
    id,
    travellerId,
    requesterId,
    accountId,
    waitingOn: open?.seats.flatMap(({ answer, personIds }) => (answer ? [] : personIds)) ?? [],
    status: statusOf(snapshot),
    revision,
    snapshot: storedSnapshot(snapshot, revision),
    effects: pending,
    auditSeq: head.seq,
    auditHead: head.hash,
    createdAt: new Date(createdAtMs),
    updatedAt: new Date(nowMs),
  };
}
