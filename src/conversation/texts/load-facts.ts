// Looks up what interpret/ needs to know. An ordinary request needs none of it.
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import type { Engine } from "../../engine/engine.js";
import type { Person } from "../../store/people/people.js";
import { answersIn } from "../../store/trips/trip-policy.js";
import type { StoredTrip } from "../../store/trips/trips.js";
import { fold } from "../../travel/text.js";
import { principalFor } from "../colleagues.js";
import type { Facts, Turn } from "./interpret/commands.js";

export async function loadFacts(
  ports: Stores & Pick<Engine, "deskOn" | "admins">,
  sender: Person,
  current: StoredTrip | null,
  turn: Turn,
): Promise<Facts & { colleague?: Person }> {
  const { proposal } = turn.reading;
  const facts: Facts = { hasTravelDesk: ports.deskOn.length + ports.admins.length > 0 };
  const colleague = await colleagueNamed(ports, sender, turn);
  if (!current) return { ...facts, colleague };

  const { list, setback, draft } = current.snapshot.trip;
  if (list && ["pick", "more", "exception"].includes(proposal.kind))
    facts.listing = await ports.listings.get(list.listingId);
  if (setback === "needs_answers") {
    const policy = await ports.policies.current();
    facts.questions = { policy, given: await answersIn(ports, draft, policy) };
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
