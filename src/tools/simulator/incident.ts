// Turns a trip's audit export into a script for the machine, to keep as a regression test. The
// script holds the trip's events, which name people and their words only by ids and digests.
import { z } from "zod";
import { eventEntrySchema } from "../../audit/entries.js";
import type { AuditFile } from "../../audit/file.js";
import type { Effect } from "../../trip/effects.js";
import type { TripEvent } from "../../trip/events.js";
import { advance, openTrip } from "../../trip/machine.js";

const openingSchema = z.object({
  id: z.string(),
  travellerId: z.string(),
  requesterId: z.string(),
  home: z.string().nullable(),
  nowMs: z.number(),
});
// The machine refuses an event that it does not know, and throws on a malformed one.
const eventSchema = z.custom<TripEvent>((event) => typeof event === "object" && event !== null);

export const incidentSchema = z.object({
  version: z.literal(1),
  opening: openingSchema,
  steps: z.array(
    z.object({
      /** The audit record that it came from. */
      record: z.int(),
      at: z.iso.datetime(),
      /** The state that follows, or "refused", and then what the trip does. */
      expect: z.array(z.string()),
      event: eventSchema,
    }),
  ),
});
export type Incident = z.infer<typeof incidentSchema>;

const recordedSchema = eventEntrySchema.extend({ event: eventSchema });

/** Each step expects the state that was recorded, and what today's machine does there. */
export function incidentFrom({ records }: Pick<AuditFile, "records">): Incident {
  const { opening } = z.object({ opening: openingSchema }).parse(records[0]?.entry);
  const steps = records.flatMap(({ seq, at, entry }) => {
    const { data } = recordedSchema.safeParse(entry);
    return data ? [{ record: seq, at, expect: [data.state], event: data.event }] : [];
  });
  for (const [index, [, ...deeds]] of reenact({ version: 1, opening, steps }).entries())
    steps[index]?.expect.push(...deeds);
  return { version: 1, opening, steps };
}

/** What today's machine makes of each step, in the form of its `expect`. */
export function reenact({ opening, steps }: Incident): string[][] {
  let snapshot = openTrip(opening);
  return steps.map(({ event, at }) => {
    const result = advance(snapshot, event, Date.parse(at));
    if (result.kind !== "advanced") return ["refused"];
    snapshot = result.snapshot;
    return [snapshot.state, ...result.effects.flatMap(deedOf)];
  });
}

/** Only what a supplier or a person would notice. */
function deedOf(effect: Effect): string[] {
  if (effect.type === "tell") return [`tells the traveller: ${effect.news}`];
  if (effect.type === "alert") return [`alerts the admins: ${effect.alert}`];
  if (effect.type === "card") return ["updates an approver's card"];
  if (effect.type === "task") return ["updates the travel desk's card"];
  if (effect.type !== "work") return [];
  const { work } = effect;
  if (!("call" in work)) return [`starts: ${work.type}`];
  const { kind, action, attempt } = work.call;
  return [`${work.type === "write" ? "sends" : "looks up"}: ${kind} ${action}, attempt ${attempt}`];
}
