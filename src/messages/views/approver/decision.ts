// What was decided about a request, and by whom.
import { answersOf, detourTo, type Approval } from "../../../trip/approval/approval.js";
import type { Formatter } from "../../formatter.js";
import type { TripViewData } from "../../view-data.js";
import type { Tone } from "../../view.js";
import { present } from "../blocks.js";
import { detourLines, holdersLine } from "../traveller/waiting.js";

export type Line = { line: string; tone: Tone };

export function decisionLines(data: TripViewData, approval: Approval, format: Formatter): Line[] {
  const words = format.approval;
  const { outcome } = approval;
  const answers = answersOf(approval).map(({ by, atMs, approved, upTo }): Line => {
    const standsFor = detourTo(approval, by, atMs)?.from;
    const who =
      standsFor && standsFor !== data.trip.travellerId && standsFor !== approval.admin
        ? format.waiting.onBehalfOf(data.nameOf(by), data.nameOf(standsFor))
        : data.nameOf(by);
    const line = (approved ? words.approvedBy : words.declinedBy)(who, format.moment(atMs));
    const limit = approval.netCost ? format.cards.upToOnChange : format.waiting.upTo;
    return {
      line: present(line, upTo && limit(format.money(upTo))).join(" "),
      tone: approved ? "good" : "danger",
    };
  });
  const rest = present(
    outcome === null && detourLines(approval, data, format).at(-1),
    outcome === null && words.waitingFor(holdersLine(data, format)),
    outcome !== null && outcome !== "approved" && outcome !== "declined" && words.outcomes[outcome],
  );
  return [...answers, ...rest.map((line): Line => ({ line, tone: "strong" }))];
}
