// When the posts of one commit go out.
import type { Job } from "../store/queue/job.js";
import type { Engine } from "../engine/engine.js";
import { repeatableId } from "../travel/ids.js";
import type { Outgoing } from "../messages/outbound.js";

/** Long enough for one booking's lines to share a reply, and for a channel's one post a second. */
const AUDIT_BATCH_MS = 500;
const PROGRESS_EVERY_MS = 1000;

/**
 * One job for each lane. `passing` says that the trip goes straight on to its next step, whose
 * commit redraws the status anyway. Progress is then shown only if that step takes a while, which
 * spares the platforms' rate limits.
 */
export function jobsForPosts(
  engine: Pick<Engine, "nowMs" | "newId">,
  posts: Outgoing[],
  passing: boolean,
): Job[] {
  const nowMs = engine.nowMs();
  return [...new Map(posts.map(({ lane, post }) => [lane, post]))].map(([lane, post]): Job => {
    const job = { queue: "post", data: { lane } } as const;
    if (post.kind === "audit")
      return { ...job, id: engine.newId(), startAtMs: nowMs + AUDIT_BATCH_MS };
    const isAlone = posts.filter((other) => other.lane === lane).length === 1;
    if (!passing || post.kind !== "status" || !isAlone) return { ...job, id: engine.newId() };
    // Steps within the same second share one job.
    const startAtMs = Math.ceil(nowMs / PROGRESS_EVERY_MS + 0.5) * PROGRESS_EVERY_MS;
    return { ...job, id: repeatableId(`${post.tripId} ${lane} ${startAtMs}`), startAtMs };
  });
}
