// The approver's card: enough to decide on a phone, and afterwards what was asked, decided and bought.
import type { TripViewData } from "../view-data.js";
import { minus, totals, type Money } from "../../travel/money.js";
import { isAddition } from "../../travel/extras.js";
import { exchangeCostOf, termsOf, vendorOf, type Offer } from "../../travel/offers.js";
import {
  answersOf,
  detourTo,
  holdersOf,
  isGranted,
  type Approval,
} from "../../trip/approval/approval.js";
import { changeIn } from "../../trip/approval/booking-change.js";
import { statusOf } from "../../trip/machine.js";
import { cheapest } from "../../trip/offers/ranking/rows.js";
import { shortlist } from "../../trip/offers/shortlist.js";
import type { EntryRef } from "../../trip/offers/listing.js";
import { answerFacts } from "../forms/answers.js";
import type { Block, View } from "../view.js";
import type { Formatter } from "../formatter.js";
import {
  beforeAndAfter,
  changeFacts,
  changeHeadline,
  netCostAt,
  type AskedChange,
} from "./approver/change.js";
import { decisionLines, type Line } from "./approver/decision.js";
import { isBooked, resultLines, standingLines } from "./approver/result.js";
import { answerBlocks, type OpenedAnswer } from "./approver/typed-answer.js";
import { button, foot, present, row, text, type Fact } from "./blocks.js";
import { onlookersBlocks } from "./booking/onlookers.js";
import { bareItem, brokenRules, offerItem, type Item } from "./offers.js";
import { hasBooking } from "./traveller/heading.js";
import { datesOf, titleOf } from "./traveller/request.js";
import { detourLines, protectionLine, talkBlocks } from "./traveller/waiting.js";
import { partName } from "./part-names.js";

/** The price of what is asked for. On a change, an exchanged ticket counts whole. */
export function totalsOf({ covers }: Approval, data: TripViewData): Money[] {
  return totals(covers.map(({ entry }) => data.entry(entry).offer.total));
}

export function approvalView(
  data: TripViewData,
  approval: Approval,
  readerId: string,
  format: Formatter,
  typed?: OpenedAnswer,
): View {
  const { trip } = data;
  const words = format.approval;
  const traveller = data.nameOf(trip.travellerId);
  const isOpen = holdersOf(approval).includes(readerId);
  const closedHeading = approval.netCost ? format.cards.changeRequest : words.request;
  const heading = (isOpen ? words.asks : closedHeading)(traveller);
  const verdicts = isOpen ? [] : verdictLines(data, approval, format);
  const comment = data.words(answersOf(approval).at(-1)?.comment);
  // The request can be changed once this approval is closed, and then no longer describes it.
  const isCurrent = approval.outcome === null;
  const title = titleOf(trip.draft, format);
  const cost = approval.netCost
    ? format.cards.changeCosts(format.money(...approval.netCost))
    : format.money(...totalsOf(approval, data));

  return {
    summary: present(heading, verdicts[0]?.line ?? cost).join(": "),
    blocks: present<Block>(
      { kind: "heading", text: heading },
      isCurrent &&
        text(
          approval.netCost
            ? format.cards.changeOf(title)
            : `${title} · ${datesOf(trip.draft, format)}`,
        ),
      isOpen &&
        detourTo(approval, readerId) &&
        text(detourLines(approval, data, format).join(" "), "subtle"),
      ...verdicts.map(({ line, tone }) => text(line, tone)),
      comment && { kind: "quote", text: comment },
      ...(isCurrent ? [] : [...boughtBlocks(data, format), text(format.cards.asked, "strong")]),
      ...askedBlocks(data, approval, isOpen, format),
      ...(isOpen ? decisionBlocks(data, approval, format, typed) : []),
      foot(format, { tripId: trip.id, sandbox: data.sandbox }),
    ),
  };
}

/** For a card whose request or task is so old that the trip no longer remembers it. */
export function earlierCardView(data: TripViewData, format: Formatter): View {
  const heading = format.cards.earlier(data.nameOf(data.trip.travellerId));
  return {
    summary: heading,
    blocks: [
      { kind: "heading", text: heading },
      text([format.approval.closed, ...standingLines(data, format)].join(" "), "strong"),
      foot(format, { tripId: data.trip.id, sandbox: data.sandbox }),
    ],
  };
}

