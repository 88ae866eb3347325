// Puts messages in the outbox, in the same statement as the change that they tell of.
import type { Outgoing } from "../messages/outbound.js";
import type { AtomicWrite, Outcome } from "../store/db/atomic-write.js";
import type { Queryable } from "../store/db/database.js";
import { addToOutbox, lockLanes, type OutboxRow } from "../store/messages/outbox.js";
import type { Job } from "../store/queue/job.js";
import { FRESH_FOR_MS } from "../store/unit-of-work/read-cache.js";
import type { Handover, Stores } from "../store/unit-of-work/unit-of-work.js";
import { priorityOf } from "./lanes.js";
import type { Jobs, Runtime } from "./ports.js";

export type OutboxPorts = Pick<Stores, "db"> & Pick<Runtime, "nowMs" | "newId"> & Jobs;

export type Saving = {
  change?: AtomicWrite;
  posts?: Outgoing[];
  jobs?: Job[];
  /** For writes that are too rare to be worth plain SQL. It shares a transaction with the rest. */
  also?: (tx: Queryable) => Promise<unknown>;
  /** With it, messages are worded from memory. Without it, each loads what it needs. */
  handover?: Handover;
};

/** What the job that sends a commit's messages starts with. `locks` are the lanes that were free. */
export class NewMessages {
  constructor(
    readonly rows: Map<string, OutboxRow[]>,
    readonly locks: Map<string, number>,
    readonly handover: Handover | undefined,
    /** Taken before the commit, since a process can freeze at any moment after it. */
    readonly freshUntilMs: number,
  ) {}
}

/** One job takes every lane that is free. A lane that is not is left to the job that holds it. */
export async function saveAndSend(ports: OutboxPorts, saving: Saving): Promise<Outcome> {
  const { posts = [], also } = saving;
  const change = { ...saving.change, writes: [...(saving.change?.writes ?? [])] };
  const jobs = [...(saving.jobs ?? [])];
  if (posts.length > 0) {
    const id = ports.newId();
    const { writes, rows } = addToOutbox(posts, ports.nowMs());
    const locking = lockLanes(
      posts.map(({ lane }) => lane),
      id,
    );
    change.writes.unshift(...writes, locking);
    const inMemory = new NewMessages(
      rows,
      locking.locks,
      saving.handover,
      ports.nowMs() + FRESH_FOR_MS,
    );
    const priority = posts.reduce((most, { post }) => Math.max(most, priorityOf(post)), 0);
    jobs.push({ id, queue: "post", data: {}, priority, inMemory });
  }
  if (!also) return ports.queue.add(ports.db, jobs, change);

  const outcome = await ports.database.prisma.$transaction(async (tx) => {
    const saved = await ports.queue.add(tx, jobs, change);
    if (saved === "saved") await also(tx);
    return saved;
  });
  ports.queue.wake(new Set(jobs.filter((job) => !job.startAtMs).map((job) => job.queue)));
  return outcome;
}
