// Tells the machine that a request's deadline has passed, and whether every approver got their card.
import { approvalCardPrefix, loadCopies } from "../../store/messages/cards.js";
import { holdersOf } from "../../trip/approval/approval.js";
import { apply, requireTrip } from "../apply.js";
import type { Engine } from "../engine.js";

export async function passDeadline(
  engine: Engine,
  tripId: string,
  approvalId: number,
): Promise<void> {
  const stored = await requireTrip(engine, tripId);
  const approval = stored.snapshot.trip.approvals.find(({ id }) => id === approvalId);
  const cards = await Promise.all(
    (approval ? holdersOf(approval) : []).map((personId) =>
      loadCopies(engine.db, tripId, approvalCardPrefix(approvalId, personId)),
    ),
  );
  const unseen = cards.some((copies) => copies.length === 0);
  await apply(engine, stored, { type: "deadline", approvalId, ...(unseen && { unseen }) });
}
