// The traveller's one message about a trip, drawn from the trip as it stands.
import type { TripViewData } from "../../view-data.js";
import { openTaskOf } from "../../../trip/agency/tasks.js";
import { kindOf } from "../../../trip/part-id.js";
import { partBeingChosen } from "../../../trip/request/shopping-list.js";
import type { Block, Tone, View } from "../../view.js";
import type { Formatter } from "../../formatter.js";
import { receiptButton } from "../receipts.js";
import { button, foot, present, row, text, type Body } from "../blocks.js";
import { bookingDates, bookingTitle } from "../booking/heading.js";
import { fateBlocks } from "../wishes/fates.js";
import { hasBooking } from "./heading.js";
import { byAdminLine } from "./by-admin.js";
import { cancelledLine, cancelTermsBody, changeBanner } from "./change.js";
import { chosenFlight, optionsBody } from "./options.js";
import {
  adminsLine,
  approvedLine,
  cancelledLead,
  chargeLine,
  noApproverLine,
  refusalIn,
  strayLines,
} from "../outcome.js";
import { partName } from "../part-names.js";
import { attentionBody, notBookedBody } from "./trouble.js";
import { extrasWords } from "../../wording/shopping/extras.js";
import { extrasBody } from "./extras.js";
import { bookedBody } from "./receipt.js";
import { draftingBody, keepButton, planButton, titleOf, understood } from "./request.js";
import { reviewBody, termsBlocks } from "./review.js";
import { unavailableBody, unsoldNotice } from "./unavailable.js";
import { waitingBody } from "./waiting.js";
import { unchangeableBlocks, withCancelQuestion } from "./withdrawing.js";
import { preApprovalBlocks } from "../budgets.js";
import { askAgainBlocks, askedBlocks, proposalBody } from "../pre-approval/traveller.js";
import { preApprovalWords } from "../../wording/approving/pre-approval.js";
import { isAskingFirst } from "../../../trip/pre-approval/asking.js";

export function statusView(data: TripViewData, format: Formatter): View {
  const { trip, sandbox, nameOf } = data;
  // While a change is open the card is about that request, and otherwise about what was bought.
  const isOutcome = hasBooking(data) && !trip.bookingBeforeChange;
  const title = isOutcome ? bookingTitle(data.booking, format) : titleOf(trip.draft, format);
  const { lead, blocks } = withCancelQuestion(bodyOf(data, format), data, format);
  const people = [
    { label: format.waiting.traveller, value: nameOf(trip.travellerId) },
    { label: format.waiting.arrangedBy, value: nameOf(trip.requesterId) },
  ];
  return {
    summary: `${title}: ${lead}`,
    ...(["searching", "pairing", "estimating"].includes(data.state) && { busy: lead }),
    blocks: present<Block>(
      { kind: "heading", text: title },
      ...(isOutcome ? [datesAndPurpose(data, format)] : understood(data, format)),
      ...fateBlocks(data, blocks, format),
      trip.requesterId !== trip.travellerId && { kind: "facts", facts: people },
      ...present(byAdminLine(data, format)).map((line) => text(line, "strong")),
      ...unsoldNotice(data, format),
      ...changeBanner(data, format),
      ...preApprovalBlocks(data, format),
      ...strayLines(data.booking, format).map((line) => text(line, "warning")),
      ...blocks,
      ...row(
        data.state === "cancelled" &&
          receiptButton({ tripId: trip.id, booking: data.booking }, format),
      ),
      openTaskOf(trip, "talk") && text(format.agency.talking, "strong"),
      foot(format, { tripId: trip.id, sandbox }),
    ),
  };
}

function datesAndPurpose(data: TripViewData, format: Formatter): Block {
  const purpose = data.words(data.trip.draft.purpose);
  const dates = bookingDates(data.booking, format);
  return text(present(dates, purpose && format.request.purpose(purpose)).join(" · "));
}

/** Replaces a status message once a newer one has been posted below it. */
export function movedView(tripId: string, format: Formatter): View {
  const summary = format.progress.movedBelow(tripId);
  return { summary, blocks: [text(`${summary} ${format.progress.assistant}`, "subtle")] };
}

function saying(lead: string, tone: Tone, ...more: Block[]): Body {
  return { lead, blocks: [text(lead, tone), ...more] };
}

