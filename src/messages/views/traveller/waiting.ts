// What the traveller sees while a request waits, and the parts of it that the approver sees too.
import type { TripViewData } from "../../view-data.js";
import {
  answersOf,
  holdersOf,
  type Approval,
  type Detour,
} from "../../../trip/approval/approval.js";
import { newParts } from "../../../trip/parts-and-orders.js";
import { unfitParts } from "../../../trip/phases/choosing/wishing.js";
import { isAgreed } from "../../../trip/part.js";
import { exchangeCostOf } from "../../../travel/offers.js";
import { shortForm, wordsField } from "../../forms/reason.js";
import type { Block } from "../../view.js";
import type { Formatter } from "../../formatter.js";
import { byAdminWords } from "../../wording/by-admin.js";
import { button, present, row, text, type Body } from "../blocks.js";
import { judgedItem } from "../offers.js";
import { partName } from "../part-names.js";
import { termsBlocks } from "./review.js";
import { askedBlocks } from "../pre-approval/traveller.js";

export function holdersLine({ trip, nameOf }: TripViewData, format: Formatter): string {
  const approval = trip.approvals.at(-1);
  const holders = approval ? holdersOf(approval) : [];
  const slots =
    approval?.slots.filter(
      (slot) => !slot.answer && slot.personIds.every((id) => holders.includes(id)),
    ) ?? [];
  const names = slots.map((slot) => slot.personIds.map(nameOf).join(format.offers.or));
  return [...new Set(names)].join(format.offers.and);
}

/** Why the request is where it is, oldest first. */
export function detourLines(
  approval: Approval,
  { trip, nameOf }: TripViewData,
  { waiting, language }: Formatter,
): string[] {
  const holders = holdersOf(approval);
  const ended = approval.detours.filter(({ endedAtMs }) => endedAtMs !== undefined);
  const stoodIn = ended.flatMap(({ to }) => to).filter((id) => !holders.includes(id));
  const lineFor = (from: string, why: Detour["why"]): string =>
    why === "own_trip" && from !== trip.travellerId && from !== trip.requesterId
      ? byAdminWords[language].cannotApprove(nameOf(from))
      : waiting.detours[why](nameOf(from));
  const lines = approval.detours.map(({ from, why, byToken, endedAtMs }) =>
    endedAtMs === undefined
      ? !stoodIn.includes(from) &&
        (byToken ? waiting.movedByToken(nameOf(from)) : lineFor(from, why))
      : holders.includes(from) && waiting.isBack(nameOf(from)),
  );
  return [...new Set(present(...lines))];
}

export function protectionLine({ protection }: Approval, format: Formatter): string {
  return format.waiting.protection[protection];
}

export function talkBlocks({ talk }: Approval, data: TripViewData, format: Formatter): Block[] {
  return talk.flatMap(({ by, question, text: digest }): Block[] => [
    text((question ? format.waiting.asks : format.waiting.replied)(data.nameOf(by)), "subtle"),
    { kind: "quote", text: data.words(digest) },
  ]);
}

export function waitingBody(data: TripViewData, format: Formatter): Body {
  const { trip, nameOf } = data;
  const { progress, waiting: words } = format;
  const approval = trip.approvals.at(-1);
  const lead = progress.waitingFor(holdersLine(data, format));
  if (!approval) return { lead, blocks: [] };
  const soFar = answersOf(approval).map(({ by }) => nameOf(by));
  const reason = data.words(approval.reason);
  const target = { trip: trip.id, approval: approval.id };
  const isAsked = approval.talk.at(-1)?.question === true;
  const wantsYes = !newParts(trip).every(isAgreed);
  const isUnfit = unfitParts(trip).length > 0;
  const now = { trip: trip.id, round: trip.round };
  const state = present(
    ...detourLines(approval, data, format),
    soFar.length > 0 && progress.approvedBy(soFar.join(format.offers.and)),
    progress.until(format.moment(approval.deadlineMs)),
    !approval.ahead && protectionLine(approval, format),
    approval.nudgedAtMs !== null && words.nudged,
  );
  const form = shortForm(
    words.reply,
    wordsField("reply", words.replyLabel),
    format,
    data.words(approval.talk.at(-1)?.text),
  );
  return {
    lead,
    blocks: present<Block>(
      text(lead, "strong"),
      wantsYes && text(`${format.recovery.restored} ${format.recovery.confirmAgain}`, "warning"),
      ...trip.parts.map(
        ({ id, was, total }) =>
          was &&
          text(
            format.approval.rose(
              partName(trip, id, format),
              format.money(was),
              format.money(total),
            ),
            "warning",
          ),
      ),
      text(state.join(" ")),
      ...(askedBlocks(data, format) ?? termsBlocks(data, format)),
      reason && !approval.ahead && { kind: "quote", text: reason },
      ...talkBlocks(approval, data, format),
      isAsked && text(words.typeReply, "strong"),
      ...suggestionBlocks(approval, data, format),
      isUnfit && text(format.wishes.stillWaiting, "warning"),
      ...row(
        wantsYes &&
          button(format.recovery.confirm, { do: "confirm", ...now }, { style: "primary" }),
        isAsked && button(words.reply, { do: "reply", ...target }, { style: "primary", form }),
        isUnfit && button(format.wishes.chooseAgain, { do: "back", ...now }),
        button(words.nudge, { do: "nudge", ...target }),
        button(progress.withdraw, { do: "cancel", ...now }),
        data.hasDesk && button(format.booking.talk, { do: "talk", trip: trip.id }),
      ),
    ),
  };
}

function suggestionBlocks(
  { id, suggestion }: Approval,
  data: TripViewData,
  format: Formatter,
): Block[] {
  if (!suggestion) return [];
  const entry = data.entry(suggestion.entry);
  const { offer } = entry;
  const { partId } = data.listing(suggestion.entry.listingId);
  const others = newParts(data.trip).filter((part) => part.id !== partId);
  const total = format.money(
    exchangeCostOf(offer) ?? offer.total,
    ...others.map((part) => part.netCost ?? part.total),
  );
  const { listingId: listing, index } = suggestion.entry;
  const accept = button(
    format.waiting.accept(total),
    { do: "takeSuggestion", trip: data.trip.id, approval: id, listing, index },
    { style: "primary" },
  );
  return [
    { kind: "divider" },
    text(format.waiting.suggests(data.nameOf(suggestion.by)), "strong"),
    judgedItem(entry, data, format),
    ...row(accept),
  ];
}
