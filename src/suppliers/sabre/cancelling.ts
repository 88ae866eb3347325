// Releases a hold, voids a ticket or refunds one. The seats are given up only with the money back.
import { z } from "zod";
import { minus, nothingIn, plus, toDecimal, type Money } from "../../travel/money.js";
import type { CancelQuote, SupplierOrder, WriteOutcome } from "../../travel/supply.js";
import { isAsGood } from "../comparisons.js";
import { answered, failedWrite, notSent, refused, successOf } from "../http-answers.js";
import type { Reply } from "../http.js";
import type { Read } from "../ports.js";
import { totalsSchema, type Booking, type CancellationNote } from "./bookings.js";
import { failureOf, isFinal } from "./client.js";
import {
  cancellationNoteKey,
  printersOf,
  readBack,
  retrieve,
  type SabreContext,
} from "./records.js";

type Way = { by: "release" | "void" | "refund"; refund: Money; fee: Money };

const checkedSchema = z.object({
  tickets: z
    .array(
      z.object({
        number: z.string().nullish(),
        isVoidable: z.boolean().nullish(),
        isRefundable: z.boolean().nullish(),
        isAutomatedRefundsEligible: z.boolean().nullish(),
        refundTotals: totalsSchema.nullish(),
      }),
    )
    .min(1),
});

/** Null when only an agent can cancel it. */
async function wayOut({ client }: SabreContext, { order }: Booking): Promise<Read<Way | null>> {
  const nothing = nothingIn(order.total.currency);
  if (order.tickets.length === 0) return answered({ by: "release", refund: nothing, fee: nothing });
  const reply = await client.read("checkFlightTickets", { confirmationId: order.id });
  const checked = successOf(reply, checkedSchema);
  if (!checked) return failureOf(reply);

  const tickets = checked.tickets.filter(({ number }) => !number || order.tickets.includes(number));
  if (tickets.length < order.tickets.length) return answered(null);
  if (tickets.every(({ isVoidable }) => isVoidable)) {
    return answered({ by: "void", refund: order.charged, fee: nothing });
  }
  const refunds = tickets.flatMap((ticket) => {
    const isAutomatic = ticket.isRefundable && ticket.isAutomatedRefundsEligible !== false;
    return isAutomatic && ticket.refundTotals?.currency === nothing.currency
      ? ticket.refundTotals
      : [];
  });
  if (refunds.length < tickets.length) return answered(null);
  const refund = refunds.reduce(plus, nothing);
  return answered({ by: "refund", refund, fee: minus(order.charged, refund) });
}

export async function quoteCancel(
  sabre: SabreContext,
  locator: string,
): Promise<Read<CancelQuote | null>> {
  const found = await retrieve(sabre, locator);
  if (found.kind === "failed") return found;
  const booking = found.value;
  if (!booking || booking.order.status === "cancelled") return answered(null);
  const way = await wayOut(sabre, booking);
  if (way.kind === "failed") return way;
  if (!way.value) return answered(null);
  const { by, refund, fee } = way.value;
  // Sabre's word that it can void outranks our estimate of when the office's day ends.
  const voidEndsMs = by === "void" ? (booking.voidableUntilMs ?? 0) : 0;
  return answered({
    token: `fee:${toDecimal(fee)}`,
    refund,
    credit: null,
    expiresAtMs: voidEndsMs > sabre.nowMs() ? voidEndsMs : null,
  });
}

/** A release costs nothing, even when it finishes a cancellation whose void brought the refund. */
function honours({ by, refund, fee }: Way, quote: CancelQuote): boolean {
  const quotedFee = Number(quote.token.replace("fee:", ""));
  const isNoDearer = Number(toDecimal(fee)) <= quotedFee;
  return by === "release" || (isNoDearer && isAsGood({ refund, credit: null }, quote));
}

