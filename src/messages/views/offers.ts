// One flight or room, drawn only from what its supplier said.
import { isManual } from "../../trip/part.js";
import type { TripViewData } from "../view-data.js";
import { roleLabel } from "../../policy/policy.js";
import type { Approver, Ask } from "../../policy/verdict.js";
import { describeCheck } from "../../policy/wording/checks.js";
import { dateOf, daysBetween } from "../../travel/dates.js";
import { times } from "../../travel/money.js";
import { arrivalOf, departureOf, nightsOf, segmentsOf } from "../../travel/offers.js";
import type { FlightOffer, HotelOffer, Offer, Slice } from "../../travel/offers.js";
import type { Entry } from "../../trip/offers/listing.js";
import type { Block } from "../view.js";
import type { Formatter } from "../formatter.js";

export type Item = Extract<Block, { kind: "item" }>;

/** A replacement is shown by what it costs on top, until it is the booking. */
export type Pricing = "net" | "total";

function priceOf(offer: Offer, format: Formatter, pricing: Pricing): string {
  const netCost =
    pricing === "net" && offer.kind === "flight" ? offer.exchange?.netCost : undefined;
  if (!netCost) return format.money(offer.total);
  return netCost.amountMinorUnits === 0
    ? format.booking.noExtra
    : format.booking.extra(format.money(netCost));
}

export function offerItem(
  offer: Offer,
  format: Formatter,
  nowMs: number,
  pricing: Pricing = "net",
): Item {
  const { title, lines, terms } =
    offer.kind === "flight" ? flight(offer, format) : hotel(offer, format);
  return {
    kind: "item",
    title: `${title} · ${priceOf(offer, format, pricing)}`,
    lines,
    smallPrint: [...terms, refundTerms(offer, format, nowMs)].filter(Boolean).join(" · "),
  };
}

