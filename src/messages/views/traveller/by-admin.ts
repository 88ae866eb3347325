// Tells a traveller which admin is changing their booking, or has changed it.
import { latestItems } from "../../../trip/booking/standing.js";
import { hasTag } from "../../../trip/machine.js";
import { isOnlyOffering } from "../../../trip/phases/after-sale/missing.js";
import type { Formatter } from "../../formatter.js";
import type { TripViewData } from "../../view-data.js";
import type { Block } from "../../view.js";
import { byAdminWords } from "../../wording/by-admin.js";
import { onlookersItem } from "../booking/onlookers.js";
import { whyUnchanged } from "./change.js";

export function byAdminLine(data: TripViewData, format: Formatter): string | null {
  const { state, trip, nameOf } = data;
  const { working, asked, made, tried, helped, dropped, kept, cancelling } =
    byAdminWords[format.language];
  if (state === "cancelled") return null;
  // The travel desk can take hours, and a cancellation that fails waits for an admin.
  const isCancelling =
    (state === "undoing" && trip.setback === "by_admin") ||
    (state === "needsAttention" && trip.earlierSetback === "by_admin");
  if (isCancelling && trip.cancelledBy) return cancelling(nameOf(trip.cancelledBy));
  if (!trip.byAdmin) return null;
  const { leading, confirmed, personIds, droppedBy } = trip.byAdmin;
  const latest = personIds.at(-1) ?? "";
  if (state === "booked" && trip.ending === "changed")
    return confirmed ? (trip.missing ? asked : made)(nameOf(confirmed.by)) : null;
  if (state === "booked" && droppedBy)
    return (trip.ending === "forgone" ? kept : dropped)(nameOf(droppedBy));
  if (state === "booked")
    return whyUnchanged(data, format) && tried(nameOf(confirmed?.by ?? latest));
  const isChoosing = hasTag(state, "revisable") && !isOnlyOffering(trip);
  if (confirmed && !isChoosing) return asked(nameOf(confirmed.by));
  if (leading) return hasTag(state, "revisable") ? working(nameOf(leading)) : null;
  return isChoosing ? helped(nameOf(latest)) : null;
}

/** The parts that an admin changed, as they are booked or cancelled now. */
export function changedByAdmin({ trip, booking, nowMs }: TripViewData, format: Formatter): Block[] {
  return latestItems(booking)
    .filter(({ partId }) => trip.byAdmin?.confirmed?.partIds.includes(partId))
    .map((item) => onlookersItem(item, format, nowMs));
}
