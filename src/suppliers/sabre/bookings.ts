// Reads a Sabre booking: the passenger name record, its stored fares and its tickets.
import { z } from "zod";
import { addDays, DAY_MS, instantMsOf } from "../../travel/dates.js";
import { minus, moneySchema, nothingIn, plus, type Money } from "../../travel/money.js";
import { momentMsOf, type Segment } from "../../travel/offers.js";
import type { SupplierOrder } from "../../travel/supply.js";
import type { RefundTerms } from "../../travel/kinds/offer-kind.js";
import type { StoredFare } from "../gds/outcomes.js";
import { EARLIEST_ZONE, LATEST_ZONE, segmentOf, slicesOf } from "../gds/itinerary.js";
import { amountSchema, moneyOf } from "../http-answers.js";
import { cabinOf } from "./offers.js";

const text = z.string().nullish();
const listOf = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
const day = z.iso.date().nullish().catch(null);

export const totalsSchema = z
  .object({ total: amountSchema, currencyCode: z.string() })
  .transform(({ total, currencyCode }) => moneyOf(total, currencyCode));

const flightSchema = z.object({
  confirmationId: text,
  airlineCode: z.string(),
  flightNumber: amountSchema,
  fromAirportCode: z.string(),
  toAirportCode: z.string(),
  departureDate: z.string(),
  departureTime: z.string(),
  arrivalDate: z.string(),
  arrivalTime: z.string(),
  cabinTypeCode: text,
  flightStatusCode: text,
  flightStatusName: text,
});
type Flight = z.infer<typeof flightSchema>;

const storedFareSchema = z.object({
  recordId: text,
  pricingStatusCode: text,
  hasValidPricing: z.boolean().nullish(),
  totals: totalsSchema.nullish(),
  creationDetails: z.object({ purchaseDeadlineDate: day, purchaseDeadlineTime: text }).nullish(),
  fareConstruction: listOf(
    z.object({ fareBasisCode: z.string().optional(), isCurrentItinerary: z.boolean().nullish() }),
  ),
});

const ticketSchema = z.object({
  number: z.string(),
  date: day,
  payment: totalsSchema.nullish(),
  ticketStatusCode: text,
  ticketStatusName: text,
  flightCoupons: listOf(z.object({ couponStatusCode: text })),
});
type Ticket = z.infer<typeof ticketSchema>;

const ruleSchema = z.object({
  isRefundable: z.boolean().nullish(),
  refundPenalties: listOf(
    z.object({ applicability: text, penalty: z.object({ amount: amountSchema }) }),
  ),
});

export const bookingSchema = z.object({
  bookingId: text,
  isTicketed: z.boolean().nullish(),
  travelers: listOf(z.object({ givenName: z.string(), surname: z.string() })),
  flights: listOf(flightSchema),
  journeys: listOf(z.object({ numberOfFlights: z.int() })).catch([]),
  fares: z.array(storedFareSchema).nullish(),
  fareRules: listOf(ruleSchema).catch([]),
  flightTickets: listOf(ticketSchema),
  payments: z.object({ flightTotals: listOf(totalsSchema) }).nullish(),
  futureTicketingPolicy: z.object({ ticketingDate: day, ticketingTime: text }).nullish(),
});
type StatedBooking = z.infer<typeof bookingSchema>;

/** An order, with what ticketing and cancelling it need besides. */
export type Booking = {
  order: SupplierOrder;
  /** Null when no fare is stored. `lapsed` is Sabre's own word that it can no longer be ticketed. */
  fare: (StoredFare & { recordIds: string[]; lapsed: boolean }) | null;
  /** Until Sabre has it cancelled, a flight that the airline dropped stays in the record. */
  hasFlights: boolean;
  everyFlightIsAsSold: boolean;
  /** Voided and refunded ones too. */
  hasHadTickets: boolean;
  voidableUntilMs: number | null;
  /** The latest that a hold's deadline could mean. Before it, Sabre says whether it has lapsed. */
  surelyLapsedAtMs: number;
};

/** Noted before we cancel, because a booking forgets these along with its flights. */
export const cancellationNoteSchema = z.object({
  confirmation: z.string(),
  total: moneySchema,
  /** A refunded ticket does not say how much came back. */
  refund: moneySchema.optional(),
});
export type CancellationNote = z.infer<typeof cancellationNoteSchema>;