/** One line, for a menu. */
export function offerSummary(offer: Offer, format: Formatter): string {
  const price = priceOf(offer, format, "net");
  if (offer.kind === "hotel") return [price, offer.property.name, offer.room].join(" · ");
  const [{ airline, cabin }] = offer.slices[0].segments;
  const times = offer.slices.map((slice) => format.clock(departureOf(slice).localTime)).join(" / ");
  const stops = Math.max(...offer.slices.map(({ segments }) => segments.length - 1));
  return [
    price,
    `${airline} ${times}`,
    cabin && format.offers.cabins[cabin],
    stops === 0 && format.offers.nonstop,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function brokenRules(
  { verdict }: Entry,
  { policy }: TripViewData,
  format: Formatter,
): string[] {
  const broken = verdict.checks.filter(({ outcome }) => outcome !== "allow");
  return [...new Set(broken.map((check) => describeCheck(policy, check, format.language)))];
}

/** With every rule that has something to say about it, or the provision that waives them. */
export function judgedItem(
  entry: Entry,
  data: TripViewData,
  format: Formatter,
  pricing: Pricing = "net",
): Item {
  const item = offerItem(entry.offer, format, data.nowMs, pricing);
  if (entry.provision) return { ...item, badges: [format.booking.provisions[entry.provision]] };
  return { ...item, warnings: brokenRules(entry, data, format) };
}

/** "Max Oduya, then Finance" */
export function whoIsAsked(
  asks: readonly Ask[],
  { managers, policy }: TripViewData,
  format: Formatter,
): string {
  const words = format.offers;
  const name = (approver: Approver): string => {
    if (approver.kind === "role") return roleLabel(policy, approver.role, format.language);
    if (approver.kind === "person") return approver.email;
    if (approver.kind === "admins") return words.admins;
    return (
      managers[approver.level - 1] ??
      (approver.level === 1 ? words.yourManager : words.managersManager)
    );
  };
  const seen = new Set<string>();
  const stages = [...new Set(asks.map(({ stage }) => stage))].toSorted((a, b) => a - b);
  return stages
    .map((stage) =>
      asks
        .filter((ask) => ask.stage === stage)
        .map((ask) => ask.anyOf.map(name).join(words.or))
        .filter((who) => !seen.has(who) && seen.add(who))
        .join(words.and),
    )
    .filter(Boolean)
    .join(words.andThen);
}

type Described = { title: string; lines: string[]; terms: string[] };

function flight(offer: FlightOffer, format: Formatter): Described {
  const words = format.offers;
  const segments = segmentsOf(offer);
  const cabins = new Set(
    segments.map(({ cabin }) => (cabin ? words.cabins[cabin] : words.unknownCabin)),
  );
  const cabin = [...cabins].join(" / ");
  const { fareBrand, bags } = offer;
  return {
    title: [...new Set(segments.map(({ airlineName }) => airlineName))].join(" + "),
    lines: offer.slices.map((slice) => sliceLine(slice, format)),
    terms: [
      !fareBrand
        ? cabin
        : fareBrand.toLowerCase().includes(cabin.toLowerCase())
          ? fareBrand
          : `${cabin} (${fareBrand})`,
      offer.slices
        .map(({ segments: flown }) =>
          flown.map(({ airline, flightNumber }) => `${airline} ${flightNumber}`).join(", "),
        )
        .join(" / "),
      bags ? words.bags(bags.carryOn, bags.checked) : words.unknownBags,
    ],
  };
}

function sliceLine(slice: Slice, format: Formatter): string {
  const [from, to] = [departureOf(slice), arrivalOf(slice)];
  // Whoever typed this flight in gave no times.
  if (slice.durationMinutes === 0)
    return `${format.day(dateOf(from.localTime))} · ${from.airport} → ${to.airport}`;
  const days = daysBetween(dateOf(from.localTime), dateOf(to.localTime));
  const nextDay = days === 0 ? "" : ` (${days > 0 ? "+" : "−"}${Math.abs(days)})`;
  const stops = slice.segments.slice(1).map(({ departs }, index) => {
    const landed = slice.segments[index]?.arrives.airport;
    return landed === departs.airport ? departs.airport : `${landed}→${departs.airport}`;
  });
  const minutes = slice.durationMinutes;
  const length = `${Math.floor(minutes / 60)}h${String(minutes % 60).padStart(2, "0")}`;
  return [
    format.day(dateOf(from.localTime)),
    `${from.airport} ${format.clock(from.localTime)} → ${to.airport} ${format.clock(to.localTime)}${nextDay}`,
    `${length}, ${stops.length > 0 ? format.offers.stops(stops) : format.offers.nonstop}`,
  ].join(" · ");
}

function hotel(offer: HotelOffer, format: Formatter): Described {
  const words = format.offers;
  const { name, stars, area, distanceKm } = offer.property;
  const nights = nightsOf(offer);
  const where = [
    stars !== null && words.stars(stars),
    area,
    distanceKm !== null &&
      words.fromCentre(distanceKm.toLocaleString(format.locale, { maximumFractionDigits: 1 })),
  ];
  const stay = `${format.day(offer.checkIn)} → ${format.day(offer.checkOut)} · ${words.nights(nights)}`;
  return {
    title: name,
    lines: [
      where.filter(Boolean).join(" · "),
      `${stay} · ${words.aNight(format.money(times(offer.total, 1 / nights)))}`,
      offer.dueAtHotel?.amountMinorUnits ? words.dueAtHotel(format.money(offer.dueAtHotel)) : "",
    ].filter(Boolean),
    terms: [offer.room, offer.breakfast ? words.breakfast : isManual(offer) ? "" : words.roomOnly],
  };
}

function refundTerms(offer: Offer, format: Formatter, nowMs: number): string {
  const { refund } = offer;
  const words = format.offers;
  if (refund.kind === "fee") return words.refundFee(format.money(refund.fee));
  if (refund.kind === "unknown") return words.unknownRefund;
  if (refund.kind === "none" || (refund.untilMs ?? Infinity) <= nowMs) return words.nonRefundable;
  if (refund.untilMs === null) return words.refundable;
  const zone =
    offer.kind === "hotel" ? offer.property.timeZone : departureOf(offer.slices[0]).timeZone;
  return words.refundableUntil(format.moment(refund.untilMs, zone));
}
