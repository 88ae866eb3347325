// Sentences about how a trip stands. Each rests on what a supplier last reported.
import { statusOf, type Snapshot } from "../../trip/machine.js";
import type { TripViewData } from "../view-data.js";
import { answersOf, type Answer } from "../../trip/approval/approval.js";
import { isAlreadyBooked, type Order, type Trip } from "../../trip/context.js";
import { chargedFor } from "../../trip/news.js";
import { isClear } from "../../trip/phases/attention.js";
import { unwantedOrders } from "../../trip/phases/undoing.js";
import type { Formatter } from "../formatter.js";
import { present } from "./blocks.js";
import { partName } from "./part-names.js";

/** Who said yes to what is now being bought, if anyone had to. */
export function approvedLine({ trip, nameOf }: TripViewData, format: Formatter): string | null {
  const approval = trip.parts.some(
    (part) => part.approved && !part.provision && !isAlreadyBooked(trip, part),
  )
    ? trip.approvals.at(-1)
    : undefined;
  if (approval?.outcome === "accepted_by_silence") return format.progress.acceptedBySilence;
  if (approval?.outcome !== "approved") return null;
  return format.progress.approvedBy(
    answersOf(approval)
      .map(({ by }) => nameOf(by))
      .join(format.offers.and),
  );
}

export function refusalIn({ approvals }: Trip): Answer | undefined {
  return (
    approvals.at(-1)?.slots.find(({ answer }) => answer?.approved === false)?.answer ?? undefined
  );
}

export function failureLine(trip: Trip, format: Formatter): string | null {
  const { failure } = trip;
  return failure && format.progress.failures[failure.why](partName(trip, failure.partId, format));
}

/** An order's state. While any order waits to be cancelled, it adds whether this is one of them. */
export function orderLine(order: Order, trip: Trip, format: Formatter): string {
  const { kind, state, wasConfirmed, undoFailed } = order;
  const words = wasConfirmed ? format.kinds[kind] : format.progress.hold;
  if (state.status === "cancelled") return words.undone(state.confirmation);
  const { notCancelled, toCancel, toStay } = format.booking;
  const unwanted = unwantedOrders(trip);
  const fate = !unwanted.includes(order) ? toStay : undoFailed ? notCancelled : toCancel;
  const standing = words.standing(state.confirmation);
  return unwanted.length > 0 ? `${standing} ${fate}` : standing;
}

/** Never says that nothing was charged while a supplier call's outcome is unknown. */
export function chargeLine(trip: Trip, format: Formatter): string | null {
  const charged = chargedFor(trip);
  if (charged.length > 0) return format.progress.stillCharged(format.money(...charged));
  return isClear(trip) ? format.progress.nothingCharged : null;
}

/** One for each stray order: one that a supplier has for this trip, but that belongs to no part. */
export function strayLines({ strays = [] }: Trip, format: Formatter): string[] {
  const words = format.recovery;
  return strays
    .filter(({ state }) => state.status !== "held")
    .map(({ kind, state: { status, confirmation, charged }, kept }) => {
      const part = format.kinds[kind].name;
      if (status === "cancelled") {
        const lost = charged.amountMinorUnits !== 0 && words.strayLost(format.money(charged));
        return present(words.strayCancelled(part, confirmation), lost).join(" ");
      }
      const found = words.stray(part, confirmation, format.money(charged));
      return `${found} ${kept ? words.strayKept : words.strayOpen}`;
    });
}

export function cancelledLead({ setback }: Trip, format: Formatter): string {
  if (setback === "by_admin") return format.recovery.byAdmin;
  return setback === "traveller_left" ? format.progress.travellerLeft : format.progress.cancelled;
}

export function adminsLine({ hasAdmins, trip }: TripViewData, format: Formatter): string {
  return hasAdmins ? format.progress.adminsTold : format.progress.askAdmins(trip.id);
}

/** Scripts see `booking` for a change or a cancellation too, which a person must not read as a purchase. */
export function statusLabel(
  snapshot: Pick<Snapshot, "state" | "trip">,
  { progress }: Formatter,
): string {
  const status = statusOf(snapshot);
  return status === "booking" && snapshot.trip.bookingGeneration > 0
    ? progress.beingChanged
    : progress.statuses[status];
}
