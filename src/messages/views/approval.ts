// The approver's card: enough to decide on a phone, and afterwards what was asked, decided and bought.
import { answersOf, detourTo, holdersOf, type Approval } from "../../trip/approval/approval.js";
import type { Formatter } from "../formatter.js";
import type { TripViewData } from "../view-data.js";
import type { Block, View } from "../view.js";
import { askedFor, totalsOf } from "./approver/asked.js";
import { decisionLines, type Line } from "./approver/decision.js";
import { openBlocks } from "./approver/open-card.js";
import { resultLines, standingLines } from "./approver/result.js";
import type { OpenedAnswer } from "./approver/typed-answer.js";
import { byAdminWords } from "../wording/by-admin.js";
import { foot, present, text } from "./blocks.js";
import { onlookersBlocks } from "./booking/onlookers.js";
import { hasBooking } from "./traveller/heading.js";
import { datesOf, titleOf } from "./traveller/request.js";
import { detourLines } from "./traveller/waiting.js";
import { preApprovalView } from "./pre-approval/approver.js";
import { netCostPhrase } from "./net-cost.js";

export function approvalView(
  data: TripViewData,
  approval: Approval,
  readerId: string,
  format: Formatter,
  typed?: OpenedAnswer,
): View {
  const { ahead } = approval;
  if (ahead) return preApprovalView(data, { ...approval, ahead }, readerId, format, typed);
  const { trip } = data;
  const words = format.approval;
  const traveller = data.nameOf(trip.travellerId);
  const isOpen = holdersOf(approval).includes(readerId);
  const closedHeading = approval.netCost ? format.cards.changeRequest : words.request;
  const heading = approval.admin
    ? byAdminWords[format.language][isOpen ? "asks" : "request"](
        data.nameOf(approval.admin),
        traveller,
      )
    : (isOpen ? words.asks : closedHeading)(traveller);
  const verdicts = isOpen ? [] : verdictLines(data, approval, format);
  const comment = data.words(answersOf(approval).at(-1)?.comment);
  // The request can be changed once this approval is closed, and then no longer describes it.
  const isCurrent = approval.outcome === null;
  const title = titleOf(trip.draft, format);
  const cost = approval.netCost
    ? netCostPhrase(approval.netCost, format)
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
      ...(isOpen ? openBlocks(data, approval, format, typed) : askedBlocks(data, approval, format)),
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

function askedBlocks(data: TripViewData, approval: Approval, format: Formatter): Block[] {
  const { headline, costs, context, warnings, reason, details } = askedFor(
    data,
    approval,
    false,
    format,
  );
  const facts: Block = { kind: "facts", facts: [...costs, ...context] };
  return present<Block>(
    headline ?? facts,
    ...warnings,
    reason && { kind: "quote", text: reason },
    headline && facts,
    ...details,
  );
}
