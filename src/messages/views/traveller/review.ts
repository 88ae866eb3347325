// The exact terms, put to the traveller before anything is asked of an approver or a supplier.
import { cancelledParts, netCostOf } from "../../../trip/request/changes.js";
import type { Order } from "../../../trip/context.js";
import {
  droppedOrders,
  isSelfReported,
  newParts,
  unpaidParts,
} from "../../../trip/parts-and-orders.js";
import { tooLateToChange } from "../../../trip/request/too-late.js";
import { cancelTermsOf } from "./change.js";
import { confirmAddingLabel, extrasButton, extrasWarnings, includedLine } from "./extras.js";
import type { TripViewData } from "../../view-data.js";
import type { Ask } from "../../../policy/verdict.js";
import { isAgreed, needsApproval } from "../../../trip/part.js";
import { planFor } from "../../../trip/purchase/plan.js";
import { buysAhead } from "../../../trip/approval/protection.js";
import { answerFacts } from "../../forms/answers.js";
import { reasonForm } from "../../forms/reason.js";
import type { Block, Button } from "../../view.js";
import { passengerWords } from "../../wording/shopping/passenger.js";
import type { Formatter } from "../../formatter.js";
import { button, present, row, text, type Body } from "../blocks.js";
import { conditionsOf } from "../booking/conditions.js";
import { offerName } from "../booking/heading.js";
import { judgedItem, whoIsAsked } from "../offers.js";
import { nothingBoughtLine } from "../outcome.js";
import { isOneOfSeveral, isFlightAndHotel, partName } from "../part-names.js";
import {
  detailsRequest,
  passengerNotes,
  refusalLine,
  requestedDetailsForm,
  travellerFact,
} from "./passenger.js";
import { datesOf, keepButton, setButton, titleOf } from "./request.js";
import { creditButton, creditFacts, creditLine } from "../savings/credit.js";
import { vendorOf } from "../../../travel/offers.js";
import { isAddition } from "../../../travel/extras.js";
import { netCostFact } from "../net-cost.js";

function totalOf({ trip }: TripViewData, format: Formatter): string {
  return format.money(...trip.parts.map((part) => part.total));
}

/** During a change, only what is new, with what it costs on top. */
export function termsBlocks(data: TripViewData, format: Formatter): Block[] {
  const { trip } = data;
  const cost = trip.bookingBeforeChange ? netCostOf(trip) : trip.parts.map(({ total }) => total);
  const facts = present(
    costFact(data, format),
    ...creditFacts(trip, cost, format),
    !isSelfReported(trip) && travellerFact(data, format),
    ...answerFacts(data, format),
  );
  return [
    ...newParts(trip).map(({ entry }) => judgedItem(data.entry(entry), data, format)),
    ...present(includedLine(data, format)).map((line) => text(line, "subtle")),
    ...warningLines(data, format).map((line) => text(line, "warning")),
    ...present(creditLine(trip, format)).map((line) =>
      text(line, trip.credit?.hasShrunk ? "warning" : undefined),
    ),
    { kind: "facts", facts },
  ];
}

function costFact(data: TripViewData, format: Formatter): { label: string; value: string } {
  const { trip } = data;
  return trip.bookingBeforeChange
    ? netCostFact(netCostOf(trip), format)
    : { label: format.progress.total, value: totalOf(data, format) };
}

function warningLines(data: TripViewData, format: Formatter): string[] {
  const hasWorsened = droppedOrders(data.trip).some(({ cancelTerms }) => cancelTerms?.hasWorsened);
  return present(
    hasWorsened && format.booking.termsWorsened,
    ...exchangeLines(data, format),
    ...droppedLines(data, format),
    ...tooLateLines(data, format),
    ...extrasWarnings(data, format),
  );
}

/** The rest of the change goes ahead without them, which must not come as a surprise. */
function tooLateLines(data: TripViewData, format: Formatter): string[] {
  return tooLateToChange(data.trip).map(({ entry, kind }) => {
    const name = offerName(data.entry(entry).offer, format);
    const { staysAsBegun, forMoreNights } = format.booking;
    return present(staysAsBegun(name), kind === "hotel" && forMoreNights).join(" ");
  });
}

/** A reissued ticket cannot be voided. Seats and bags are added without reissuing it. */
function exchangeLines(data: TripViewData, format: Formatter): string[] {
  return newParts(data.trip).flatMap(({ entry }) => {
    const { offer } = data.entry(entry);
    if (offer.kind !== "flight" || isAddition(offer) || offer.refund.kind === "free") return [];
    const ticket = data.trip.orders.find(({ state }) => state.id === offer.exchange?.orderId);
    const untilMs = ticket?.state.freeUndoUntilMs ?? 0;
    return untilMs > data.nowMs ? format.booking.endsFreeCancellation(format.moment(untilMs)) : [];
  });
}

function droppedLines(data: TripViewData, format: Formatter): string[] {
  const { trip } = data;
  const nameOf = ({ partId, entry }: Order): string => {
    const name = partName(trip, partId, format);
    return isOneOfSeveral(trip, partId) ? `${name} (${vendorOf(data.entry(entry).offer)})` : name;
  };
  const { willCancel, cancelsPart, partStays } = format.booking;
  const dropped = droppedOrders(trip);
  const termsOf = (order: Order): string => cancelTermsOf(order, format, data.booking.transactions);
  if (newParts(trip).length > 0 || dropped.length === 0)
    return dropped.map((order) => willCancel(nameOf(order), termsOf(order)));
  return [
    ...dropped.map((order) => cancelsPart(nameOf(order), termsOf(order))),
    ...trip.parts.map(({ id }) => partStays(partName(trip, id, format))),
  ];
}

