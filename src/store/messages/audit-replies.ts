// Where a trip's audit replies are. They name people, so they must stay within reach of a later
// erasure: before their sealed copies go, their addresses are kept as cards, which hold no names.
import { z } from "zod";
import type { AuditRecord } from "../../audit/chain.js";
import { entriesIn, messageEntrySchema } from "../../audit/entries.js";
import { addressSchema, type Address, type Platform } from "../../people/account.js";
import type { Cipher } from "../db/cipher.js";
import type { Queryable } from "../db/database.js";
import { openVault } from "../trips/sealed.js";

export type AuditReply = {
  /** The record of its sending, and the digest of its copy, which may have been erased. */
  sent: { seq: number; digest: string };
  platform: Platform;
  message: Address;
  /** It tells of the records after this one, up to its head. */
  afterSeq: number;
  /** As it was posted. One taken from the chain anew would vouch for a chain that was rewritten. */
  head: { seq: number; hash: string };
};

const POSTED_HEAD = /Chain head at record (\d+): ([\da-f]{64})/;
const sentCopySchema = z.object({ message: addressSchema, payload: z.unknown() });

/** Oldest first, from their copies or else their cards. */
export async function auditRepliesOf(
  db: Queryable,
  cipher: Cipher,
  tripId: string,
  records: readonly AuditRecord[],
): Promise<AuditReply[]> {
  const posts = entriesIn(records, messageEntrySchema).filter(
    ({ what, edit }) => what === "audit" && !edit,
  );
  if (posts.length === 0) return [];
  const copies = await openVault(db, cipher).open(posts.map(({ digest }) => digest));
  const cards = await db.card.findMany({ where: { tripId, name: { startsWith: "reply:" } } });
  const toldSeqs = new Map<Platform, number>();
  const replies: AuditReply[] = [];
  for (const { seq, digest, platform } of posts) {
    const card = cards.find(({ name }) => name.startsWith(`reply:${seq}:`));
    const { data: copy } = sentCopySchema.safeParse(copies.get(digest));
    const [, headSeq, hash] = POSTED_HEAD.exec(JSON.stringify(copy ?? null)) ?? [];
    const found = card
      ? {
          message: addressSchema.parse(card.message),
          afterSeq: Number(card.name.split(":")[2]),
          head: { seq: card.toldSeq, hash: card.digest },
        }
      : copy &&
        hash && {
          message: copy.message,
          afterSeq: toldSeqs.get(platform) ?? 0,
          head: { seq: Number(headSeq), hash },
        };
    if (found) replies.push({ sent: { seq, digest }, platform, ...found });
    // A post with no head begins a thread, which tells the trip from its start.
    toldSeqs.set(platform, found ? found.head.seq : 0);
  }
  return replies;
}

export async function keepAuditReplies(
  tx: Queryable,
  cipher: Cipher,
  tripId: string,
  records: readonly AuditRecord[],
): Promise<void> {
  const replies = await auditRepliesOf(tx, cipher, tripId, records);
  await tx.card.createMany({
    data: replies.map(({ sent, platform, message, afterSeq, head }) => ({
      tripId,
      name: `reply:${sent.seq}:${afterSeq}`,
      platform,
      message,
      digest: head.hash,
      toldSeq: head.seq,
    })),
    skipDuplicates: true,
  });
}
