// "Which trip?" keeps what was asked for, so that an answer is enough to have it done.
import { z } from "zod";
import type { Member } from "../../delivery/accounts.js";
import type { Engine } from "../../engine/engine.js";
import { readTripName } from "../../language/read.js";
import { isDone } from "../../store/messages/inbox.js";
import { DAY_MS } from "../../travel/dates.js";
import type { Instruction, ReadingContext } from "../../travel/proposal.js";
import type { Pointers } from "./interpret/which-trip.js";
import { findTripMeant } from "./own-trips.js";

const questionSchema = z.object({
  accountId: z.string(),
  text: z.string(),
  tripIds: z.array(z.string()),
  askedAtMs: z.number(),
});
export type TripQuestion = z.infer<typeof questionSchema>;

/** A question is answered once, whether by a button or in words, or "a day later" could be two. */
export function answerKey(digest: string): string {
  return `answer:${digest}`;
}

/** Null unless it was put to this account, and lately enough for "Friday" to mean the same. */
export async function openTripQuestion(
  { db, vault, nowMs }: Pick<Engine, "db" | "vault" | "nowMs">,
  accountId: string,
  digest: string,
): Promise<TripQuestion | null> {
  const question = questionSchema.safeParse((await vault.open([digest])).get(digest)).data;
  if (question?.accountId !== accountId || nowMs() - question.askedAtMs > DAY_MS) return null;
  return (await isDone(db, { kind: "click", key: answerKey(digest), accountId })) ? null : question;
}

/** The trip that "the second one", "Denver" or, with only one on offer, "yes" chooses. */
export async function tripChosenIn(
  engine: Engine,
  { person }: Member,
  { tripIds }: TripQuestion,
  answer: { text: string; instruction: Instruction; context: ReadingContext; pointers: Pointers },
): Promise<string | undefined> {
  const { text, instruction, context, pointers } = answer;
  const { proposal } = instruction;
  // "Ok" may only acknowledge that nothing was done.
  if (proposal.kind === "yes")
    return tripIds.length === 1 && /^(?:y|sim|isso)/i.test(text) ? tripIds[0] : undefined;
  if (proposal.kind === "pick") {
    const { which } = proposal;
    if (which === "last") return tripIds.at(-1);
    return typeof which === "object" ? tripIds[which.position - 1] : undefined;
  }
  const mayBeName =
    proposal.kind === "trip"
      ? !proposal.verb && !(proposal.wishes.origin && proposal.wishes.date)
      : ["status", "not_understood"].includes(proposal.kind);
  const trip = mayBeName ? readTripName(text, context) : undefined;
  if (!trip) return undefined;
  const meant = await findTripMeant(
    engine,
    person,
    { proposal: { kind: "status" }, trip },
    pointers,
    null,
  );
  const named = meant.kind === "one" ? [meant.trip] : meant.isUnknown ? [] : meant.among;
  const [only, another] = named.filter(({ id }) => tripIds.includes(id));
  return another ? undefined : only?.id;
}
