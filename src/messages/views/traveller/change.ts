// Changing and cancelling a booking, and what is said when an airline does.
import type { TripViewData } from "../../view-data.js";
import { minus, nothingIn, type Money } from "../../../travel/money.js";
import { DROPPED_TRIAL } from "../../../travel/supply.js";
import { vendorOf } from "../../../travel/offers.js";
import { answersOf } from "../../../trip/approval/approval.js";
import { liveOrders, type Order, type Trip } from "../../../trip/context.js";
import { KINDS } from "../../../trip/kinds/kinds.js";
import { SELF_REPORTED } from "../../../trip/part.js";
import type { Block } from "../../view.js";
import type { Formatter } from "../../formatter.js";
import { button, present, row, text, type Body } from "../blocks.js";
import { offerItem } from "../offers.js";
import { failureLine } from "../outcome.js";
import { partName } from "../part-names.js";

/** The reference and whom to call: what someone needs at an airport, whatever else happens. */
export function disruptionLine(data: TripViewData, format: Formatter): string {
  const { orders, disruption } = data.trip;
  const order = orders.findLast(
    ({ partId, wasConfirmed }) => partId === disruption?.partId && wasConfirmed,
  );
  if (!order) return "";
  const { offer } = data.entry(order.entry);
  return format.booking.call(
    present(data.helpContact, vendorOf(offer)).join(format.offers.or),
    order.state.confirmation,
  );
}

/** Above whatever is being chosen, while a booking is being changed. */
export function changeBanner(data: TripViewData, format: Formatter): Block[] {
  const { bookingBeforeChange, disruption } = data.trip;
  if (!bookingBeforeChange) return [];
  if (!disruption) return [text(format.booking.changing, "subtle")];
  return [
    text(
      `${format.kinds[disruption.kind][disruption.what]} ${disruptionLine(data, format)}`,
      "danger",
    ),
  ];
}

export function whyUnchanged({ trip, nameOf }: TripViewData, format: Formatter): string | null {
  const words = format.booking;
  const approval = trip.approvals.at(-1);
  const refusal = approval && answersOf(approval).find(({ approved }) => !approved);
  const reasons: Partial<Record<string, string>> = {
    declined: words.changeDeclined(nameOf(refusal?.by ?? "")),
    expired: words.changeExpired,
    no_approver: words.changeUnroutable,
    quote_failed: words.quoteFailed,
    nothing_to_change: trip.unsold ? undefined : words.nothingToChange,
  };
  return trip.ending === "unchanged"
    ? (failureLine(trip, format) ?? reasons[trip.setback ?? ""] ?? null)
    : null;
}

export function unchangedLines(data: TripViewData, format: Formatter): Block[] {
  const { trip } = data;
  const why = whyUnchanged(data, format);
  const comment =
    trip.setback === "declined" &&
    data.words(trip.approvals.at(-1)?.slots.find(({ answer }) => answer?.comment)?.answer?.comment);
  // If a hotel failed, the flights may have been exchanged already, so "nothing changed" is not said.
  const stands = (!trip.failure || KINDS[trip.failure.kind].isEssential) && format.booking.stands;
  return why
    ? present<Block>(
        text(present(why, stands).join(" "), "warning"),
        comment && { kind: "quote", text: comment },
      )
    : [];
}

function moneyBack(
  paid: Money,
  refund: Money,
  credit: Money | null | undefined,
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
    comparable && isAny(lost) && words.fee(format.money(lost)),
  ).join(", ");
}

/** What the supplier says that cancelling would give back. */
export function cancelTermsOf(
  { supplier, cancelTerms, state }: Pick<Order, "supplier" | "cancelTerms" | "state">,
  format: Formatter,
): string {
  const words = format.booking;
  if (supplier === SELF_REPORTED) return words.onlyRecord;
  const quote = cancelTerms?.quote;
  if (!quote) return words.viaDesk;
  if (quote.token === DROPPED_TRIAL) return words.onlyTrial;
  return quote.refund || quote.credit
    ? moneyBack(
        state.charged,
        quote.refund ?? nothingIn(state.charged.currency),
        quote.credit,
        format,
      )
    : words.unknownRefund;
}

/** A cancelled order, with what was refunded. */
export function cancelledLine(order: Order, trip: Trip, format: Formatter): string {
  const { partId, supplier, state, cancelTerms } = order;
  const { total, charged, credit, confirmation } = state;
  const refund =
    charged.currency === total.currency ? minus(total, charged) : nothingIn(total.currency);
  const movedNoMoney = supplier === SELF_REPORTED || cancelTerms?.quote?.token === DROPPED_TRIAL;
  const terms = movedNoMoney
    ? cancelTermsOf(order, format)
    : moneyBack(total, refund, credit, format);
  return format.booking.cancelledPart(partName(trip, partId, format), confirmation || "–", terms);
}

export function cancelTermsBody(data: TripViewData, format: Formatter): Body {
  const { trip } = data;
  const words = format.booking;
  const lead = trip.setback === "refund_changed" ? words.refundChanged : words.cancelTerms;
  const done = trip.orders.filter(
    ({ state, cancelTerms }) =>
      state.status === "cancelled" && cancelTerms && trip.setback === "refund_changed",
  );
  const now = { trip: trip.id, round: trip.round };
  return {
    lead,
    blocks: [
      text(lead, "strong"),
      ...done.map((order) => text(cancelledLine(order, trip, format))),
      ...liveOrders(trip).map((order) => ({
        ...offerItem(data.entry(order.entry).offer, format, data.nowMs, "total"),
        warnings: [cancelTermsOf(order, format)],
      })),
      ...row(
        button(words.confirmCancel, { do: "confirm", ...now }, { style: "danger" }),
        button(words.keep, { do: "back", ...now }),
      ),
    ],
  };
}
