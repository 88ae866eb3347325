// Sabre flights. The types keep a purchase's steps in order: price, reserve, check, issue.
import { z } from "zod";
import type { FlightOffer } from "../../travel/offers.js";
import type { Passenger } from "../../travel/passenger.js";
import type { WriteAction, WriteOutcome } from "../../travel/supply.js";
import { openAttemptLog, type GdsContext } from "../gds/attempt-log.js";
import { mapRead, notSent, refused } from "../http-answers.js";
import type { Attempt, FlightSupplier } from "../ports.js";
import type { Booking } from "./bookings.js";
import { abandon, cancel, quoteCancel } from "./cancelling.js";
import { openClient, type SabreSettings } from "./client.js";
import { SUPPLIER } from "./offers.js";
import { readBack, retrieve, type SabreContext } from "./records.js";
import { reserve, type Reserved } from "./reserving.js";
import { openShopping } from "./shopping.js";
import { clearForTicketing, issue, type Cleared } from "./ticketing.js";

const ticketingKey = (locator: string): string => `ticketing:${locator}`;

export function openSabre(settings: SabreSettings, adapterContext: GdsContext): FlightSupplier {
  const { log, nowMs } = adapterContext;
  const client = openClient(settings, adapterContext);
  const shopping = openShopping(client, settings, adapterContext);
  const attemptLog = openAttemptLog(SUPPLIER, adapterContext);
  const sabre: SabreContext = { client, settings, attemptLog, log, nowMs };

  async function reserving(
    offer: FlightOffer,
    passenger: Passenger,
    attempt: Attempt,
  ): Promise<Reserved | WriteOutcome> {
    const priced = await shopping.forReserving(offer, passenger);
    return priced.kind === "priced" ? reserve(sabre, priced, attempt) : priced;
  }

  /** Records the attempt first. A look-up then knows that a ticket may exist though none shows. */
  async function issueNoted(cleared: Cleared): Promise<WriteOutcome> {
    const key = ticketingKey(cleared.locator);
    if (!(await attemptLog.write(key, true))) return { kind: "busy", retryAfterMs: null };
    const outcome = await issue(sabre, cleared);
    if (outcome.kind === "refused" || outcome.kind === "busy") await attemptLog.write(key, null);
    return outcome;
  }

  /** Whether the booking shows all that the action did. */
  async function settles(action: WriteAction, booking: Booking): Promise<boolean> {
    const { order, fare } = booking;
    if (action === "cancel") return order.status === "cancelled" && order.tickets.length === 0;
    if (order.status === "confirmed") return true;
    if (action === "hold") return order.status === "cancelled" || fare !== null;
    // It stopped between reserving and ticketing: the engine cancels the reservation.
    return action === "book" && !(await attemptLog.read(ticketingKey(order.id), z.boolean()));
  }

  return {
    name: SUPPLIER,
    capabilities: {
      real: settings.real,
      hold: true,
      // A void must be made by the office's midnight. In an unknown zone, that could be any minute.
      void: settings.timeZone !== undefined,
      lookUp: "none",
      safeResend: false,
    },
    search: shopping.search,
    price: shopping.price,

    async hold(offer, passenger, attempt) {
      const reserved = await reserving(offer, passenger, attempt);
      return reserved.kind === "reserved"
        ? { kind: "done", order: reserved.booking.order }
        : reserved;
    },

    async pay(locator, total) {
      const found = await retrieve(sabre, locator);
      if (found.kind === "failed") return notSent(found);
      if (!found.value) return refused("expired");
      const cleared = clearForTicketing(found.value, total, nowMs());
      return cleared.kind === "cleared" ? issue(sabre, cleared) : cleared;
    },

    async book(offer, passenger, attempt) {
      const reserved = await reserving(offer, passenger, attempt);
      if (reserved.kind !== "reserved") return reserved;
      const locator = reserved.booking.order.id;
      const cleared = clearForTicketing(reserved.booking, offer.total, nowMs());
      const outcome = cleared.kind === "cleared" ? await issueNoted(cleared) : cleared;
      if (outcome.kind === "done") return outcome;
      // "Refused" and "busy" would tell the engine that nothing exists, so cancel the reservation first.
      return outcome.kind === "unknown"
        ? { kind: "unknown", orderId: locator }
        : abandon(sabre, locator, outcome);
    },

    read: async (locator) => mapRead(await retrieve(sabre, locator), (it) => it?.order ?? null),
    quoteCancel: (locator) => quoteCancel(sabre, locator),
    cancel: (locator, _attempt, quote) => cancel(sabre, locator, quote),

    async lookUp(action, attempt, orderId) {
      const locator = orderId ?? (await attemptLog.orderOf(attempt));
      if (locator === undefined) return { kind: "inconclusive" };
      const booking = await readBack(sabre, locator);
      if (booking && (await settles(action, booking))) {
        return { kind: "found", order: booking.order };
      }
      return orderId === null
        ? { kind: "inconclusive", orderId: locator }
        : { kind: "inconclusive" };
    },
  };
}
