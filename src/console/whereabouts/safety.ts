// "Are you safe?": asking it, asking again, and the answers.
import { z } from "zod";
import {
  askAgain,
  askIfSafe,
  askingSchema,
  checkIdSchema,
  pastQuestions,
  tallyOf,
  type Questions,
  type Tally,
} from "../../admin/whereabouts/safety.js";
import { parseInput, type ApiRequest } from "../handler.js";

export type Asking = { asked: number };

const countSchema = z.coerce.number().pipe(z.int().min(0).max(1_000_000));

export function safetyQuestions({ engine, query }: ApiRequest): Promise<Questions> {
  return pastQuestions(engine, parseInput(z.object({ skip: countSchema.default(0) }), query).skip);
}

/** Without an id, the newest question's, if there is one. */
export async function safetyAnswers({ engine, query }: ApiRequest): Promise<Tally | null> {
  const given = parseInput(z.object({ id: checkIdSchema.optional() }), query).id;
  const id = given ?? (await pastQuestions(engine, 0)).questions[0]?.id;
  return id ? tallyOf(engine, id) : null;
}

export async function askSafety({ engine, user, body, audit }: ApiRequest): Promise<Asking> {
  const asked = await askIfSafe(engine, user.personId, parseInput(askingSchema, body));
  if (asked > 0) await audit({ action: "asked_who_is_safe", detail: `${asked} asked` });
  return { asked };
}

export async function askSafetyAgain({ engine, body, audit }: ApiRequest): Promise<Asking> {
  const { id, round } = parseInput(z.object({ id: checkIdSchema, round: countSchema }), body);
  const asked = await askAgain(engine, id, round);
  if (asked > 0) await audit({ action: "asked_again_who_is_safe", detail: `${asked} asked` });
  return { asked };
}
