// The one statement behind every change: a trip, its records, its posts and its jobs, or nothing.
import type { Sql } from "sql-template-tag";
import type { AuditRecord } from "../audit/chain.js";
import type { Change, Outcome } from "../store/change.js";
import type { Transaction } from "../store/database.js";
import { isDone, markDone, type Receipt } from "../store/inbound.js";
import { addPosts } from "../store/posts.js";
import type { Job } from "../store/queue.js";
import { moveTrip } from "../store/trip-writes.js";
import type { StoredTrip } from "../store/trips.js";
import type { Desk } from "./desk.js";
import { jobsForPosts } from "./post-jobs.js";
import type { Outgoing } from "./posts.js";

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

export async function commit(desk: Desk, writes: Writes): Promise<Committed> {
  const { receipt, trip, posts = [], passing = false, besides = [], also } = writes;
  const nowMs = desk.nowMs();
  const jobs = [...(writes.jobs ?? []), ...jobsForPosts(desk, posts, passing)];
  let outcome: Outcome = "stale";
  while (outcome === "stale") {
    const move = trip && (await moveTrip(desk.db, trip.stored, trip.records, nowMs));
    if (move === null)
      return receipt && (await isDone(desk.db, receipt)) ? "duplicate" : "conflict";
    const change = {
      lock: move?.lock,
      once: receipt && markDone(receipt, nowMs),
      writes: [...(move?.writes ?? []), ...besides, ...addPosts(posts, nowMs)],
    };
    outcome = await saveWith(desk, change, jobs, also);
  }
  const due = jobs.filter((job) => job.startAtMs === undefined);
  if (outcome === "saved") desk.queue.wake(new Set(due.map((job) => job.queue)));
  return outcome;
}

function saveWith(desk: Desk, change: Change, jobs: Job[], also: Writes["also"]): Promise<Outcome> {
  if (!also) return desk.queue.add(desk.db, jobs, change);
  return desk.database.prisma.$transaction(async (tx) => {
    const outcome = await desk.queue.add(tx, jobs, change);
    if (outcome === "saved") await also(tx);
    return outcome;
  });
}
