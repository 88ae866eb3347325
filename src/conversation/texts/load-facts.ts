// Looks up what interpret/ needs to know. An ordinary request needs none of it.
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import type { Engine } from "../../engine/engine.js";
import type { Person } from "../../store/people/people.js";
import { answersIn } from "../../store/trips/trip-policy.js";
import { findTrips, type StoredTrip } from "../../store/trips/trips.js";
import { fold } from "../../travel/text.js";
import { principalFor } from "../colleagues.js";
import type { Facts, Turn } from "./interpret/commands.js";
import type { Keyword } from "./interpret/keywords.js";

export async function loadFacts(
  ports: Stores,
  sender: Person,
  current: StoredTrip | null,
  turn: Turn,
): Promise<Facts & { colleague?: Person }> {
  const { proposal } = turn.reading;
  const facts: Facts = {};
  const colleague = await colleagueNamed(ports, sender, turn);
  if (!current) return { colleague };

  const { list, setback, draft } = current.snapshot.trip;
  if (list && ["pick", "more", "exception"].includes(proposal.kind))
    facts.listing = await ports.listings.get(list.listingId);
  if (setback === "needs_answers") {
    const policy = await ports.policies.current();
    facts.questions = { policy, given: await answersIn(ports, draft, policy) };
  }
  if (proposal.kind === "cancel" && !proposal.part) {
    const open = await findTrips(
      ports.db,
      { personId: sender.id, status: ["awaiting_approval", "booking", "booked"] },
      2,
    );
    facts.hasOtherOpenTrips = open.some(({ id }) => id !== current.id);
  }
  if (proposal.kind === "yes") {
    const failing = { lane: current.accountId, doneAt: null, attempts: { gt: 0 } };
    facts.hasUndelivered = (await ports.db.post.count({ where: failing })) > 0;
  }
  return { ...facts, colleague };
}

async function colleagueNamed(
  ports: Pick<Stores, "db" | "policies">,
  sender: Person,
  { current, text, reading: { proposal } }: Turn,
): Promise<(Person & Facts["colleague"]) | undefined> {
  const answered = current?.trip.draft.forWhom && (await principalFor(ports, sender, text));
  if (answered) return { ...answered, isWholeText: true };
  const { forWhom, mayBeSeveral } = proposal.kind === "trip" ? proposal.wishes : {};
  // People sign their messages.
  if (forWhom && fold(forWhom) === fold(sender.name)) return { ...sender, isWholeText: false };
  const named = forWhom && !mayBeSeveral && (await principalFor(ports, sender, forWhom));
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
