// A trip's summary, which is what its audit thread tells, and its timeline, which adds the routine
// steps and what people typed.
import { z } from "zod";
import type { AuditRecord } from "../../audit/chain.js";
import {
  decisionsIn,
  peopleIn,
  storyOf,
  summaryOf,
  type Passage,
} from "../../messages/story/story.js";
import type { StorySources } from "../../messages/story/telling.js";
import { peopleById } from "../../store/reports/lists.js";
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";

/** `seq` is its record's number. */
export type TimelineItem = { seq: number; at: string } & (
  | { kind: "decision"; line: string; weight: Passage["weight"] }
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
    z.object({ type: z.literal("reason"), reason: z.string(), admin: z.string().optional() }),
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
      return { what: "Reason", by: event.admin ?? null, digest: event.reason };
    case "answer":
      return { what: "Comment", by: event.answer.by, digest: event.answer.comment };
    case "question":
      return { what: "Question", by: event.by, digest: event.text };
    case "reply":
      return { what: "Reply", by: event.by, digest: event.text };
  }
}

function itemOf({ seq, at, lines, weight }: Passage): TimelineItem {
  return { seq, at, kind: "decision", line: lines.join("\n"), weight };
}

export async function timelineOf(
  { db, vault, policies }: Pick<Stores, "db" | "vault" | "policies">,
  records: AuditRecord[],
  about: Pick<StorySources, "travellerId" | "requesterId" | "booking" | "format">,
): Promise<Record<"summary" | "timeline", TimelineItem[]>> {
  const decisions = decisionsIn(records);
  const typed = new Map(records.map(({ seq, entry }) => [seq, typedIn(entry)]));
  const words = [...typed.values()].filter((one) => one !== undefined);
  const versions = new Set(
    decisions.flatMap(({ decision }) =>
      decision.step === "gate" ? decision.verdict.policyVersion : [],
    ),
  );
  const [people, texts, judgedBy] = await Promise.all([
    peopleById(db, [
      about.travellerId,
      about.requesterId,
      ...peopleIn(decisions),
      ...words.flatMap(({ by }) => by ?? []),
    ]),
    vault.open(words.map(({ digest }) => digest)),
    // A version that can no longer be read costs only its rules' wording.
    Promise.all([...versions].map((version) => policies.byVersion(version).catch(() => []))),
  ]);
  const nameOf = (id: string): string => people.get(id)?.name ?? id;
  const story = storyOf(decisions, { ...about, policies: judgedBy.flat(), codes: "whole", nameOf });
  const passages = new Map(story.map((passage) => [passage.seq, passage]));
  const timeline = records.flatMap(({ seq, at }): TimelineItem[] => {
    const [passage, said] = [passages.get(seq), typed.get(seq)];
    if (passage) return [itemOf(passage)];
    if (!said) return [];
    const text = z.string().safeParse(texts.get(said.digest)).data ?? null;
    return [{ seq, at, kind: "words", what: said.what, by: said.by && nameOf(said.by), text }];
  });
  return { summary: summaryOf(story).map(itemOf), timeline };
}
