// Short answers that belong to no trip's status message.
import type { Remark } from "../outbound.js";
import type { Block, Button, View, LinkButton } from "../view.js";
import type { Formatter } from "../formatter.js";
import { PART_KINDS } from "../../travel/offers.js";
import type { Trip } from "../../trip/context.js";
import { button, foot, present, row, text } from "./blocks.js";
import { titleOf } from "./traveller/request.js";

const WITH_FORM: Remark[] = [
  "help",
  "welcome",
  "not_understood",
  "too_long",
  "no_trip",
  "started_over",
  "started_over_keeping",
];
const WITH_TALK: Remark[] = ["which_part", "less_than_a_part", "cannot_change", "cannot_cancel"];

/** What a remark is about: a trip, or somebody's words. */
export type RemarkSubject = { trip?: Trip; quote?: string; hasDesk?: boolean };

/** Its places, which stay true for longer than its dates. */
export function tripLine(trip: Trip, format: Formatter): string {
  return `${titleOf((trip.bookingBeforeChange ?? trip).draft, format)} (${trip.id})`;
}

export function remarkView(
  remark: Remark,
  format: Formatter,
  { trip, quote, hasDesk }: RemarkSubject = {},
): View {
  const summary = format.replies.remarks[remark];
  return {
    summary,
    blocks: present<Block>(
      trip && text(tripLine(trip, format), "strong"),
      quote && { kind: "quote", text: quote },
      text(summary),
      ...row(
        WITH_FORM.includes(remark) && button(format.request.useForm, { do: "plan", trip: null }),
        trip &&
          hasDesk &&
          WITH_TALK.includes(remark) &&
          button(format.booking.talk, { do: "talk", trip: trip.id }),
      ),
      foot(format),
    ),
  };
}

export function linesView(lines: string[], format: Formatter): View {
  return { summary: lines[0] ?? "", blocks: [text(lines.join("\n")), foot(format)] };
}

export function promptView(
  summary: string,
  buttons: (Button | LinkButton)[],
  format: Formatter,
): View {
  return { summary, blocks: [text(summary), ...row(...buttons), foot(format)] };
}

/** One that does not sign them in leads to single sign-on. */
export type ConsoleLink = { url: string; signsIn: boolean };

export function consoleView(link: ConsoleLink | null, format: Formatter): View {
  const { intro, bySso, label, refusal } = format.replies.console;
  if (!link) return linesView([refusal], format);
  return promptView(link.signsIn ? intro : bySso, [{ label, url: link.url }], format);
}

export function exportView(tripId: string, link: ConsoleLink | null, format: Formatter): View {
  const view = consoleView(link, format);
  if (!link) return view;
  const summary = format.personal.howToExport(tripId);
  return { summary, blocks: [text(summary), ...view.blocks] };
}

export function ownDataView(url: string | null, format: Formatter): View {
  const { intro, label, withoutLink } = format.personal.ownData;
  return url ? promptView(intro, [{ label, url }], format) : linesView([withoutLink], format);
}

export function reportView(format: Formatter): View {
  const buttons = PART_KINDS.map((kind) =>
    button(format.kinds[kind].report, { do: "report", kind }),
  );
  return promptView(format.agency.reportIntro, buttons, format);
}
