// The ways to close a case without cancelling anything.
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import {
  closeCase,
  openCases,
  tieToTrip,
  type AdminCase,
  type OrderCase,
} from "../../store/trips/cases.js";
import { loadTransactions } from "../../store/transactions/rows.js";
import { loadTrip } from "../../store/trips/trips.js";
import { unboughtPart } from "../../trip/purchase/strays.js";
import { tripIdIn } from "../../trip/purchase/references.js";
import { apply, note } from "../../engine/apply.js";
import type { Engine } from "../../engine/engine.js";
import { checkAgain, noteStray } from "../../engine/recovery/reconcile.js";
import { differencesIn, readOrder } from "../../engine/buying/supplier-reads.js";

export const caseRequestSchema = z.discriminatedUnion("how", [
  z.object({ how: z.enum(["check", "keep"]) }),
  z.object({ how: z.literal("attach"), tripId: z.string().max(20) }),
]);
export type CaseRequest = z.infer<typeof caseRequestSchema>;

export async function caseNamed(
  ports: Pick<Stores, "db" | "nowMs">,
  id: string,
): Promise<AdminCase | undefined> {
  const wanted = id.trim().toLowerCase();
  return (await openCases(ports.db, ports.nowMs())).find((one) => one.id.toLowerCase() === wanted);
}

/** Null when it is done, and otherwise what is wrong and what to do. */
export async function settleCase(
  engine: Engine,
  open: AdminCase,
  by: string,
  request: CaseRequest,
): Promise<string | null> {
  if (request.how === "keep") return keep(engine, open, by);
  if (open.kind === "leaver") return "A leaver's trip can only be cancelled or kept.";
  if (open.kind === "missing_part")
    return "A missing room's case can only be closed, by keeping the trip as it is.";
  if (request.how === "attach") return attach(engine, open, by, request.tripId);
  const order = await checkAgain(engine, open, by);
  if (!order)
    return `${open.body.supplier} is not answering, or does not know it. Try again shortly.`;
  return order.state.status === "cancelled"
    ? null
    : `${order.supplier} still has it as ${order.state.status}, so the case stays open.`;
}

async function keep(engine: Engine, open: AdminCase, by: string): Promise<null> {
  const stored = await loadTrip(engine.db, open.tripId ?? "");
  if (stored && open.kind === "stray_order")
    await noteStray(engine, stored, open.body, { kept: true, by });
  else if (stored && open.kind === "missing_part")
    await apply(engine, stored, { type: "settleMissing", by });
  else if (stored)
    await note(engine, stored.id, { kind: "decision", decision: { step: "left", keptBy: by } });
  await closeCase(engine.db, open.id, { outcome: "kept", closedBy: by }, engine.nowMs());
  return null;
}

/** The order is read, never taken on trust: a trip must not be told that it has someone else's. */
async function attach(
  engine: Engine,
  open: OrderCase,
  by: string,
  given: string,
): Promise<string | null> {
  const tripId = given.trim().toUpperCase();
  const stored = await loadTrip(engine.db, tripId);
  if (!stored) return "There is no trip with that id.";
  if (open.tripId && open.tripId !== tripId) return `That order was made for ${open.tripId}.`;
  const { trip } = stored.snapshot;
  const { kind, supplier, reference } = open.body;
  const part = unboughtPart(trip, open.body);
  if (!part || trip.call || stored.snapshot.state === "awaitingRestoreCheck")
    return `Trip ${tripId} is not waiting to buy a ${kind} from ${supplier}. Cancel the order, or keep it.`;

  const read = await readOrder(engine, open.body, open.body.state.id);
  if (read.kind === "failed" || !read.value)
    return `${supplier} is not answering. Try again shortly.`;
  const state = read.value;
  if (state.status === "held" || state.status === "cancelled")
    return `That order is ${state.status}, so it is no booking to attach.`;
  const differences = await differencesIn(engine, trip, part.entry, state);
  // The same flight at another price may be another fare, in another cabin.
  if (!isDeepStrictEqual(state.total, part.total)) differences.push("price");
  if (differences.length > 0)
    return `That order differs from this trip in: ${differences.join(", ")}. Nothing was attached.`;

  await tieToTrip(engine.db, open.id, tripId);
  const transactions = await loadTransactions(engine.db, tripId);
  const noted = await noteStray(
    engine,
    { ...stored, transactions },
    { ...open.body, state },
    { kept: false, by: null },
  );
  const result = await apply(engine, noted, {
    type: "attachStray",
    by,
    orderId: state.id,
    reference: reference && tripIdIn(reference) === tripId ? reference : `${tripId}-${state.id}`,
  });
  if (result.kind !== "applied") return `Trip ${tripId} has moved on meanwhile. Look at it again.`;
  await closeCase(engine.db, open.id, { outcome: "attached", closedBy: by }, engine.nowMs());
  return null;
}
