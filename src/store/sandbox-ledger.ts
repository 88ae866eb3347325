import { z } from "zod";
import { callSchema, type FaultName, isFaultName } from "../suppliers/sandbox/faults.js";
import {
  type Ledger,
  type LedgerOrder,
  orderDetailsSchema,
  type Write,
  type Written,
} from "../suppliers/sandbox/ledger.js";
import { SANDBOX } from "../suppliers/sandbox/listing.js";
import { partKindSchema } from "../travel/offers.js";
import { supplierOrderSchema } from "../travel/supply.js";
import type { Database, Transaction } from "./db/database.js";
import type { Prisma, SandboxOrder } from "./generated/client.js";
import { asJson } from "./db/json.js";

const STILL_ARMED = { OR: [{ remaining: null }, { remaining: { gt: 0 } }] };

/**
 * A backup has no ledger, so a restored database would number its orders from one again, and a
 * restored trip would take a new order for its own.
 */
export async function skipUsedSerials(db: Transaction): Promise<void> {
  await db.$queryRaw`
    SELECT setval('sandbox.booking_serial_seq', max(serial))::int FROM (
      SELECT last_value FROM sandbox.booking_serial_seq
      UNION ALL SELECT (regexp_matches(snapshot::text, '"sbx_([0-9]{1,9})"', 'g'))[1]::int FROM trip
      UNION ALL SELECT substring(id FROM '^sandbox:sbx_([0-9]{1,9})$')::int FROM admin_case
    ) AS used (serial)`;
}

export function sandboxLedger({ prisma }: Database): Ledger {
  async function order(id: string): Promise<LedgerOrder | null> {
    const row = await prisma.sandboxOrder.findUnique({ where: { id } });
    return row && fromRow(row);
  }

  /** A search answered from an earlier one would never meet the fault, or would outlast it. */
  async function unshareSearches(): Promise<void> {
    await prisma.sharedSearch.updateMany({
      where: { supplier: SANDBOX, key: { not: null } },
      data: { key: null },
    });
  }

  return {
    async nextSerial() {
      const rows = await prisma.$queryRaw`
        SELECT nextval('sandbox.booking_serial_seq')::int AS serial`;
      return z.tuple([z.object({ serial: z.int() })]).parse(rows)[0].serial;
    },

    record: (write) => prisma.$transaction((tx) => record(tx, write)),

    async findOrClose(call, { reference, number }) {
      const { orderId } = await lockAttempt(prisma, reference, call, number);
      return orderId === null ? null : order(orderId);
    },

    order,

    async orders(placedSinceMs) {
      const rows = await prisma.sandboxOrder.findMany({
        where: placedSinceMs === undefined ? {} : { placedAt: { gte: new Date(placedSinceMs) } },
        orderBy: { serial: "asc" },
      });
      return rows.map(fromRow);
    },

    amend: (confirmation, change) =>
      prisma.$transaction(async (tx) => {
        const row = await tx.sandboxOrder.findFirst({
          where: { confirmation },
          select: { id: true },
        });
        const current = row && (await lockOrder(tx, row.id));
        if (!current) return null;
        const changed = change(current);
        await tx.sandboxOrder.update({ where: { id: current.id }, data: toRow(changed) });
        return changed;
      }),

    async endHold(id) {
      await prisma.sandboxOrder.updateMany({
        where: { id, status: "held" },
        data: { status: "cancelled", freeUndoUntil: null },
      });
    },

    async arm({ fault: name, remaining, on: calls }) {
      await prisma.sandboxFault.upsert({
        where: { name },
        create: { name, remaining, calls },
        update: { remaining, calls },
      });
      await unshareSearches();
    },

    async disarm(name) {
      await prisma.sandboxFault.deleteMany({ where: name === null ? {} : { name } });
      await unshareSearches();
    },

    async faults() {
      const rows = await prisma.sandboxFault.findMany({
        where: STILL_ARMED,
        orderBy: { name: "asc" },
      });
      // A replica on a newer version may have armed a fault that this one does not know.
      return rows.flatMap(({ name, remaining, calls }) => {
        const on = callSchema.options.filter((call) => calls.includes(call));
        return isFaultName(name) ? [{ fault: name, remaining, on }] : [];
      });
    },

    spend: (fault) => spend(prisma, fault),

    async fareChanges(keys) {
      const rows = await prisma.sandboxFare.findMany({ where: { key: { in: [...keys] } } });
      return new Map(rows.map(({ key, ...change }) => [key, change]));
    },

    async raiseFare(key) {
      await prisma.sandboxFare.upsert({
        where: { key },
        create: { key, rises: 1 },
        update: { rises: { increment: 1 } },
      });
    },

    async withdrawFare(key) {
      await prisma.sandboxFare.upsert({
        where: { key },
        create: { key, gone: true },
        update: { gone: true },
      });
    },

    async restoreFares() {
      await prisma.sandboxFare.deleteMany();
      await unshareSearches();
    },
  };
}

