// Collects what became of a job's messages, and records it all in one statement: the encrypted
// copies, their audit records, the cards, the outbox rows, the lanes' locks and the job's own end.
import type { Head } from "../audit/chain.js";
import type { AuditEntry } from "../audit/entries.js";
import type { Outgoing } from "../messages/outbound.js";
import { save, type Write } from "../store/db/atomic-write.js";
import { keepCards, type Card } from "../store/messages/cards.js";
import { finishRows, type FinishedRow } from "../store/messages/outbox.js";
import { updateAccount, type AccountChange } from "../store/people/accounts.js";
import { unlock } from "../store/queue/ordering-locks.js";
import { appendEntries } from "../store/trips/audit-chains.js";
import type { StoredTrip } from "../store/trips/rows.js";
import { saveAndSend, type OutboxPorts } from "./outbox.js";

type Unrecorded = {
  entries: AuditEntry[];
  writes: Write[];
  cards: Map<string, Card>;
  accounts: Map<string, AccountChange>;
  /** `redraw` is sent if another worker turns out to have finished the row first. */
  rows: (FinishedRow & { redraw?: Outgoing })[];
  /** Locks to free, with the count of arrivals that was seen. */
  arrivals: Map<string, number>;
};

/** The results in this process that are about to be recorded, or on their way to the database. */
const unsettled = new Set<SendResults>();

/**
 * Someone can answer a message before it has been recorded. Their click or text calls this first, so
 * that it is not judged by what was on show before.
 */
export async function recordSentTo(accountId: string, tripId?: string | null): Promise<void> {
  const concerned = [...unsettled].filter((results) => results.concerns(accountId, tripId));
  await Promise.allSettled(concerned.map((results) => results.record()));
}

export class SendResults {
  /** The trip's cards, with what has been sent here. */
  cards: Card[];
  /** The newest stored record that no unknown decision comes before. */
  head: Head | undefined;
  /** Another worker finished one of these rows, so it has taken the lane over. */
  wasOvertaken = false;
  /** The locks that have been freed. */
  readonly freed = new Set<string>();

  private chainEnd: Head | undefined;
  private readonly accountIds = new Set<string>();
  private isDue = false;
  private next: Unrecorded | undefined;
  private recording: Promise<void> = Promise.resolve();

  /** `job.locks` is how many it holds. The statement that frees the last of them ends the job. */
  constructor(
    private readonly ports: OutboxPorts,
    private readonly job: { id: string; locks: number },
    readonly trip: StoredTrip | null,
  ) {
    this.cards = trip?.posted?.cards ?? [];
    this.head = this.chainEnd = trip?.head;
  }

  private get unrecorded(): Unrecorded {
    return (this.next ??= {
      entries: [],
      writes: [],
      cards: new Map(),
      accounts: new Map(),
      rows: [],
      arrivals: new Map(),
    });
  }

  concerns(accountId: string, tripId: string | null | undefined): boolean {
    return this.accountIds.has(accountId) || (!!tripId && tripId === this.trip?.id);
  }

  add(entries: AuditEntry[], writes: Write[] = []): void {
    this.unrecorded.entries.push(...entries);
    this.unrecorded.writes.push(...writes);
  }

  keepCard(card: Card): void {
    const keyOf = ({ name, platform }: Card): string => `${platform} ${name}`;
    this.cards = [...this.cards.filter((other) => keyOf(other) !== keyOf(card)), card];
    this.unrecorded.cards.set(keyOf(card), card);
  }

  changeAccount(change: AccountChange): void {
    const { accounts } = this.unrecorded;
    accounts.set(change.id, { ...accounts.get(change.id), ...change });
    this.accountIds.add(change.id);
  }

  finish(...rows: Unrecorded["rows"]): void {
    this.unrecorded.rows.push(...rows);
  }

  unlock(name: string, arrivals: number): void {
    this.unrecorded.arrivals.set(name, arrivals);
  }

  /** The caller will record these in a moment. Until then, `recordSentTo` may. */
  markDue(): void {
    this.isDue = true;
    unsettled.add(this);
  }

  /** Once a try has failed, so does every later one, and the job is run again from the database. */
  record(): Promise<void> {
    this.isDue = false;
    unsettled.add(this);
    this.recording = this.recording.then(async () => {
      const unrecorded = this.next;
      this.next = undefined;
      if (unrecorded) await this.write(unrecorded);
    });
    const { recording } = this;
    return recording.finally(() => {
      if (this.recording === recording && !this.isDue) unsettled.delete(this);
    });
  }

  private async write(unrecorded: Unrecorded): Promise<void> {
    const { ports, job, trip, chainEnd } = this;
    const { entries, cards, accounts, rows, arrivals } = unrecorded;
    const finishing = finishRows(rows, ports.nowMs());
    const unlocking = unlock(arrivals, job.id);
    const isLast = arrivals.size > 0 && this.freed.size + arrivals.size === job.locks;
    const writes = [
      ...finishing.writes,
      ...(arrivals.size > 0 ? [unlocking] : []),
      ...(isLast ? ports.queue.finishing(job.id, unlocking.allFreed) : []),
      ...unrecorded.writes,
      ...keepCards([...cards.values()]),
      // In one order everywhere, so that two of these statements cannot deadlock.
      ...[...accounts.values()].sort((a, b) => (a.id < b.id ? -1 : 1)).map(updateAccount),
    ];
    if (trip && chainEnd && entries.length > 0) {
      const known = { ...chainEnd, travellerId: trip.snapshot.trip.travellerId };
      this.chainEnd = await appendEntries(ports, trip.id, entries, { known, writes });
      const isUnbroken = this.chainEnd.seq === (this.head?.seq ?? 0) + entries.length;
      if (isUnbroken && entries.every(({ kind }) => kind === "message")) this.head = this.chainEnd;
    } else await save(ports.db, { writes });

    for (const name of unlocking.locks.keys()) this.freed.add(name);
    const lost = rows.filter(({ seq }) => !finishing.seqs.has(seq));
    this.wasOvertaken ||= lost.length > 0;
    // What this worker drew before it froze may have landed on top of something newer.
    const posts = lost.flatMap(({ redraw }) => redraw ?? []);
    if (posts.length > 0) await saveAndSend(ports, { posts });
  }
}
