// Short answers that belong to no trip's status message.
import type { Remark } from "../outbound.js";
import type { Button, View, LinkButton } from "../view.js";
import type { Formatter } from "../formatter.js";
import { PART_KINDS } from "../../travel/offers.js";
import { button, foot, row, text } from "./blocks.js";

const WITH_FORM: Remark[] = ["help", "not_understood", "too_long", "no_trip", "started_over"];

export function remarkView(remark: Remark, format: Formatter): View {
  const form = WITH_FORM.includes(remark)
    ? [button(format.request.useForm, { do: "plan", trip: null })]
    : [];
  return promptView(format.replies.remarks[remark], form, format);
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

export function consoleView(url: string | null, format: Formatter): View {
  const { intro, label, refusal } = format.replies.console;
  return url ? promptView(intro, [{ label, url }], format) : linesView([refusal], format);
}

export function exportView(tripId: string, url: string | null, format: Formatter): View {
  const view = consoleView(url, format);
  if (!url) return view;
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
