// One person's trips, and what waits for them: Slack's Home tab, and the answer to "my trips".
import type { TripViewData, Overview } from "../view-data.js";
import { statusOf } from "../../trip/machine.js";
import type { Block, View } from "../view.js";
import type { Formatter } from "../formatter.js";
import { totalsOf } from "./approval.js";
import { button, foot, present, row, text } from "./blocks.js";
import { datesOf, titleOf } from "./traveller/request.js";
import { holdersLine } from "./traveller/waiting.js";
import { confirmationLabel } from "./part-names.js";

export function overviewView(
  { personId, trips, waiting, credits, absence }: Overview,
  format: Formatter,
): View {
  const words = format.personal;
  const { yourTrips, noTrips } = format.progress;
  return {
    summary: yourTrips,
    blocks: present<Block>(
      waiting.length > 0 && { kind: "heading", text: words.waitingForYou },
      ...waiting.map((data) => requestItem(data, format)),
      { kind: "heading", text: yourTrips },
      trips.length === 0 && text(noTrips),
      ...trips.map((data) => tripItem(data, personId, format)),
      credits.length > 0 && {
        kind: "facts",
        facts: credits.map(({ airline, confirmation, amount }) => ({
          label: format.booking.credits,
          value: `${format.money(amount)} · ${airline} · ${confirmation}`,
        })),
      },
      absence && text(words.awayUntil(format.moment(absence.untilMs), absence.delegate), "warning"),
      ...row(
        button(words.plan, { do: "plan", trip: null }, { style: "primary" }),
        button(words.profile, { do: "profile", trip: null }),
        absence
          ? button(words.back, { do: "return" })
          : button(format.waiting.away, { do: "away" }),
        button(words.report, { do: "report", kind: null }),
      ),
      foot(format),
    ),
  };
}

function requestItem(data: TripViewData, format: Formatter): Block {
  const { trip } = data;
  const approval = trip.approvals.at(-1);
  return {
    kind: "item",
    title: `${data.nameOf(trip.travellerId)} · ${titleOf(trip.draft, format)}`,
    lines: present(
      datesOf(trip.draft, format),
      approval &&
        `${format.money(...totalsOf(approval, data))} · ${format.approval.decideBy} ${format.moment(approval.deadlineMs)}`,
    ),
    button: button(format.personal.show, { do: "show", trip: trip.id }, { style: "primary" }),
  };
}

function tripItem(data: TripViewData, readerId: string, format: Formatter): Block {
  const { trip, state } = data;
  const words = format.progress;
  const approval = state === "awaitingApproval" ? trip.approvals.at(-1) : undefined;
  const isBooked = trip.bookingGeneration > 0 && state !== "awaitingRestoreCheck";
  const codes = trip.orders.filter(
    (order) => order.state.status === "confirmed" && order.state.confirmation && isBooked,
  );
  // The confirmations belong to the booking, and not to a change that is being looked at.
  const { draft } = trip.bookingBeforeChange ?? trip;
  const { disruption } = trip;
  const caveat = disruption
    ? format.kinds[disruption.kind][disruption.what]
    : codes.length > 0 && format.booking.changeOpen;
  return {
    kind: "item",
    title: present(
      trip.travellerId !== readerId && data.nameOf(trip.travellerId),
      titleOf(draft, format),
    ).join(" · "),
    lines: present(
      datesOf(draft, format),
      approval
        ? `${words.waitingFor(holdersLine(data, format))} ${words.until(format.moment(approval.deadlineMs))}`
        : words.statuses[statusOf(data)],
      ...codes.map(
        (order) => `${confirmationLabel(order, data, format)}: ${order.state.confirmation}`,
      ),
      trip.bookingBeforeChange && caveat,
    ),
    smallPrint: present(trip.id, data.sandbox && words.sandbox).join(" · "),
    button: button(format.personal.show, { do: "show", trip: trip.id }),
  };
}
