// Reads a trip's row. A snapshot from an earlier release is migrated, and a damaged one is rebuilt
// from the trip's events.
import sql from "sql-template-tag";
import { z } from "zod";
import { postSchema } from "../../messages/outbound.js";
import type { Card } from "../messages/cards.js";
import { append, firstBreak, type AuditRecord, type Head } from "../../audit/chain.js";
import { digestOf } from "../../audit/digest.js";
import { replay } from "../../audit/replay.js";
import { workSchema } from "../../trip/effects.js";
import { MACHINE_VERSION, snapshotSchema, statusOf, type Snapshot } from "../../trip/machine.js";
import { migrate } from "../../trip/migrations/migrate.js";
import { loadTransactions, type StoredTransaction } from "../transactions/rows.js";
import { addRecords, loadRecords } from "./audit-chains.js";
import { IS_SAVED, save } from "../db/atomic-write.js";
import type { Queryable } from "../db/database.js";
import { dateColumn, jsonb, query, rowOf } from "../db/sql.js";

export const tripRow = rowOf({
  id: z.string(),
  accountId: z.string(),
  status: z.string(),
  revision: z.int(),
  snapshot: z.unknown(),
  effects: z.unknown(),
  auditSeq: z.int(),
  auditHead: z.string(),
  createdAt: dateColumn,
});
type TripRow = z.infer<typeof tripRow>;

const pendingSchema = z.object({
  id: z.string(),
  work: workSchema,
  /** The only job that may carry this out. */
  jobId: z.string(),
  /** Saved before the call is made. Whoever finds it set must assume that the call went out. */
  started: z.boolean(),
  /** Redraws that wait for this work to end, since it will change what they show. */
  deferred: z.array(z.object({ lane: z.string(), post: postSchema })).optional(),
});
export type Pending = z.infer<typeof pendingSchema>;
const effectsSchema = z.array(pendingSchema);
const oldEffectsSchema = z.array(pendingSchema.extend({ work: z.unknown() }));

export type StoredTrip = {
  id: string;
  accountId: string;
  /** Zero until it is first saved. */
  revision: number;
  snapshot: Snapshot;
  pending: Pending[];
  /** Oldest first. */
  transactions: StoredTransaction[];
  /** As it was read. Messages that are sent extend the chain without changing the revision. */
  head: Head;
  createdAtMs: number;
  /** Present if it came from the joined load. It holds for as long as `head` does. */
  posted?: Posted;
};

/** What a trip has on show: its cards, and its decision records after `afterSeq`, for audit threads. */
type Posted = { cards: Card[]; decisions: AuditRecord[]; afterSeq: number };

const checkedSchema = z.looseObject({ checksum: z.string(), schemaVersion: z.int() });

/** The checksum covers the revision, so that an older snapshot of the same trip does not pass. */
export function storedSnapshot(
  snapshot: Snapshot,
  revision: number,
): Snapshot & { checksum: string } {
  return { ...snapshot, checksum: digestOf([revision, snapshot]) };
}

/**
 * Null when it is damaged and cannot be rebuilt. It then needs attention. `loaded` is its
 * transactions, if they were read with the row.
 */
export async function readTrip(
  db: Queryable,
  row: TripRow,
  loaded?: StoredTransaction[],
): Promise<StoredTrip | null> {
  const { id, accountId, revision } = row;
  const head = { seq: row.auditSeq, hash: row.auditHead };
  const content = intactContent(row);
  if (content && content.schemaVersion < MACHINE_VERSION && (await upgrade(db, row, content))) {
    // Another replica may have migrated it first, and even moved it on.
    const [now] = await query(db, tripRow, sql`SELECT * FROM trip WHERE id = ${id}`);
    return now ? readTrip(db, now) : null;
  }
  // Events do not say which calls have gone out, so unreadable pending work is never guessed at.
  const { data: pending } = effectsSchema.safeParse(row.effects);
  const snapshot = pending && (snapshotIn(row, content) ?? (await rebuild(db, row, head)));
  if (pending && snapshot)
    return {
      id,
      accountId,
      revision,
      snapshot,
      pending,
      transactions: loaded ?? (hasOrders(snapshot) ? await loadTransactions(db, id) : []),
      head,
      createdAtMs: row.createdAt.getTime(),
    };
  if (row.status !== "needs_attention") {
    await db.trip.updateMany({ where: { id, revision }, data: { status: "needs_attention" } });
    await copyStatus(db, id);
  }
  return null;
}