export type BookingContext = {
  locator: string;
  currency: string;
  timeZone: string | undefined;
  cancellationNote: CancellationNote | undefined;
};

const AS_SOLD = /^(HK|KK|KL|RR)$/;
/** Confirmed, at times that the airline has changed. */
const RETIMED = /^(TK|SC)$/;
const GONE = /^(HX|UC|UN|NO|WK|XX|XK|XL)$/;

function statusCodeOf({ flightStatusCode, flightStatusName }: Flight): string {
  if (typeof flightStatusCode === "string") return flightStatusCode;
  return flightStatusName === "Confirmed" ? "HK" : flightStatusName === "Cancelled" ? "HX" : "";
}

function fateOf(ticket: Ticket): "live" | "voided" | "refunded" {
  const { ticketStatusName: name, ticketStatusCode: code, flightCoupons: coupons } = ticket;
  const everyCoupon = (status: RegExp): boolean =>
    coupons.length > 0 && coupons.every((coupon) => status.test(coupon.couponStatusCode ?? ""));
  if (name === "Voided" || code === "TV" || everyCoupon(/^V$/)) return "voided";
  const isSpent = name?.startsWith("Refunded") || code === "TR" || everyCoupon(/^(RF|E)$/);
  return isSpent ? "refunded" : "live";
}

function sumOf(amounts: (Money | null | undefined)[]): Money | undefined {
  const known = amounts.flatMap((each) => (each?.amountMinorUnits ? each : []));
  return known.length > 0 ? known.reduce(plus) : undefined;
}

/** Throws on a booking that is malformed, or that hides its tickets. */
export function bookingFrom(stated: StatedBooking, context: BookingContext): Booking {
  const { flights, travelers, flightTickets } = stated;
  if (!stated.bookingId && travelers.length + flights.length === 0) {
    throw new RangeError("This is not a booking.");
  }
  if (stated.isTicketed && flightTickets.length === 0) {
    throw new RangeError("The booking's tickets are not shown.");
  }
  const segments = flights.map(segmentFrom);
  const departs = segments[0]?.departs;
  const earliest = context.timeZone ?? EARLIEST_ZONE;

  // Codes that start with M are receipts for seats and bags, not tickets.
  const documents = flightTickets.filter((each) => !each.ticketStatusCode?.startsWith("M"));
  const live = documents.filter((ticket) => fateOf(ticket) === "live");
  const refunded = documents.filter((ticket) => fateOf(ticket) === "refunded");
  const fares = (stated.fares ?? []).filter(({ pricingStatusCode }) => pricingStatusCode !== "H");
  // Until there is a ticket, the flights' total is the sum of the stored fares.
  const summed = sumOf(stated.payments?.flightTotals ?? []);
  const listsNoFare = stated.fares && fares.length === 0;
  const quoted = listsNoFare ? undefined : (sumOf(fares.map(({ totals }) => totals)) ?? summed);
  const total =
    sumOf((live.length > 0 ? live : documents).map(({ payment }) => payment)) ??
    quoted ??
    summed ??
    context.cancellationNote?.total ??
    nothingIn(context.currency);

  const standing = flights.some((flight) => !GONE.test(statusCodeOf(flight)));
  const isTicketed = live.length > 0 && flights.length > 0;
  const status = isTicketed
    ? "confirmed"
    : standing && refunded.length === 0
      ? "held"
      : "cancelled";
  const returned =
    live.length === 0 && refunded.length > 0 ? context.cancellationNote?.refund : undefined;
  const kept = returned?.currency === total.currency ? minus(total, returned) : total;

  const departsMs = departs ? momentMsOf(departs) : Infinity;
  const { ticketingDate, ticketingTime } = stated.futureTicketingPolicy ?? {};
  const seatsUntilMs = (zone: string): number =>
    Math.min(departsMs, momentMs(zone, ticketingDate, ticketingTime));
  const holdUntilMs = (zone: string): number =>
    Math.min(
      seatsUntilMs(zone),
      ...fares.map(({ creationDetails: made }) =>
        momentMs(zone, made?.purchaseDeadlineDate, made?.purchaseDeadlineTime),
      ),
    );
  const issuedOn = live[0]?.date;
  const voidableUntilMs = issuedOn
    ? Math.min(departsMs, momentMs(earliest, addDays(issuedOn, 1), "00:00"))
    : null;
  const refund = refundOf(stated.fareRules);
  const freeUndoUntilMs = {
    held: seatsUntilMs(earliest),
    confirmed: refund === "free" ? departsMs : voidableUntilMs,
    cancelled: null,
  }[status];

  const [traveller] = travelers;
  const components = fares.flatMap(({ fareConstruction }) => fareConstruction);
  return {
    order: {
      id: context.locator,
      status,
      confirmation:
        flights[0]?.confirmationId ?? context.cancellationNote?.confirmation ?? context.locator,
      tickets: live.map(({ number }) => number),
      total,
      charged: live.length + refunded.length > 0 ? kept : nothingIn(total.currency),
      freeUndoUntilMs,
      deadlineMs: status === "held" ? holdUntilMs(earliest) : null,
      ...(status === "held" && !context.timeZone && { deadlineIsEarliest: true }),
      record: {
        ...(traveller && {
          traveller: { givenName: traveller.givenName, familyName: traveller.surname },
        }),
        slices: slicesOf(confirmedDirections(stated, segments)),
        ...(refund && { refund }),
      },
    },
    fare: quoted
      ? {
          total: quoted,
          fareBases: components.map(({ fareBasisCode }) => fareBasisCode),
          recordIds: fares.flatMap(({ recordId }) => recordId ?? []),
          lapsed:
            fares.some(({ hasValidPricing }) => hasValidPricing === false) ||
            components.some(({ isCurrentItinerary }) => isCurrentItinerary === false),
        }
      : null,
    hasFlights: flights.length > 0,
    everyFlightIsAsSold: flights.every((flight) => AS_SOLD.test(statusCodeOf(flight))),
    hasHadTickets: documents.length > 0,
    voidableUntilMs,
    surelyLapsedAtMs: holdUntilMs(context.timeZone ?? LATEST_ZONE),
  };
}

