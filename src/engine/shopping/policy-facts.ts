// The facts about a traveller and their trip that a policy judges by.
import { z } from "zod";
import type { Situation } from "../../policy/evaluate/judge.js";
import { checkAnswer, type Policy } from "../../policy/policy.js";
import type { Person } from "../../store/people/people.js";
import { findTrips } from "../../store/trips/trips.js";
import { approximateRatesAt } from "../../travel/approximate-rates.js";
import { totals } from "../../travel/money.js";
import { placeByCode } from "../../travel/places/places.js";
import { liveOrders, type Trip } from "../../trip/context.js";
import { codeOf, dayOf, type Draft } from "../../trip/request/draft.js";
import type { Engine } from "../engine.js";

const givenSchema = z.record(z.string(), z.string());

export type Answers = Record<string, string>;

export async function situationOf(
  engine: Engine,
  traveller: Person,
  answers: Answers,
  judgedTripId: string | null,
): Promise<Situation> {
  const { email, department, costCentre, grade, groups, homeAirport } = traveller;
  // A purchase that is still under way counts: two trips at once must not both fit under one cap.
  const trips = await findTrips(engine.db, {
    travellerId: traveller.id,
    status: ["booked", "booking", "needs_attention"],
  });
  const history = trips.flatMap(({ snapshot: { trip } }) =>
    liveOrders(trip).length > 0 && trip.id !== judgedTripId ? [pastTrip(trip)] : [],
  );
  return {
    nowMs: engine.nowMs(),
    traveller: { email, department, costCentre, grade, groups, homeAirport, history },
    answers,
    chosen: [],
    market: [],
    rates: await engine.policies.rates(),
    approximateRates: approximateRatesAt(engine.nowMs()),
  };
}

export async function answersIn(engine: Engine, draft: Draft, policy: Policy): Promise<Answers> {
  const digests = [draft.answers, draft.purpose].flatMap((digest) => digest ?? []);
  return answersAmong(await engine.vault.open(digests), draft, policy);
}

/** A purpose given in passing answers the policy's question about it, if it is a valid answer. */
export function answersAmong(sealed: Map<string, unknown>, draft: Draft, policy: Policy): Answers {
  const given = givenSchema.parse(sealed.get(draft.answers ?? "") ?? {});
  const purpose = z
    .string()
    .optional()
    .parse(sealed.get(draft.purpose ?? ""));
  const answers: Answers = { ...(purpose && { purpose }), ...given };
  return Object.fromEntries(
    policy.questions.flatMap(({ name }) => {
      const answer = answers[name];
      return answer && checkAnswer(policy, name, answer, "en") === null ? [[name, answer]] : [];
    }),
  );
}

export function unanswered(policy: Policy, answers: Answers): Policy["questions"] {
  return policy.questions.filter(({ name, required }) => required && answers[name] === undefined);
}

function pastTrip(trip: Trip): Situation["traveller"]["history"][number] {
  const places = trip.draft.legs.flatMap((leg) => [codeOf(leg.origin), codeOf(leg.destination)]);
  const countries = new Set(places.flatMap((code) => placeByCode(code ?? "")?.country ?? []));
  return {
    bookedAtMs: trip.agreedAtMs ?? trip.nowMs,
    startsOn: dayOf(trip.draft.legs[0].date) ?? "",
    totals: totals(liveOrders(trip).map((order) => order.state.total)),
    international: countries.size > 1,
  };
}