export async function cancel(
  sabre: SabreContext,
  locator: string,
  quote?: CancelQuote,
): Promise<WriteOutcome> {
  const found = await retrieve(sabre, locator);
  if (found.kind === "failed") return notSent(found);
  const booking = found.value;
  if (!booking) return refused("not_cancellable");
  if (isEnded(booking)) return { kind: "done", order: booking.order };

  const way = await wayOut(sabre, booking);
  if (way.kind === "failed") return notSent(way);
  if (quote && !(way.value && honours(way.value, quote))) return refused("price_changed");
  if (!way.value || (!quote && way.value.fee.amountMinorUnits > 0)) {
    return refused("not_cancellable");
  }
  const refund = way.value.by === "refund" ? way.value.refund : undefined;
  if (!(await noteCancellation(sabre, booking, refund)))
    return { kind: "busy", retryAfterMs: null };
  switch (way.value.by) {
    case "release":
      return confirmed(sabre, booking, await cancelFlights(sabre, booking));
    case "void":
      return voidAndCancel(sabre, booking);
    case "refund":
      return refundAndCancel(sabre, booking);
  }
}

/** Cancels a reservation, and returns `outcome` only if nothing is left of it. */
export async function abandon(
  sabre: SabreContext,
  locator: string,
  outcome: WriteOutcome,
): Promise<WriteOutcome> {
  const cancelled = await cancel(sabre, locator);
  return cancelled.kind === "done" ? outcome : { kind: "unknown", orderId: locator };
}

function isEnded({ order, hasFlights }: Booking): boolean {
  return !hasFlights && order.tickets.length === 0;
}

async function voidAndCancel(sabre: SabreContext, { order }: Booking): Promise<WriteOutcome> {
  const reply = await sabre.client.write("voidFlightTickets", {
    confirmationId: order.id,
    errorHandlingPolicy: "HALT_ON_ERROR",
    ...printersOf(sabre.settings),
  });
  const unsure = failedWrite(reply);
  if (unsure.kind !== "unknown") return unsure;
  // Read even after a lost reply: nothing else would go on to release the seats.
  const after = await readBack(sabre, order.id);
  if (!after || after.order.tickets.length > 0) return { kind: "unknown" };
  if (isEnded(after)) return { kind: "done", order: after.order };
  return confirmed(sabre, after, await cancelFlights(sabre, after));
}

function noteCancellation(
  { attemptLog }: SabreContext,
  { order }: Booking,
  refund?: Money,
): Promise<boolean> {
  const note: CancellationNote = { confirmation: order.confirmation, total: order.total, refund };
  return attemptLog.write(cancellationNoteKey(order.id), note);
}

async function refundAndCancel(sabre: SabreContext, booking: Booking): Promise<WriteOutcome> {
  const refunding = { flightTicketOperation: "REFUND", ...printersOf(sabre.settings) };
  const reply = await cancelFlights(sabre, booking, refunding);
  const given = successOf(reply, checkedSchema)?.tickets.flatMap((each) => each.refundTotals ?? []);
  if (given?.length) await noteCancellation(sabre, booking, given.reduce(plus));
  if (failedWrite(reply).kind !== "unknown") await noteCancellation(sabre, booking);
  return confirmed(sabre, booking, reply);
}

function cancelFlights(
  { client }: SabreContext,
  { order }: Booking,
  more: object = {},
): Promise<Reply> {
  return client.write("cancelBooking", {
    confirmationId: order.id,
    cancelAll: true,
    errorHandlingPolicy: "HALT_ON_ERROR",
    ...more,
  });
}

/** Believes the booking as it reads afterwards, whatever the answer said. */
async function confirmed(
  sabre: SabreContext,
  { order }: Booking,
  reply: Reply,
): Promise<WriteOutcome> {
  if (!isFinal(reply)) return failedWrite(reply);
  const after = await retrieve(sabre, order.id);
  if (after.kind === "failed") return { kind: "unknown" };
  // Sabre purges a booking that has nothing left in it. Only an unpaid one is then known to be settled.
  const now: SupplierOrder = after.value?.order ?? {
    ...order,
    status: "cancelled",
    freeUndoUntilMs: null,
    deadlineMs: null,
    record: { ...order.record, slices: [] },
  };
  return now.status === "cancelled" && now.tickets.length === 0
    ? { kind: "done", order: now }
    : { kind: "unknown" };
}