function momentMs(zone: string, date?: string | null, clock?: string | null): number {
  return date ? instantMsOf(`${date}T${clock ?? "23:59"}`, zone) : Infinity;
}

function segmentFrom(flight: Flight): Segment {
  return segmentOf({
    airline: flight.airlineCode,
    number: flight.flightNumber,
    from: flight.fromAirportCode,
    departs: `${flight.departureDate}T${flight.departureTime}`,
    to: flight.toAirportCode,
    arrives: `${flight.arrivalDate}T${flight.arrivalTime}`,
    cabin: cabinOf(flight.cabinTypeCode),
  });
}

/** Where Sabre does not group the flights, a direction ends at a day's wait or where it turns back. */
function confirmedDirections(stated: StatedBooking, segments: Segment[]): Segment[][] {
  const sizes = stated.journeys.map(({ numberOfFlights }) => numberOfFlights);
  const isGrouped = sizes.reduce((a, b) => a + b, 0) === segments.length;
  const directions: Segment[][] = [];
  for (const segment of segments) {
    const current = directions.at(-1);
    const goesOn = isGrouped
      ? current?.length !== sizes[directions.length - 1]
      : connects(current ?? [], segment);
    if (current && goesOn) current.push(segment);
    else directions.push([segment]);
  }
  const confirmed = segments.filter((_, nth) => {
    const flight = stated.flights[nth];
    return flight && [AS_SOLD, RETIMED].some((codes) => codes.test(statusCodeOf(flight)));
  });
  return directions.map((direction) => direction.filter((each) => confirmed.includes(each)));
}

function connects(before: Segment[], next: Segment): boolean {
  const last = before.at(-1);
  return (
    last !== undefined &&
    momentMsOf(next.departs) - momentMsOf(last.arrives) < DAY_MS &&
    before.every(({ departs }) => departs.airport !== next.arrives.airport)
  );
}

/** The strictest rule holds for the whole ticket. */
function refundOf(rules: StatedBooking["fareRules"]): RefundTerms["kind"] | undefined {
  if (rules.some(({ isRefundable }) => isRefundable === false)) return "none";
  const fees = rules.map(({ isRefundable, refundPenalties }) => {
    const before = refundPenalties.find((each) => each.applicability === "BEFORE_DEPARTURE");
    return isRefundable && before ? Number(before.penalty.amount) : NaN;
  });
  if (fees.length === 0 || fees.some(Number.isNaN)) return undefined;
  return fees.some((fee) => fee > 0) ? "fee" : "free";
}
