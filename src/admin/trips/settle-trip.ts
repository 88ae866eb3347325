// An admin settles a trip that needs attention. The server's workers do whatever follows.
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import type { Runtime, Sellers, Staff } from "../../delivery/ports.js";
import { releaseTrips } from "../../store/backup/paused-trips.js";
import { openCases } from "../../store/trips/cases.js";
import { personByEmail } from "../../store/people/people.js";
import { formatMoney, isWithin } from "../../travel/money.js";
import { amountAdvice, readAmount } from "../../travel/typed-amounts.js";
import type { Trip } from "../../trip/context.js";
import type { Settlement } from "../../trip/events.js";
import { unwantedOrders } from "../../trip/phases/buying/undoing.js";
import { apply, requireTrip } from "../../engine/apply.js";
import { Refusal } from "../refusal.js";
import { settleCase } from "../cases/settle-case.js";
import type { Engine } from "../../engine/engine.js";
import { enrol } from "../../delivery/accounts.js";
import { reconcile } from "../../engine/recovery/reconcile.js";
import { compareRestoredTrips } from "../../engine/recovery/restored-trips.js";
import { differencesIn, readOrder } from "../../engine/buying/supplier-reads.js";

export type SettleRequest =
  | { how: "check" | "none" | "release" }
  /** The supplier's own id for the order that the admin found. It is read, never taken on trust. */
  | { how: "attach"; orderId: string }
  | { how: "refund"; amount: string; confirmation?: string | undefined };

const NOT_AN_ADMIN = "Only an admin can do that. Give an address that is in WAYLEAVE_ADMINS.";

/** The person id that the audit records. Undefined when the address is not an admin's. */
async function adminId(
  ports: Stores & Runtime & Staff,
  email: string,
): Promise<string | undefined> {
  const address = email.trim().toLowerCase();
  if (!ports.admins.includes(address)) return undefined;
  return ((await personByEmail(ports.db, [address])) ?? (await enrol(ports, [address], address)))
    ?.id;
}

export async function requireAdminId(
  ports: Stores & Runtime & Staff,
  email: string,
): Promise<string> {
  const id = await adminId(ports, email);
  if (!id) throw new Refusal("not_settled", NOT_AN_ADMIN);
  return id;
}

/**
 * Null when it is done, and otherwise what is wrong and what to do. `admin` is an address that the
 * settings must list, or someone whose right the console has checked: theirs may come from a group.
 */
export async function settleTrip(
  engine: Engine,
  tripId: string,
  admin: string | { personId: string },
  request: SettleRequest,
): Promise<string | null> {
  const stored = await requireTrip(engine, tripId);
  const { state, trip } = stored.snapshot;
  const by = typeof admin === "string" ? await adminId(engine, admin) : admin.personId;
  if (!by) return NOT_AN_ADMIN;
  if (state === "awaitingRestoreCheck") return settleRestored(engine, tripId, request);
  if (!trip.call && (request.how === "attach" || trip.setback === "stray_order"))
    return settleStray(engine, tripId, by, request);
  if (state !== "needsAttention") return `Trip ${tripId} does not need attention.`;
  const settlement = await settlementFor(engine, trip, request);
  if (typeof settlement === "string") return settlement;
  const { kind } = await apply(engine, stored, { type: "settle", by, ...settlement });
  return kind === "applied"
    ? null
    : `That does not fit trip ${tripId} as it now stands. Look at it again.`;
}

async function settleRestored(
  engine: Engine,
  tripId: string,
  { how }: SettleRequest,
): Promise<string | null> {
  if (how === "release") await releaseTrips(engine.db, [tripId]);
  else if (how !== "check")
    return `Trip ${tripId} is from a backup. Check it again, or release it once you have checked it at the suppliers.`;
  await compareRestoredTrips(engine, tripId);
  return null;
}

/** The trip no longer waits for this order, so what gets settled is the stray order's case. */
async function settleStray(
  engine: Engine,
  tripId: string,
  by: string,
  request: SettleRequest,
): Promise<string | null> {
  if (request.how === "attach") await reconcile(engine);
  const open = (await openCases(engine.db, engine.nowMs())).find(
    (one) =>
      one.kind === "stray_order" &&
      (request.how === "attach" ? one.body.state.id === request.orderId : one.tripId === tripId),
  );
  if (!open)
    return `No supplier call of trip ${tripId} is unanswered, and no such order is without a trip.`;
  if (request.how === "attach") return settleCase(engine, open, by, { how: "attach", tripId });
  return request.how === "none"
    ? `The supplier does have an order for trip ${tripId}. Attach, cancel or keep it: it is case ${open.id}.`
    : settleCase(engine, open, by, { how: "check" });
}

async function settlementFor(
  ports: Stores & Runtime & Sellers,
  trip: Trip,
  request: SettleRequest,
): Promise<Settlement | string> {
  const { call } = trip;
  if (request.how === "check") return { how: "check" };
  if (request.how === "release") return "Only a trip from a backup can be released.";
  if (request.how === "refund") return refundFor(trip, request);
  if (!call) return "No supplier call is unanswered. Check again, or record a refund.";
  if (request.how !== "attach") return { how: "none" };

  const read = await readOrder(ports, call, request.orderId);
  if (read.kind === "failed") return `${call.supplier} is not answering. Try again shortly.`;
  if (!read.value)
    return `${call.supplier} has no order with that id. Use its own order id, not the airline's code.`;
  const { record: _compared, ...order } = read.value;
  const differences =
    call.action === "cancel" ? [] : await differencesIn(ports, trip, call.entry, read.value);
  // Attaching someone else's order would have the trip undo it.
  return differences.length > 0
    ? `That order differs from this trip in: ${differences.join(", ")}. Nothing was attached.`
    : { how: "attach", order };
}

function refundFor(
  trip: Trip,
  { amount, confirmation }: Extract<SettleRequest, { how: "refund" }>,
): Settlement | string {
  const stuck = unwantedOrders(trip).filter(
    ({ state }) => !confirmation || state.confirmation === confirmation,
  );
  const [order] = stuck;
  if (!order || stuck.length > 1) {
    const codes = unwantedOrders(trip).map(({ state }) => state.confirmation);
    return codes.length > 0
      ? `Name the order that was cancelled: ${codes.join(" or ")}.`
      : "This trip has no order that is waiting to be undone.";
  }
  const { charged } = order.state;
  const reading = readAmount(amount, charged.currency, "en");
  if (reading.kind === "unclear_separator" || reading.kind === "unclear_currency")
    return amountAdvice(reading, "en");
  const refund = reading.kind === "amount" ? reading.amount : null;
  if (refund && isWithin(refund, charged))
    return { how: "refund", reference: order.reference, refund };
  if (refund && refund.currency !== charged.currency)
    return `That is in ${refund.currency}, and the order was charged in ${charged.currency}. Give what came back in ${charged.currency}.`;
  return `The refund must be a plain amount from 0 to ${formatMoney(charged, "en")}.`;
}
