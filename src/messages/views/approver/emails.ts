// What an approver is told by email.
import { answersOf, type Approval } from "../../../trip/approval/approval.js";
import type { Formatter } from "../../formatter.js";
import type { TripViewData } from "../../view-data.js";
import type { View } from "../../view.js";
import { approvalView } from "../approval.js";
import { foot, present, text } from "../blocks.js";
import { reminderLine } from "./reminders.js";
import { decisionLines } from "./decision.js";

/** The card, in an email or on its page. Whatever the policy says, silence accepts no emailed request. */
export function emailedApprovalView(
  data: TripViewData,
  approval: Approval,
  readerId: string,
  format: Formatter,
): View {
  return approvalView(data, { ...approval, silence: "expire" }, readerId, format);
}

/** A reminder repeats the request, since in a mailbox nothing is "above". */
export function requestEmail(
  data: TripViewData,
  approval: Approval,
  readerId: string,
  format: Formatter,
  why?: keyof Formatter["waiting"]["reminders"],
): View {
  const card = emailedApprovalView(data, approval, readerId, format);
  if (!why) return card;
  const summary = reminderLine(why, data, approval, format);
  return { summary, blocks: [text(summary, "strong"), ...card.blocks] };
}

/** It tells only of answers and of how the request ended, which stay true whatever is then bought. */
export function closedEmail(
  data: TripViewData,
  approval: Approval,
  readerId: string,
  format: Formatter,
): View {
  const traveller = data.nameOf(data.trip.travellerId);
  const answers = answersOf(approval);
  const lines = decisionLines(data, approval, format);
  const lasting = approval.outcome === null ? lines.slice(0, answers.length) : lines;
  const theirs = lines[answers.findIndex(({ by }) => by === readerId)];
  const heading = theirs
    ? format.approval.request(traveller)
    : format.cards.noAnswerNeeded(traveller);
  return {
    summary: present(heading, theirs?.line).join(": "),
    blocks: [
      { kind: "heading", text: heading },
      ...lasting.map(({ line, tone }) => text(line, tone)),
      foot(format, { tripId: data.trip.id, sandbox: data.sandbox }),
    ],
  };
}
