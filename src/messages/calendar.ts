// A trip as calendar entries. Their ids are stable, so a calendar that reads it again follows changes.
import ical, { ICalCalendarMethod, ICalEventStatus, type ICalEventData } from "ical-generator";
import type { TripViewData } from "./view-data.js";
import type { BookedItem } from "../trip/booking/booking.js";
import { latestItems } from "../trip/booking/standing.js";
import { positionOf } from "../trip/part-id.js";
import { present } from "./views/blocks.js";
import { headingOf } from "./views/traveller/heading.js";
import type { Formatter } from "./formatter.js";
import { messageKind } from "./kinds/kinds.js";

const REFRESH_SECONDS = 3600;

export function calendarOf(data: TripViewData, format: Formatter): string {
  const { trip } = data;
  const items = trip.bookingGeneration > 0 ? latestItems(data.booking) : [];
  const events = items.flatMap((item) => eventsFor(item, data, format));
  return ical({
    name: headingOf(data, format).title,
    prodId: "//Wayleave//Trips//EN",
    method: ICalCalendarMethod.PUBLISH,
    ttl: REFRESH_SECONDS,
    events,
  }).toString();
}

function eventsFor(item: BookedItem, data: TripViewData, format: Formatter): ICalEventData[] {
  const { trip } = data;
  const { kind, partId, bought, status, confirmation, disruption } = item;
  // The first part of a kind has no number, as in the calendars that people already subscribe to.
  const name = `${kind}${positionOf(partId) > 0 ? positionOf(partId) + 1 : ""}`;
  const lost = disruption?.what === "cancelled" ? disruption.positions : [];
  const events = messageKind(kind).calendarEvents(bought, lost, format);
  return events.map(({ idSuffix, notes, isOff, ...event }) => ({
    ...event,
    id: `${trip.id}-${name}${idSuffix}@wayleave`,
    stamp: new Date(trip.nowMs),
    sequence: trip.bookingGeneration + trip.orders.reduce((sum, { edition }) => sum + edition, 0),
    status: isOff || status === "cancelled" ? ICalEventStatus.CANCELLED : ICalEventStatus.CONFIRMED,
    description: present(
      ...notes,
      `${format.kinds[kind].confirmation}: ${confirmation}`,
      data.sandbox && format.progress.sandbox,
      trip.id,
    ).join("\n"),
  }));
}
