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
  if (!trip.byAdmin || state === "cancelled") return null;
  const { leading, confirmed, personIds } = trip.byAdmin;
  const { working, asked, made, tried } = byAdminWords[format.language];
  if (state === "booked" && trip.ending === "changed")
    return confirmed ? (trip.missing ? asked : made)(nameOf(confirmed.by)) : null;
  if (state === "booked")
    return whyUnchanged(data, format) && tried(nameOf(confirmed?.by ?? personIds.at(-1) ?? ""));
  const isChoosing = hasTag(state, "revisable") && !isOnlyOffering(trip);
  if (confirmed && !isChoosing) return asked(nameOf(confirmed.by));
  return leading && hasTag(state, "revisable") ? working(nameOf(leading)) : null;
}

/** The parts that an admin changed, as they are booked or cancelled now. */
export function changedByAdmin({ trip, booking, nowMs }: TripViewData, format: Formatter): Block[] {
  return latestItems(booking)
    .filter(({ partId }) => trip.byAdmin?.confirmed?.partIds.includes(partId))
    .map((item) => onlookersItem(item, format, nowMs));
}
