// Changing and cancelling a booking, and what is said when an airline does.
import { kindOf } from "../../../trip/part-id.js";
import { requestedParts } from "../../../trip/request/draft.js";
import type { TripViewData } from "../../view-data.js";
import { minus, nothingIn, type Money } from "../../../travel/money.js";
import { DROPPED_TRIAL, stakeIn } from "../../../travel/supply.js";
import { vendorOf } from "../../../travel/offers.js";
import { answersOf } from "../../../trip/approval/approval.js";
import type { BookedItem } from "../../../trip/booking/booking.js";
import { disruptedItem, standingOf } from "../../../trip/booking/standing.js";
import type { Transaction } from "../../../trip/booking/transactions.js";
import type { Order } from "../../../trip/context.js";
import { hasTag } from "../../../trip/machine.js";
import { isOnlyOffering } from "../../../trip/phases/after-sale/missing.js";
import { SELF_REPORTED } from "../../../trip/part.js";
import type { Block } from "../../view.js";
import type { Formatter } from "../../formatter.js";
import { button, present, row, text, type Body } from "../blocks.js";
import { shortfallBlocks } from "../budgets.js";
import { bookedItem, codeFacts, ticketFacts } from "../booking/items.js";
import { offerName } from "../booking/heading.js";
import { lossLine, moneyBackFrom, moneyFacts } from "../booking/money.js";
import { failureLine } from "../outcome.js";
import { partName } from "../part-names.js";
import { includedLine, unmetLines } from "./extras.js";
import { forgoButton, halfMadeDetails, halfMadeLead } from "./half-made.js";
import { lowerPriceWords } from "../../wording/money/lower-price.js";

/** What the airline or the hotel has done. Null if nothing. */
export function disruptionLead({ booking }: TripViewData, format: Formatter): string | null {
  const { kind, what } = disruptedItem(booking)?.disruption ?? {};
  return kind && what ? format.kinds[kind][what] : null;
}

/** The reference and whom to call: what someone needs at an airport, whatever else happens. */
export function disruptionLine({ booking, helpContact }: TripViewData, format: Formatter): string {
  const item = disruptedItem(booking);
  if (!item) return "";
  const whom = present(helpContact, vendorOf(item.bought)).join(format.offers.or);
  return format.booking.call(whom, item.confirmation);
}

/** Above whatever is being chosen, while a booking is being changed. */
export function changeBanner(data: TripViewData, format: Formatter): Block[] {
  const { state, trip, booking } = data;
  if (!trip.bookingBeforeChange) return [];
  if (trip.bookingBeforeChange.unfinished)
    return [text(format.booking.halfMade.ticketExchanged, "warning")];
  const disrupted = disruptionLead(data, format);
  if (disrupted) return [text(`${disrupted} ${disruptionLine(data, format)}`, "danger")];
  const halfMade = hasTag(state, "revisable") && halfMadeLead(data, format);
  // This card is also the receipt for what was bought.
  const receipt: Block = {
    kind: "facts",
    facts: [
      ...codeFacts(booking, format),
      ...ticketFacts(booking, format),
      ...moneyFacts(booking, format),
    ],
  };
  if (trip.bookingBeforeChange.asksDesk)
    return [text(restBookedLine(data, format), "strong"), receipt];
  // A traveller whose card an admin has turned into a list may need its codes at the airport.
  if (!halfMade)
    return [text(format.booking.changing, "subtle"), ...(trip.byAdmin ? [receipt] : [])];
  return [
    text(halfMade, "warning"),
    text(halfMadeDetails(data, format).join(" ")),
    receipt,
    ...(["drafting", "choosing", "withDesk"].includes(state) ? row(forgoButton(data, format)) : []),
    ...(isOnlyOffering(trip) ? [] : [text(format.booking.changing, "subtle")]),
  ];
}

/** What is booked, and what the travel desk has yet to find. */
export function restBookedLine({ trip }: TripViewData, format: Formatter): string {
  const { draft, bookingBeforeChange: before } = trip;
  const wanted = requestedParts(draft).filter(
    (id) => !before?.parts.some((part) => part.id === id),
  );
  const names = new Set(wanted.map((id) => format.kinds[kindOf(id)].name));
  return [...[...names].map(format.agency.stillWanted), format.agency.restBooked].join(" ");
}

/** The booking is as it was, with nothing that a supplier has cancelled and nothing missing. */
export function isIntact({ booking }: TripViewData): boolean {
  return ["booked", "moved_by_supplier", "self_reported"].includes(standingOf(booking));
}

