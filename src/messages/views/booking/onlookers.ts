// A booking for people who do not travel on it. They get no codes, ticket numbers or legal name,
// with which a flight could be changed or cancelled.
import type { BookedItem, Booking } from "../../../trip/booking/booking.js";
import { latestItems, standingOf } from "../../../trip/booking/standing.js";
import type { Formatter } from "../../formatter.js";
import type { Block } from "../../view.js";
import { present, text } from "../blocks.js";
import { standingLine } from "./heading.js";
import { bookedItem } from "./items.js";
import { moneyBackFrom, moneyFacts } from "./money.js";

type Item = Extract<Block, { kind: "item" }>;

export function standingSentence(booking: Booking, format: Formatter): string {
  const standing = standingOf(booking);
  if (standing === "booked") return format.approval.booked;
  if (standing === "cancelled") return format.approval.cancelledSince;
  return `${standingLine(booking, format)}.`;
}

/** A cancelled one says what became of its money. */
export function onlookersItem(item: BookedItem, format: Formatter, nowMs: number): Item {
  const drawn = bookedItem(item, format, nowMs);
  if (item.status !== "cancelled") return drawn;
  return { ...drawn, warnings: [format.cards.wasCancelled(moneyBackFrom(item, format))] };
}

/** Each part's last order, and what the whole trip has cost. `notesOn` adds to one that stands. */
export function onlookersBlocks(
  booking: Booking,
  format: Formatter,
  nowMs: number,
  notesOn: (item: BookedItem) => Pick<Item, "badges" | "warnings"> = () => ({}),
): Block[] {
  return present<Block>(
    text(format.cards.bought, "strong"),
    ...latestItems(booking).map((item) => ({
      ...onlookersItem(item, format, nowMs),
      ...(item.status !== "cancelled" && notesOn(item)),
    })),
    { kind: "facts", facts: moneyFacts(booking, format) },
  );
}
