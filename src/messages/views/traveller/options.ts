// The list of options, and an account of what is not on it.
import { openTaskOf } from "../../../trip/agency/tasks.js";
import type { TripViewData } from "../../view-data.js";
import { checkTopic } from "../../../policy/wording/checks.js";
import { partIn, type Trip } from "../../../trip/context.js";
import type { Listing } from "../../../trip/offers/listing.js";
import { MAX_CHANGES, MAX_SEARCHES } from "../../../trip/request/shopping-list.js";
import {
  PAGE_SIZE,
  shortlist,
  type Option,
  type Shortlist,
} from "../../../trip/offers/shortlist.js";
import { FLIGHT } from "../../../trip/part-id.js";
import type { Block, Button } from "../../view.js";
import type { Formatter } from "../../formatter.js";
import { messageKind } from "../../kinds/kinds.js";
import { button, present, row, text, type Body } from "../blocks.js";
import { bookedItem } from "../booking/items.js";
import { judgedItem, offerItem, whoIsAsked } from "../offers.js";
import { gaveWay, nothingFits } from "../wishes/unmet.js";
import { keepButton, planButton } from "./request.js";

const NEAR_LIMIT = 3;

export function optionsBody(data: TripViewData, format: Formatter): Body {
  const { trip } = data;
  const words = format.offers;
  const again = button(format.request.searchAgain, {
    do: "searchAgain",
    trip: trip.id,
    round: trip.round,
  });
  if (!trip.list) return { lead: "", blocks: row(again) };
  const listing = data.listing(trip.list.listingId);
  const list = shortlist(listing, trip, trip.list);
  const { kind } = listing;
  const first = list.page * PAGE_SIZE + 1;
  const heading = format.kinds[kind][list.exceptions ? "beyond" : "within"];
  const lead =
    list.shown.length > 0
      ? `${heading} (${words.showing(first, first + list.shown.length - 1, list.all.length)})`
      : (nothingFits(data, list, format) ?? format.kinds[kind].none);
  const isOld = list.shown.some(({ offer }) => offer.expiresAtMs <= data.nowMs);
  const nearLimit =
    trip.searches >= MAX_SEARCHES - NEAR_LIMIT || trip.changes >= MAX_CHANGES - NEAR_LIMIT;
  const now = { trip: trip.id, round: trip.round };
  const viaAgency = data.agency.includes(kind) || openTaskOf(trip, "quote") !== undefined;
  const listed = list.all.map(({ offer }) => offer);
  const extras = messageKind(kind).listExtras(trip, listed, format);
  const smallPrint = present(leftOut(list, format), ...extras.notes, isOld && words.oldPrices);

  return {
    lead,
    blocks: present<Block>(
      ...chosenFlight(data, format),
      ...caveats(data, listing, list, format).map((caveat) => text(caveat, "warning")),
      text(lead, "strong"),
      summaryOf(listing, list, format),
      ...list.shown.map((option, index) =>
        optionItem(option, first + index, { data, listing, format }),
      ),
      smallPrint.length > 0 && text(smallPrint.join(" "), "subtle"),
      nearLimit && text(format.request.nearLimit, "warning"),
      ...row(
        ...browseButtons(trip, listing, list, format),
        ...extras.buttons,
        (isOld || list.shown.length === 0) && again,
        viaAgency &&
          !openTaskOf(trip, "quote") &&
          button(format.agency.askDesk, { do: "askDesk", ...now }),
        viaAgency && button(format.agency.ownQuote, { do: "ownQuote", ...now }),
        planButton(trip, format.request.change),
        keepButton(trip, format),
        data.hasDesk &&
          (trip.disruption !== null || list.shown.length === 0) &&
          button(format.booking.talk, { do: "talk", trip: trip.id }),
      ),
      ...row(...extras.filters),
    ),
  };
}

export function chosenFlight(data: TripViewData, format: Formatter): Block[] {
  const part = data.trip.list?.partId === FLIGHT ? undefined : partIn(data.trip, FLIGHT);
  if (!part) return [];
  const bought = data.booking.items.find(({ reference }) => reference === part.order);
  const item = bought
    ? bookedItem(bought, format, data.nowMs)
    : offerItem(data.entry(part.entry).offer, format, data.nowMs);
  return [{ ...item, title: `${format.progress.yourFlight}: ${item.title}` }, { kind: "divider" }];
}

function optionItem(
  option: Option,
  number: number,
  { data, listing, format }: { data: TripViewData; listing: Listing; format: Formatter },
): Block {
  const words = format.offers;
  const { verdict, index, badges } = option;
  const item = judgedItem(option, data, format);
  const action = { do: "pick", trip: data.trip.id, listing: listing.id, index } as const;
  const inPolicy = verdict.standing === "in_policy";
  return {
    ...item,
    title: `${number}. ${item.title}`,
    badges: [...badges.map((badge) => words.badges[badge]), ...(item.badges ?? [])],
    smallPrint: present(
      item.smallPrint,
      verdict.asks.length > 0 && words.goesTo(whoIsAsked(verdict.asks, data, format)),
    ).join(" · "),
    button: inPolicy
      ? button(words.book, action, { style: "primary" })
      : button(words.requestApproval, action),
  };
}

/** A model's summary is shown only above the same options that it was checked against. */
function summaryOf({ summary }: Listing, list: Shortlist, format: Formatter): Block | null {
  const fits =
    summary?.language === format.language &&
    summary.indexes.join() === list.shown.map(({ index }) => index).join();
  return fits ? text(summary.text) : null;
}

function caveats(
  data: TripViewData,
  listing: Listing,
  list: Shortlist,
  format: Formatter,
): string[] {
  const words = format.offers;
  return present(
    list.exceptions && list.inPolicy === 0 && list.all.length > 0 && words.noneWithin,
    data.trip.list?.exceptions && !list.exceptions && words.noneToApprove,
    ...gaveWay(data, listing, list, format),
    list.budgetIgnored && words.budgetIgnored,
    listing.silent.length > 0 && words.silent(listing.silent.join(", ")),
  );
}

function leftOut(
  { brokenRules, overBudget, unwanted }: Shortlist,
  format: Formatter,
): string | false {
  const words = format.offers;
  const topics = new Map<string, number>();
  for (const check of brokenRules) {
    const topic = checkTopic(check, format.language);
    topics.set(topic, (topics.get(topic) ?? 0) + 1);
  }
  const reasons = present(
    ...[...topics].map(([topic, count]) => words.byPolicy(count, topic)),
    overBudget > 0 && words.overBudget(overBudget),
    unwanted > 0 && words.unwanted(unwanted),
  );
  return reasons.length > 0 && words.leftOut(brokenRules.length + overBudget + unwanted, reasons);
}

function browseButtons(trip: Trip, listing: Listing, list: Shortlist, format: Formatter): Button[] {
  const words = format.offers;
  const to = (label: string, exceptions: boolean, page: number): Button =>
    button(label, { do: "browse", trip: trip.id, listing: listing.id, exceptions, page });
  return present(
    list.all.length > (list.page + 1) * PAGE_SIZE && to(words.more, list.exceptions, list.page + 1),
    list.page > 0 && to(words.firstPage, list.exceptions, 0),
    !list.exceptions && list.approvable > 0 && to(words.requestException, true, 0),
    list.exceptions && list.inPolicy > 0 && to(words.withinPolicy, false, 0),
  );
}