export async function readTrips(db: Queryable, rows: TripRow[]): Promise<StoredTrip[]> {
  const trips: (StoredTrip | null)[] = [];
  for (const row of rows) trips.push(await readTrip(db, row));
  return trips.filter((trip) => trip !== null);
}

function hasOrders({ trip: { orders, strays = [] } }: Snapshot): boolean {
  return orders.length + strays.length > 0;
}

/** The stored snapshot, of whatever version, if its checksum fits. */
function intactContent({ revision, snapshot }: TripRow): { schemaVersion: number } | null {
  const { data } = checkedSchema.safeParse(snapshot);
  if (!data) return null;
  const { checksum, ...content } = data;
  return checksum === digestOf([revision, content]) ? content : null;
}

/**
 * Stores the migrated trip with a checkpoint, unless the row has changed since it was read. False
 * when it cannot be migrated.
 */
async function upgrade(db: Queryable, row: TripRow, content: unknown): Promise<boolean> {
  const { id, revision, auditSeq: seq, auditHead: hash } = row;
  const { data: pending } = oldEffectsSchema.safeParse(row.effects);
  const migrated = pending && migrate({ snapshot: content, work: pending.map(({ work }) => work) });
  if (migrated?.snapshot.trip.id !== id || !pending) return false;
  const { snapshot, work } = migrated;
  // Nothing has happened to the trip, so the checkpoint has the time of the record before it.
  const [last] = await loadRecords(db, id, seq - 1);
  const { records, head } = append(
    id,
    { seq, hash },
    last ? Date.parse(last.at) : snapshot.trip.nowMs,
    [{ visibility: "internal", entry: { kind: "checkpoint", snapshot } }],
  );
  await save(db, {
    lock: sql`SELECT FROM trip WHERE id = ${id} AND revision = ${revision}::int AND audit_seq = ${seq}::int FOR UPDATE`,
    writes: [
      sql`UPDATE trip
          SET revision = revision + 1, snapshot = ${jsonb(storedSnapshot(snapshot, revision + 1))},
              effects = ${jsonb(pending.map((one, at) => ({ ...one, work: work[at] })))},
              audit_seq = ${head.seq}::int, audit_head = ${head.hash}
          WHERE id = ${id} AND ${IS_SAVED}`,
      ...addRecords(records),
    ],
  });
  return true;
}

function snapshotIn({ id, status }: TripRow, content: unknown): Snapshot | null {
  const { data: snapshot } = snapshotSchema.safeParse(content);
  return snapshot?.trip.id === id && statusOf(snapshot) === status ? snapshot : null;
}

/** The effects that the events ask for are dropped: they were stored when the events were. */
async function rebuild(db: Queryable, row: TripRow, head: Head): Promise<Snapshot | null> {
  const records = (await loadRecords(db, row.id)).filter(({ seq }) => seq <= head.seq);
  if (firstBreak(records, head) !== null) return null;
  const run = replay(records);
  if (run.kind !== "complete") return null;
  const { snapshot } = run;
  await db.$executeRaw`
    UPDATE trip
    SET snapshot = ${JSON.stringify(storedSnapshot(snapshot, row.revision))}::text::jsonb,
        status = ${statusOf(snapshot)}
    WHERE id = ${row.id} AND revision = ${row.revision}`;
  await copyStatus(db, row.id);
  return snapshot;
}

/** To the console's row, which otherwise follows only a trip's events. */
function copyStatus(db: Queryable, id: string): Promise<unknown> {
  return db.$executeRaw`
    UPDATE trip_fact SET status = trip.status FROM trip WHERE trip.id = ${id} AND trip_id = ${id}`;
}
