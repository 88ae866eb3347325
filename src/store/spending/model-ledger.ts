import {
  traceSchema,
  type ModelLedger,
  type Period,
  type Reservation,
} from "../../language/model/ledger.js";
import { DAY_MS } from "../../travel/dates.js";
import type { Cipher } from "../db/cipher.js";
import type { Database, Queryable } from "../db/database.js";

/** Counts and costs name nobody. This is long enough to compare a month with last year's. */
const COUNTS_KEPT_MS = 400 * DAY_MS;
const NO_TRACE = { trace: null, tripId: null, personId: null, traceEndsAt: null };
/** A burst of messages queues on the day's row. It is better to wait than to do without the model. */
const PATIENCE = { maxWait: 10_000, timeout: 10_000 };

export function modelLedger({ prisma }: Database, cipher: Cipher): ModelLedger {
  return {
    reserve: (reservation, limits) =>
      prisma.$transaction(async (tx) => {
        const totals = await addSpend(tx, reservation, reservation.microUsd);
        const over = totals.find(({ period, microUsd }) => microUsd > limits[period]);
        if (over) {
          // The rows stay locked until this commits, so nobody sees the amount that is taken back.
          await addSpend(tx, reservation, -reservation.microUsd);
          return { kind: "over", period: over.period };
        }
        const shares = totals.map(({ period, microUsd }) => microUsd && microUsd / limits[period]);
        return { kind: "reserved", fullness: Math.max(...shares) };
      }, PATIENCE),

    settle: ({ atMs, ...call }, reservation, kept) =>
      prisma.$transaction(async (tx) => {
        await tx.modelCall.create({
          select: { seq: true },
          data: {
            ...call,
            at: new Date(atMs),
            ...(kept && {
              tripId: kept.scope.tripId,
              personId: kept.scope.personId,
              trace: cipher.seal(kept.trace),
              traceEndsAt: new Date(kept.untilMs),
            }),
          },
        });
        if (reservation) await addSpend(tx, reservation, call.microUsd - reservation.microUsd);
      }, PATIENCE),

    async sweep(nowMs, traceDays) {
      const now = new Date(nowMs);
      const tooOld =
        traceDays === null ? [] : [{ at: { lte: new Date(nowMs - traceDays * DAY_MS) } }];
      await prisma.modelCall.updateMany({
        where: { traceEndsAt: { not: null }, OR: [{ traceEndsAt: { lte: now } }, ...tooOld] },
        data: NO_TRACE,
      });
      await prisma.modelCall.deleteMany({
        where: { at: { lt: new Date(nowMs - COUNTS_KEPT_MS) } },
      });
      await prisma.modelSpend.deleteMany({ where: { expiresAt: { lt: now } } });
    },

    async erase(whose) {
      const { count } = await prisma.modelCall.updateMany({ where: whose, data: NO_TRACE });
      return count;
    },

    async traces(sinceMs, limit) {
      const rows = await prisma.modelCall.findMany({
        where: { at: { gte: new Date(sinceMs) }, traceEndsAt: { not: null } },
        omit: { tripId: true, personId: true, traceEndsAt: true, sent: true },
        orderBy: { seq: "desc" },
        take: limit,
      });
      return rows.toReversed().flatMap(({ seq, at, microUsd, trace, ...call }) =>
        trace
          ? [
              {
                ...call,
                id: String(seq),
                atMs: at.getTime(),
                microUsd: Number(microUsd),
                trace: traceSchema.parse(cipher.open(trace)),
              },
            ]
          : [],
      );
    },

    async usage(sinceMs) {
      const groups = await prisma.modelCall.groupBy({
        by: ["task", "model", "promptVersion", "sent", "fallback"],
        where: { at: { gte: new Date(sinceMs) } },
        orderBy: [{ task: "asc" }, { model: "asc" }, { promptVersion: "asc" }, { fallback: "asc" }],
        _count: true,
        _sum: { inputTokens: true, outputTokens: true, microUsd: true, durationMs: true },
      });
      return groups.map(({ _count: count, _sum: sum, ...group }) => ({
        ...group,
        count,
        inputTokens: sum.inputTokens ?? 0,
        outputTokens: sum.outputTokens ?? 0,
        microUsd: Number(sum.microUsd ?? 0),
        durationMs: sum.durationMs ?? 0,
      }));
    },

    async spent(nowMs) {
      const { hour, day } = bucketsAt(nowMs);
      const rows = await prisma.modelSpend.findMany({ where: { bucket: { in: [hour, day] } } });
      const spentIn = (name: string) =>
        Number(rows.find(({ bucket }) => bucket === name)?.microUsd ?? 0);
      return { hourMicroUsd: spentIn(hour), dayMicroUsd: spentIn(day) };
    },
  };
}

function bucketsAt(atMs: number): { hour: string; day: string } {
  const time = new Date(atMs).toISOString();
  return { hour: `hour:${time.slice(0, 13)}`, day: `day:${time.slice(0, 10)}` };
}

/** Locks its rows, always in the same order so that replicas cannot deadlock. */
async function addSpend(
  tx: Queryable,
  { tripId, personId, atMs }: Reservation,
  microUsd: number,
): Promise<{ period: Period; microUsd: number }[]> {
  const { hour, day } = bucketsAt(atMs);
  const buckets = {
    day,
    hour,
    trip: `trip:${tripId}`,
    person_day: `${day}:${personId}`,
    person_hour: `${hour}:${personId}`,
  };
  const soon = new Date(atMs + 2 * DAY_MS).toISOString();
  const late = new Date(atMs + COUNTS_KEPT_MS).toISOString();
  const amount = String(microUsd);
  const rows = await tx.$queryRaw<{ bucket: string; total: string }[]>`
    INSERT INTO public.model_spend AS spend (bucket, micro_usd, expires_at)
    VALUES (${buckets.day}, ${amount}::bigint, ${soon}::timestamptz),
           (${buckets.hour}, ${amount}::bigint, ${soon}::timestamptz),
           (${buckets.trip}, ${amount}::bigint, ${late}::timestamptz),
           (${buckets.person_day}, ${amount}::bigint, ${soon}::timestamptz),
           (${buckets.person_hour}, ${amount}::bigint, ${soon}::timestamptz)
    ON CONFLICT (bucket) DO UPDATE SET micro_usd = spend.micro_usd + excluded.micro_usd
    RETURNING bucket, micro_usd::text AS total`;
  return (["day", "hour", "trip", "person_day", "person_hour"] as const).map((period) => ({
    period,
    microUsd: Number(rows.find(({ bucket }) => bucket === buckets[period])?.total),
  }));
}
