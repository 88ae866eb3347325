// A booking, with its codes first and what was paid kept apart from what is still due.
import type { TripViewData } from "../../view-data.js";
import { cityName } from "../../../travel/places/places.js";
import { answersOf } from "../../../trip/approval/approval.js";
import { standingOf } from "../../../trip/booking/standing.js";
import { KINDS } from "../../../trip/kinds/kinds.js";
import { answerFacts } from "../../forms/answers.js";
import type { Block, LinkButton } from "../../view.js";
import type { Formatter } from "../../formatter.js";
import { receiptButton } from "../receipts.js";
import { button, present, row, text, type Body } from "../blocks.js";
import { conditionsOf } from "../booking/conditions.js";
import { offerName, standingLine } from "../booking/heading.js";
import { bookedItem, codeFacts, ticketFacts } from "../booking/items.js";
import { misfitLines } from "../booking/misfits.js";
import { moneyFacts } from "../booking/money.js";
import { movedLines } from "../booking/moved.js";
import { disruptionLead, disruptionLine, moneyBackLine, unchangedLines } from "./change.js";
import { extrasButton, unmetLines } from "./extras.js";
import { forgoButton, halfMadeDetails, halfMadeLead, missingKind } from "./half-made.js";
import { judgedItem } from "../offers.js";
import { approvedLine } from "../outcome.js";
import { lowerPriceBlocks, wasJustRebooked } from "../savings/lower-price.js";
import { lowerPriceWords } from "../../wording/money/lower-price.js";
import { stayButtons } from "./stays.js";

export function bookedLead(data: TripViewData, format: Formatter): string {
  // After a change that came to nothing, its own lines say why.
  const unmet = data.trip.ending === "unchanged" ? [] : unmetLines(data, format);
  const leftOut = [...new Set(data.trip.leftOut)].map((kind) =>
    format.recovery.leftOut(format.kinds[kind].name),
  );
  return [standingLead(data, format), ...leftOut, ...misfits(data, format), ...unmet].join(" ");
}

/** A half-made change and a cancelled flight have said more than this already. */
export function misfits({ booking, trip }: TripViewData, format: Formatter): string[] {
  const standing = standingOf(booking);
  const wasMoved = standing === "moved_by_supplier";
  if (standing !== "booked" && !wasMoved) return [];
  // A room or car that had begun could not follow a changed flight.
  const isChanged = trip.ending === "changed";
  const lags = isChanged && trip.parts.some((part) => KINDS[part.kind].isOutdated(trip, part));
  const haveMoved = wasMoved || lags || trip.ending === "forgone";
  return misfitLines(booking, { haveMoved, isChanged }, format);
}

function standingLead(data: TripViewData, format: Formatter): string {
  const standing = standingOf(data.booking);
  if (standing === "reserved") return format.booking.reserved;
  if (standing === "self_reported") return format.booking.selfReported;
  if (standing === "booked" && data.trip.ending === "changed" && wasJustRebooked(data))
    return lowerPriceWords[format.language].rebooked;
  if (standing === "booked")
    return data.trip.ending === "changed" ? format.booking.changed : format.progress.booked;
  const troubles = present(
    disruptionLead(data, format),
    ...movedLines(data.booking, format),
    halfMadeLead(data, format),
  );
  return troubles.join(" ") || `${standingLine(data.booking, format)}.`;
}

export function bookedBody(data: TripViewData, format: Formatter): Body {
  const { trip, booking, state, nowMs } = data;
  const words = format.booking;
  const standing = standingOf(booking);
  const reported = standing === "self_reported";
  const lead = bookedLead(data, format);
  const codes = codeFacts(booking, format);
  const agents = reported
    ? []
    : [...new Set(booking.items.flatMap(({ recordedBy }) => recordedBy ?? []))];
  const notes = present(
    ...agents.map((id) => words.recordedBy(data.nameOf(id) || id)),
    ...booking.cancelled.map((item) =>
      words.earlier(
        offerName(item.bought, format),
        item.confirmation,
        moneyBackLine(item, data, format),
      ),
    ),
  );
  const now = { trip: trip.id, round: trip.round };
  const isAhead = trip.parts.some(({ endsAtMs }) => endsAtMs > nowMs);
  const changeable = state === "booked" && isAhead && !reported;
  const isDisrupted = disruptionLead(data, format) !== null;
  const isHalfMade = booking.missing.length > 0;
  const replace = (label: string) => button(label, { do: "replace", ...now }, { style: "primary" });
  // A booking made elsewhere is shown with the rules that it breaks, since nobody saw them before.
  const items = reported
    ? trip.parts.map(({ entry }) => judgedItem(data.entry(entry), data, format))
    : booking.items.map((item) => bookedItem(item, format, nowMs));
  const facts = [
    ...(reported ? [] : ticketFacts(booking, format)),
    ...moneyFacts(booking, format),
    ...answerFacts(data, format),
  ];

  return {
    lead,
    blocks: present<Block>(
      ...unchangedLines(data, format),
      ...lowerPriceBlocks(data, format),
      text(
        present(lead, approvedLine(data, format), reported && verdictOnReport(data, format)).join(
          " ",
        ),
        standing === "booked" && misfits(data, format).length === 0 ? "good" : "warning",
      ),
      isDisrupted && text(disruptionLine(data, format), "strong"),
      isHalfMade && text(halfMadeDetails(data, format).join(" ")),
      codes.length > 0 && { kind: "facts", facts: codes },
      ...items,
      ...row(...ticketButtons(data, format)),
      { kind: "facts", facts },
      notes.length > 0 && text(notes.join("\n"), "subtle"),
      ...row(
        changeable &&
          isHalfMade &&
          !isDisrupted &&
          replace(words.halfMade.find(missingKind(trip, format).name)),
        changeable && isHalfMade && forgoButton(data, format),
      ),
      ...row(
        changeable && isDisrupted && replace(words.findReplacement),
        state === "booked" && data.calendarUrl && { label: words.calendar, url: data.calendarUrl },
        changeable && button(words.change, { do: "plan", trip: trip.id }),
        changeable &&
          ["booked", "moved_by_supplier"].includes(standing) &&
          extrasButton(trip, format),
        (isAhead || reported) && button(words.cancel, { do: "cancel", ...now }),
        receiptButton({ tripId: trip.id, booking: data.booking }, format),
        button(words.repeat, { do: "repeat", trip: trip.id }),
        data.hasDesk && button(words.talk, { do: "talk", trip: trip.id }),
      ),
      ...row(...(changeable && !isHalfMade && !isDisrupted ? stayButtons(trip, format) : [])),
      ...booking.items.flatMap(({ bought }) => conditionsOf(bought, format)),
    ),
  };
}

function ticketButtons(data: TripViewData, format: Formatter): LinkButton[] {
  // A guest's card is also their sponsor's.
  if (data.guest) return [];
  return data.booking.items.flatMap(({ bought, ...order }) => {
    const url = bought.kind === "rail" && data.ticketUrl?.(order);
    return url
      ? { label: format.rail.ticketTo(cityName(bought.arrives.place, format.language)), url }
      : [];
  });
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
