// Asking the chat platforms about everyone in the directory. Nothing is installed or sent.
import type { Survey } from "../../delivery/survey.js";
import type { Platform } from "../../people/account.js";
import { lookUpTimes, saveLookUps } from "../../store/people/reachability.js";
import { findCauses, indexByEmail } from "../approvers/reachability.js";
import { loadRoll } from "../approvers/roll.js";
import type { StorageContext } from "../operation.js";
import { Refusal } from "../refusal.js";

/** `unanswered` counts those of whom a platform said nothing, as when it is asked too much. */
export type LookedUp = { answered: number; unanswered: number };

export async function lookUpEveryone(
  { database: { prisma: db }, nowMs }: StorageContext,
  surveys: ReadonlyMap<Platform, Survey> | null,
): Promise<LookedUp> {
  // Someone whom one platform lacks may be on the other.
  if (!surveys) {
    throw new Refusal(
      "chat_unavailable",
      "Slack or Teams did not let Wayleave in, so nobody was looked up. Try again, or have whoever runs the server run: wayleave doctor",
    );
  }
  const { people } = await loadRoll(db, null);
  const times = await lookUpTimes(db);
  const subjects = people
    .filter(({ active, inDirectory }) => active && inDirectory)
    // A platform answers only so many, so each run starts with those whom the last did not reach.
    .sort((a, b) => (times.get(a.id) ?? 0) - (times.get(b.id) ?? 0))
    .map((person) => ({ email: person.emails[0] ?? "", person }));
  const { causes, unchecked } = await findCauses(subjects, indexByEmail(people), surveys);
  const unanswered = new Set(unchecked);
  const answers = subjects
    .filter(({ email }) => !unanswered.has(email))
    .map(({ email, person }) => ({
      id: person.id,
      addresses: person.emails,
      causes: causes.get(email) ?? [],
    }));
  await saveLookUps(db, answers, nowMs());
  return { answered: answers.length, unanswered: unanswered.size };
}
