// What admins, and people who are only informed, are told in private.
import type { Stray } from "../outbound.js";
import { tripIdIn } from "../../trip/purchase/references.js";
import type { TripViewData } from "../view-data.js";
import { liveOrders } from "../../trip/context.js";
import type { Alert, Notice } from "../../trip/effects.js";
import type { Block, View } from "../view.js";
import type { Formatter } from "../formatter.js";
import { foot, present, text } from "./blocks.js";
import { judgedItem } from "./offers.js";
import { chargeLine, failureLine, orderLine } from "./outcome.js";
import { datesOf, titleOf } from "./traveller/request.js";
import { detourLines } from "./traveller/waiting.js";
import { partName } from "./part-names.js";

function tripLine({ trip }: TripViewData, format: Formatter): Block {
  return text(present(titleOf(trip.draft, format), datesOf(trip.draft, format)).join(" · "));
}

/** Says exactly what exists at each supplier, so that an admin can take it from here. */
export function alertView(alert: Alert, data: TripViewData, format: Formatter): View {
  const { trip, sandbox } = data;
  const { call } = trip;
  const words = format.approval;
  const summary = words.alerts[alert](data.nameOf(trip.travellerId));
  const approval = trip.approvals.at(-1);
  const facts =
    alert === "passed_over" && approval
      ? detourLines(approval, data, format)
      : present(
          failureLine(trip, format),
          call &&
            !call.manual &&
            words.unanswered(
              call.action,
              partName(trip, call.partId, format),
              call.supplier,
              present(call.reference, call.suspect).join(", "),
            ),
          ...trip.orders.map(
            (order) =>
              `${orderLine(order, data, format)} ${order.supplier} · ${order.reference} · ${format.money(order.state.total)}`,
          ),
          chargeLine(data, format),
        );
  return {
    summary,
    blocks: present<Block>(
      text(summary, "danger"),
      tripLine(data, format),
      facts.length > 0 && text(facts.join("\n")),
      text(words.fixes[alert]),
      foot(format, { tripId: trip.id, sandbox }),
    ),
  };
}

export function strayView(
  { why, supplier, orderId, confirmation, reference, total, real = true }: Stray,
  format: Formatter,
): View {
  const summary = format.approval.strays[why](supplier);
  const facts = present(confirmation, orderId, reference, format.money(total)).join(" · ");
  const lostTrip = why === "orphan" && tripIdIn(reference);
  return {
    summary,
    blocks: present<Block>(
      text(summary, "danger"),
      text(facts),
      lostTrip && text(format.recovery.lostTrip(lostTrip), "warning"),
      text(format.approval.strayFix),
      foot(format, { sandbox: !real }),
    ),
  };
}

export function noticeView(what: Notice, data: TripViewData, format: Formatter): View {
  const { trip, sandbox } = data;
  const isByAdmin = what === "cancelled" && trip.setback === "by_admin";
  const summary = (isByAdmin ? format.recovery.byAdminNotice : format.waiting.notices[what])(
    data.nameOf(trip.travellerId),
  );
  const paid = format.money(...data.booking.paid) || format.booking.nothing;
  const facts = [{ label: format.booking.paid, value: paid }];
  const items = liveOrders(trip).map(({ entry }) =>
    judgedItem(data.entry(entry), data, format, "total"),
  );
  return {
    summary,
    blocks: [
      text(summary, "strong"),
      tripLine(data, format),
      ...items,
      { kind: "facts", facts },
      foot(format, { tripId: trip.id, sandbox }),
    ],
  };
}
