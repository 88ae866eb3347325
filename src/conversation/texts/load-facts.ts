// Looks up what interpret/ needs to know. An ordinary request needs none of it.
import type { Engine } from "../../engine/engine.js";
import type { Person } from "../../store/people/people.js";
import { answersIn } from "../../store/trips/trip-policy.js";
import { findTrips, type StoredTrip } from "../../store/trips/trips.js";
import { principalFor } from "../colleagues.js";
import type { Facts, Turn } from "./interpret/commands.js";
import type { Keyword } from "./interpret/keywords.js";

export async function loadFacts(
  engine: Engine,
  sender: Person,
  current: StoredTrip | null,
  turn: Turn,
): Promise<Facts & { colleague?: Person }> {
  const { proposal } = turn.reading;
  const facts: Facts = {};
  const colleague = await colleagueNamed(engine, sender, turn);
  if (!current) return { colleague };

  const { list, setback, draft } = current.snapshot.trip;
  if (list && ["pick", "more", "exception"].includes(proposal.kind))
    facts.listing = await engine.listings.get(list.listingId);
  if (setback === "needs_answers") {
    const policy = await engine.policies.current();
    facts.questions = { policy, given: await answersIn(engine, draft, policy) };
  }
  if (proposal.kind === "cancel" && !proposal.part) {
    const open = await findTrips(
      engine.db,
      { personId: sender.id, status: ["awaiting_approval", "booking", "booked"] },
      2,
    );
    facts.hasOtherOpenTrips = open.some(({ id }) => id !== current.id);
  }
  if (proposal.kind === "yes") {
    const failing = { lane: current.accountId, doneAt: null, attempts: { gt: 0 } };
    facts.hasUndelivered = (await engine.db.post.count({ where: failing })) > 0;
  }
  return { ...facts, colleague };
}

async function colleagueNamed(
  engine: Engine,
  sender: Person,
  { current, text, reading: { proposal } }: Turn,
): Promise<(Person & Facts["colleague"]) | undefined> {
  const answered = current?.trip.draft.forWhom && (await principalFor(engine, sender, text));
  if (answered) return { ...answered, isWholeText: true };
  const { forWhom, mayBeSeveral } = proposal.kind === "trip" ? proposal.wishes : {};
  const named = forWhom && !mayBeSeveral && (await principalFor(engine, sender, forWhom));
  return named ? { ...named, isWholeText: false } : undefined;
}

export async function loadKeywordSubject(
  { db }: Pick<Engine, "db">,
  keyword: Keyword,
  personId: string,
  current: StoredTrip | null,
): Promise<StoredTrip | null> {
  if (keyword === "repeat")
    return (await findTrips(db, { travellerId: personId, status: ["booked"] }, 1))[0] ?? null;
  if (keyword === "nudge" && current?.snapshot.state !== "awaitingApproval")
    return (await findTrips(db, { personId, status: ["awaiting_approval"] }, 1))[0] ?? null;
  return current;
}
