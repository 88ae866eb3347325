// A booking, with its codes first and what was paid kept apart from what is still due.
import type { TripViewData } from "../../view-data.js";
import { answersOf } from "../../../trip/approval/approval.js";
import { isSelfReported, liveOrders, type Order } from "../../../trip/context.js";
import { chargedFor } from "../../../trip/news.js";
import { offerKind } from "../../../travel/offers.js";
import { answerFacts } from "../../forms/answers.js";
import type { Block } from "../../view.js";
import type { Formatter } from "../../formatter.js";
import { button, present, row, text, type Body } from "../blocks.js";
import { disruptionLine, unchangedLines } from "./change.js";
import { judgedItem, offerItem } from "../offers.js";
import { approvedLine, failureLine } from "../outcome.js";
import { confirmationLabel, isOneOfSeveral, partName } from "../part-names.js";

export function bookedLead(data: TripViewData, format: Formatter): string {
  const { trip, state } = data;
  if (state === "awaitingTicket") return format.booking.reserved;
  if (trip.disruption) return format.kinds[trip.disruption.kind][trip.disruption.what];
  if (isSelfReported(trip)) return format.booking.selfReported;
  if (trip.ending === "unchanged") return format.progress.booked;
  if (trip.failure && isOneOfSeveral(trip, trip.failure.partId))
    return format.progress.bookedWithout(partName(trip, trip.failure.partId, format));
  if (trip.failure) return format.progress.bookedFlightOnly;
  return trip.ending === "changed" ? format.booking.changed : format.progress.booked;
}

export function bookedBody(data: TripViewData, format: Formatter): Body {
  const { trip, state, nowMs } = data;
  const words = format.booking;
  const orders = liveOrders(trip);
  const reported = isSelfReported(trip);
  const lead = bookedLead(data, format);
  const isWell =
    state === "booked" && !trip.disruption && !(trip.failure && trip.ending !== "unchanged");
  const codes = orders
    .map((order) => ({
      label: confirmationLabel(order, data, format),
      value: order.state.confirmation,
    }))
    .filter(({ value }) => value);
  const agents = reported ? [] : [...new Set(orders.flatMap(({ recordedBy }) => recordedBy ?? []))];
  const undone = trip.orders.filter((order) => order.wasConfirmed && !orders.includes(order));
  const notes = present(
    ...agents.map((id) => words.recordedBy(data.nameOf(id) || id)),
    ...undone.map((order) => words.earlier(order.state.confirmation)),
  );
  const now = { trip: trip.id, round: trip.round };
  const isAhead = trip.parts.some(({ endsAtMs }) => endsAtMs > nowMs);
  const changeable = state === "booked" && isAhead && !reported;

  return {
    lead,
    blocks: present<Block>(
      ...unchangedLines(data, format),
      text(
        present(lead, approvedLine(data, format), reported && verdictOnReport(data, format)).join(
          " ",
        ),
        isWell && !reported ? "good" : "warning",
      ),
      trip.disruption && text(disruptionLine(data, format), "strong"),
      trip.ending !== "unchanged" && trip.failure && text(failureLine(trip, format) ?? ""),
      codes.length > 0 && { kind: "facts", facts: codes },
      ...orders.map(({ entry }) =>
        reported
          ? judgedItem(data.entry(entry), data, format)
          : offerItem(data.entry(entry).offer, format, nowMs, "total"),
      ),
      { kind: "facts", facts: receipt(data, orders, format) },
      notes.length > 0 && text(notes.join(" "), "subtle"),
      ...row(
        changeable &&
          trip.disruption &&
          button(words.findReplacement, { do: "replace", ...now }, { style: "primary" }),
        state === "booked" && data.calendarUrl && { label: words.calendar, url: data.calendarUrl },
        changeable && button(words.change, { do: "plan", trip: trip.id }),
        (isAhead || reported) && button(words.cancel, { do: "cancel", ...now }),
        button(words.repeat, { do: "repeat", trip: trip.id }),
        data.hasDesk && button(words.talk, { do: "talk", trip: trip.id }),
      ),
    ),
  };
}

function receipt(
  data: TripViewData,
  orders: Order[],
  format: Formatter,
): { label: string; value: string }[] {
  const { trip } = data;
  const words = format.booking;
  const { givenName, familyName } = data.bookingName;
  const charged = chargedFor(trip);
  const due = orders
    .map(({ entry }) => data.entry(entry).offer)
    .flatMap((offer) => offerKind(offer.kind).dueOnSite(offer) ?? [])
    .filter(({ amountMinorUnits }) => amountMinorUnits !== 0);
  const reported = isSelfReported(trip);
  return present(
    ...orders.map(
      ({ state: { tickets } }) =>
        tickets.length > 0 && { label: format.progress.ticket, value: tickets.join(", ") },
    ),
    !reported &&
      givenName && { label: format.progress.nameOnBooking, value: `${givenName} ${familyName}` },
    charged.length > 0
      ? { label: reported ? words.reported : words.paid, value: format.money(...charged) }
      : {
          label: format.progress.total,
          value: format.money(...orders.map(({ state }) => state.total)),
        },
    due.length > 0 && { label: words.dueAtHotel, value: format.money(...due) },
    ...answerFacts(data, format),
  );
}

function verdictOnReport({ trip, nameOf }: TripViewData, format: Formatter): string | null {
  if (trip.parts.some(({ approved }) => approved)) return format.booking.afterTheFact;
  const approval = trip.approvals.at(-1);
  const refusal = approval && answersOf(approval).find(({ approved }) => !approved);
  if (refusal) return format.approval.declinedBy(nameOf(refusal.by), format.moment(refusal.atMs));
  return trip.parts.some(({ verdict }) => verdict.asks.length > 0)
    ? format.booking.notApproved
    : null;
}