async function record(tx: Transaction, write: Write): Promise<Written> {
  const { call, attempt, orderId } = write;
  const earlier = await lockAttempt(tx, attempt.reference, call, 0);
  if (attempt.number <= earlier.closedThrough) return { kind: "closed" };

  const order = write.decide(orderId === null ? null : await lockOrder(tx, orderId));
  if (typeof order === "string") return { kind: "refused", why: order };
  if (orderId === null) await tx.sandboxOrder.create({ data: toRow(order) });
  else await tx.sandboxOrder.update({ where: { id: orderId }, data: toRow(order) });
  await tx.sandboxAttempt.updateMany({
    where: { reference: attempt.reference, call, orderId: null },
    data: { orderId: order.id },
  });

  for (const fault of write.faults) {
    if (await spend(tx, fault)) return { kind: "recorded", order, fault };
  }
  return { kind: "recorded", order, fault: null };
}

const attemptRowsSchema = z.tuple([
  z.object({ closedThrough: z.int(), orderId: z.string().nullable() }),
]);

/**
 * Sends and look-ups all start with this one upsert, so they queue on the row: a look-up waits for
 * a send in flight and finds its order, or gets there first and the send finds itself closed.
 */
async function lockAttempt(
  tx: Transaction,
  reference: string,
  call: string,
  closeThrough: number,
): Promise<{ closedThrough: number; orderId: string | null }> {
  const rows = await tx.$queryRaw`
    INSERT INTO sandbox.attempt AS a (reference, call, closed_through)
    VALUES (${reference}, ${call}, ${closeThrough})
    ON CONFLICT (reference, call) DO UPDATE SET closed_through = CASE
      WHEN a.order_id IS NULL THEN greatest(a.closed_through, excluded.closed_through)
      ELSE a.closed_through END
    RETURNING closed_through AS "closedThrough", order_id AS "orderId"`;
  return attemptRowsSchema.parse(rows)[0];
}

async function lockOrder(tx: Transaction, id: string): Promise<LedgerOrder | null> {
  await tx.$queryRaw`SELECT id FROM sandbox.booking WHERE id = ${id} FOR UPDATE`;
  const row = await tx.sandboxOrder.findUnique({ where: { id } });
  return row && fromRow(row);
}

async function spend(tx: Transaction, name: FaultName): Promise<boolean> {
  const { count } = await tx.sandboxFault.updateMany({
    where: { name, ...STILL_ARMED },
    data: { remaining: { decrement: 1 } },
  });
  return count > 0;
}

function toRow(order: LedgerOrder): Prisma.SandboxOrderCreateInput {
  const { total, charged, refundableUntilMs, freeUndoUntilMs, startsAtMs, placedAtMs, ...same } =
    order;
  return {
    ...same,
    details: asJson(order.details),
    currency: total.currency,
    total: total.amountMinorUnits,
    charged: charged.amountMinorUnits,
    refundableUntil: refundableUntilMs === null ? null : new Date(refundableUntilMs),
    freeUndoUntil: freeUndoUntilMs === null ? null : new Date(freeUndoUntilMs),
    startsAt: new Date(startsAtMs),
    placedAt: new Date(placedAtMs),
  };
}

function fromRow(row: SandboxOrder): LedgerOrder {
  const { currency, refundableUntil, freeUndoUntil, startsAt, placedAt, ...same } = row;
  return {
    ...same,
    details: orderDetailsSchema.parse(row.details),
    kind: partKindSchema.parse(row.kind),
    status: supplierOrderSchema.shape.status.parse(row.status),
    total: { amountMinorUnits: Number(row.total), currency },
    charged: { amountMinorUnits: Number(row.charged), currency },
    refundableUntilMs: refundableUntil?.getTime() ?? null,
    freeUndoUntilMs: freeUndoUntil?.getTime() ?? null,
    startsAtMs: startsAt.getTime(),
    placedAtMs: placedAt.getTime(),
  };
}
