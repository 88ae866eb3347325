// The trips that came from a backup, which may have been bought or cancelled since it was made.
import sql from "sql-template-tag";
import { z } from "zod";
import { doubtSchema, type Doubt } from "../../trip/recovery/restored-trip.js";
import type { Queryable } from "../db/database.js";
import { execute, query, rowOf } from "../db/sql.js";

const PREFIX = "restored:";
const GROUPS_KEY = "restored-groups";

/** `released`: an admin has checked it. `current`: they say that nothing came after the backup. */
const pauseSchema = z.enum(["unchecked", "released", "current", ...doubtSchema.options]);
export type Pause = z.infer<typeof pauseSchema>;

const PAUSES: Record<Pause, string> = {
  unchecked: "It is compared with the suppliers when the server starts.",
  released: "It is released, and goes on when the server starts.",
  current: "It is released, and goes on when the server starts.",
  no_answer: "A supplier is not answering. It is asked again every five minutes.",
  no_list: "A supplier or the agency cannot list what was bought for it.",
  missing: "Its supplier does not know one of its orders.",
  in_flight: "A call to its supplier was under way, and no result of that can be found.",
  diverged: "Its ticket has changed at the supplier, to flights that do not fit its route.",
};

export function describePause(pause: Pause): string {
  return PAUSES[pause];
}

const pausedRow = rowOf({
  id: z.string(),
  status: z.string(),
  pause: pauseSchema,
  createdAt: z.string(),
});
export type PausedTrip = z.infer<typeof pausedRow>;

export function isUnreleased({ pause }: PausedTrip): boolean {
  return pause !== "released" && pause !== "current";
}

/** Any trip that was not cancelled can be taken up again, so each is paused. Returns how many. */
export async function pauseTrips(db: Queryable): Promise<number> {
  // People have been shown other things since, so a typed yes is not about what the backup last showed.
  await db.$executeRaw`UPDATE account SET shown_trip_id = NULL, status_shown_at = NULL`;
  // Cards may have been edited since, so none counts as showing what the backup says.
  await db.$executeRaw`
    UPDATE card SET digest = '' FROM trip WHERE trip.id = trip_id AND status <> 'cancelled'`;
  // A session may have been ended since, or a link used.
  await db.$executeRaw`DELETE FROM console_pass`;
  await pauseGroups(db);
  return db.$executeRaw`
    INSERT INTO memo (key, value)
    SELECT ${PREFIX} || id, '"unchecked"'::jsonb FROM trip WHERE status <> 'cancelled'
    ON CONFLICT (key) DO UPDATE SET value = excluded.value`;
}

async function pauseGroups(db: Queryable): Promise<void> {
  const groups = await db.$executeRaw`
    UPDATE travel_group SET state = state || '{"wasRestored": true}'::jsonb
    WHERE state ->> 'stage' IN ('draft', 'open')`;
  if (groups === 0) return;
  await db.$executeRaw`UPDATE card SET digest = '' WHERE trip_id IN (SELECT id FROM travel_group)`;
  await db.$executeRaw`
    INSERT INTO memo (key, value)
    SELECT ${GROUPS_KEY}, to_jsonb(extract(epoch FROM max(updated_at)) * 1000) FROM travel_group
    ON CONFLICT (key) DO NOTHING`;
}

/** A time before the backup, until the suppliers have said what members bought after it. Then null. */
export async function groupsPausedSinceMs(db: Queryable): Promise<number | null> {
  const row = await db.memo.findUnique({ where: { key: GROUPS_KEY } });
  return row && z.number().parse(row.value);
}

export async function endGroupsPause(db: Queryable): Promise<void> {
  await db.memo.deleteMany({ where: { key: GROUPS_KEY } });
}

/** Those that wait for an admin first, then the newest. With `tripId`, that trip alone. */
export function pausedTrips(db: Queryable, tripId = ""): Promise<PausedTrip[]> {
  return query(
    db,
    pausedRow,
    sql`SELECT id, status, value AS pause, created_at
        FROM memo JOIN trip ON id = substr(key, ${PREFIX.length + 1}::int)
        WHERE starts_with(key, ${PREFIX + tripId})
        ORDER BY value = '"unchecked"', created_at DESC`,
  );
}

export async function markDoubtful(db: Queryable, tripId: string, doubt: Doubt): Promise<void> {
  // An admin may have released it meanwhile.
  const where = { key: PREFIX + tripId, NOT: { value: { equals: "released" } } };
  await db.memo.updateMany({ where, data: { value: doubt } });
}

/** On an admin's word. A server then lets them go on. Returns how many were paused. */
export async function releaseTrips(db: Queryable, tripIds: string[] | "all"): Promise<number> {
  if (tripIds !== "all") {
    const key = { in: tripIds.map((id) => PREFIX + id) };
    return db.memo
      .updateMany({ where: { key }, data: { value: "released" } })
      .then(({ count }) => count);
  }
  await db.$executeRaw`UPDATE travel_group SET state = state - 'wasRestored'`;
  await endGroupsPause(db);
  return db.$executeRaw`
    UPDATE memo SET value = CASE value WHEN '"unchecked"' THEN '"current"' ELSE '"released"' END::jsonb
    WHERE starts_with(key, ${PREFIX}) AND value NOT IN ('"current"', '"released"')`;
}

export async function endPause(db: Queryable, tripId: string): Promise<void> {
  await db.memo.deleteMany({ where: { key: PREFIX + tripId } });
}

/** Most trips need no comparing: they were travelled, or their dates had passed, before the backup. */
export async function endNeedlessPauses(db: Queryable): Promise<void> {
  await execute(
    db,
    sql`WITH paused AS (
          SELECT key, value, id, status, updated_at
          FROM memo JOIN trip ON id = substr(key, ${PREFIX.length + 1}::int)
          WHERE starts_with(key, ${PREFIX}) AND value IN ('"unchecked"', '"current"')
        ), backup AS (
          SELECT to_char(max(updated_at) - interval '2 days', 'YYYY-MM-DD') AS day FROM paused
        )
        DELETE FROM memo USING paused, backup WHERE memo.key = paused.key AND CASE
          WHEN paused.value = '"current"' THEN status <> 'awaiting_approval'
          WHEN status = 'booked'
            THEN NOT EXISTS (SELECT FROM order_fact WHERE trip_id = id AND ends_on >= day)
          WHEN status IN ('declined', 'expired', 'not_booked')
            THEN NOT EXISTS (SELECT FROM trip_fact WHERE trip_id = id AND starts_on >= day)
        END`,
  );
}
