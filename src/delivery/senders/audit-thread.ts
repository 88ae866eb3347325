// Brings a trip's audit thread up to date, however far behind it is.
import type { Card } from "../../store/messages/cards.js";
import type { StoredTrip } from "../../store/trips/rows.js";
import { decisionEntrySchema } from "../../audit/entries.js";
import { linesFor, peopleIn } from "../../audit/lines.js";
import type { PostOf } from "../../messages/outbound.js";
import { loadTripViewData } from "../view-data/trip.js";
import { loadRecords } from "../../store/trips/audit-chains.js";
import { THREAD_GONE } from "../channel.js";
import { auditLinesView, auditRootView } from "../../messages/views/audit.js";
import {
  channelAt,
  NOTHING_NEW,
  redraw,
  send,
  type Delivered,
  type Delivery,
} from "../post-or-edit.js";

const DECISIONS_A_REPLY = 12;

export async function tellAudit(
  delivery: Delivery,
  stored: StoredTrip,
  { tripId, platform }: PostOf<"audit">,
): Promise<Delivered> {
  const channelId = delivery.auditChannels[platform];
  if (!channelId) return NOTHING_NEW;
  // Named for its channel, so that a change of channel starts the thread afresh in the new one.
  const name = `audit:${channelId}`;
  const { results } = delivery;
  const rootCard = (): Card | undefined =>
    results.cards.find((card) => card.name === name && card.platform === platform);
  const channel = channelAt(platform, channelId);

  const view = auditRootView(await loadTripViewData(delivery, stored));
  const before = rootCard();
  let delivered = await (before
    ? redraw(delivery, before, channel, view)
    : send(delivery, channel, view, { tripId, name }));
  const root = rootCard();
  if (delivered.kind !== "ok" || !root) return delivered;

  const { posted } = stored;
  const isInMemory = posted !== undefined && posted.afterSeq <= root.toldSeq;
  const records = isInMemory
    ? posted.decisions
    : await loadRecords(delivery.db, tripId, root.toldSeq);
  const untold = records.flatMap((record) => {
    const { data } = decisionEntrySchema.safeParse(record.entry);
    const isUntold = record.seq > root.toldSeq && record.seq <= stored.head.seq;
    return data && isUntold ? [{ ...record, decision: data.decision }] : [];
  });
  // A posted head vouches for the messages before it. After an outcome no later reply may come, so
  // the messages that told of it are recorded first.
  if (untold.some(({ decision }) => decision.step === "outcome")) await results.record();
  const ids = untold.flatMap(({ decision }) => peopleIn(decision));
  const people = await delivery.people.getMany(ids);
  const nameOf = (id: string): string => people.find((person) => person.id === id)?.name ?? id;

  for (let start = 0; start < untold.length; start += DECISIONS_A_REPLY) {
    const batch = untold.slice(start, start + DECISIONS_A_REPLY);
    const isLast = start + DECISIONS_A_REPLY >= untold.length;
    const head = (isLast ? results.head : batch.at(-1)) ?? stored.head;
    const lines = batch.flatMap(({ decision }) => linesFor(decision, nameOf));
    delivered = await send(
      delivery,
      { ...channel, to: { kind: "thread", root: root.message } },
      auditLinesView(lines, head),
    );
    if (delivered === THREAD_GONE) {
      // The next try tells the whole trip again, in a new thread.
      await results.record();
      await delivery.db.card.deleteMany({ where: { tripId, name, platform } });
      return { kind: "retry", code: THREAD_GONE.code, retryAfterMs: null };
    }
    if (delivered.kind !== "ok") return delivered;
    results.keepCard({ ...root, toldSeq: head.seq });
    if (!isLast) await results.record();
  }
  return delivered;
}
