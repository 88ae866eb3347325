// Brings a trip's audit thread up to date, however far behind it is.
import type { Head } from "../../audit/chain.js";
import type { Passage, RecordedDecision } from "../../messages/story/story.js";
import type { TripViewData } from "../../messages/view-data.js";
import type { View } from "../../messages/view.js";
import type { Redaction } from "../sent-copies.js";
import type { Card } from "../../store/messages/cards.js";
import type { StoredTrip } from "../../store/trips/rows.js";
import { inGroupsOf } from "../../messages/fitting.js";
import { formatterIn } from "../../messages/formatter.js";
import { decisionsIn, peopleIn, storyOf, summaryOf } from "../../messages/story/story.js";
import type { PostOf } from "../../messages/outbound.js";
import { loadTripViewData } from "../view-data/trip.js";
import { loadRecords } from "../../store/trips/audit-chains.js";
import { THREAD_GONE } from "../channel.js";
import { auditReplyView, auditRootView } from "../../messages/views/audit.js";
import {
  channelAt,
  NOTHING_NEW,
  redraw,
  send,
  type Delivered,
  type Delivery,
} from "../post-or-edit.js";

const PASSAGES_A_REPLY = 12;

async function passagesOf(
  delivery: Delivery,
  { trip: { travellerId, requesterId }, booking, policy }: TripViewData,
  decisions: RecordedDecision[],
): Promise<Passage[]> {
  const people = await delivery.people.getMany([travellerId, requesterId, ...peopleIn(decisions)]);
  return summaryOf(
    storyOf(decisions, {
      travellerId,
      requesterId,
      booking,
      policies: [policy],
      format: formatterIn("en", null, delivery.company.timeZone),
      codes: "masked",
      nameOf: (id) => people.find((person) => person.id === id)?.name ?? id,
    }),
  );
}

function policyVersionAt(head: Head, decisions: RecordedDecision[]): string | undefined {
  return decisions
    .filter(({ seq }) => seq <= head.seq)
    .flatMap(({ decision }) => (decision.step === "gate" ? decision.verdict.policyVersion : []))
    .at(-1);
}

/** A message of the thread with today's names. Null for a reply that has nothing left to tell. */
export async function retold(
  delivery: Delivery,
  stored: StoredTrip,
  what: NonNullable<Redaction["retell"]>,
): Promise<View | null> {
  const data = await loadTripViewData(delivery, stored);
  if (what === "root") return auditRootView(data);
  const { afterSeq, head } = what;
  const decisions = decisionsIn(await loadRecords(delivery.db, stored.id, afterSeq));
  const passages = (await passagesOf(delivery, data, decisions)).filter(
    ({ seq }) => seq <= head.seq,
  );
  if (passages.length === 0) return null;
  return auditReplyView(passages, head, policyVersionAt(head, decisions));
}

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

  const data = await loadTripViewData(delivery, stored);
  const view = auditRootView(data);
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
  const untold = decisionsIn(records).filter(
    ({ seq }) => seq > root.toldSeq && seq <= stored.head.seq,
  );
  // Routine steps make no reply of their own. They stay untold, and the next reply's head vouches for them.
  const passages = await passagesOf(delivery, data, untold);
  if (passages.length === 0) return delivered;
  // A posted head vouches for the messages before it. After an outcome no later reply may come, so
  // the messages that told of it are recorded first.
  if (untold.some(({ decision }) => decision.step === "outcome")) await results.record();

  const batches = inGroupsOf(PASSAGES_A_REPLY, passages);
  for (const batch of batches) {
    const isLast = batch === batches.at(-1);
    const head = (isLast ? results.head : batch.at(-1)) ?? stored.head;
    delivered = await send(
      delivery,
      { ...channel, to: { kind: "thread", root: root.message } },
      auditReplyView(batch, head, policyVersionAt(head, untold)),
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
