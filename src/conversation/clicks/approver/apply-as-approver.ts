// Gives an approver's event to the machine, which may still refuse it, and tells them if it does.
import type { ClickAnswer } from "../../../delivery/channel.js";
import { loadTripViewData } from "../../../delivery/view-data/trip.js";
import { apply } from "../../../engine/apply.js";
import { approvalView, verdictLines } from "../../../messages/views/approval.js";
import type { StoredTrip } from "../../../store/trips/trips.js";
import type { ApproverEvent } from "../../../trip/events.js";
import { accepted, denied, refused, repeated, type Click } from "../click.js";
import { whyNotApprover } from "../permissions.js";

/** With `redrawsCard`, the answer carries the approval card as it now is. */
export async function applyAsApprover(
  click: Click,
  before: StoredTrip,
  event: ApproverEvent,
  { redrawsCard = false } = {},
): Promise<ClickAnswer> {
  const { engine, member, format, receipt } = click;
  const { kind, stored } = await apply(engine, before, event, { receipt });
  if (kind === "duplicate") return repeated(click);
  const approval = stored.snapshot.trip.approvals.find(({ id }) => id === event.approvalId);
  if (kind === "notNow" || !approval) return denyApprover(click, stored, event.approvalId);
  if (!redrawsCard) return accepted(format.replies.done);
  const data = await loadTripViewData(engine, stored);
  const view = approvalView(data, approval, member.person.id, format);
  return { kind: "accepted", note: view.summary, view };
}

export async function denyApprover(
  click: Click,
  stored: StoredTrip,
  approvalId: number,
): Promise<ClickAnswer> {
  const { engine, member, format } = click;
  const { trip } = stored.snapshot;
  const why = whyNotApprover(trip, approvalId, member.person.id, engine.nowMs());
  const approval = trip.approvals.find(({ id }) => id === approvalId);
  if (why !== "alreadyDecided" || !approval) return denied(click, why);
  const verdicts = verdictLines(await loadTripViewData(engine, stored), approval, format);
  return refused([format.replies.alreadyDecided, ...verdicts.map(({ line }) => line)].join(" "));
}
