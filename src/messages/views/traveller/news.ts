// The short new message that follows an edit, since edits notify nobody. Fit for a lock screen.
import type { TripViewData } from "../../view-data.js";
import { newParts } from "../../../trip/parts-and-orders.js";
import type { News } from "../../../trip/effects.js";
import { isAgreed } from "../../../trip/part.js";
import { hasUnsettledStray, isBought } from "../../../trip/purchase/strays.js";
import { statusOf, hasTag } from "../../../trip/machine.js";
import type { Block, View } from "../../view.js";
import type { Formatter } from "../../formatter.js";
import { present, text } from "../blocks.js";
import { movedLines } from "../booking/moved.js";
import {
  disruptionLead,
  disruptionLine,
  isIntact,
  whyUnchanged,
  restBookedLine,
} from "./change.js";
import {
  adminsLine,
  approvedLine,
  cancelledLead,
  chargeLine,
  failureLine,
  noApproverLine,
  refusalIn,
  strayLines,
} from "../outcome.js";
import { byAdminLine, changedByAdmin } from "./by-admin.js";
import { bookedLead, misfits } from "./receipt.js";
import { halfMadeDetails, halfMadeLead, missingKind } from "./half-made.js";
import { refusalLine } from "./passenger.js";
import { headingOf } from "./heading.js";
import { detourLines, holdersLine } from "./waiting.js";
import { lowerPriceLines } from "../savings/lower-price.js";
import { grantedLine, takenBackLine } from "../pre-approval/traveller.js";

const NOT_OF_A_CHANGE: News[] = ["disrupted", "lower_price", "stray", "restored"];

/** Null when the trip has moved on, and the news is no longer true. */
export function newsView(news: News, data: TripViewData, format: Formatter): View | null {
  const [isCurrent, ...lines] = newsLines(news, data, format);
  if (!isCurrent) return null;
  const byAdmin = !NOT_OF_A_CHANGE.includes(news) && byAdminLine(data, format);
  const summary = `${headingOf(data, format).title}: ${present(...lines, byAdmin).join(" ")}`;
  const notes = present(
    format.progress.seeAbove,
    data.sandbox && format.progress.sandbox,
    data.trip.id,
  );
  const question = news === "question" ? data.trip.approvals.at(-1)?.talk.at(-1)?.text : null;
  const quote = data.words(news === "declined" ? refusalIn(data.trip)?.comment : question);
  return {
    summary,
    blocks: present<Block>(
      text(summary),
      ...(byAdmin && news === "changed" ? changedByAdmin(data, format) : []),
      quote && { kind: "quote", text: quote },
      news === "disrupted" && text(disruptionLine(data, format), "strong"),
      text(notes.join(" "), "subtle"),
    ),
  };
}

function newsLines(
  news: News,
  data: TripViewData,
  format: Formatter,
): [boolean, ...(string | null | undefined)[]] {
  const { state, trip, nameOf } = data;
  const words = format.progress;
  const approval = trip.approvals.at(-1);
  const isWaiting = state === "awaitingApproval";
  switch (news) {
    case "booked":
    case "changed":
      if (trip.bookingBeforeChange?.asksDesk)
        return [true, restBookedLine(data, format), approvedLine(data, format)];
      return [state === "booked", bookedLead(data, format), approvedLine(data, format)];
    case "booked_without_hotel":
      return [
        trip.missing !== null,
        halfMadeLead(data, format),
        ...halfMadeDetails(data, format),
        format.booking.halfMade.chooseAnother(missingKind(trip, format).unit),
      ];
    case "still_missing":
      return [
        trip.missing !== null,
        format.booking.halfMade.stillMissing(missingKind(trip, format).unit),
        ...halfMadeDetails(data, format),
        adminsLine(data, format),
      ];
    case "reserved":
      return [state === "awaitingTicket", format.booking.reserved];
    case "not_booked":
      return [
        state === "notBooked",
        words.couldNotBook,
        failureLine(trip, format),
        chargeLine(data, format),
      ];
    case "declined":
      return [
        state === "declined",
        words.declinedBy(nameOf(refusalIn(trip)?.by ?? "")),
        chargeLine(data, format),
      ];
    case "expired":
      return [state === "expired", words.expired, chargeLine(data, format)];
    case "cancelled":
      return [state === "cancelled", cancelledLead(data, format)];
    case "no_approver":
      return [trip.setback === "no_approver", noApproverLine(trip, format)];
    case "needs_you":
      return [hasTag(state, "needsTraveller"), refusalLine(data, format), words.needsYou];
    case "lower_price": {
      const lines = lowerPriceLines(data, format);
      return [lines.length > 0, ...lines];
    }
    case "replacements":
      return [state === "choosing", format.booking.replacements];
    case "pre_approved": {
      const line = grantedLine(data, format);
      return [line !== null && state !== "cancelled", line];
    }
    case "approval_taken_back":
      return [true, takenBackLine(data, format)];
    case "asked_again": {
      // The price can rise before anyone has been asked at all.
      const say = trip.approvals.length > 1 ? words.askedAgain : words.waitingFor;
      return [isWaiting, say(holdersLine(data, format))];
    }
    case "passed_on":
      return [
        isWaiting,
        approval && detourLines(approval, data, format).at(-1),
        words.waitingFor(holdersLine(data, format)),
      ];
    case "question":
      return [
        isWaiting && approval?.talk.at(-1)?.question === true,
        format.waiting.hasQuestion(nameOf(approval?.talk.at(-1)?.by ?? "")),
      ];
    case "suggestion":
      return [isWaiting, format.waiting.hasSuggestion(nameOf(approval?.suggestion?.by ?? ""))];
    case "change_not_made":
      return [
        state === "booked",
        whyUnchanged(data, format),
        isIntact(data) ? format.booking.stillBooked : bookedLead(data, format),
      ];
    case "disrupted":
      return [
        trip.disruption !== null,
        disruptionLead(data, format),
        ...movedLines(data.booking, format),
        ...misfits(data, format),
      ];
    case "change_dropped":
      return [trip.disruption !== null, format.booking.changeDropped];
    case "cancellation_dropped":
      return [trip.disruption !== null, format.booking.cancellationDropped];
    case "desk_late":
      return [trip.tasks.some(({ late, outcome }) => late && !outcome), format.agency.late];
    case "stray":
      return [hasUnsettledStray(trip), ...strayLines(data.booking, format)];
    case "restored": {
      const { restored, confirmAgain, lookAgain } = format.recovery;
      const wantsYes =
        newParts(trip).some((part) => !isAgreed(part) && !isBought(trip, part)) &&
        state !== "cancelled";
      return [statusOf(data) !== "needs_attention", restored, wantsYes ? confirmAgain : lookAgain];
    }
    case "needs_attention":
      return [statusOf(data) === "needs_attention", words.attention, adminsLine(data, format)];
  }
}
