// Finds what a trip's audit threads say of a person. It goes by their id, since their name may have
// changed since a message was posted, and our copy of it may be gone.
import { entriesIn, messageEntrySchema } from "../../audit/entries.js";
import { copySchema, type Redaction } from "../../delivery/sent-copies.js";
import { decisionsIn, peopleIn } from "../../messages/story/story.js";
import { headLine } from "../../messages/views/audit.js";
import type { Cipher } from "../../store/db/cipher.js";
import type { Queryable } from "../../store/db/database.js";
import { auditRepliesOf } from "../../store/messages/audit-replies.js";
import { loadRecords } from "../../store/trips/audit-chains.js";

/** The messages to word again, and our copies of them. `named` has the copies that hold today's name. */
export async function inAuditThreads(
  db: Queryable,
  cipher: Cipher,
  tripId: string,
  personId: string,
  named: ReadonlyMap<string, unknown>,
): Promise<{ edits: Redaction[]; copies: string[] }> {
  const records = await loadRecords(db, tripId);
  const isOnTrip =
    (await db.trip.count({
      where: { id: tripId, OR: [{ travellerId: personId }, { requesterId: personId }] },
    })) > 0;
  const first = decisionsIn(records).find((one) => peopleIn([one]).includes(personId));
  const replies = (await auditRepliesOf(db, cipher, tripId, records)).filter(
    ({ head, sent }) => isOnTrip || (first && first.seq <= head.seq) || named.has(sent.digest),
  );
  // A thread's first message names only the traveller and the arranger.
  const roots = isOnTrip
    ? await db.card.findMany({ where: { tripId, name: { startsWith: "audit:" } } })
    : [];
  const digests = isOnTrip
    ? entriesIn(records, messageEntrySchema).flatMap(({ what, digest }) =>
        what === "audit" ? digest : [],
      )
    : replies.map(({ sent }) => sent.digest);
  const copies = await db.sealed.findMany({
    where: { digest: { in: digests } },
    select: { digest: true },
  });
  return {
    edits: [
      ...roots.map((card): Redaction => {
        const { platform, message } = copySchema.parse({ ...card, payload: null });
        return { platform, message, tripId, head: null, retell: "root" };
      }),
      ...replies.map(({ platform, message, afterSeq, head }) => ({
        platform,
        message,
        tripId,
        head: headLine(head),
        retell: { afterSeq, head },
      })),
    ],
    copies: copies.map(({ digest }) => digest),
  };
}
