// The export of one trip. `docs/audit-export.schema.json` is generated from this.
import { z } from "zod";
import { STATUSES } from "../trip/statuses.js";
import { digestOf } from "./digest.js";

export const FORMAT = "wayleave-audit";
export const FORMAT_VERSION = 1;

const hashSchema = z.string().regex(/^[0-9a-f]{64}$/);
const anObject = z.record(z.string(), z.unknown());

export const envelopeSchema = z.strictObject({ salt: z.string(), value: z.unknown() });

const recordSchema = z.strictObject({
  tripId: z.string(),
  seq: z.int().min(1).describe("Counts from 1."),
  at: z.iso.datetime(),
  visibility: z.enum(["traveller", "admin", "internal"]),
  entry: z
    .looseObject({ kind: z.string() })
    .describe(
      "Its kind is opening, checkpoint, event, late, decision, listing, message or erased. More kinds may be added.",
    ),
  hash: hashSchema.describe(
    "SHA-256, in hex, of the previous hash followed by the canonical JSON of this record without its hash.",
  ),
});

export const auditFileSchema = z
  .strictObject({
    format: z.literal(FORMAT),
    version: z.literal(FORMAT_VERSION),
    tripId: z.string(),
    exportedAt: z.iso.datetime(),
    records: z.array(recordSchema).describe("The chain, oldest first."),
    head: z.strictObject({ seq: z.int().min(1), hash: hashSchema }).describe("The last record."),
    final: z
      .strictObject({ status: z.enum(STATUSES), snapshot: anObject })
      .nullable()
      .describe("The trip as it is stored. Null when that is damaged and cannot be rebuilt."),
    listings: z
      .record(z.string(), anObject)
      .describe("By id: every offer of a search or a re-pricing, shown or not, with its verdict."),
    sealed: z
      .record(z.string(), envelopeSchema)
      .describe(
        "By digest: typed text, messages as sent, and the facts behind verdicts. What was erased is absent.",
      ),
    policies: z
      .record(
        z.string(),
        z.strictObject({ format: z.int(), yaml: z.string(), attachments: z.string() }),
      )
      .describe(
        "By version: the source, and the JSON text of its per-diem tables and place names.",
      ),
    people: z
      .record(z.string(), z.strictObject({ name: z.string(), email: z.string() }))
      .describe("By id, as the directory had them at the export. The chain does not bind these."),
    checksum: z.string().describe("SHA-256, in base64url, of the canonical JSON of all the rest."),
  })
  .meta({ title: "Wayleave audit export" });
export type AuditFile = z.infer<typeof auditFileSchema>;

export function withChecksum<Content extends object>(
  content: Content,
): Content & { checksum: string } {
  return { ...content, checksum: digestOf(content) };
}

export function auditJsonSchema(): object {
  return z.toJSONSchema(auditFileSchema);
}
