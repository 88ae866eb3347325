// Erases the typed text and the messages that have outlived the retention period.
import { isOver } from "../../trip/lifetime.js";
import type { Cipher } from "../db/cipher.js";
import type { Database } from "../db/database.js";
import { eraseSealed } from "../people/erasure.js";
import { modelLedger } from "../spending/model-ledger.js";
import { loadTrip } from "./trips.js";
import { deleteOldGroups } from "../groups/forgetting.js";
import { deleteOldChecks } from "../safety/forgetting.js";

/** Keeps one run short, since a server waits for it before stopping. The next run carries on. */
const TRIPS_A_RUN = 500;

/** Returns how many trips were cleared: those that were over, and left alone, since `beforeMs`. */
export async function applyRetention(
  { database, cipher, nowMs }: { database: Database; cipher: Cipher; nowMs: () => number },
  beforeMs: number,
): Promise<number> {
  const db = database.prisma;
  const before = new Date(beforeMs);
  const candidates = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM trip
    WHERE updated_at < ${before.toISOString()}::text::timestamptz
      AND EXISTS (SELECT FROM sealed WHERE sealed.trip_id = trip.id)
    ORDER BY updated_at`;
  const cleared: string[] = [];
  for (const { id: tripId } of candidates) {
    if (cleared.length === TRIPS_A_RUN) break;
    const stored = await loadTrip(db, tripId);
    if (!stored || !isOver(stored.snapshot, beforeMs)) continue;
    await modelLedger(database, cipher).erase({ tripId });
    await db.$transaction(async (tx) => {
      const refs = await tx.sealed.findMany({
        where: { tripId },
        select: { digest: true, tripId: true },
      });
      await eraseSealed(tx, refs, "retention", { cipher, nowMs });
      await tx.post.deleteMany({ where: { tripId, doneAt: { not: null } } });
    });
    cleared.push(tripId);
  }
  if (cleared.length > 0) await db.tripMessage.deleteMany({ where: { tripId: { in: cleared } } });

  // Answers that belong to no trip, such as "my trips", go by their own age.
  await db.$executeRaw`
    WITH old AS (
      DELETE FROM post WHERE trip_id IS NULL AND done_at < ${before.toISOString()}::text::timestamptz
      RETURNING sent, body
    )
    DELETE FROM sealed WHERE digest IN (SELECT coalesce(sent, body ->> 'digest') FROM old)`;
  await deleteOldGroups(db, before);
  await deleteOldChecks(db, before);
  await db.inbound.deleteMany({ where: { doneAt: { lt: before } } });
  await db.webhookEvent.deleteMany({ where: { at: { lt: before } } });
  return cleared.length;
}
