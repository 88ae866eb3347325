// A price that rose between a yes and the purchase, and so was paid without asking again.
import { isWithin, totals, type Money } from "../../../travel/money.js";
import { exchangeCostOf, termsOf, type Offer } from "../../../travel/offers.js";
import { answersOf, isGranted, type Approval } from "../../../trip/approval/approval.js";
import type { BookedItem } from "../../../trip/booking/booking.js";
import type { Formatter } from "../../formatter.js";
import type { TripViewData } from "../../view-data.js";
import { partName } from "../part-names.js";

/** One for each part that stands, and that cost more than its approvers were shown. */
export function riseLines(data: TripViewData, approval: Approval, format: Formatter): string[] {
  if (!isGranted(approval)) return [];
  const askedLater = data.trip.approvals
    .filter(({ id }) => id > approval.id)
    .flatMap(({ covers }) => covers.map(({ entry }) => termsOf(data.entry(entry).offer)));
  const decidedAtMs =
    approval.outcome === "approved" ? (answersOf(approval).at(-1)?.atMs ?? 0) : approval.deadlineMs;
  return approval.covers.flatMap(({ entry }) => {
    const { offer, verdict } = data.entry(entry);
    const terms = termsOf(offer);
    const item = data.booking.items.find(({ bought }) => termsOf(bought) === terms);
    if (!item || askedLater.includes(terms)) return [];
    const shown = exchangeCostOf(offer) ?? offer.total;
    const paid = paidFor(item, offer, decidedAtMs);
    if (paid?.currency !== shown.currency || isWithin(paid, shown)) return [];
    const part = partName(data.trip, item.partId, format);
    const rose = format.approval.rose(part, format.money(shown), format.money(paid));
    // A part that needed no approval rises only with the traveller's own yes.
    return verdict.asks.length > 0 ? `${rose} ${format.cards.withinApproval}` : rose;
  });
}

/** The first payment since the decision. A later one is for something else, such as an exchange. */
function paidFor(item: BookedItem, asked: Offer, decidedAtMs: number): Money | undefined {
  const rows = item.transactions.filter(
    ({ atMs, amount }) => atMs >= decidedAtMs && amount.amountMinorUnits !== 0,
  );
  const isUnpaid = item.paid.length === 0 && !exchangeCostOf(asked);
  if (isUnpaid) return item.bought.total;
  return totals(rows.filter(({ atMs }) => atMs === rows[0]?.atMs).map(({ amount }) => amount))[0];
}
