// Gathers one trip's chain, and everything that the chain names, into a file that stands alone.
import { z } from "zod";
import { entriesIn, listingEntrySchema, sealedIn } from "../../audit/entries.js";
import {
  auditFileSchema,
  envelopeSchema,
  FORMAT,
  FORMAT_VERSION,
  withChecksum,
  type AuditFile,
} from "../../audit/file.js";
import { loadRecords } from "../../store/trips/audit-chains.js";
import { listingBody } from "../../store/trips/listings.js";
import { readTrip } from "../../store/trips/rows.js";
import { statusOf } from "../../trip/machine.js";
import type { Engine } from "../../engine/engine.js";

export type Archive = Pick<Engine, "database" | "cipher" | "nowMs">;

const QUOTED_ID = /(?<=")[\w.:@-]{1,64}(?=")/g;

/** Null when there is no such trip. A damaged trip is exported as it is, for `verify` to explain. */
export async function exportTrip(
  { database: { prisma: db }, cipher, nowMs }: Archive,
  tripId: string,
): Promise<AuditFile | null> {
  const row = await db.trip.findUnique({ where: { id: tripId } });
  if (!row) return null;
  const stored = await readTrip(db, row);
  const snapshot = stored?.snapshot;
  // The trip may move meanwhile. The file is of the moment at which it was read.
  const head = stored?.head ?? { seq: row.auditSeq, hash: row.auditHead };
  const records = (await loadRecords(db, tripId)).filter(({ seq }) => seq <= head.seq);
  const bound = entriesIn(records, listingEntrySchema);
  // Events name people under many keys, and any string that is a person's id is one of them.
  const ids = new Set(JSON.stringify(records.map(({ entry }) => entry)).match(QUOTED_ID));
  const [listings, sealed, policies, people] = await Promise.all([
    db.listing.findMany({ where: { id: { in: bound.map(({ id }) => id) } } }),
    db.sealed.findMany({ where: { digest: { in: [...sealedIn(records).keys()] } } }),
    db.policyVersion.findMany({
      where: { version: { in: bound.flatMap(({ policy }) => policy?.version ?? []) } },
    }),
    db.person.findMany({
      where: { id: { in: [...ids] } },
      select: { id: true, name: true, email: true },
    }),
  ]);

  const { shape } = auditFileSchema;
  return withChecksum({
    format: FORMAT,
    version: FORMAT_VERSION,
    tripId,
    exportedAt: new Date(nowMs()).toISOString(),
    // Not parsed: an altered record must reach the file as it is.
    records: z.custom<AuditFile["records"]>().parse(records),
    head,
    final: snapshot ? { status: statusOf(snapshot), snapshot } : null,
    listings: shape.listings.parse(
      Object.fromEntries(listings.map((one) => [one.id, listingBody(one)])),
    ),
    sealed: Object.fromEntries(
      sealed.map(({ digest, body }) => [digest, envelopeSchema.parse(cipher.open(body))]),
    ),
    policies: Object.fromEntries(policies.map(({ version, ...source }) => [version, source])),
    people: Object.fromEntries(people.map(({ id, ...person }) => [id, person])),
  } as const);
}