function confirmLabel(data: TripViewData, format: Formatter): string {
  const { trip } = data;
  if (!trip.bookingBeforeChange) return format.progress.confirm(totalOf(data, format));
  const cancelled = cancelledParts(trip).map((id) => partName(trip, id, format));
  if (cancelled.length === 0)
    return confirmAddingLabel(trip, format) ?? format.booking.confirmChange;
  const { confirmCancelling, confirmChangeAndCancelling } = format.booking;
  const label = newParts(trip).length > 0 ? confirmChangeAndCancelling : confirmCancelling;
  return label(new Intl.ListFormat(format.locale).format(cancelled));
}

export function reviewBody(data: TripViewData, format: Formatter): Body {
  const { trip, state } = data;
  const words = format.progress;
  const nothingBought = nothingBoughtLine(trip, format);
  const rises = trip.parts.flatMap((part) =>
    part.was && !isAgreed(part)
      ? [
          present(
            words.rose(
              partName(trip, part.id, format),
              format.money(part.was),
              format.money(part.total),
            ),
            nothingBought,
          ).join(" "),
        ]
      : [],
  );
  const { renamed, correct, editTheirs } = passengerWords[format.language];
  const refusal = refusalLine(data, format);
  const news = present(
    refusal && present(refusal, nothingBought).join(" "),
    trip.isRenamed && renamed,
    ...rises,
  );
  const notes = state === "reviewing.details" ? [] : passengerNotes(data, format);
  const asks: Ask[] = [
    ...(trip.needsAdmission ? [{ stage: -1, anyOf: [{ kind: "admins" } as const] }] : []),
    ...newParts(trip)
      .filter(needsApproval)
      .flatMap((part) => part.verdict.asks),
  ];
  const hasSeveral = !isFlightAndHotel(trip);
  const warning =
    !planFor(unpaidParts(trip)).reversible &&
    (hasSeveral
      ? words.severalIrreversible
      : trip.bookingBeforeChange
        ? words.irreversibleChange
        : words.irreversible);
  const thenAsk = buysAhead(trip) ? words.buyThenAsk : words.thenAsk;
  const next = present(
    trip.needsAdmission && words.admission,
    asks.length > 0 &&
      (isSelfReported(trip) ? format.offers.goesTo : thenAsk)(whoIsAsked(asks, data, format)),
  );

  const clashes = data.clashes.map(({ id, draft }) =>
    format.booking.clash(`${titleOf(draft, format)}, ${datesOf(draft, format)}`, id),
  );
  // A part that already has an order can be confirmed or cancelled, but not chosen again.
  const isFixed = newParts(trip).some(({ order }) => order);
  const isOwn = trip.requesterId === trip.travellerId;
  const now = { trip: trip.id, round: trip.round };
  const primary = { style: "primary" } as const;
  let [lead, main]: [string, Button] = [
    words.review,
    button(confirmLabel(data, format), { do: "confirm", ...now }, primary),
  ];
  if (state === "reviewing.details") {
    const form = requestedDetailsForm(data, format);
    const label = refusal ? correct : format.forms.addDetails;
    [lead, main] = [
      detailsRequest(data, format),
      button(label, { do: "details", ...now }, { ...primary, form }),
    ];
  } else if (state === "reviewing.reason") {
    // A modal hides the card, and sending it is the traveller's yes, so it repeats the terms.
    const facts = [costFact(data, format), travellerFact(data, format)];
    const items = newParts(trip).map(({ entry }) => judgedItem(data.entry(entry), data, format));
    const terms = items.flatMap((item) => [
      item.title,
      ...item.lines,
      item.smallPrint,
      ...(item.warnings ?? []),
      " ",
    ]);
    const intro = present(
      ...news,
      ...terms,
      ...warningLines(data, format),
      creditLine(trip, format),
      ...facts.map(({ label, value }) => `${label}: ${value}`),
      ...notes.map(({ line }) => line),
      ...clashes,
      warning,
      ...next,
    ).join("\n");
    const form = reasonForm(intro, format);
    [lead, main] = [
      buysAhead(trip) || trip.byAdmin?.leading ? words.needReasonByButton : words.needReason,
      button(format.forms.giveReason, { do: "reason", ...now }, { ...primary, form }),
    ];
  }

  return {
    lead: news[0] ?? lead,
    blocks: present<Block>(
      ...news.map((line) => text(line, "warning")),
      ...termsBlocks(data, format),
      ...notes.map(({ line, tone }) => text(line, tone)),
      ...present(...clashes, warning).map((line) => text(line, "warning")),
      text(lead, "strong"),
      next.length > 0 && text(next.join(" ")),
      ...row(
        main,
        state !== "reviewing.details" &&
          !isFixed &&
          newParts(trip).some(({ kind }) => kind === "flight") &&
          extrasButton(trip, format),
        !trip.draft.hotels[0] &&
          !isFixed &&
          !trip.bookingBeforeChange &&
          setButton(trip, words.addHotel, "hotel", "yes"),
        isFixed
          ? button(words.cancel, { do: "cancel", ...now })
          : newParts(trip).some(({ extras }) => !extras?.kept) &&
              button(words.back, { do: "back", ...now }),
        state !== "reviewing.details" && !isFixed && creditButton(trip, format),
        keepButton(trip, format),
        state !== "reviewing.details" &&
          (notes.length > 0 || (isOwn && !isFixed && !trip.bookingBeforeChange)) &&
          button(isOwn ? words.fixDetails : editTheirs, { do: "editDetails", ...now }),
        refusal && data.hasDesk && button(format.booking.talk, { do: "talk", trip: trip.id }),
      ),
      ...newParts(trip).flatMap(({ entry }) => conditionsOf(data.entry(entry).offer, format)),
    ),
  };
}
