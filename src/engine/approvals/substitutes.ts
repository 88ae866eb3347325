// Who answers a request when the person whom the policy names cannot.
import { roleMembers } from "../../policy/policy.js";
import type { Approver } from "../../policy/verdict.js";
import type { Absence } from "../../people/person.js";
import { managersOf, peopleInGroups, type Person } from "../../store/people/people.js";
import { preferencesOf } from "../../store/people/preferences.js";
import type { Detour } from "../../trip/approval/approval.js";
import type { Trip } from "../../trip/context.js";
import type { Engine } from "../engine.js";
import { personAt, reach } from "../../delivery/accounts.js";
import { policyOf } from "../../store/trips/trip-policy.js";

/** A role that is a whole department would otherwise send a card to everyone in it. */
const MAX_PEOPLE_A_ROLE = 10;
const LEVELS_UP = 5;

export async function absenceOf(engine: Engine, personId: string): Promise<Absence | null> {
  const { absence } = await preferencesOf(engine.db, personId);
  return absence && absence.fromMs <= engine.nowMs() && engine.nowMs() < absence.untilMs
    ? absence
    : null;
}

/** Null when they can answer for this trip. */
export async function obstacleFor(
  engine: Engine,
  trip: Trip,
  person: Person,
): Promise<Detour["why"] | null> {
  if (person.id === trip.travellerId || person.id === trip.requesterId) return "own_trip";
  if (!person.active) return "left";
  if (await absenceOf(engine, person.id)) return "away";
  const { accounts, unsure } = await reach(engine, person);
  // During a chat outage the card waits in its lane; it is not a reason to pass anyone over.
  return accounts.length > 0 || unsure ? null : "unreachable";
}

export async function delegateFor(engine: Engine, trip: Trip, personId: string): Promise<string[]> {
  const delegateId = (await absenceOf(engine, personId))?.delegateId;
  const delegate = delegateId
    ? await engine.db.person.findUnique({ where: { id: delegateId } })
    : null;
  return delegate && !(await obstacleFor(engine, trip, delegate)) ? [delegate.id] : [];
}

/** Their delegate, or the next manager up, or the policy's fallback. Empty when there is nobody. */
export async function nextAfter(
  engine: Engine,
  trip: Trip,
  { from, why }: Omit<Detour, "to">,
  except: readonly string[] = [],
): Promise<string[]> {
  const policy = await policyOf(engine, trip);
  const able = async (people: Person[]): Promise<string[]> => {
    const ids: string[] = [];
    for (const person of people) {
      ids.push(
        ...((await obstacleFor(engine, trip, person))
          ? await delegateFor(engine, trip, person.id)
          : [person.id]),
      );
    }
    return [...new Set(ids)].filter((id) => id !== from && !except.includes(id));
  };
  const above = async (): Promise<string[]> => {
    for (const manager of await managersOf(engine.db, from, LEVELS_UP)) {
      const ids = await able([manager]);
      if (ids.length > 0) return ids;
    }
    return [];
  };
  const named = (approvers: readonly Approver[]) => async (): Promise<string[]> =>
    able(await peopleFor(engine, trip, approvers));
  const delegate = async (): Promise<string[]> =>
    (await delegateFor(engine, trip, from)).filter((id) => !except.includes(id));
  const ways =
    why === "own_trip"
      ? [named(policy.fallback), above]
      : [delegate, above, named(policy.fallback)];
  // A leaver's requests must move on, and the admins are the only ones left to take them.
  for (const way of why === "left" ? [...ways, named([{ kind: "admins" }])] : ways) {
    const ids = await way();
    if (ids.length > 0) return ids;
  }
  return [];
}

export async function peopleFor(
  engine: Engine,
  trip: Trip,
  approvers: readonly Approver[],
): Promise<Person[]> {
  const at = async (emails: string[]): Promise<Person[]> =>
    (await Promise.all(emails.map((email) => personAt(engine, email)))).flatMap(
      (person) => person ?? [],
    );
  const resolve = async (approver: Approver): Promise<Person[]> => {
    switch (approver.kind) {
      case "manager":
        return (await managersOf(engine.db, trip.travellerId, approver.level)).slice(
          approver.level - 1,
        );
      case "person":
        return at([approver.email]);
      case "admins":
        return at(engine.admins);
      case "role": {
        const { emails, groups } = roleMembers(await policyOf(engine, trip), approver.role);
        return [
          ...(await at(emails)),
          ...(await peopleInGroups(engine.db, groups, MAX_PEOPLE_A_ROLE)),
        ];
      }
    }
  };
  const people = (await Promise.all(approvers.map(resolve))).flat();
  return [...new Map(people.map((person) => [person.id, person])).values()];
}
