// A change to a booking, as before and after, with everything that it adds and loses.
import { times, type Money } from "../../../travel/money.js";
import { exchangeCostOf, type Offer } from "../../../travel/offers.js";
import type { Approval, BookingChange } from "../../../trip/approval/approval.js";
import { lossOn } from "../../../trip/approval/booking-change.js";
import type { Formatter } from "../../formatter.js";
import type { TripViewData } from "../../view-data.js";
import type { Block } from "../../view.js";
import { present, text, type Fact } from "../blocks.js";
import { bareItem } from "../offers.js";

type OldOrder = BookingChange["orders"][number];

function isAny(amount: Money | null | undefined): amount is Money {
  return (amount?.amountMinorUnits ?? 0) !== 0;
}

/** `after` is the new flights and rooms. */
export function beforeAndAfter(
  data: TripViewData,
  { orders }: BookingChange,
  after: Block[],
  format: Formatter,
): Block[] {
  const before = orders.map((order): Block => {
    const offer = { ...data.entry(order.entry).offer, total: order.total };
    const fate = order.fate === "cancelled" ? cancelling(order, format) : format.cards[order.fate];
    const item = bareItem(offer, format, "total");
    return order.fate === "kept"
      ? { ...item, lines: [...item.lines, fate] }
      : { ...item, warnings: [fate] };
  });
  return [
    ...(before.length > 0 ? [text(format.cards.before, "strong"), ...before] : []),
    text(format.cards.after, "strong"),
    ...after,
  ];
}

function cancelling(order: OldOrder, format: Formatter): string {
  const { refund, credit } = order;
  const words = format.booking;
  if (!refund && !credit) return format.cards.cancelsUnquoted;
  const lost = lossOn(order);
  const sums = present(
    isAny(refund) && words.refund(format.money(refund)),
    isAny(credit) && words.credit(format.money(credit)),
    isAny(lost) && words.fee(format.money(lost)),
  );
  return format.cards.cancels(sums.join(", ") || words.refund(format.money(order.charged)));
}

/** The sum, in the order in which it is worked out. Lost money and credit were paid already. */
export function changeFacts(
  { paid, orders }: BookingChange,
  offers: Offer[],
  netCost: Money[],
  format: Formatter,
): Fact[] {
  const words = format.cards;
  const sum = (amounts: (Money | null | undefined)[]): string =>
    format.money(...amounts.filter(isAny));
  const fees = offers.map((offer) => (offer.kind === "flight" ? offer.exchange?.fee : null));
  const facts = [
    { label: words.paidBefore, value: sum(paid) || format.booking.nothing },
    { label: words.added, value: sum(offers.map((offer) => exchangeCostOf(offer) ?? offer.total)) },
    { label: words.changeFee, value: sum(fees) },
    { label: words.refunded, value: sum(orders.map(({ refund }) => refund)) },
    { label: format.booking.netCost, value: format.money(...netCost) },
    { label: words.newTotal, value: format.money(...paid, ...netCost) },
    { label: words.lost, value: sum(orders.map(lossOn)) },
    { label: words.credit, value: sum(orders.map(({ credit }) => credit)) },
  ];
  return facts.filter(({ value }) => value);
}

/**
 * A ceiling limits the price of the new flights and rooms, and an exchanged ticket counts in it
 * whole. This is the most that the change can then cost on top.
 */
export function netCostAt(ceilings: Money[], prices: Money[], { netCost }: Approval): Money[] {
  return [...(netCost ?? []), ...ceilings, ...prices.map((price) => times(price, -1))];
}
