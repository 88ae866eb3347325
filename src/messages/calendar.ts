// A trip as calendar entries. Their ids are stable, so a calendar that reads it again follows changes.
import ical, { ICalCalendarMethod, ICalEventStatus, type ICalEventData } from "ical-generator";
import type { TripViewData } from "./view-data.js";
import type { Order } from "../trip/context.js";
import { PART_KINDS } from "../travel/offers.js";
import { present } from "./views/blocks.js";
import { titleOf } from "./views/traveller/request.js";
import type { Formatter } from "./formatter.js";
import { messageKind } from "./kinds/kinds.js";

const REFRESH_SECONDS = 3600;

export function calendarOf(data: TripViewData, format: Formatter): string {
  const { trip } = data;
  const booked =
    trip.bookingGeneration > 0 ? trip.orders.filter(({ wasConfirmed }) => wasConfirmed) : [];
  const events = PART_KINDS.flatMap((kind) => {
    const orders = booked.filter((order) => order.kind === kind);
    const order = orders.find(({ state }) => state.status !== "cancelled") ?? orders.at(-1);
    return order ? eventsFor(order, data, format) : [];
  });
  const name = titleOf((trip.bookingBeforeChange ?? trip).draft, format);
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
  const { kind, state } = order;
  const { disruption } = trip;
  const lost =
    disruption?.what === "cancelled" && disruption.kind === kind ? disruption.positions : [];
  const events = messageKind(kind).calendarEvents(data.entry(order.entry).offer, lost, format);
  return events.map(({ idSuffix, notes, isOff, ...event }) => ({
    ...event,
    id: `${trip.id}-${kind}${idSuffix}@wayleave`,
    stamp: new Date(trip.nowMs),
    sequence: trip.bookingGeneration + trip.orders.reduce((sum, { edition }) => sum + edition, 0),
    status:
      isOff || state.status === "cancelled" ? ICalEventStatus.CANCELLED : ICalEventStatus.CONFIRMED,
    description: present(
      ...notes,
      `${format.kinds[kind].confirmation}: ${state.confirmation}`,
      data.sandbox && format.progress.sandbox,
      trip.id,
    ).join("\n"),
  }));
}
