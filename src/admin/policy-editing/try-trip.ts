// Judges a made-up trip by a draft and by the current policy, as a real one would be. It stores and
// sends nothing.
import { z } from "zod";
import type { Engine } from "../../engine/engine.js";
import { situationOf } from "../../engine/shopping/policy-facts.js";
import { routeKey, stagesOf } from "../../policy/compile/approvers.js";
import { judgeOffers, outcomeOf, type Situation } from "../../policy/evaluate/judge.js";
import { readSample, sampleSchema } from "../../policy/examples/sample-trip.js";
import { titleOf } from "../../policy/form/sentences.js";
import type { Policy } from "../../policy/policy.js";
import type { Ask, Outcome } from "../../policy/verdict.js";
import { describeCheck } from "../../policy/wording/checks.js";
import { describeApprovers } from "../../policy/wording/routes.js";
import {
  loadPeople,
  peopleInGroups,
  peopleNamed,
  personByEmail,
  type Person,
} from "../../store/people/people.js";
import { approximateRatesAt } from "../../travel/approximate-rates.js";
import type { Offer } from "../../travel/offers.js";
import type { Organisation } from "../../trip/approval/approvers/organisation.js";
import { whoAnswersFor } from "../../trip/approval/approvers/who-is-asked.js";
import { compiledOrRefused } from "../policy.js";
import { Refusal } from "../refusal.js";
import { draftSchema, explained, MOST_NAMESAKES, openDraft } from "./drafts.js";

export const trialSchema = draftSchema.extend({
  /** A name or an email address. Without one, it is somebody in no group. */
  who: z.string().trim().max(200).default(""),
  sample: sampleSchema,
});

export type Judgement = {
  outcome: Outcome;
  /** Each rule that is broken or cannot be verified, the worst first. */
  rules: { title: string; why: string }[];
  /** Each is one yes. A step is asked once the one before it has said yes. */
  steps: string[][];
  needsReason: boolean;
  deadline: { hours: number; silence: "expire" | "accept" };
};
export type Trial = {
  trip: string;
  traveller: string | null;
  /** The flight's time was guessed, and a real one could be judged otherwise. */
  turnsOnTime: boolean;
  draft: Judgement;
  current: Judgement;
};

/** Winds and routes make a real flight this much longer or shorter than its distance suggests. */
const TIME_MARGIN = 0.15;

async function travellerCalled({ db }: Engine, who: string): Promise<Person> {
  const found = who.includes("@")
    ? [await personByEmail(db, [who.toLowerCase()])]
    : await peopleNamed(db, who);
  const people = found.filter((it) => it !== null).filter(({ active }) => active);
  const [person, another] = people;
  if (person && !another) return person;
  const some = people.slice(0, MOST_NAMESAKES).map(({ email }) => email);
  throw new Refusal(
    "unknown_person",
    person
      ? `"${who}" could be several people. Give one address, such as ${some.join(" or ")}.`
      : `Nobody called "${who}" works here. Check the People page, or leave the field empty.`,
  );
}

/** Slack and Teams are not asked, so everyone counts as reachable. */
function organisationOf(engine: Engine, policy: Policy): Organisation {
  const { db, people } = engine;
  return {
    nowMs: engine.nowMs(),
    admins: engine.admins,
    policy: async () => policy,
    people: (ids) => people.getMany(ids),
    personByEmail: async (email) =>
      (await personByEmail(db, [email])) ?? {
        id: email,
        email,
        aliases: [],
        employeeId: null,
        active: true,
      },
    peopleInGroups: (groups, limit) => peopleInGroups(db, groups, limit),
    managers: (personId, levels) => people.managersOf(personId, levels),
    absence: async (personId) => (await people.preferencesOf(personId)).absence,
    reachability: async () => "unknown",
    timeZone: async () => "UTC",
  };
}