/** What happened to a request, for its cards and for a click that comes too late. */
export function verdictLines(data: TripViewData, approval: Approval, format: Formatter): Line[] {
  return [...decisionLines(data, approval, format), ...resultLines(data, approval, format)];
}

function boughtBlocks(data: TripViewData, format: Formatter): Block[] {
  const { booking, nowMs } = data;
  // A purchase that was undone can still have cost something.
  const leftACost = booking.items.length === 0 && booking.paid.length > 0;
  return hasBooking(data) || leftACost
    ? [...onlookersBlocks(booking, format, nowMs), { kind: "divider" }]
    : [];
}

function askedBlocks(
  data: TripViewData,
  approval: Approval,
  isOpen: boolean,
  format: Formatter,
): Block[] {
  const words = format.approval;
  const reason = data.words(approval.reason);
  const warnings = present(
    isOpen && approval.restored && format.recovery.askedAgain,
    isOpen &&
      approval.slots.some(({ role, answer }) => role === "admission" && !answer) &&
      words.admission(data.nameOf(data.trip.travellerId)),
    ...approval.covers.map(({ was, entry }) => {
      const { offer } = data.entry(entry);
      return (
        was &&
        words.rose(nameOfListed(data, entry, format), format.money(was), format.money(offer.total))
      );
    }),
    ...approval.covers.flatMap(({ entry }) =>
      brokenRules(data.entry(entry), data, format, "other"),
    ),
  );
  const change = changeOf(data, approval);
  const facts: Block = { kind: "facts", facts: askedFacts(data, approval, isOpen, format) };
  const { suggestion } = approval;
  return present<Block>(
    change ? text(changeHeadline(data, change, format), "strong") : facts,
    ...warnings.map((warning) => text(warning, "warning")),
    reason && { kind: "quote", text: reason },
    ...talkBlocks(approval, data, format),
    ...(change
      ? [facts, ...beforeAndAfter(data, change, (offer) => badgesOf(offer, data, format), format)]
      : askedItems(data, approval, format)),
    ...(suggestion && approval.outcome === "replaced"
      ? [
          text(format.cards.offeredBy(data.nameOf(suggestion.by)), "strong"),
          bareItem(data.entry(suggestion.entry).offer, format),
        ]
      : []),
  );
}

/** A request that was stored without its change has it worked out, for as long as it waits. */
function changeOf(data: TripViewData, approval: Approval): AskedChange | undefined {
  const { netCost, outcome, covers } = approval;
  const isPending = outcome === null;
  const change = approval.change ?? (isPending ? changeIn(data.trip) : undefined);
  const offers = covers.map(({ entry }) => data.entry(entry).offer);
  return change && { ...change, offers, netCost: netCost ?? [], isPending };
}

function askedItems(data: TripViewData, approval: Approval, format: Formatter): Block[] {
  const offers = approval.covers.map(({ entry }) => data.entry(entry).offer);
  if (approval.outcome === null) return offers.map((offer) => offerItem(offer, format, data.nowMs));
  const isAsBought = isSettled(data) && offers.every((offer) => isBooked(offer, data.booking));
  if (isAsBought && !approval.netCost) return [];
  return offers.map((offer) => ({ ...bareItem(offer, format), ...badgesOf(offer, data, format) }));
}

function isSettled(data: TripViewData): boolean {
  return hasBooking(data) && data.booking.items.length > 0 && statusOf(data) === "booked";
}

function badgesOf(offer: Offer, data: TripViewData, format: Formatter): Pick<Item, "badges"> {
  return isSettled(data) && !isBooked(offer, data.booking)
    ? { badges: [format.cards.notInBooking] }
    : {};
}

