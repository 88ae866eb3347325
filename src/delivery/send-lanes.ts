// The job that sends messages, in order within each lane that it holds. Straight after a commit it
// words them from the trip in memory. After a crash, a wait or a backlog it loads the trip for each
// message, so that nothing stale is said.
import { isDeepStrictEqual } from "node:util";
import { postSchema, type Post } from "../messages/outbound.js";
import { laneLockedAs, unsentIn, type OutboxRow } from "../store/messages/outbox.js";
import type { JobRun } from "../store/queue/job.js";
import { locksHeldBy, takeBatch, type Batch } from "../store/queue/ordering-locks.js";
import { FRESH_FOR_MS } from "../store/unit-of-work/read-cache.js";
import { beginUnit, continueUnit } from "../store/unit-of-work/unit-of-work.js";
import { giveUp, handleFailure, isOverdue } from "./failures.js";
import { isAuditLane, isRedraw, redrawOf } from "./lanes.js";
import { NewMessages } from "./outbox.js";
import { passLane } from "./postpone.js";
import type { Delivery, SendingPorts } from "./send.js";
import { SendResults } from "./send-results.js";
import { dispatch } from "./senders/dispatch.js";

type SendingJob = {
  ports: SendingPorts;
  id: string;
  /** For the trip in memory, if there is one, and for the lanes' locks. */
  results: SendResults;
  /** Ports that read what the commit had read, and until when its trip may be worded. */
  memory?: { ports: SendingPorts; untilMs: number };
};

/** A job with a `lane` takes that one if it is free. Any other has the lanes that its commit took. */
export async function sendLanes(ports: SendingPorts, run: JobRun, only?: string): Promise<void> {
  const fresh = run.inMemory instanceof NewMessages ? run.inMemory : undefined;
  const lanes = only
    ? [only]
    : [...(fresh?.locks ?? (await locksHeldBy(ports.db, run.id)))].map(laneLockedAs);
  const { trip = null, cache } = fresh?.handover ?? {};
  const results = new SendResults(ports, { id: run.id, locks: lanes.length }, trip);
  const memory = cache && {
    ports: continueUnit(ports, cache),
    untilMs: ports.nowMs() + FRESH_FOR_MS,
  };
  const job = { ports, id: run.id, results, memory };

  const held: string[] = [];
  const errors: unknown[] = [];
  const task = (lane: string) => async () => {
    try {
      const items = fresh?.rows.get(lane);
      const batch = items
        ? { items, arrivals: 0 }
        : await takeBatch(ports.db, unsentIn(lane), run.id);
      if (batch && (await sendBatch(job, lane, batch))) held.push(lane);
      results.recordSoon();
    } catch (error) {
      errors.push(error);
    }
  };
  // People's messages go first, since audit threads draw on the same rate limits.
  await ports.inParallel(lanes.filter((lane) => !isAuditLane(lane)).map(task));
  await ports.inParallel(lanes.filter(isAuditLane).map(task));
  await results.record();

  // More has arrived in these meanwhile.
  for (const lane of held.filter((one) => !results.freed.has(unsentIn(one).name)))
    await passLane(ports, { queue: "post", lane, fromJobId: run.id });
  if (errors.length > 0) throw errors[0];
}

/** False if the lane was passed to a later job, to wait for its platform. */
async function sendBatch(job: SendingJob, lane: string, batch: Batch<OutboxRow>): Promise<boolean> {
  const rows = [...batch.items];
  for (let row = rows.shift(); row; row = rows.shift()) {
    const post = postSchema.parse(row.body);
    const delivery = await deliveryOf(job, lane, post, isOverdue(row));
    const { results } = delivery;
    if (job.results.wasOvertaken) return true;
    const reply = await dispatch(delivery).catch(async (error: unknown) => {
      await results.record();
      throw error;
    });
    if (reply.kind !== "ok") {
      if ((await handleFailure(delivery, job.id, row, reply)) === "postponed") return false;
      continue;
    }
    const redraw = reply.value && redrawOf(post);
    const isOfTrip = "tripId" in post && post.tripId !== null;
    results.finish(
      {
        seq: row.seq,
        ...(reply.value && !isOfTrip && { outcome: "sent", sent: reply.value.digest }),
        ...(redraw && { redraw: { lane, post: redraw } }),
      },
      // A redraw shows the trip as it stood after its repeats were stored, so it covers them.
      ...(isRedraw(post) ? takeRepeats(rows, row) : []).map(({ seq }) => ({ seq })),
    );
    // After a crash, what is unrecorded is sent again. An edit can be, but a new message would show twice.
    const mustRecord = results !== job.results || (rows.length > 0 && delivery.hasPosted);
    if (mustRecord) await results.record();
    if (results.wasOvertaken) return true;
  }
  if (batch.arrivals !== null) job.results.unlock(unsentIn(lane).name, batch.arrivals);
  return true;
}

async function deliveryOf(
  { ports, id, results, memory }: SendingJob,
  lane: string,
  post: Post,
  overdue: boolean,
): Promise<Delivery> {
  const about = { lane, post, overdue, hasPosted: false };
  const tripId = "tripId" in post ? post.tripId : null;
  const isKnown = tripId === null || (tripId === results.trip?.id && results.trip.posted);
  if (memory && isKnown && ports.nowMs() < memory.untilMs)
    return { ...memory.ports, ...about, results };

  await results.record();
  const accountId = "accountId" in post ? post.accountId : undefined;
  const unit = await beginUnit(ports, { tripId, accountId });
  return { ...unit.ports, ...about, results: new SendResults(ports, { id, locks: 0 }, unit.trip) };
}

function takeRepeats(rows: OutboxRow[], { body }: OutboxRow): OutboxRow[] {
  const repeats = rows.filter((other) => isDeepStrictEqual(other.body, body));
  for (const repeat of repeats) rows.splice(rows.indexOf(repeat), 1);
  return repeats;
}

/** The job kept failing, so in each of its lanes the oldest message is reported and passed over. */
export async function skipUnsendable(
  ports: SendingPorts,
  jobId: string,
  only?: string,
): Promise<void> {
  for (const lane of only ? [only] : (await locksHeldBy(ports.db, jobId)).map(laneLockedAs)) {
    const [row] = (await takeBatch(ports.db, unsentIn(lane), jobId))?.items ?? [];
    if (row) await giveUp(ports, row, "internal_error");
    await passLane(ports, { queue: "post", lane, fromJobId: jobId });
  }
}
