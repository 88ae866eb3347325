// The approver's card: enough to decide on a phone, and afterwards what came of it.
import type { TripViewData } from "../view-data.js";
import { minus, totals, type Money } from "../../travel/money.js";
import { termsOf } from "../../travel/offers.js";
import { answersOf, detourTo, holdersOf, type Approval } from "../../trip/approval/approval.js";
import { cheapest, shortlist } from "../../trip/offers/shortlist.js";
import type { EntryRef } from "../../trip/offers/listing.js";
import { answerFacts } from "../forms/answers.js";
import { declineForm } from "../forms/reason.js";
import type { Block, Tone, View } from "../view.js";
import type { Formatter } from "../formatter.js";
import { button, foot, present, row, text } from "./blocks.js";
import { brokenRules, offerItem } from "./offers.js";
import { datesOf, titleOf } from "./traveller/request.js";
import { detourLines, holdersLine, protectionLine, talkBlocks } from "./traveller/waiting.js";
import { partName } from "./part-names.js";

export function totalsOf({ covers }: Approval, data: TripViewData): Money[] {
  return totals(covers.map(({ entry }) => data.entry(entry).offer.total));
}

export function approvalView(
  data: TripViewData,
  approval: Approval,
  readerId: string,
  format: Formatter,
): View {
  const { trip } = data;
  const words = format.approval;
  const traveller = data.nameOf(trip.travellerId);
  const isOpen = holdersOf(approval).includes(readerId);
  const entries = approval.covers.map(({ entry }) => data.entry(entry));
  const total = format.money(...totalsOf(approval, data));
  const ceiling = format.money(...approval.covers.map((cover) => cover.ceiling));
  const heading = (isOpen ? words.asks : words.request)(traveller);
  const verdicts = isOpen ? [] : verdictLines(data, approval, format);
  const reason = data.words(approval.reason);
  const comment = data.words(answersOf(approval).at(-1)?.comment);
  // The request can be changed once this approval is closed, and then no longer describes it.
  const isCurrent = approval.outcome === null;
  const facts = present(
    { label: format.progress.total, value: total },
    approval.netCost && { label: format.booking.netCost, value: format.money(...approval.netCost) },
    ceiling !== total && { label: format.waiting.ceiling, value: ceiling },
    trip.requesterId !== trip.travellerId && {
      label: format.waiting.arrangedBy,
      value: data.nameOf(trip.requesterId),
    },
    ...(isCurrent ? answerFacts(data, format) : []),
    isOpen && { label: words.decideBy, value: format.moment(approval.deadlineMs) },
  );
  const warnings = present(
    isOpen && approval.restored && format.recovery.askedAgain,
    isOpen &&
      approval.slots.some(({ role, answer }) => role === "admission" && !answer) &&
      words.admission(traveller),
    ...approval.covers.map(({ was, entry }) => {
      const { offer } = data.entry(entry);
      return (
        was &&
        words.rose(nameOfListed(data, entry, format), format.money(was), format.money(offer.total))
      );
    }),
    ...entries.flatMap((entry) => brokenRules(entry, data, format, "other")),
  );

  return {
    summary: present(heading, verdicts[0]?.line ?? total).join(": "),
    blocks: present<Block>(
      { kind: "heading", text: heading },
      isCurrent && text(`${titleOf(trip.draft, format)} · ${datesOf(trip.draft, format)}`),
      isOpen &&
        detourTo(approval, readerId) &&
        text(detourLines(approval, data, format).join(" "), "subtle"),
      ...verdicts.map(({ line, tone }) => text(line, tone)),
      comment && { kind: "quote", text: comment },
      { kind: "facts", facts },
      ...warnings.map((warning) => text(warning, "warning")),
      reason && { kind: "quote", text: reason },
      ...talkBlocks(approval, data, format),
      ...entries.map(({ offer }) => offerItem(offer, format, data.nowMs)),
      ...(isOpen ? decisionBlocks(data, approval, format) : []),
      foot(format, { tripId: trip.id, sandbox: data.sandbox }),
    ),
  };
}

