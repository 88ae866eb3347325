// What erasure and retention do to the questions "Are you safe?".
import type { Queryable } from "../db/database.js";

/** Those whose messages may name this person: whom they asked, and the admins who were told of them. */
export async function readersOfChecksWith(db: Queryable, personId: string): Promise<string[]> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT person_id AS id FROM safety_answer JOIN safety_check ON id = check_id WHERE asked_by = ${personId}
    UNION
    SELECT person_id FROM sealed WHERE person_id IS NOT NULL AND digest IN (
      SELECT sent FROM post WHERE body ->> 'kind' = 'safetyAlert' AND body ->> 'personId' = ${personId})`;
  return rows.map(({ id }) => id);
}

export async function forgetInChecks(tx: Queryable, personId: string): Promise<void> {
  await tx.safetyAnswer.deleteMany({ where: { personId } });
  await tx.safetyCheck.updateMany({ where: { askedBy: personId }, data: { note: null } });
  await tx.post.deleteMany({
    where: { lane: { startsWith: "safety" }, body: { path: ["personId"], equals: personId } },
  });
}

/** Those in which nobody has been asked, and nobody has answered, since then. */
export async function deleteOldChecks(db: Queryable, before: Date): Promise<void> {
  const since = { gte: before };
  const old = await db.safetyCheck.findMany({
    where: {
      askedAt: { lt: before },
      answers: { none: { OR: [{ askedAt: since }, { answeredAt: since }] } },
    },
    select: { id: true },
  });
  if (old.length === 0) return;
  const ids = old.map(({ id }) => id);
  await db.card.deleteMany({ where: { tripId: { in: ids } } });
  await db.safetyCheck.deleteMany({ where: { id: { in: ids } } });
}
