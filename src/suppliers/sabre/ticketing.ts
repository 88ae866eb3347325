// Issues the ticket from the stored fare, once the booking has been read and found fit for it.
import { isWithin, type Money } from "../../travel/money.js";
import type { WriteOutcome } from "../../travel/supply.js";
import { refusalAmong, type Refusals } from "../gds/outcomes.js";
import { failedWrite, refused } from "../http-answers.js";
import type { Booking } from "./bookings.js";
import { isFinal, problemsIn } from "./client.js";
import { SUPPLIER } from "./offers.js";
import { printersOf, readBack, type SabreContext } from "./records.js";

/** What a ticket is issued from. Only `clearForTicketing` gives one. */
export type Cleared = { kind: "cleared"; locator: string; recordIds: string[] };

// After these errors no ticket was issued. Sabre says so of a timeout too, but we do not trust that.
const REFUSALS: Refusals = {
  price_changed: /^PRICE_MISMATCH$/,
  account: /^(PRINTER_NOT_ASSIGNED|PAYMENT_REQUIRED|FAILED_PAYMENT)$/,
  rejected:
    /^(SECURE_FLIGHT_PASSENGER_DATA_MISSING|AIR_TICKET_VALIDATING_AIRLINE_MISSING|PRICE_QUOTE_RECORD_NUMBER_INVALID)$/,
};
const IN_DOUBT = /^(FULFILLMENT_NOT_CONFIRMED|PARTIAL_FULFILLMENT|UNABLE_TO_RETRIEVE_TICKETS)$/;

export function clearForTicketing(
  booking: Booking,
  total: Money,
  nowMs: number,
): Cleared | WriteOutcome {
  const { order, fare } = booking;
  if (order.status === "confirmed") return { kind: "done", order };
  if (order.status === "cancelled") return refused("expired");
  if (!booking.everyFlightIsAsSold) return refused("unconfirmed");
  if (!fare || booking.hasHadTickets) return refused("rejected");
  if (fare.lapsed || nowMs >= booking.surelyLapsedAtMs) return refused("expired");
  if (!isWithin(fare.total, total)) return refused("price_changed");
  return { kind: "cleared", locator: order.id, recordIds: fare.recordIds };
}

export async function issue(sabre: SabreContext, cleared: Cleared): Promise<WriteOutcome> {
  const { client, settings, log } = sabre;
  const { locator, recordIds } = cleared;
  const reply = await client.write("fulfillFlightTickets", {
    confirmationId: locator,
    fulfillments: [
      {
        ...(recordIds.length > 0 && { ticketingQualifiers: { priceQuoteRecordIds: recordIds } }),
        payment: { primaryFormOfPayment: 1 },
      },
    ],
    // "Cash" is the agency's own account, settled through BSP or ARC.
    formsOfPayment: [{ type: "CASH" }],
    // By default each of these lets Sabre issue the ticket at another price.
    acceptPriceChanges: false,
    acceptNegotiatedFare: false,
    priceQuoteExpirationMethod: "Quit",
    backDatePriceQuoteMethod: "Quit",
    commitTicketToBookingWaitTime: 5000,
    ...printersOf(settings),
  });
  if (!isFinal(reply)) return failedWrite(reply);

  const { errors, warnings } = problemsIn(reply);
  const doubts = warnings.filter(({ type }) => IN_DOUBT.test(type));
  const codes = [...errors, ...doubts].map(({ type }) => type);
  const why = refusalAmong(codes, REFUSALS, {
    log,
    supplier: SUPPLIER,
    call: "fulfillFlightTickets",
  });
  const after = await readBack(sabre, locator);
  if (after?.order.status === "confirmed") return { kind: "done", order: after.order };
  // A ticket can exist without showing in its booking, so an empty one proves nothing by itself.
  return why ? refused(why) : { kind: "unknown" };
}
