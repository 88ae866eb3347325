// Deletes what is kept beside the chains. A chain itself only ever gains a record that says so.
import { sealedIn } from "../../audit/entries.js";
import { appendEntries, loadRecords } from "../trips/audit-chains.js";
import type { Cipher } from "../db/cipher.js";
import { keepAuditReplies } from "../messages/audit-replies.js";
import type { Queryable } from "../db/database.js";
import { unreadIn } from "../messages/inbox.js";
import { asJson } from "../db/json.js";
import type { Person } from "./people.js";
import { unsentIn } from "../messages/outbox.js";
import { forgetInGroups, readersOfGroupsWith } from "../groups/forgetting.js";
import { forgetInChecks, readersOfChecksWith } from "../safety/forgetting.js";

const ERASED_NAME = "Erased person";

export type SealedRef = { digest: string; tripId: string | null };
export type SealedRow = SealedRef & { personId: string | null; body: Uint8Array };

const BATCH = 500;

/** Each trip's chain is told what went, which is how `verify` tells an erasure from a removal. */
export async function eraseSealed(
  tx: Queryable,
  refs: readonly SealedRef[],
  why: "request" | "retention",
  { cipher, nowMs }: { cipher: Cipher; nowMs: () => number },
): Promise<void> {
  const byTrip = new Map<string, string[]>();
  for (const { digest, tripId } of refs) {
    const digests = byTrip.get(tripId ?? "") ?? [];
    byTrip.set(tripId ?? "", digests);
    digests.push(digest);
  }
  // In order, so that two erasures cannot deadlock on their trips' rows.
  for (const [tripId, all] of [...byTrip].toSorted(([a], [b]) => (a < b ? -1 : 1))) {
    const records = await loadRecords(tx, tripId);
    await keepAuditReplies(tx, cipher, tripId, records);
    const { count } = await tx.sealed.deleteMany({ where: { digest: { in: all } } });
    const named = sealedIn(records);
    const digests = all.filter((digest) => named.has(digest));
    if (count > 0 && digests.length > 0)
      await appendEntries({ db: tx, nowMs }, tripId, [{ kind: "erased", why, digests }]);
  }
}

/** The trips whose records have this person's id anywhere. */
export async function tripsNaming(db: Queryable, personId: string): Promise<string[]> {
  const trips = await db.$queryRaw<{ id: string }[]>`
    SELECT DISTINCT trip_id AS id FROM audit_record WHERE strpos(entry::text, ${personId}) > 0`;
  return trips.map(({ id }) => id);
}

/** Whatever could name this person: their own, and that of the trips and the people around them. */
export async function* sealedAround(
  db: Queryable,
  personId: string,
  tripIds: string[],
): AsyncIterable<SealedRow> {
  // A traveller's cards name their manager and their manager's manager, asked or not.
  const near = await db.person.findMany({
    where: { OR: [{ managerId: personId }, { manager: { managerId: personId } }] },
    select: { id: true },
  });
  const readers = [
    ...(await readersOfGroupsWith(db, personId)),
    ...(await readersOfChecksWith(db, personId)),
  ];
  const away = await db.preference.findMany({ where: { delegateId: personId } });
  const digests = await db.$queryRaw<{ digest: string }[]>`
    WITH theirs AS (
      SELECT digest, person_id FROM sealed
      WHERE trip_id IN (SELECT jsonb_array_elements_text(${JSON.stringify(tripIds)}::text::jsonb))
    )
    SELECT digest FROM theirs
    UNION
    SELECT digest FROM sealed WHERE person_id IN (
      SELECT person_id FROM theirs
      UNION
      SELECT jsonb_array_elements_text(${JSON.stringify([personId, ...readers, ...near.map(({ id }) => id), ...away.map((row) => row.personId)])}::text::jsonb))`;
  for (let start = 0; start < digests.length; start += BATCH) {
    const batch = digests.slice(start, start + BATCH).map(({ digest }) => digest);
    yield* await db.sealed.findMany({ where: { digest: { in: batch } } });
  }
}

/** Everything but what is sealed. Their row stays, with no details, because chains name its id. */
export async function forgetPerson(
  tx: Queryable,
  person: Person,
  ownTripIds: string[],
): Promise<void> {
  const { id } = person;
  const accounts = (await tx.account.findMany({ where: { personId: id } })).map((row) => row.id);
  const emails = [person.email, ...person.aliases];
  const lanes = [...accounts, `person:${id}`];

  await tx.post.deleteMany({
    where: {
      OR: [
        { lane: { in: lanes } },
        { tripId: { in: ownTripIds } },
        ...emails.map((email) => ({ body: { path: ["email"], equals: email } })),
        ...accounts.map((account) => ({ body: { path: ["accountId"], equals: account } })),
        ...accounts.map((account) => ({ body: { path: ["afreshAt"], equals: account } })),
      ],
    },
  });
  await tx.$executeRaw`
    DELETE FROM pgboss.job
    WHERE data ->> 'lane' IN (SELECT jsonb_array_elements_text(${JSON.stringify(asJson(lanes))}::text::jsonb))`;
  await tx.laneClaim.deleteMany({
    where: { lane: { in: lanes.flatMap((lane) => [unsentIn(lane).name, unreadIn(lane).name]) } },
  });
  await tx.inbound.deleteMany({ where: { lane: { in: accounts } } });
  await tx.card.deleteMany({ where: { accountId: { in: accounts } } });
  await tx.tripMessage.deleteMany({ where: { accountId: { in: accounts } } });
  await tx.trip.updateMany({
    where: { accountId: { in: accounts } },
    data: { accountId: "erased" },
  });
  await tx.account.deleteMany({ where: { personId: id } });
  await tx.preference.deleteMany({ where: { personId: id } });
  await tx.preference.updateMany({ where: { delegateId: id }, data: { delegateId: null } });
  await tx.buyingSwitch.updateMany({
    where: { by: { in: emails, mode: "insensitive" } },
    data: { by: ERASED_NAME },
  });
  await tx.policyApplication.updateMany({
    where: { OR: [{ authorId: id }, { author: { in: emails, mode: "insensitive" } }] },
    data: { authorId: id, author: null, note: null },
  });
  await forgetInGroups(tx, id);
  await forgetInChecks(tx, id);
  await tx.consolePass.deleteMany({ where: { personId: id } });
  await tx.ssoAccount.deleteMany({ where: { OR: [{ personId: id }, { email: { in: emails } }] } });

  await tx.person.updateMany({ where: { managerId: id }, data: { managerId: person.managerId } });
  // Made anew, so that a column that is added later is cleared too.
  await tx.person.delete({ where: { id } });
  await tx.person.create({
    data: { id, email: `${id}@erased.invalid`, name: ERASED_NAME, active: false },
  });
}
