// What follows when a message could not be sent: it waits, gives way, or is given up.
import { postSchema } from "../messages/outbound.js";
import { save } from "../store/db/atomic-write.js";
import { countAttempt, finishRows, MISSED, type OutboxRow } from "../store/messages/outbox.js";
import { appendEntries } from "../store/trips/audit-chains.js";
import { DAY_MS } from "../travel/dates.js";
import type { Refusal, Retry } from "./channel.js";
import { auditPosts, priorityOf } from "./lanes.js";
import { isWorthSendingLate } from "./missed-messages.js";
import { saveAndSend, type OutboxPorts } from "./outbox.js";
import type { Runtime, Staff } from "./ports.js";
import { postpone, problemOf } from "./postpone.js";
import type { Delivery } from "./post-or-edit.js";

const OVERDUE_ATTEMPTS = 4;
/** A message that has failed for this long may itself be the reason, so the others get their turn. */
const GIVE_WAY_AFTER_MS = 3 * DAY_MS;

/** It has failed so often that another platform is worth a try. */
export function isOverdue({ attempts }: OutboxRow): boolean {
  return attempts >= OVERDUE_ATTEMPTS;
}

export async function handleFailure(
  delivery: Delivery,
  jobId: string,
  row: OutboxRow,
  failure: Retry | Refusal,
): Promise<"postponed" | "finished"> {
  const { lane, post, results } = delivery;
  await results.record();
  if (failure.kind === "refused") {
    await giveUp(delivery, row, failure.code, failure.unreachable && isWorthSendingLate(post));
    return "finished";
  }
  const sinceMs = row.createdAt.getTime();
  // The first few tries do not count, since a message may be old only because Wayleave was off.
  const failingForMs = isOverdue(row) ? delivery.nowMs() - sinceMs : 0;
  if (!failure.cause && failingForMs > GIVE_WAY_AFTER_MS) {
    const { writes } = finishRows([{ seq: row.seq, outcome: "requeued" }], delivery.nowMs());
    await saveAndSend(delivery, { posts: [{ lane, post }], change: { writes } });
    return "finished";
  }
  await postpone(delivery, {
    queue: "post",
    lane,
    fromJobId: jobId,
    priority: priorityOf(post),
    backOffMs: 1000 * 2 ** row.attempts,
    failingForMs,
    failure,
    problem: problemOf(failure, sinceMs, failingForMs),
    writes: [countAttempt(row)],
  });
  return "postponed";
}

/** With `untilBack`, it goes out after all once its reader can be reached again. */
export async function giveUp(
  ports: OutboxPorts & Pick<Runtime, "log"> & Pick<Staff, "auditedOn">,
  row: OutboxRow,
  code: string,
  untilBack = false,
): Promise<void> {
  const { data: post } = postSchema.safeParse(row.body);
  const tripId = post && "tripId" in post ? post.tripId : null;
  const fields = { tripId, post: post?.kind ?? null, code };
  if (untilBack) ports.log.warn(fields, "A post is kept for someone who cannot be reached");
  else ports.log.error(fields, "A post could not be delivered");
  const outcome = untilBack ? MISSED : code;
  await save(ports.db, { writes: finishRows([{ seq: row.seq, outcome }], ports.nowMs()).writes });

  // A failed audit message is not itself audited, or a missing channel would feed on its own reports.
  if (!post || !tripId || post.kind === "audit" || code === "trip_damaged") return;
  // Nor is each redraw of a status message, whose reader may well have a copy on another platform.
  if (untilBack && post.kind === "status") return;
  try {
    const decision = { step: "undelivered", what: post.kind, code } as const;
    await appendEntries(ports, tripId, [{ kind: "decision", decision }]);
    await saveAndSend(ports, { posts: auditPosts(ports, tripId) });
  } catch {
    ports.log.error({ tripId }, "Could not record a failed delivery");
  }
}