export function whyUnchanged(data: TripViewData, format: Formatter): string | null {
  const { trip, nameOf } = data;
  const words = format.booking;
  const approval = trip.approvals.at(-1);
  const refusal = approval && answersOf(approval).find(({ approved }) => !approved);
  const reasons: Partial<Record<string, string>> = {
    declined: words.changeDeclined(nameOf(refusal?.by ?? "")),
    expired: words.changeExpired,
    no_approver: words.changeUnroutable,
    quote_failed: words.quoteFailed,
    saving_gone: lowerPriceWords[format.language].gone,
    would_double_stray: format.recovery.notBesideStray,
    stay_has_begun: words.stayHasBegun,
    part_has_begun: words.partHasBegun,
    nothing_to_change: trip.unsold
      ? undefined
      : unmetLines(data, format).join(" ") ||
        present(words.nothingToChange, includedLine(data, format)).join(" "),
  };
  // A change whose ticket was exchanged has been made in part, and still has its reason.
  const setback = reasons[trip.setback ?? ""] ?? null;
  if (trip.ending === "unchanged") return failureLine(trip, format) ?? setback;
  return trip.missing && setback;
}

export function unchangedLines(data: TripViewData, format: Formatter): Block[] {
  const { trip } = data;
  const why = whyUnchanged(data, format);
  const comment =
    trip.setback === "declined" &&
    data.words(trip.approvals.at(-1)?.slots.find(({ answer }) => answer?.comment)?.answer?.comment);
  const stands = isIntact(data) && format.booking.stands;
  return why
    ? present<Block>(
        text(present(why, stands).join(" "), "warning"),
        comment && { kind: "quote", text: comment },
        ...shortfallBlocks(data, format),
      )
    : [];
}

function moneyBack(
  paid: Money,
  refund: Money,
  credit: Money | null | undefined,
  rows: readonly Transaction[],
  format: Formatter,
): string {
  const words = format.booking;
  const back = [refund, credit].filter((amount) => amount?.currency === paid.currency);
  const lost = back.reduce<Money>((rest, amount) => (amount ? minus(rest, amount) : rest), paid);
  const isAny = (amount: Money | null | undefined): amount is Money =>
    (amount?.amountMinorUnits ?? 0) > 0;
  const comparable = refund.currency === paid.currency;
  return present(
    words.refund(format.money(refund)),
    isAny(credit) && words.credit(format.money(credit)),
    comparable && isAny(lost) && lossLine([lost], rows, format),
  ).join(", ");
}

/** What the supplier says that cancelling would give back. */
export function cancelTermsOf(
  { supplier, cancelTerms, state }: Pick<Order, "supplier" | "cancelTerms" | "state">,
  format: Formatter,
  transactions: readonly Transaction[] = [],
): string {
  const words = format.booking;
  if (supplier === SELF_REPORTED) return words.onlyRecord;
  const quote = cancelTerms?.quote;
  if (!quote) return words.viaDesk;
  if (quote.token === DROPPED_TRIAL) return words.onlyTrial;
  return quote.refund || quote.credit
    ? moneyBack(
        stakeIn(state),
        quote.refund ?? nothingIn(state.charged.currency),
        quote.credit,
        transactions.filter(({ orderKey }) => orderKey === `${supplier}:${state.id}`),
        format,
      )
    : words.unknownRefund;
}

/** What became of a cancelled order's money. */
export function moneyBackLine(item: BookedItem, { trip }: TripViewData, format: Formatter): string {
  if (item.supplier === SELF_REPORTED) return format.booking.onlyRecord;
  const order = trip.orders.find(({ reference }) => reference === item.reference);
  const wasTrial = order?.cancelTerms?.quote?.token === DROPPED_TRIAL;
  return wasTrial ? format.booking.onlyTrial : moneyBackFrom(item, format);
}

export function cancelledLine(item: BookedItem, data: TripViewData, format: Formatter): string {
  const name = partName(data.trip, item.partId, format);
  const line = format.booking.cancelledPart(
    name,
    item.confirmation || "–",
    moneyBackLine(item, data, format),
  );
  return `${offerName(item.bought, format)} · ${line}`;
}

export function cancelTermsBody(data: TripViewData, format: Formatter): Body {
  const { trip, booking } = data;
  const words = format.booking;
  const lead = trip.setback === "refund_changed" ? words.refundChanged : words.cancelTerms;
  const orderOf = (item: BookedItem): Order | undefined =>
    trip.orders.find(({ reference }) => reference === item.reference);
  const done = booking.cancelled.filter(
    (item) => orderOf(item)?.cancelTerms && trip.setback === "refund_changed",
  );
  const holdsUntilMs = Math.min(
    ...booking.items.map((item) => orderOf(item)?.cancelTerms?.quote?.expiresAtMs ?? Infinity),
  );
  const now = { trip: trip.id, round: trip.round };
  return {
    lead,
    blocks: [
      text(lead, "strong"),
      ...done.map((item) => text(cancelledLine(item, data, format))),
      ...booking.items.map((item) => {
        const order = orderOf(item);
        const warnings = order && [cancelTermsOf(order, format, item.transactions)];
        return { ...bookedItem(item, format, data.nowMs), warnings };
      }),
      ...present(
        holdsUntilMs < Infinity && text(words.quoteHolds(format.moment(holdsUntilMs)), "subtle"),
      ),
      ...row(
        button(words.confirmCancel, { do: "confirm", ...now }, { style: "danger" }),
        button(words.keep, { do: "back", ...now }),
      ),
    ],
  };
}
