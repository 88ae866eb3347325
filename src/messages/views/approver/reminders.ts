// Short new messages about a card that an approver already has, since an edit notifies nobody.
import { holdersOf, type Approval } from "../../../trip/approval/approval.js";
import type { Formatter } from "../../formatter.js";
import type { TripViewData } from "../../view-data.js";
import type { View } from "../../view.js";
import { present, text } from "../blocks.js";
import { decisionLines } from "./decision.js";

type Reminder = keyof Formatter["waiting"]["reminders"];

/** These ask for an answer, so they are reworded once none is wanted. */
export function asksForAnswer(why: Reminder): boolean {
  return why !== "ended" && why !== "reply";
}

export function reminderLine(
  why: Reminder,
  { trip, nameOf }: TripViewData,
  { talk, deadlineMs }: Approval,
  format: Formatter,
): string {
  // An arranger or an admin may have replied, and not the traveller.
  const replier = why === "reply" ? talk.findLast(({ question }) => !question)?.by : undefined;
  return format.waiting.reminders[why](
    nameOf(replier ?? trip.travellerId),
    format.moment(deadlineMs),
  );
}

export function reminderView(
  why: Reminder,
  data: TripViewData,
  approval: Approval,
  readerId: string,
  format: Formatter,
): View {
  const traveller = data.nameOf(data.trip.travellerId);
  if (asksForAnswer(why) && !holdersOf(approval).includes(readerId))
    return aboutCard(format.cards.noAnswerNeeded(traveller), data, format);
  const line = present(
    reminderLine(why, data, approval, format),
    why === "ended" && decisionLines(data, approval, format).at(-1)?.line,
  );
  return aboutCard(line.join(" "), data, format);
}

function aboutCard(summary: string, { trip }: TripViewData, format: Formatter): View {
  return {
    summary,
    blocks: [text(summary), text(`${format.waiting.seeCard} ${trip.id}`, "subtle")],
  };
}