function bodyOf(data: TripViewData, format: Formatter): Body {
  const { trip, state } = data;
  const words = format.progress;
  const alternatives = (): Block[] =>
    isAskingFirst(trip)
      ? askAgainBlocks(data, format)
      : [{ kind: "divider" }, ...optionsBody(data, format).blocks];
  const sentences = (...lines: (string | null)[]): string => present(...lines).join(" ");

  switch (state) {
    case "drafting":
      return unavailableBody(data, format) ?? draftingBody(data, format);
    case "searching": {
      const lead = format.kinds[kindOf(partBeingChosen(trip))].searching;
      return { lead, blocks: [...chosenFlight(data, format), text(lead, "strong")] };
    }
    case "pairing":
      return saying(format.kinds.hotel.searching, "strong");
    case "estimating":
      return saying(preApprovalWords[format.language].estimating, "strong");
    case "proposing":
      return proposalBody(data, format);
    case "withDesk":
      return deskBody(data, format);
    case "choosing":
      if (trip.setback !== "no_approver") return optionsBody(data, format);
      return saying(
        sentences(noApproverLine(trip, format), adminsLine(data, format)),
        "danger",
        ...alternatives(),
      );
    case "reviewing.quoting":
    case "cancelling.quoting":
      return saying(format.booking.quoting, "strong");
    case "reviewing.extras":
    case "reviewing.seats":
      return extrasBody(data, format);
    case "reviewing.details":
    case "reviewing.reason":
    case "reviewing.terms":
      return reviewBody(data, format);
    case "routing":
      return saying(
        words.routing,
        "strong",
        ...(askedBlocks(data, format) ?? termsBlocks(data, format)),
      );
    case "awaitingApproval":
      return waitingBody(data, format);
    case "pricing":
    case "protecting":
    case "booking":
      return saying(
        sentences(approvedLine(data, format), stepUnderWay(data, format)),
        "strong",
        ...termsBlocks(data, format),
      );
    case "undoing":
      return saying(undoUnderWay(data, format), "warning");
    case "awaitingTicket":
    case "booked":
      return bookedBody(data, format);
    case "cancelling.terms":
      return cancelTermsBody(data, format);
    case "declined": {
      const { by = "", comment } = refusalIn(trip) ?? {};
      const quote = present<Block>(
        data.words(comment) && { kind: "quote", text: data.words(comment) },
      );
      return saying(
        sentences(words.declinedBy(data.nameOf(by)), chargeLine(data, format)),
        "danger",
        ...quote,
        ...alternatives(),
      );
    }
    case "expired":
      return saying(
        sentences(trip.setback === "idle" ? words.idle : words.expired, chargeLine(data, format)),
        "warning",
        ...alternatives(),
      );
    case "cancelled": {
      const lead = cancelledLead(data, format);
      const parts =
        trip.bookingGeneration > 0 || trip.setback === "by_admin"
          ? data.booking.cancelled.map((item) => text(cancelledLine(item, data, format)))
          : [];
      return saying(
        sentences(lead, parts.length > 0 ? null : chargeLine(data, format)),
        "strong",
        ...parts,
      );
    }
    case "notBooked":
      return notBookedBody(data, format);
    case "needsAttention":
    case "awaitingRestoreCheck":
      return attentionBody(data, format);
  }
}

function deskDeadline({ trip }: TripViewData, format: Formatter): string {
  const task = openTaskOf(trip, "quote", "order", "cancel");
  return !task
    ? ""
    : task.late
      ? format.agency.late
      : format.agency.due(format.moment(task.deadlineMs));
}

function deskBody(data: TripViewData, format: Formatter): Body {
  const { trip } = data;
  const now = { trip: trip.id, round: trip.round };
  const lead = format.agency.quoting;
  const buttons = row(
    button(format.agency.ownQuote, { do: "ownQuote", ...now }),
    planButton(trip, format.request.change),
    keepButton(trip, format) ?? button(format.progress.cancel, { do: "cancel", ...now }),
  );
  return {
    lead,
    blocks: [
      ...chosenFlight(data, format),
      ...unchangeableBlocks(data, format),
      text(lead, "strong"),
      text(deskDeadline(data, format)),
      ...buttons,
    ],
  };
}

function stepUnderWay(data: TripViewData, format: Formatter): string {
  const { call } = data.trip;
  const words = format.progress;
  if (!call) return words.pricing;
  if (call.manual)
    return `${format.agency.ordering(partName(data.trip, call.partId, format))} ${deskDeadline(data, format)}`;
  if (call.lookUps > 0) return words.lookingUp;
  if (call.action === "add") return extrasWords[format.language].adding;
  return call.action === "hold" ? words.holding : format.kinds[call.kind].buying;
}

function undoUnderWay(data: TripViewData, format: Formatter): string {
  const { call, ending, bookingGeneration } = data.trip;
  if (call?.manual)
    return `${format.agency.cancelling(partName(data.trip, call.partId, format))} ${deskDeadline(data, format)}`;
  if (ending === "failed") return format.progress.undoing;
  return bookingGeneration > 0 ? format.booking.cancelling : format.booking.releasing;
}
