// Runs a trip's pending work until the trip waits for a person or a clock.
import { keyOf } from "../trip/purchase/saga.js";
import { setImmediate as yieldToRequests } from "node:timers/promises";
import type { Pending, StoredTrip } from "../store/trips/trips.js";
import { errorFields } from "../travel/log.js";
import type { TripEvent } from "../trip/events.js";
import { apply, requireTrip, type Applied } from "./apply.js";
import { commit } from "./commit.js";
import type { Engine } from "./engine.js";
import { raiseIfStray } from "./recovery/reconcile.js";
import { lookUp, quoteCancel, write } from "./buying/supplier-writes.js";
import { price } from "./buying/price.js";
import { findApprovers } from "../trip/approval/approvers/who-is-asked.js";
import { organisationFor } from "./approvals/load-organisation.js";
import { search } from "./shopping/search.js";

const SAVE_TRIES = 5;
const SAVE_PAUSE_MS = 1000;

export async function drive(engine: Engine, tripId: string, jobId: string): Promise<void> {
  let { stored, work, interrupted } = await claim(engine, tripId, jobId);
  while (work) {
    // An earlier delivery of this job may have sent the write, so it is never sent again.
    const event: TripEvent =
      interrupted && work.work.type === "write"
        ? { type: "wrote", call: keyOf(work.work.call), outcome: { kind: "unknown" } }
        : await perform(engine, stored, work);
    const result = await saveResult(engine, stored, event, work);
    if (result.kind === "notNow") await noticeLateOrder(engine, work, event);
    ({ stored, next: work } = result);
    interrupted = false;
    await yieldToRequests();
  }
}

/** An answer can come after the trip has stopped waiting for it, and still name a real order. */
async function noticeLateOrder(engine: Engine, { work }: Pending, event: TripEvent): Promise<void> {
  if (!("call" in work) || (event.type !== "wrote" && event.type !== "lookedUp")) return;
  const { kind, supplier, order: reference } = work.call;
  if ("order" in event.outcome)
    await raiseIfStray(engine, { kind, supplier, reference, state: event.outcome.order });
}

/** The queue has given up on this job. */
export async function stall(engine: Engine, tripId: string, jobId: string): Promise<void> {
  const stored = await requireTrip(engine, tripId);
  if (!stored.pending.some((work) => work.jobId === jobId)) return;
  engine.log.error({ tripId }, "A trip's job kept failing, so the trip needs attention");
  await apply(engine, stored, { type: "stalled" }, { abandons: jobId });
}

async function claim(
  engine: Engine,
  tripId: string,
  jobId: string,
): Promise<{ stored: StoredTrip; work: Pending | undefined; interrupted: boolean }> {
  for (;;) {
    const stored = await requireTrip(engine, tripId);
    const work = stored.pending.find((pending) => pending.jobId === jobId);
    // A read can simply be made again, so only a write needs marking.
    if (work?.work.type !== "write" || work.started) return { stored, work, interrupted: true };
    const pending = stored.pending.map((other) =>
      other === work ? { ...work, started: true } : other,
    );
    const marked = { ...stored, pending };
    if ((await commit(engine, { trip: { stored: marked, records: [] } })) === "saved") {
      return { stored: { ...marked, revision: stored.revision + 1 }, work, interrupted: false };
    }
  }
}

function perform(engine: Engine, stored: StoredTrip, { work }: Pending): Promise<TripEvent> {
  const { trip } = stored.snapshot;
  switch (work.type) {
    case "search":
      return search(engine, trip, work);
    case "route":
      return findApprovers(organisationFor(engine, trip), trip, work);
    case "price":
      return price(engine, trip);
    case "quoteCancel":
      return quoteCancel(engine, trip, work.references);
    case "write":
      return write(engine, trip, work.call);
    case "lookUp":
      return lookUp(engine, trip, work.call);
  }
}

/** A supplier's answer is held only in memory until this succeeds, so it outwaits a short outage. */
async function saveResult(
  engine: Engine,
  stored: StoredTrip,
  event: TripEvent,
  work: Pending,
): Promise<Applied> {
  for (let tries = 1; ; tries++) {
    try {
      const applied = await apply(engine, stored, event, { finishes: work });
      // A failed try may have committed after all, and claimed the next step for this job.
      if (tries > 1 && applied.kind !== "applied") break;
      return applied;
    } catch (error) {
      if (event.type !== "wrote" || tries === SAVE_TRIES) throw error;
      engine.log.warn(
        { tripId: stored.id, ...errorFields(error) },
        "Could not save a supplier's answer yet",
      );
      await engine.pause(SAVE_PAUSE_MS);
    }
  }
  throw new Error(`Trip ${stored.id} must be read again before its next step.`);
}
