// What an account was last shown, which is what a typed "ok" or "cancel it" refers to.
import { postSchema, type Post } from "../messages/outbound.js";
import type { Loaded } from "../store/unit-of-work/joined-load.js";

export type LastShown = {
  /** The trip that the last message about any trip concerned. Null after a list of trips. */
  tripId: string | null;
  /** When that trip's status message arrived. Null once anything else has followed it. */
  statusAtMs: number | null;
};

/** Stands for `tripId` when messages about several trips may each be the last. It is no trip's id. */
const SEVERAL = "several";

/** Undefined for a message that leaves the same trip in view. */
export function tripInView(post: Post): string | null | undefined {
  if (post.kind === "overview") return null;
  return ("tripId" in post && post.tripId) || undefined;
}

/** A message can be on show while its platform's reply is late or lost, so unsent ones count too. */
export function lastShownTo({ sender, unsent }: Pick<Loaded, "sender" | "unsent">): LastShown {
  const shownTripId = sender?.shownTripId ?? null;
  if (unsent.length === 0)
    return { tripId: shownTripId, statusAtMs: sender?.statusShownAt?.getTime() ?? null };
  const posts = unsent.flatMap((body) => postSchema.safeParse(body).data ?? []);
  const [first = shownTripId, ...others] = new Set(
    posts.map(tripInView).filter((id) => id !== undefined),
  );
  return { tripId: others.length > 0 ? SEVERAL : first, statusAtMs: null };
}
