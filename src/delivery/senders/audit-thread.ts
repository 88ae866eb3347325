// Brings a trip's audit thread up to date, however far behind it is.
import { decisionEntrySchema } from "../../audit/entries.js";
import { linesFor, peopleIn } from "../../audit/lines.js";
import { requireTrip } from "../../engine/apply.js";
import type { PostOf } from "../../messages/outbound.js";
import { loadTripViewData } from "../trip-view-data.js";
import { loadCards, saveCard, type Card } from "../../store/messages/cards.js";
import { loadRecords } from "../../store/trips/audit-chains.js";
import { loadPeople } from "../../store/people/people.js";
import { retry } from "../../channels/calls.js";
import { THREAD_GONE } from "../channel.js";
import { auditLinesView, auditRootView } from "../../messages/views/audit.js";
import {
  NOTHING_NEW,
  redraw,
  send,
  type Delivered,
  type Destination,
  type Mailroom,
} from "../send.js";

const DECISIONS_A_REPLY = 12;

export async function tellAudit(
  mailroom: Mailroom,
  { tripId, platform }: PostOf<"audit">,
): Promise<Delivered> {
  const { engine } = mailroom;
  const channelId = mailroom.auditChannels[platform];
  if (!channelId) return NOTHING_NEW;
  // Named for its channel, so that a change of channel starts the thread afresh in the new one.
  const name = `audit:${channelId}`;
  const rootCard = async (): Promise<Card | undefined> =>
    (await loadCards(engine.db, tripId, name)).find((card) => card.platform === platform);
  const channel: Destination = {
    platform,
    to: { kind: "channel", channelId },
    accountId: null,
    personId: null,
  };

  const stored = await requireTrip(engine, tripId);
  const view = auditRootView(await loadTripViewData(engine, stored));
  const before = await rootCard();
  let delivered = await (before
    ? redraw(mailroom, before, channel, view)
    : send(mailroom, channel, view, { tripId, name }));
  const root = delivered === NOTHING_NEW ? before : await rootCard();
  if (delivered.kind !== "ok" || !root) return delivered;

  const records = await loadRecords(engine.db, tripId, root.toldSeq);
  const untold = records.flatMap((record) => {
    const entry = decisionEntrySchema.safeParse(record.entry);
    return entry.success ? [{ ...record, decision: entry.data.decision }] : [];
  });
  const ids = untold.flatMap(({ decision }) => peopleIn(decision));
  const people = await loadPeople(engine.db, ids);
  const nameOf = (id: string): string => people.find((person) => person.id === id)?.name ?? id;

  for (let start = 0; start < untold.length; start += DECISIONS_A_REPLY) {
    const batch = untold.slice(start, start + DECISIONS_A_REPLY);
    const isLast = start + DECISIONS_A_REPLY >= untold.length;
    // The last reply's head also vouches for the messages that were sent after its decisions.
    const head = (isLast ? records : batch).at(-1) ?? stored.head;
    const lines = batch.flatMap(({ decision }) => linesFor(decision, nameOf));
    delivered = await send(
      mailroom,
      { ...channel, to: { kind: "thread", root: root.message } },
      auditLinesView(lines, head),
    );
    if (delivered === THREAD_GONE) {
      // The next try tells the whole trip again, in a new thread.
      await engine.db.card.deleteMany({ where: { tripId, name, platform } });
      return retry(THREAD_GONE.code);
    }
    if (delivered.kind !== "ok") return delivered;
    await saveCard(engine.db, { ...root, toldSeq: head.seq });
  }
  return delivered;
}
