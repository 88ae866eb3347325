// The one statement behind every change: a trip, its records, its posts and its jobs, or nothing.
import type { Sql } from "sql-template-tag";
import type { AuditRecord } from "../audit/chain.js";
import type { Change, Outcome } from "../store/db/atomic-write.js";
import type { Transaction } from "../store/db/database.js";
import { isDone, markDone, type Receipt } from "../store/messages/inbox.js";
import { addPosts } from "../store/messages/outbox.js";
import type { Job } from "../store/queue/job.js";
import { moveTrip } from "../store/trips/writes.js";
import type { StoredTrip } from "../store/trips/trips.js";
import type { Engine } from "./engine.js";
import { jobsForPosts } from "../delivery/jobs.js";
import type { Outgoing } from "../messages/outbound.js";

export type Writes = {
  receipt?: Receipt;
  trip?: { stored: StoredTrip; records: AuditRecord[] };
  posts?: Outgoing[];
  /** The job that commits this goes straight on to the trip's next step. */
  passing?: boolean;
  jobs?: Job[];
  /** More writes for the same statement. */
  besides?: Sql[];
  /** For what is too rare to be worth that. It shares a transaction with the statement. */
  also?: (tx: Transaction) => Promise<unknown>;
};

export type Committed = "saved" | "duplicate" | "conflict";

export async function commit(engine: Engine, writes: Writes): Promise<Committed> {
  const { receipt, trip, posts = [], passing = false, besides = [], also } = writes;
  const nowMs = engine.nowMs();
  const jobs = [...(writes.jobs ?? []), ...jobsForPosts(engine, posts, passing)];
  let outcome: Outcome = "stale";
  while (outcome === "stale") {
    const move = trip && (await moveTrip(engine.db, trip.stored, trip.records, nowMs));
    if (move === null)
      return receipt && (await isDone(engine.db, receipt)) ? "duplicate" : "conflict";
    const change = {
      lock: move?.lock,
      once: receipt && markDone(receipt, nowMs),
      writes: [...(move?.writes ?? []), ...besides, ...addPosts(posts, nowMs)],
    };
    outcome = await saveWith(engine, change, jobs, also);
  }
  const due = jobs.filter((job) => job.startAtMs === undefined);
  if (outcome === "saved") engine.queue.wake(new Set(due.map((job) => job.queue)));
  return outcome;
}

function saveWith(
  engine: Engine,
  change: Change,
  jobs: Job[],
  also: Writes["also"],
): Promise<Outcome> {
  if (!also) return engine.queue.add(engine.db, jobs, change);
  return engine.database.prisma.$transaction(async (tx) => {
    const outcome = await engine.queue.add(tx, jobs, change);
    if (outcome === "saved") await also(tx);
    return outcome;
  });
}
