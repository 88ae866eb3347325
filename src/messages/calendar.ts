// A trip as calendar entries. Their ids are stable, so a calendar that reads it again follows changes.
import ical, {
  ICalCalendarMethod,
  ICalEventStatus,
  ICalEventTransparency,
  type ICalEventData,
} from "ical-generator";
import type { TripViewData } from "./view-data.js";
import { DAY_MS, instantMsOf } from "../travel/dates.js";
import { arrivalOf, departureOf, type AirportTime } from "../travel/offers.js";
import { placeLabel } from "../travel/places/places.js";
import type { Order } from "../trip/context.js";
import { present } from "./views/blocks.js";
import { offerItem } from "./views/offers.js";
import { titleOf } from "./views/traveller/request.js";
import type { Formatter } from "./formatter.js";

const REFRESH_SECONDS = 3600;

export function calendarOf(data: TripViewData, format: Formatter): string {
  const { trip } = data;
  const booked = trip.watch > 0 ? trip.orders.filter(({ wasConfirmed }) => wasConfirmed) : [];
  const events = (["flight", "hotel"] as const).flatMap((kind) => {
    const orders = booked.filter((order) => order.kind === kind);
    const order = orders.find(({ state }) => state.status !== "cancelled") ?? orders.at(-1);
    return order ? eventsFor(order, data, format) : [];
  });
  const name = titleOf((trip.kept ?? trip).draft, format);
  return ical({
    name,
    prodId: "//Wayleave//Trips//EN",
    method: ICalCalendarMethod.PUBLISH,
    ttl: REFRESH_SECONDS,
    events,
  }).toString();
}

function eventsFor(order: Order, data: TripViewData, format: Formatter): ICalEventData[] {
  const { trip } = data;
  const { offer } = data.entry(order.entry);
  const { lines } = offerItem(offer, format, data.nowMs);
  const status = (isOff: boolean): ICalEventStatus =>
    isOff || order.state.status === "cancelled"
      ? ICalEventStatus.CANCELLED
      : ICalEventStatus.CONFIRMED;
  const common = {
    stamp: new Date(trip.nowMs),
    sequence: trip.watch + trip.orders.reduce((sum, { edition }) => sum + edition, 0),
  };
  const notes = (...own: (string | undefined)[]): string =>
    present(
      ...own,
      `${format.progress.confirmation[order.kind]}: ${order.state.confirmation}`,
      data.sandbox && format.progress.sandbox,
      trip.id,
    ).join("\n");

  if (offer.kind === "hotel") {
    const { property, checkIn, checkOut } = offer;
    // An all-day entry ends the morning after its last day, and the day of checking out is one of them.
    const days = {
      allDay: true,
      start: new Date(checkIn),
      end: new Date(Date.parse(checkOut) + DAY_MS),
    };
    const about = { summary: property.name, location: property.name, description: notes(...lines) };
    return [
      {
        ...common,
        ...days,
        ...about,
        id: `${trip.id}-hotel@wayleave`,
        status: status(false),
        transparency: ICalEventTransparency.TRANSPARENT,
      },
    ];
  }
  // Instants, not wall-clock times: every calendar then shows them in whatever zone its reader is in.
  const at = ({ localTime, timeZone }: AirportTime): Date =>
    new Date(instantMsOf(localTime, timeZone));
  const lost =
    trip.disruption?.what === "cancelled" && trip.disruption.kind === "flight"
      ? trip.disruption.positions
      : [];
  return offer.slices.map((slice, position) => {
    const [from, to] = [departureOf(slice), arrivalOf(slice)];
    const flights = slice.segments
      .map(({ airline, flightNumber }) => `${airline} ${flightNumber}`)
      .join(", ");
    return {
      ...common,
      ...(slice.durationMinutes === 0
        ? { allDay: true, start: new Date(from.localTime.slice(0, 10)) }
        : { start: at(from), end: at(to) }),
      id: `${trip.id}-flight-${position}@wayleave`,
      summary: `${from.airport} → ${to.airport} (${flights})`,
      location: placeLabel(from.airport, format.language),
      description: notes(lines[position]),
      status: status(lost.includes(position)),
    };
  });
}
