// The figures that an operator watches, read afresh for each scrape.
import { z } from "zod";
import { DAY_MS, HOUR_MS } from "../../travel/dates.js";
import { STATUSES } from "../../trip/statuses.js";
import type { Queryable } from "../db/database.js";

export type Vitals = {
  /** Only the queues that have a job which is due and not yet started. */
  queues: { name: string; jobs: number; ageSeconds: number }[];
  waitingApprovals: number;
  needingAttention: number;
  modelMicroUsd: { hour: number; day: number };
  /** In the last hour, by why the answer was not used. Null where it was. */
  modelCalls: { fallback: string | null; count: number }[];
  /** On the trips opened in the last day. */
  readings: Record<Reader, { read: number; corrected: number }>;
};

type Reader = "rules" | "model";

const stated = z
  .object({ kind: z.literal("known"), code: z.string().optional(), date: z.string().optional() })
  .transform(({ code, date }) => code ?? date)
  .optional()
  .catch(undefined);
const wishSchema = z.object({
  source: z.object({ via: z.string() }),
  wishes: z.object({ origin: stated, destination: stated, date: stated, returnDate: stated }),
});

export async function readVitals(db: Queryable, nowMs: number): Promise<Vitals> {
  const since = (spanMs: number): { at: { gt: Date } } => ({
    at: { gt: new Date(nowMs - spanMs) },
  });
  const spent = async (spanMs: number): Promise<number> => {
    const { _sum: sum } = await db.modelCall.aggregate({
      where: since(spanMs),
      _sum: { microUsd: true },
    });
    return Number(sum.microUsd ?? 0);
  };
  const calls = await db.modelCall.groupBy({ by: "fallback", where: since(HOUR_MS), _count: true });
  return {
    queues: await db.$queryRaw<Vitals["queues"]>`
      SELECT name, count(*)::int AS jobs,
             extract(epoch FROM now() - min(start_after))::float8 AS "ageSeconds"
      FROM pgboss.job WHERE state IN ('created', 'retry') AND start_after <= now() GROUP BY name`,
    waitingApprovals: await db.trip.count({ where: { status: "awaiting_approval" } }),
    needingAttention: await db.trip.count({ where: { status: "needs_attention" } }),
    modelMicroUsd: { hour: await spent(HOUR_MS), day: await spent(DAY_MS) },
    modelCalls: calls.map(({ fallback, _count: count }) => ({ fallback, count })),
    readings: await countReadings(db, nowMs - DAY_MS),
  };
}

/** A reading counts as corrected once the traveller replaces a place or date that it gave. */
async function countReadings(db: Queryable, sinceMs: number): Promise<Vitals["readings"]> {
  // Naming every status lets the index on status and age be used.
  const rows = await db.$queryRaw<{ tripId: string; event: unknown }[]>`
    SELECT trip_id AS "tripId", entry->'event' AS event
    FROM trip JOIN audit_record ON audit_record.trip_id = trip.id
    WHERE status = ANY (string_to_array(${STATUSES.join()}, ','))
      AND created_at > ${new Date(sinceMs).toISOString()}::text::timestamptz
      AND entry->>'kind' = 'event' AND entry->'event'->>'type' = 'wish'
    ORDER BY trip_id, seq`;
  const readings: { via: string; corrected: boolean }[] = [];
  const standing = new Map<string, { value: string; from: (typeof readings)[number] }>();
  for (const { tripId, event } of rows) {
    const wish = wishSchema.safeParse(event).data;
    if (!wish) continue;
    const reading = { via: wish.source.via, corrected: false };
    readings.push(reading);
    for (const [field, value] of Object.entries(wish.wishes)) {
      const before = standing.get(`${tripId} ${field}`);
      if (value === undefined || before?.value === value) continue;
      if (before) before.from.corrected = true;
      standing.set(`${tripId} ${field}`, { value, from: reading });
    }
  }
  const by = (reader: Reader): Vitals["readings"][Reader] => {
    const own = readings.filter(({ via }) => via === reader);
    return { read: own.length, corrected: own.filter(({ corrected }) => corrected).length };
  };
  return { rules: by("rules"), model: by("model") };
}
