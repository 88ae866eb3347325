// The trips that came from a backup, which may have been bought or cancelled since it was made.
import sql from "sql-template-tag";
import type { Transaction } from "./database.js";
import { execute } from "./sql.js";

const PREFIX = "restored:";

/** A trip has `diverged` once a supplier was seen to hold something that it did not know of. */
export type Pause = "unchecked" | "diverged";
export type PausedTrip = { id: string; status: string; diverged: boolean };

/** Any trip that was not cancelled can be taken up again, so each is paused. Returns how many. */
export function pauseTrips(db: Transaction): Promise<number> {
  return db.$executeRaw`
    INSERT INTO memo (key, value)
    SELECT ${PREFIX} || id, '"unchecked"'::jsonb FROM trip WHERE status <> 'cancelled'
    ON CONFLICT (key) DO UPDATE SET value = memo.value`;
}

export async function pauseOf(db: Transaction, tripId: string): Promise<Pause | null> {
  const [value] = await execute(db, sql`SELECT value FROM memo WHERE key = ${PREFIX + tripId}`);
  if (value === undefined) return null;
  return value === "unchecked" ? "unchecked" : "diverged";
}

export async function markDiverged(db: Transaction, tripId: string): Promise<void> {
  await db.memo.updateMany({ where: { key: PREFIX + tripId }, data: { value: "diverged" } });
}

/** Returns how many of them were paused. */
export async function releaseTrips(db: Transaction, tripIds: string[] | "all"): Promise<number> {
  const key = tripIds === "all" ? { startsWith: PREFIX } : { in: tripIds.map((id) => PREFIX + id) };
  return (await db.memo.deleteMany({ where: { key } })).count;
}

/** Those known to differ from a supplier first, then the newest. */
export function pausedTrips(db: Transaction): Promise<PausedTrip[]> {
  return db.$queryRaw<PausedTrip[]>`
    SELECT id, status, value <> '"unchecked"'::jsonb AS diverged
    FROM trip JOIN memo ON key = ${PREFIX} || id ORDER BY diverged DESC, created_at DESC`;
}
