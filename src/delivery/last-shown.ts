// What an account was last shown, which is what a typed "ok" or "cancel it" refers to.
import { postSchema, type Post } from "../messages/outbound.js";
import { SEVERAL_TRIPS } from "../store/people/accounts.js";
import type { Loaded } from "../store/unit-of-work/joined-load.js";

export type LastShown = {
  /** The trip that the last message about any trip concerned. Null after a list of trips. */
  tripId: string | null;
  /** When that trip's status message arrived. Null once anything else has followed it. */
  statusAtMs: number | null;
};

/** Stands in place of a trip's id, followed by the digest of what was asked. */
const QUESTION = "which:";

/** Stands in place of a trip's id while a guest's invitation waits to be sent. */
export const UNSENT_INVITATION = "invitation";

/** Stands in place of a trip's id after "Are you safe?". */
export const SAFETY_QUESTION = "safety";

/** The digest of the question "which trip?", if no trip has been shown since it was asked. */
export function questionInView({ tripId }: LastShown): string | null {
  return tripId?.startsWith(QUESTION) ? tripId.slice(QUESTION.length) : null;
}

/** Undefined for a message that leaves the same trip in view. */
export function tripInView(post: Post): string | null | undefined {
  if (["overview", "receipts", "requests"].includes(post.kind)) return null;
  if ("groupId" in post) return post.groupId;
  if (post.kind === "invitation") return UNSENT_INVITATION;
  if (post.kind === "safetyQuestion" || post.kind === "safetyCard") return SAFETY_QUESTION;
  if (post.kind === "whichTrip") return QUESTION + post.question;
  return ("tripId" in post && post.tripId) || undefined;
}

/** A message can be on show while its platform's reply is late or lost, so an unsent one may be the last. */
export function lastShownTo({ sender, unsent }: Pick<Loaded, "sender" | "unsent">): LastShown {
  const shownTripId = sender?.shownTripId ?? null;
  if (unsent.length === 0)
    return { tripId: shownTripId, statusAtMs: sender?.statusShownAt?.getTime() ?? null };
  const posts = unsent.flatMap((body) => postSchema.safeParse(body).data ?? []);
  const isInDoubt = posts.map(tripInView).some((id) => id !== undefined && id !== shownTripId);
  return { tripId: isInDoubt ? SEVERAL_TRIPS : shownTripId, statusAtMs: null };
}
