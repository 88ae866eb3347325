// Keeps each message as it was sent: sealed beside the trip's chain, with its digest in the chain.
import { z } from "zod";
import { addressSchema, platformSchema } from "../people/account.js";
import type { Cipher } from "../store/db/cipher.js";
import type { SendResults } from "./send-results.js";
import { seal } from "../store/trips/sealed.js";
import type { Post } from "../messages/outbound.js";

export const copySchema = z.object({
  platform: platformSchema,
  /** Where the message is, so that an erasure can redact it. */
  message: addressSchema,
  payload: z.unknown(),
});
export type Copy = z.infer<typeof copySchema>;

/** A message to edit after an erasure. It is blanked, unless it is in an audit thread. */
export const redactionSchema = copySchema.omit({ payload: true }).extend({
  tripId: z.string().nullable(),
  /** The line to keep if a reply of an audit thread has to be blanked. */
  head: z.string().nullable(),
  /** What to word again: the thread's first message, or the reply that told of these records. */
  retell: z
    .union([
      z.literal("root"),
      z.object({ afterSeq: z.int(), head: z.object({ seq: z.int(), hash: z.string() }) }),
    ])
    .optional(),
});
export type Redaction = z.infer<typeof redactionSchema>;

/** These carry a link that lets its holder in, so only where they went is kept. */
const WITH_SECRET: Post["kind"][] = ["console", "export", "ownData", "receipt"];

/** It queues no audit message, or the audit thread would go on reporting its own replies. */
export function keepSent(
  { cipher, post, results }: { cipher: Cipher; post: Post; results: SendResults },
  copy: Copy,
  { personId, edit }: { personId: string | null; edit: boolean },
): { digest: string } {
  const tripId = "tripId" in post ? post.tripId : null;
  const { platform } = copy;
  const kept = WITH_SECRET.includes(post.kind) ? { ...copy, payload: null } : copy;
  // An agent is sent the traveller's details, which do not become the agent's own data.
  const ownerId = post.kind === "passenger" ? null : personId;
  const { digest, write } = seal(cipher, kept, { personId: ownerId, tripId });
  const entry = { kind: "message", what: post.kind, platform, to: personId, edit, digest } as const;
  results.add(tripId ? [entry] : [], [write]);
  return { digest };
}
