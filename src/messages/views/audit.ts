// A trip's thread in the audit channel. A channel has many readers, so it is always in English.
import { isSelfReported } from "../../trip/context.js";
import type { Head } from "../../audit/chain.js";
import type { TripViewData } from "../view-data.js";
import { statusOf } from "../../trip/machine.js";
import type { Status } from "../../trip/statuses.js";
import type { Tone, View } from "../view.js";
import { formatterIn } from "../formatter.js";
import { button, present, row, text } from "./blocks.js";
import { statusLabel } from "./outcome.js";
import { datesOf, titleOf } from "./traveller/request.js";

const TONES: Partial<Record<Status, Tone>> = {
  booked: "good",
  needs_attention: "danger",
  not_booked: "warning",
};

/** Kept up to date, so that the channel can be scanned without opening threads. */
export function auditRootView(data: TripViewData): View {
  const { trip } = data;
  const format = formatterIn("en");
  const status = statusOf(data);
  const label =
    status === "choosing"
      ? "Choosing"
      : status === "needs_attention"
        ? "Needs attention"
        : statusLabel(data, format);
  const summary = `${label} · ${data.nameOf(trip.travellerId)} · ${titleOf((trip.bookingBeforeChange ?? trip).draft, format)}`;
  // A total that may still change would cost an edit each time, and Slack allows few.
  // A change that is only being looked at is not what is booked.
  const { parts } = trip.bookingBeforeChange ?? trip;
  const isSettled = trip.bookingBeforeChange !== null || (trip.list === null && !trip.failure);
  const priced = status !== "choosing" && parts.length > 0 && isSettled;
  const facts = present(
    trip.id,
    datesOf((trip.bookingBeforeChange ?? trip).draft, format),
    priced && format.money(...parts.map(({ total }) => total)),
    trip.requesterId !== trip.travellerId && `arranged by ${data.nameOf(trip.requesterId)}`,
    isSelfReported(trip) && "self-reported",
    data.sandbox && "sandbox, not real",
  );
  return {
    summary,
    blocks: [
      text(summary, TONES[status] ?? "strong"),
      text(facts.join(" · "), "subtle"),
      ...row(button("Export", { do: "export", trip: trip.id })),
    ],
  };
}

/** The chain's head is posted where the database's owner cannot rewrite it. */
export function auditLinesView(lines: string[], head: Head): View {
  return {
    summary: lines.at(-1) ?? "",
    blocks: [
      { kind: "log", lines },
      text(`Chain head at record ${head.seq}: ${head.hash}`, "subtle"),
    ],
  };
}

export function redactedView({
  tripId,
  head,
}: {
  tripId: string | null;
  head: string | null;
}): View {
  const summary = "Removed when a person's data was erased.";
  const kept = present(tripId, head).map((line) => text(line, "subtle"));
  return { summary, blocks: [text(summary), ...kept] };
}
