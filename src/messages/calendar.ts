// A trip as calendar entries. Their ids are stable, so a calendar that reads it again follows changes.
import ical, { ICalCalendarMethod, ICalEventStatus, type ICalEventData } from "ical-generator";
import type { TripViewData } from "./view-data.js";
import type { Order } from "../trip/context.js";
import { compareIds, positionOf } from "../trip/part-id.js";
import { present } from "./views/blocks.js";
import { titleOf } from "./views/traveller/request.js";
import type { Formatter } from "./formatter.js";
import { messageKind } from "./kinds/kinds.js";

const REFRESH_SECONDS = 3600;

export function calendarOf(data: TripViewData, format: Formatter): string {
  const { trip } = data;
  const booked =
    trip.bookingGeneration > 0 ? trip.orders.filter(({ wasConfirmed }) => wasConfirmed) : [];
  const partIds = [...new Set(booked.map(({ partId }) => partId))].sort(compareIds);
  const events = partIds.flatMap((id) => {
    const orders = booked.filter((order) => order.partId === id);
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
  const { kind, partId, state } = order;
  // The first part of a kind has no number, as in the calendars that people already subscribe to.
  const name = `${kind}${positionOf(partId) > 0 ? positionOf(partId) + 1 : ""}`;
  const { disruption } = trip;
  const lost =
    disruption?.what === "cancelled" && disruption.partId === partId ? disruption.positions : [];
  const events = messageKind(kind).calendarEvents(data.entry(order.entry).offer, lost, format);
  return events.map(({ idSuffix, notes, isOff, ...event }) => ({
    ...event,
    id: `${trip.id}-${name}${idSuffix}@wayleave`,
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
