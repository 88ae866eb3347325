// Sabre flights. Each step takes what only the one before it gives: priced, reserved, cleared, issued.
import { z } from "zod";
import type { FlightOffer } from "../../travel/offers.js";
import type { Passenger } from "../../travel/passenger.js";
import type { WriteAction, WriteOutcome } from "../../travel/supply.js";
import { openNotebook, type GdsSurroundings } from "../gds/attempt-log.js";
import { inDoubt } from "../gds/outcomes.js";
import { answered, notSent, refused } from "../http-answers.js";
import type { Attempt, FlightSupplier } from "../ports.js";
import type { Booking } from "./bookings.js";
import { abandon, cancel, quoteCancel } from "./cancelling.js";
import { openClient, type SabreSettings } from "./client.js";
import { SUPPLIER } from "./offers.js";
import { readBack, retrieve, type Office } from "./records.js";
import { reserve, type Reserved } from "./reserving.js";
import { openShopping } from "./shopping.js";
import { clearForTicketing, issue, type Cleared } from "./ticketing.js";

const ticketingKey = (locator: string): string => `ticketing:${locator}`;

export function openSabre(settings: SabreSettings, surroundings: GdsSurroundings): FlightSupplier {
  const { log, nowMs } = surroundings;
  const client = openClient(settings, surroundings);
  const shopping = openShopping(client, settings, surroundings);
  const notebook = openNotebook(SUPPLIER, surroundings);
  const office: Office = { client, settings, notebook, log, nowMs };

  async function reserving(
    offer: FlightOffer,
    passenger: Passenger,
    attempt: Attempt,
  ): Promise<Reserved | WriteOutcome> {
    const priced = await shopping.forReserving(offer, passenger);
    return priced.kind === "priced" ? reserve(office, priced, attempt) : priced;
  }

  /** Notes that a ticket may exist before one can, so that its absence from the booking is doubted. */
  async function issueNoted(cleared: Cleared): Promise<WriteOutcome> {
    const key = ticketingKey(cleared.locator);
    if (!(await notebook.write(key, true))) return { kind: "busy", retryAfterMs: null };
    const outcome = await issue(office, cleared);
    if (outcome.kind === "refused" || outcome.kind === "busy") await notebook.write(key, null);
    return outcome;
  }

  /** Whether the booking shows all that the action did. */
  async function settles(action: WriteAction, booking: Booking): Promise<boolean> {
    const { order, fare } = booking;
    if (action === "cancel") return order.status === "cancelled" && order.tickets.length === 0;
    if (order.status === "confirmed") return true;
    if (action === "hold") return order.status === "cancelled" || fare !== null;
    // It stopped between reserving and ticketing: the desk undoes what there is.
    return action === "book" && !(await notebook.read(ticketingKey(order.id), z.boolean()));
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
      const found = await retrieve(office, locator);
      if (found.kind === "failed") return notSent(found);
      if (!found.value) return refused("expired");
      const cleared = clearForTicketing(found.value, total, nowMs());
      return cleared.kind === "cleared" ? issue(office, cleared) : cleared;
    },

    async book(offer, passenger, attempt) {
      const reserved = await reserving(offer, passenger, attempt);
      if (reserved.kind !== "reserved") return reserved;
      const locator = reserved.booking.order.id;
      const cleared = clearForTicketing(reserved.booking, offer.total, nowMs());
      const outcome = cleared.kind === "cleared" ? await issueNoted(cleared) : cleared;
      if (outcome.kind === "done") return outcome;
      // "Refused" and "busy" both say that nothing exists, and the reservation does.
      return outcome.kind === "unknown"
        ? inDoubt("unknown", locator)
        : abandon(office, locator, outcome);
    },

    async read(locator) {
      const found = await retrieve(office, locator);
      return found.kind === "failed" ? found : answered(found.value?.order ?? null);
    },

    quoteCancel: (locator) => quoteCancel(office, locator),
    cancel: (locator, _attempt, quote) => cancel(office, locator, quote),

    async lookUp(action, attempt, orderId) {
      const locator = orderId ?? (await notebook.orderOf(attempt));
      if (locator === undefined) return { kind: "inconclusive" };
      const booking = await readBack(office, locator);
      if (booking && (await settles(action, booking))) {
        return { kind: "found", order: booking.order };
      }
      return orderId === null ? inDoubt("inconclusive", locator) : { kind: "inconclusive" };
    },
  };
}
