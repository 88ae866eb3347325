// Sends a lane's posts in order. A slow or failing post never delays a booking.
import { isDeepStrictEqual } from "node:util";
import { drainLane, oldestIn, passLane, releaseLane } from "../store/lanes.js";
import { countAttempt, markFailed, markSent, unsentIn, type PostRow } from "../store/posts.js";
import { hasCode } from "../store/store-error.js";
import { canonicalJson } from "../travel/canonical.js";
import { DAY_MS, MINUTE_MS } from "../travel/dates.js";
import { note } from "./apply.js";
import { commit } from "./commit.js";
import type { Desk, Reply } from "./desk.js";
import { postSchema, type Post } from "./posts.js";

/** Names the sealed copy of the message. Null when there was nothing new to say. */
export type Sent = { digest: string } | null;

/** Words a post and sends it, once. `overdue` asks it to try another way if there is one. */
export type Courier = (post: Post, delivery: { overdue: boolean }) => Promise<Reply<Sent>>;

const LONGEST_PAUSE_MS = MINUTE_MS;
const OVERDUE_ATTEMPTS = 4;
const GIVE_UP_AFTER_MS = 3 * DAY_MS;

export async function deliverLane(
  desk: Desk,
  courier: Courier,
  lane: string,
  jobId: string,
): Promise<void> {
  await drainLane(desk.db, unsentIn(lane), jobId, async (rows) => {
    for (let row = rows.shift(); row; row = rows.shift()) {
      const post = postSchema.parse(row.body);
      const reply = await attempt(courier, post, row);
      if (reply.kind === "ok") {
        // A redraw shows the trip as it stood after its repeats were stored, so it covers them.
        const covered = isRedraw(post) ? takeRepeats(rows, row) : [];
        const digest = reply.value?.digest ?? null;
        if (await markSent(desk.db, row, covered, digest, desk.nowMs())) continue;
        // Whoever marked it first has taken the lane over, and the rest may have gone out too.
        // What this worker drew before it froze may have landed on top of something newer.
        const redraw = digest && redrawOf(post);
        if (redraw) await commit(desk, { posts: [{ lane, post: redraw }] });
        break;
      } else if (
        reply.kind === "refused" ||
        desk.nowMs() - row.createdAt.getTime() > GIVE_UP_AFTER_MS
      ) {
        await giveUp(desk, row, reply.code);
      } else {
        await putOff(desk, { lane, jobId, kind: post.kind }, row, reply);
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

/** The lane goes to a later job, so that nothing overtakes this post. */
async function putOff(
  desk: Desk,
  { lane, jobId, kind }: { lane: string; jobId: string; kind: Post["kind"] },
  row: PostRow,
  { code, retryAfterMs }: Extract<Reply<Sent>, { kind: "retry" }>,
): Promise<void> {
  const pauseMs = Math.max(retryAfterMs ?? 0, Math.min(1000 * 2 ** row.attempts, LONGEST_PAUSE_MS));
  desk.log.warn({ post: kind, code, pauseMs }, "A post will be tried again");
  const id = desk.newId();
  await commit(desk, {
    jobs: [{ id, queue: "post", data: { lane }, startAtMs: desk.nowMs() + pauseMs }],
    also: async (tx) => {
      await countAttempt(tx, row);
      await passLane(tx, unsentIn(lane), jobId, id);
    },
  });
}

/** A post that cannot even be worded is reported and passed over, so that the next one goes out. */
export async function skipUnsendable(desk: Desk, lane: string, jobId: string): Promise<void> {
  const [row] = await oldestIn(desk.db, unsentIn(lane));
  if (row) await giveUp(desk, row, "internal_error");
  await commit(desk, {
    jobs: [{ id: desk.newId(), queue: "post", data: { lane } }],
    also: (tx) => releaseLane(tx, unsentIn(lane), jobId),
  });
}

async function giveUp(desk: Desk, row: PostRow, code: string): Promise<void> {
  const { data: post } = postSchema.safeParse(row.body);
  const tripId = post && "tripId" in post ? post.tripId : null;
  desk.log.error({ tripId, post: post?.kind ?? null, code }, "A post could not be delivered");
  await markFailed(desk.db, row, code, desk.nowMs());
  // A failed audit post is not itself audited, or a missing channel would feed on its own reports.
  if (!post || !tripId || post.kind === "audit") return;
  await note(desk, tripId, {
    kind: "decision",
    decision: { step: "undelivered", what: post.kind, code },
  }).catch(() => {
    desk.log.error({ tripId }, "Could not record a failed delivery");
  });
}
