// Sentences about how a trip stands. Each rests on what a supplier last reported.
import { statusOf, type Snapshot } from "../../trip/machine.js";
import type { TripViewData } from "../view-data.js";
import { termsOf } from "../../travel/offers.js";
import { answersOf, isGranted, type Answer } from "../../trip/approval/approval.js";
import type { Booking } from "../../trip/booking/booking.js";
import type { Order, Trip } from "../../trip/context.js";
import { isAlreadyBooked, newParts } from "../../trip/parts-and-orders.js";
import { isClear } from "../../trip/phases/attention.js";
import { unwantedOrders } from "../../trip/phases/buying/undoing.js";
import { isBought } from "../../trip/purchase/strays.js";
import type { Formatter } from "../formatter.js";
import { riseLines } from "./approver/rise.js";
import { present } from "./blocks.js";
import { offerName } from "./booking/heading.js";
import { moneyBackFrom } from "./booking/money.js";
import { partName } from "./part-names.js";
import { byAdminWords } from "../wording/by-admin.js";
import { groupWords } from "../wording/groups.js";

/**
 * Who said yes to what is now being bought, if anyone had to, and any rise in price since. It names
 * the parts that they saw, if the trip has others.
 */
export function approvedLine(data: TripViewData, format: Formatter): string | null {
  const { trip, nameOf } = data;
  const approval = trip.parts.some(
    (part) => part.approved && !part.provision && !isAlreadyBooked(trip, part),
  )
    ? trip.approvals.at(-1)
    : undefined;
  if (!approval || !isGranted(approval)) return null;
  const asked = approval.covers.map(({ entry }) => termsOf(data.entry(entry).offer));
  const seen = trip.parts.filter(({ terms }) => asked.includes(terms));
  if (seen.length === 0) return null;
  const words = format.progress;
  const who = answersOf(approval)
    .map(({ by }) => nameOf(by))
    .join(format.offers.and);
  const parts = seen.map(({ id }) => partName(trip, id, format));
  // "Approved by" would seem to cover a part's cancellation, which nobody was asked about.
  const hasShrunk =
    trip.ending === "changed" &&
    data.booking.cancelled.some(({ partId }) => !trip.parts.some(({ id }) => id === partId));
  const [byPeople, bySilence] =
    seen.length === trip.parts.length && !hasShrunk
      ? [words.approvedBy(who), words.acceptedBySilence]
      : [words.approvedOnly(who, parts), words.acceptedOnly(parts)];
  const granted = approval.outcome === "approved" ? byPeople : bySilence;
  return [granted, ...riseLines(data, approval, format)].join(" ");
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
export function orderLine(
  order: Order,
  { trip, booking }: TripViewData,
  format: Formatter,
): string {
  const { kind, state, wasConfirmed, undoFailed } = order;
  const words = wasConfirmed ? format.kinds[kind] : format.progress.hold;
  const undone = booking.cancelled.find(({ reference }) => reference === order.reference);
  // "Voided" would hide a loss, or that it was the supplier who cancelled.
  if (undone && (undone.disruption || (kind === "flight" && undone.paid.length > 0))) {
    const name = partName(trip, order.partId, format);
    const line = format.booking.cancelledPart(
      name,
      state.confirmation,
      moneyBackFrom(undone, format),
    );
    return `${offerName(undone.bought, format)} · ${line}`;
  }
  if (state.status === "cancelled") return words.undone(state.confirmation);
  const { notCancelled, toCancel, toStay } = format.booking;
  const unwanted = unwantedOrders(trip);
  const fate = !unwanted.includes(order) ? toStay : undoFailed ? notCancelled : toCancel;
  const standing = words.standing(state.confirmation);
  return unwanted.length > 0 ? `${standing} ${fate}` : standing;
}

/** Never says that nothing was charged while a supplier call's outcome is unknown, or after a restore. */
export function chargeLine({ trip, booking }: TripViewData, format: Formatter): string | null {
  if (booking.paid.length > 0) return format.progress.stillCharged(format.money(...booking.paid));
  return isClear(trip) && !trip.wasRestored ? format.progress.nothingCharged : null;
}

/** Null if some of this trip has been bought, or may have been. */
export function nothingBoughtLine(trip: Trip, format: Formatter): string | null {
  const mayHaveBought =
    trip.wasRestored ??
    (trip.bookingBeforeChange !== null ||
      (trip.strays ?? []).some(({ state }) => state.status !== "cancelled") ||
      newParts(trip).some((part) => isBought(trip, part)));
  return mayHaveBought ? null : format.progress.nothingBought;
}

export function noApproverLine(trip: Trip, format: Formatter): string {
  return present(format.progress.noApprover, nothingBoughtLine(trip, format)).join(" ");
}

/** One for each stray order: one that a supplier has for this trip, but that belongs to no part. */
export function strayLines({ strays }: Booking, format: Formatter): string[] {
  const words = format.recovery;
  return strays
    .filter(({ status }) => status !== "held")
    .map(({ kind, status, confirmation, paid, isKept }) => {
      const part = format.kinds[kind].name;
      if (status === "cancelled") {
        const lost = paid.length > 0 && words.strayLost(format.money(...paid));
        return present(words.strayCancelled(part, confirmation), lost).join(" ");
      }
      const found = words.stray(
        part,
        confirmation,
        format.money(...paid) || format.booking.nothing.toLowerCase(),
      );
      return `${found} ${isKept ? words.strayKept : words.strayOpen}`;
    });
}

export function cancelledLead({ trip, nameOf }: TripViewData, format: Formatter): string {
  const { setback, cancelledBy } = trip;
  if (setback === "called_off") return groupWords[format.language].tripCalledOff;
  if (setback === "by_admin")
    return cancelledBy
      ? byAdminWords[format.language].cancelled(nameOf(cancelledBy))
      : format.recovery.byAdmin;
  return setback === "traveller_left" ? format.progress.travellerLeft : format.progress.cancelled;
}

export function adminsLine({ hasAdmins, trip }: TripViewData, format: Formatter): string {
  return hasAdmins ? format.progress.adminsTold : format.progress.askAdmins(trip.id);
}

/** Scripts see `booking` for a change or a cancellation too, which a person must not read as a purchase. */
export function statusLabel(
  snapshot: Pick<Snapshot, "state" | "trip">,
  { progress, booking, kinds }: Formatter,
): string {
  const status = statusOf(snapshot);
  const { bookingGeneration, disruption, missing } = snapshot.trip;
  if (status === "booking" && bookingGeneration > 0) return progress.beingChanged;
  if (status === "booked" && disruption?.what === "cancelled")
    return kinds[disruption.kind].cancelledLabel;
  return status === "booked" && missing
    ? booking.partlyBooked(kinds[missing.parts[0]?.kind ?? "hotel"].unit)
    : progress.statuses[status];
}