function askedFacts(
  data: TripViewData,
  approval: Approval,
  isOpen: boolean,
  format: Formatter,
): Fact[] {
  const { trip } = data;
  const { covers, netCost, outcome } = approval;
  const change = changeOf(data, approval);
  const prices = totalsOf(approval, data);
  const ceilings = covers.map(({ ceiling }) => ceiling);
  const hasCeiling =
    (outcome === null || isGranted(approval)) &&
    !answersOf(approval).some(({ upTo }) => upTo) &&
    format.money(...ceilings) !== format.money(...prices);
  const label = outcome === null ? format.progress.total : format.cards.askedPrice;
  const costs = !netCost
    ? [{ label, value: format.money(...prices) }]
    : change
      ? changeFacts(change, format)
      : [{ label: format.booking.netCost, value: format.money(...netCost) }];
  return present(
    ...costs,
    hasCeiling &&
      (netCost
        ? {
            label: format.cards.netCeiling,
            value: format.money(...netCostAt(ceilings, prices, approval)),
          }
        : { label: format.waiting.ceiling, value: format.money(...ceilings) }),
    trip.requesterId !== trip.travellerId && {
      label: format.waiting.arrangedBy,
      value: data.nameOf(trip.requesterId),
    },
    ...(outcome === null ? answerFacts(data, format) : []),
    isOpen && { label: format.approval.decideBy, value: format.moment(approval.deadlineMs) },
  );
}

function decisionBlocks(
  data: TripViewData,
  approval: Approval,
  format: Formatter,
  typed?: OpenedAnswer,
): Block[] {
  const { approval: words, waiting } = format;
  const target = { trip: data.trip.id, approval: approval.id };
  const canStillChoose =
    approval.protection !== "after_the_fact" &&
    !approval.covers.every(({ entry }) => isAddition(data.entry(entry).offer));
  const offered =
    approval.suggestion &&
    offerItem(data.entry(approval.suggestion.entry).offer, format, data.nowMs).title;
  return present<Block>(
    ...(canStillChoose ? approval.covers.flatMap((cover) => alternative(data, cover, format)) : []),
    offered && text(waiting.offered(offered), "strong"),
    text(`${protectionLine(approval, format)} ${words.silence[approval.silence]}`, "subtle"),
    ...answerBlocks(data, target, format, typed),
    ...row(
      canStillChoose &&
        totalsOf(approval, data).length === 1 &&
        button(waiting.approveUpTo, { do: "approveUpTo", ...target }),
      button(waiting.ask, { do: "question", ...target }),
      canStillChoose && button(waiting.offer, { do: "suggest", ...target }),
      button(waiting.away, { do: "away" }),
    ),
  );
}

/** The cheapest that policy allows and that still fits what the traveller asked for. */
function alternative(
  data: TripViewData,
  cover: Approval["covers"][number],
  format: Formatter,
): Block[] {
  const { offer, verdict } = data.entry(cover.entry);
  if (verdict.standing === "in_policy" || isAddition(offer)) return [];
  const listFor = (trip: TripViewData["trip"]) =>
    shortlist(data.listing(cover.foundIn), trip, { exceptions: false, page: 0 });
  const wished = listFor(data.trip);
  // The traveller's wishes must not hide from an approver that the policy could have been kept.
  const list =
    wished.all.length > 0
      ? wished
      : listFor({ ...data.trip, draft: { ...data.trip.draft, wishes: [] } });
  const best = list.exceptions
    ? undefined
    : cheapest(list.all.filter((option) => termsOf(option.offer) !== termsOf(offer)))?.offer;
  if (!best)
    return [text(format.approval.noAlternative(nameOfListed(data, cover.entry, format)), "subtle")];
  const saving =
    best.total.currency === offer.total.currency ? minus(offer.total, best.total) : null;
  const lead = format.approval.alternative(
    saving && saving.amountMinorUnits > 0 ? format.money(saving) : null,
  );
  const { title, lines } = offerItem(best, format, data.nowMs);
  // "25.00 USD more" would read as more than the request, which it is cheaper than.
  const exchange = exchangeCostOf(best);
  const option = exchange
    ? `${vendorOf(best)} · ${format.cards.exchangeFor(format.money(exchange))}`
    : title;
  return [{ kind: "divider" }, text([`${lead}: ${option}`, ...lines].join("\n"), "subtle")];
}

function nameOfListed(data: TripViewData, { listingId }: EntryRef, format: Formatter): string {
  return partName(data.trip, data.listing(listingId).partId, format);
}
