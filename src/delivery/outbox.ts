// Sends a lane's posts in order. A slow or failing post never delays a booking.
import { isDeepStrictEqual } from "node:util";
import { drainLane, oldestIn, releaseLane } from "../store/queue/ordering-locks.js";
import {
  countAttempt,
  markFailed,
  markSent,
  MISSED,
  unsentIn,
  type PostRow,
} from "../store/messages/outbox.js";
import { hasCode } from "../store/db/store-error.js";
import { canonicalJson } from "../travel/canonical.js";
import { DAY_MS } from "../travel/dates.js";
import { note } from "../engine/apply.js";
import { commit } from "../engine/commit.js";
import type { Engine, Reply, Retry } from "../engine/engine.js";
import { isWorthSendingLate } from "./missed-messages.js";
import { postpone, problemOf } from "./postpone.js";
import { postSchema, type Post } from "../messages/outbound.js";

/** Names the sealed copy of the message. Null when there was nothing new to say. */
export type Sent = { digest: string } | null;

/** Words a post and sends it, once. `overdue` asks it to try another way if there is one. */
export type Courier = (post: Post, delivery: { overdue: boolean }) => Promise<Reply<Sent>>;

const OVERDUE_ATTEMPTS = 4;
/** A post that has failed for this long may itself be the reason, so the others get their turn. */
const GIVE_WAY_AFTER_MS = 3 * DAY_MS;

export async function deliverLane(
  engine: Engine,
  courier: Courier,
  lane: string,
  jobId: string,
): Promise<void> {
  await drainLane(engine.db, unsentIn(lane), jobId, async (rows) => {
    for (let row = rows.shift(); row; row = rows.shift()) {
      const post = postSchema.parse(row.body);
      const reply = await attempt(courier, post, row);
      if (reply.kind === "ok") {
        // A redraw shows the trip as it stood after its repeats were stored, so it covers them.
        const covered = isRedraw(post) ? takeRepeats(rows, row) : [];
        const digest = reply.value?.digest ?? null;
        if (await markSent(engine.db, row, covered, digest, engine.nowMs())) continue;
        // Whoever marked it first has taken the lane over, and the rest may have gone out too.
        // What this worker drew before it froze may have landed on top of something newer.
        const redraw = digest && redrawOf(post);
        if (redraw) await commit(engine, { posts: [{ lane, post: redraw }] });
        break;
      } else if (reply.kind === "refused") {
        await giveUp(engine, row, reply.code, reply.unreachable && isWorthSendingLate(post));
      } else if (!reply.cause && failingForMs(engine, row) > GIVE_WAY_AFTER_MS) {
        await commit(engine, {
          posts: [{ lane, post }],
          also: (tx) => markFailed(tx, row, "requeued", engine.nowMs()),
        });
      } else {
        await putOff(engine, lane, jobId, row, reply);
        return false;
      }
    }
    return true;
  });
}

function attempt(courier: Courier, post: Post, { attempts }: PostRow): Promise<Reply<Sent>> {
  return courier(post, { overdue: attempts >= OVERDUE_ATTEMPTS }).catch((error: unknown) => {
    // Trying again would not help, and would hold up other trips' posts in this lane.
    if (hasCode(error, "trip_damaged")) return { kind: "refused", code: "trip_damaged" };
    throw error;
  });
}

/** The post that only brings this one's card up to date, if it has a card. */
function redrawOf(post: Post): Post | null {
  if (post.kind === "status") return { ...post, afreshAt: undefined };
  if (post.kind === "approval") return { ...post, why: undefined, accountId: undefined };
  return post.kind === "audit" || post.kind === "task" ? post : null;
}

/** Compared as JSON, in which a field that is undefined is left out. */
function isRedraw(post: Post): boolean {
  return canonicalJson(redrawOf(post)) === canonicalJson(post);
}

function takeRepeats(rows: PostRow[], { body }: PostRow): PostRow[] {
  const repeats = rows.filter((other) => isDeepStrictEqual(other.body, body));
  for (const repeat of repeats) rows.splice(rows.indexOf(repeat), 1);
  return repeats;
}

/** Zero for the first few tries, since a post may be old only because Wayleave was switched off. */
function failingForMs(engine: Engine, { attempts, createdAt }: PostRow): number {
  return attempts >= OVERDUE_ATTEMPTS ? engine.nowMs() - createdAt.getTime() : 0;
}

function putOff(
  engine: Engine,
  lane: string,
  jobId: string,
  row: PostRow,
  failure: Retry,
): Promise<void> {
  return postpone(engine, {
    queue: "post",
    lane,
    held: unsentIn(lane),
    jobId,
    backOffMs: 1000 * 2 ** row.attempts,
    failure,
    problem: problemOf(failure, row.createdAt.getTime(), failingForMs(engine, row)),
    also: (tx) => countAttempt(tx, row),
  });
}

/** A post that cannot even be worded is reported and passed over, so that the next one goes out. */
export async function skipUnsendable(engine: Engine, lane: string, jobId: string): Promise<void> {
  const [row] = await oldestIn(engine.db, unsentIn(lane));
  if (row) await giveUp(engine, row, "internal_error");
  await commit(engine, {
    jobs: [{ id: engine.newId(), queue: "post", data: { lane } }],
    also: (tx) => releaseLane(tx, unsentIn(lane), jobId),
  });
}

/** With `untilBack`, it goes out after all once its reader can be reached again. */
async function giveUp(
  engine: Engine,
  row: PostRow,
  code: string,
  untilBack = false,
): Promise<void> {
  const { data: post } = postSchema.safeParse(row.body);
  const tripId = post && "tripId" in post ? post.tripId : null;
  const fields = { tripId, post: post?.kind ?? null, code };
  if (untilBack) engine.log.warn(fields, "A post is kept for someone who cannot be reached");
  else engine.log.error(fields, "A post could not be delivered");
  await markFailed(engine.db, row, untilBack ? MISSED : code, engine.nowMs());
  // A failed audit post is not itself audited, or a missing channel would feed on its own reports.
  if (!post || !tripId || post.kind === "audit") return;
  // Nor is each redraw of a status message, whose reader may well have a copy on another platform.
  if (untilBack && post.kind === "status") return;
  await note(engine, tripId, {
    kind: "decision",
    decision: { step: "undelivered", what: post.kind, code },
  }).catch(() => {
    engine.log.error({ tripId }, "Could not record a failed delivery");
  });
}
