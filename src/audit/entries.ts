// What a trip's chain holds.
import { z } from "zod";
import { platformSchema } from "../people/account.js";
import { fromStoredMoney } from "../travel/stored-money.js";
import { decisionSchema, type Decision } from "../trip/decisions.js";
import type { TripEvent } from "../trip/events.js";
import type { Opening, Snapshot, State } from "../trip/machine.js";
import type { AuditRecord, Visibility } from "./chain.js";

export const listingEntrySchema = z.object({
  kind: z.literal("listing"),
  id: z.string(),
  digest: z.string(),
  /** The digest of the sealed facts that its verdicts rest on. It is salted, and so salts `digest`. */
  situation: z.string(),
  /** Null when there was no offer to judge. */
  policy: z.object({ version: z.string(), digest: z.string() }).nullable(),
});
export type ListingEntry = z.infer<typeof listingEntrySchema>;

export const messageEntrySchema = z.object({
  kind: z.literal("message"),
  /** The kind of post, such as "status" or "approval". */
  what: z.string(),
  platform: platformSchema,
  /** A person's id, or null for a channel. */
  to: z.string().nullable(),
  edit: z.boolean(),
  digest: z.string(),
});

export const erasedEntrySchema = z.object({
  kind: z.literal("erased"),
  why: z.enum(["request", "retention"]),
  digests: z.array(z.string()),
});

export type AuditEntry =
  /** The opening and the events, run through the machine in order, give the trip's snapshot. */
  | { kind: "opening"; opening: Opening }
  | { kind: "event"; event: TripEvent; state: State; machine: number }
  /** The trip as a migration left it. It is run again from here, and no longer from its opening. */
  | { kind: "checkpoint"; snapshot: Snapshot }
  /** The answer to work that the trip had stopped waiting for. It changed nothing. */
  | { kind: "late"; event: TripEvent }
  /** `by` is who took the traveller's step, when that could be an arranger or was an admin. */
  | { kind: "decision"; decision: Decision; by?: string }
  | ListingEntry
  | z.infer<typeof messageEntrySchema>
  | z.infer<typeof erasedEntrySchema>;

export function visibilityOf(entry: AuditEntry, travellerId?: string): Visibility {
  if (entry.kind === "message") return entry.to === travellerId ? "traveller" : "admin";
  return entry.kind === "decision" || entry.kind === "erased" ? "admin" : "internal";
}

export const decisionEntrySchema = z.object({
  kind: z.literal("decision"),
  decision: decisionSchema,
  by: z.string().optional(),
});
export const eventEntrySchema = z.object({ kind: z.literal("event"), state: z.string() });

/** The entries of one kind, each with its record's number. */
export function entriesIn<Found extends object>(
  records: readonly AuditRecord[],
  schema: z.ZodType<Found>,
): (Found & { seq: number })[] {
  return records.flatMap(({ seq, entry }) => {
    const { data } = schema.safeParse(fromStoredMoney(entry));
    return data ? [{ ...data, seq }] : [];
  });
}

/** The listings whose verdicts first bear on a trip with this event. */
export function listingsIn(event: TripEvent): string[] {
  switch (event.type) {
    case "listed":
    case "quoted":
      return [event.listingId];
    case "lateResults":
      return event.added ? [event.added.listingId] : [];
    case "estimated":
      return event.searches.map(({ listingId }) => listingId);
    case "paired":
      return event.hotels ? [event.hotels.listingId] : [];
    case "priced":
    case "extrasPriced":
      return event.parts.map(({ entry }) => entry.listingId);
    case "rejudged":
      return [...Object.values(event.listings), ...event.parts.map(({ entry }) => entry.listingId)];
    case "priceChecked":
    case "requoted":
    case "report":
    case "reread":
      return event.part ? [event.part.entry.listingId] : [];
    default:
      return [];
  }
}

const TYPED_FIELD =
  /"(?:text|reason|answers|comment|purpose|forWhom|said|name|near|words|question|answer)":"([\w-]{43})"/g;

/** The digest of every sealed value that the chain names, with the first record that does. */
export function sealedIn(records: readonly AuditRecord[]): Map<string, number> {
  const named = new Map<string, number>();
  for (const { seq, entry } of records) {
    const digests = [
      messageEntrySchema.safeParse(entry).data?.digest,
      listingEntrySchema.safeParse(entry).data?.situation,
      ...Array.from(JSON.stringify(entry).matchAll(TYPED_FIELD), (match) => match[1]),
    ];
    for (const digest of digests) if (digest && !named.has(digest)) named.set(digest, seq);
  }
  return named;
}