async function whoIsAsked(
  engine: Engine,
  policy: Policy,
  traveller: Person | null,
  { anyOf }: Ask,
): Promise<{ words: string; personIds: string[] }> {
  const role = describeApprovers(policy, anyOf);
  if (!traveller && anyOf.some(({ kind }) => kind === "manager"))
    return { words: role, personIds: [] };
  const travellerId = traveller?.id ?? "";
  const parties = { travellerId, requesterId: travellerId };
  const { personIds, detours } = await whoAnswersFor(
    organisationOf(engine, policy),
    parties,
    anyOf,
  );
  if (personIds.length === 0)
    return { words: `nobody: it should go to ${role}, but there is no one to ask`, personIds };
  const people = await loadPeople(engine.db, personIds);
  const names = personIds.map((id) => people.find((it) => it.id === id)?.name ?? id).join(" or ");
  const as =
    people.length === 0
      ? "not in the directory"
      : `${detours.length > 0 ? "standing in for " : ""}${role}`;
  return { words: `${names} (${as})`, personIds };
}

/** One answer counts wherever that person is named, so nobody is asked twice. */
async function stepsOf(
  engine: Engine,
  policy: Policy,
  traveller: Person | null,
  asks: Ask[],
): Promise<string[][]> {
  const earlier: string[][] = [];
  const steps: string[][] = [];
  for (const stage of stagesOf(asks)) {
    const step: string[] = [];
    for (const ask of stage) {
      const { words, personIds } = await whoIsAsked(engine, policy, traveller, ask);
      if (earlier.some((ids) => ids.every((id) => personIds.includes(id)))) continue;
      if (personIds.length > 0) earlier.push(personIds);
      step.push(words);
    }
    if (step.length > 0) steps.push(step);
  }
  return steps;
}

async function judged(
  engine: Engine,
  policy: Policy,
  traveller: Person | null,
  trip: { offer: Offer; situation: Situation },
): Promise<Judgement> {
  const [verdict] = judgeOffers(policy, [trip.offer], trip.situation);
  if (!verdict) throw new Error("Every offer has a verdict.");
  const steps = await stepsOf(engine, policy, traveller, verdict.asks);
  const rules = verdict.checks
    .filter(({ outcome }) => outcome !== "allow")
    .map((check) => ({ title: titleOf(check.rule), why: describeCheck(policy, check, "en") }));
  const { needsReason, deadline } = verdict;
  return { outcome: outcomeOf(verdict), rules, steps, needsReason, deadline };
}

export async function tryTrip(
  engine: Engine,
  { who, sample, ...draft }: z.infer<typeof trialSchema>,
): Promise<Trial> {
  const compiled = compiledOrRefused((await openDraft(engine, draft)).source);
  const traveller = who === "" ? null : await travellerCalled(engine, who);
  const nowMs = engine.nowMs();
  const facts = traveller
    ? await situationOf(engine, traveller, {}, null)
    : { nowMs, rates: await engine.policies.rates(), approximateRates: approximateRatesAt(nowMs) };
  const trip = explained(() => readSample(sample, compiled, facts));
  const guessed = trip.offer.kind === "flight" && sample.takes === "" ? trip.offer.slices[0] : null;
  const nearby = [1 - TIME_MARGIN, 1 + TIME_MARGIN].flatMap((share) => {
    if (!guessed) return [];
    const takes = `${Math.round(guessed.durationMinutes * share)} min`;
    return explained(() => readSample({ ...sample, takes }, compiled, facts));
  });
  const verdicts = [trip, ...nearby]
    .flatMap(({ offer, situation }) => judgeOffers(compiled.policy, [offer], situation))
    .map((verdict) => `${outcomeOf(verdict)} ${routeKey(verdict.asks)}`);
  return {
    trip: trip.description,
    turnsOnTime: new Set(verdicts).size > 1,
    traveller: traveller?.name ?? null,
    draft: await judged(engine, compiled.policy, traveller, trip),
    current: await judged(engine, await engine.policies.current(), traveller, trip),
  };
}
