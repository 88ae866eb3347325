// A trip's timeline: the audit thread's lines, and also what people typed, which the thread leaves out.
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import { z } from "zod";
import type { AuditRecord } from "../../audit/chain.js";
import { decisionEntrySchema } from "../../audit/entries.js";
import { linesFor, peopleIn } from "../../audit/lines.js";
import { peopleById } from "../../store/reports/lists.js";

export type TimelineItem = { at: string } & (
  | { kind: "decision"; line: string }
  /** `text` is null once it has been erased. */
  | { kind: "words"; what: Typed["what"]; by: string | null; text: string | null }
);

type Typed = {
  what: "Request" | "Reason" | "Comment" | "Question" | "Reply";
  by: string | null;
  digest: string;
};

const typedEventSchema = z.object({
  kind: z.literal("event"),
  event: z.discriminatedUnion("type", [
    z.object({ type: z.literal("wish"), source: z.object({ text: z.string() }) }),
    z.object({ type: z.literal("reason"), reason: z.string() }),
    z.object({ type: z.enum(["question", "reply"]), by: z.string(), text: z.string() }),
    z.object({
      type: z.literal("answer"),
      answer: z.object({ by: z.string(), comment: z.string() }),
    }),
  ]),
});

function typedIn(entry: unknown): Typed | undefined {
  const event = typedEventSchema.safeParse(entry).data?.event;
  if (!event) return undefined;
  switch (event.type) {
    case "wish":
      return { what: "Request", by: null, digest: event.source.text };
    case "reason":
      return { what: "Reason", by: null, digest: event.reason };
    case "answer":
      return { what: "Comment", by: event.answer.by, digest: event.answer.comment };
    case "question":
      return { what: "Question", by: event.by, digest: event.text };
    case "reply":
      return { what: "Reply", by: event.by, digest: event.text };
  }
}

export async function timelineOf(
  { db, vault }: Pick<Stores, "db" | "vault">,
  records: AuditRecord[],
): Promise<TimelineItem[]> {
  const steps = records.map(({ at, entry }) => ({
    at,
    decision: decisionEntrySchema.safeParse(entry).data?.decision,
    typed: typedIn(entry),
  }));
  const people = await peopleById(
    db,
    steps.flatMap(({ decision, typed }) => (decision ? peopleIn(decision) : (typed?.by ?? []))),
  );
  const nameOf = (id: string): string => people.get(id)?.name ?? id;
  const texts = await vault.open(steps.flatMap(({ typed }) => typed?.digest ?? []));
  return steps.flatMap(({ at, decision, typed }): TimelineItem[] => {
    if (decision) return linesFor(decision, nameOf).map((line) => ({ at, kind: "decision", line }));
    if (!typed) return [];
    const { what, by, digest } = typed;
    const text = z.string().safeParse(texts.get(digest)).data ?? null;
    return [{ at, kind: "words", what, by: by && nameOf(by), text }];
  });
}
