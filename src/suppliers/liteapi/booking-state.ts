// What a LiteAPI booking amounts to.
import { z } from "zod";
import { minus, nothingIn, type Money } from "../../travel/money.js";
import type { OrderRecord, SupplierOrder } from "../../travel/supply.js";
import { amountSchema, moneyOf, optional, unlessMalformed } from "../http-answers.js";
import { instantSchema, policySchema, refundAt } from "./cancellation.js";

/** Any other status, such as pending, does not say whether there is a room, so it fails to parse. */
export const statusSchema = z
  .string()
  .toUpperCase()
  .regex(/^(CONFIRMED|CANCELL?ED(_WITH_CHARGES)?)$/);

const nameSchema = z.object({ firstName: z.string().min(1), lastName: z.string().min(1) });
const roomsSchema = optional(z.array(z.object({ guests: optional(z.array(nameSchema)) })));

export const bookingSchema = z
  .object({
    bookingId: z.string().min(1),
    clientReference: optional(z.string()),
    status: statusSchema,
    hotelConfirmationCode: optional(z.string()),
    checkin: optional(z.string()),
    checkout: optional(z.string()),
    hotel: optional(z.object({ hotelId: z.string() })),
    holder: optional(nameSchema),
    bookedRooms: roomsSchema,
    rooms: roomsSchema,
    createdAt: optional(instantSchema),
    cancellationPolicies: policySchema,
    price: amountSchema,
    currency: z.string(),
    amountRefunded: optional(amountSchema),
  })
  .transform((booking) => ({ ...booking, total: moneyOf(booking.price, booking.currency) }));
export type Booking = z.infer<typeof bookingSchema>;

/** The list of all bookings has names of its own for the same facts. */
export const listedBookingSchema = z.record(z.string(), z.unknown()).transform((row) =>
  bookingSchema.parse({
    bookingId: row.booking_Id,
    clientReference: row.client_reference,
    hotelConfirmationCode: row.hotel_confirmation_code,
    hotel: row,
    holder: row,
    createdAt: row.created_at,
    cancellationPolicies: {
      ...unlessMalformed(() => z.looseObject({}).parse(JSON.parse(String(row.cancelPolicies)))),
      refundableTag: row.tag,
    },
    price: row.retail_rate,
    amountRefunded: row.amount_refunded,
    ...row,
  }),
);

export function isCancelled({ status }: { status: string }): boolean {
  return status !== "CONFIRMED";
}

/** `refunded` is nothing or absent where LiteAPI gives no figure, and then the status decides. */
export function chargedAfter(
  status: string,
  total: Money,
  refunded: string | number | null,
): Money {
  const back = unlessMalformed(() => moneyOf(refunded ?? 0, total.currency));
  if (back && back.amountMinorUnits > 0) return minus(total, back);
  return status.endsWith("_WITH_CHARGES") ? total : nothingIn(total.currency);
}

function recordOf(booking: Booking, nowMs: number): OrderRecord {
  const { hotel, checkin: checkIn, checkout: checkOut, cancellationPolicies, total } = booking;
  const guest = (booking.bookedRooms ?? booking.rooms)?.[0]?.guests?.[0] ?? booking.holder;
  // The terms that it was sold on, which do not change as its deadlines pass.
  const refund = refundAt(cancellationPolicies, total, booking.createdAt ?? nowMs).kind;
  return {
    ...(guest && { traveller: { givenName: guest.firstName, familyName: guest.lastName } }),
    ...(hotel && checkIn && checkOut && { stay: { propertyId: hotel.hotelId, checkIn, checkOut } }),
    ...(refund !== "unknown" && { refund }),
  };
}

export function stateOf(booking: Booking, nowMs: number): SupplierOrder {
  const { bookingId: id, total, status, amountRefunded } = booking;
  // The hotel's own code is often not there yet, and LiteAPI's is the only one to give.
  const confirmation = booking.hotelConfirmationCode || id;
  const common = { id, confirmation, tickets: [], total, record: recordOf(booking, nowMs) };
  if (isCancelled(booking)) {
    const charged = chargedAfter(status, total, amountRefunded);
    return { ...common, status: "cancelled", charged, freeUndoUntilMs: null };
  }
  const terms = refundAt(booking.cancellationPolicies, total, nowMs);
  const freeUndoUntilMs = terms.kind === "free" ? terms.untilMs : null;
  return { ...common, status: "confirmed", charged: total, freeUndoUntilMs };
}