function decisionBlocks(data: TripViewData, approval: Approval, format: Formatter): Block[] {
  const { approval: words, waiting } = format;
  const target = { trip: data.trip.id, approval: approval.id };
  const canStillChoose = approval.protection !== "after_the_fact";
  const offered =
    approval.suggestion &&
    offerItem(data.entry(approval.suggestion.entry).offer, format, data.nowMs).title;
  return present<Block>(
    ...(canStillChoose ? approval.covers.flatMap((cover) => alternative(data, cover, format)) : []),
    offered && text(waiting.offered(offered), "strong"),
    text(`${protectionLine(approval, format)} ${words.silence[approval.silence]}`, "subtle"),
    ...row(
      button(words.approve, { do: "approve", ...target }, { style: "primary" }),
      button(
        words.decline,
        { do: "decline", ...target },
        { style: "danger", form: declineForm(format) },
      ),
    ),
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

/** A short new message about a card that this person already has. */
export function reminderView(
  why: keyof Formatter["waiting"]["reminders"],
  data: TripViewData,
  approval: Approval,
  format: Formatter,
): View {
  const line = format.waiting.reminders[why](
    data.nameOf(data.trip.travellerId),
    format.moment(approval.deadlineMs),
  );
  const summary = present(
    line,
    why === "ended" && verdictLines(data, approval, format).at(-1)?.line,
  ).join(" ");
  return {
    summary,
    blocks: [text(summary), text(`${format.waiting.seeCard} ${data.trip.id}`, "subtle")],
  };
}

/** What happened to a request, for its cards and for a click that comes too late. */
export function verdictLines(
  data: TripViewData,
  approval: Approval,
  format: Formatter,
): { line: string; tone: Tone }[] {
  const words = format.approval;
  const { outcome } = approval;
  const answers = answersOf(approval).map(({ by, atMs, approved, upTo }) => {
    const standsFor = detourTo(approval, by, atMs)?.from;
    const who =
      standsFor && standsFor !== data.trip.travellerId
        ? format.waiting.onBehalfOf(data.nameOf(by), data.nameOf(standsFor))
        : data.nameOf(by);
    const line = (approved ? words.approvedBy : words.declinedBy)(who, format.moment(atMs));
    return {
      line: present(line, upTo && format.waiting.upTo(format.money(upTo))).join(" "),
      tone: approved ? ("good" as const) : ("danger" as const),
    };
  });
  const rest = present(
    outcome === null && detourLines(approval, data, format).at(-1),
    outcome === null && words.waitingFor(holdersLine(data, format)),
    outcome !== null && outcome !== "approved" && outcome !== "declined" && words.outcomes[outcome],
    outcome === "restored" && isBookedAsAsked(data, approval) && words.booked,
    (outcome === "approved" || outcome === "accepted_by_silence") && sequel(data, approval, format),
  );
  return [...answers, ...rest.map((line) => ({ line, tone: "strong" as const }))];
}

function isBookedAsAsked({ trip, state, ...data }: TripViewData, { covers }: Approval): boolean {
  const asked = covers.map(({ entry }) => termsOf(data.entry(entry).offer));
  return state === "booked" && trip.parts.some(({ terms }) => asked.includes(terms));
}

function sequel(data: TripViewData, approval: Approval, format: Formatter): string | null {
  const { trip, state } = data;
  if (approval.protection === "after_the_fact") return format.booking.afterTheFact;
  if (trip.approvals.at(-1)?.id !== approval.id) return format.approval.superseded;
  if (state === "cancelled" && trip.bookingGeneration > 0) return format.approval.cancelledSince;
  const wasBought = approval.covers.every(({ entry }) => {
    const { offer, verdict } = data.entry(entry);
    return (
      verdict.asks.length === 0 ||
      trip.parts.some(({ terms, provision }) => terms === termsOf(offer) || provision)
    );
  });
  if (!wasBought || state === "notBooked" || state === "cancelled" || state === "expired")
    return format.approval.notBought;
  return state === "booked" ? format.approval.booked : null;
}

/** The cheapest that policy allows and that still fits what the traveller asked for. */
function alternative(
  data: TripViewData,
  cover: Approval["covers"][number],
  format: Formatter,
): Block[] {
  const { offer, verdict } = data.entry(cover.entry);
  if (verdict.standing === "in_policy") return [];
  const list = shortlist(data.listing(cover.foundIn), data.trip, { exceptions: false, page: 0 });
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
  return [{ kind: "divider" }, text([`${lead}: ${title}`, ...lines].join("\n"), "subtle")];
}

function nameOfListed(data: TripViewData, { listingId }: EntryRef, format: Formatter): string {
  return partName(data.trip, data.listing(listingId).partId, format);
}
