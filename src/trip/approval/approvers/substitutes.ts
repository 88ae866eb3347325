// Who answers a request when the person whom the policy names cannot.
import type { Approver } from "../../../policy/verdict.js";
import { isParty, type Parties } from "../../request/by-admin.js";
import type { Detour } from "../approval.js";
import type { Absence } from "../../../people/person.js";
import { peopleNamed, type Colleague, type Organisation } from "./organisation.js";

const MAX_LEVELS_UP = 5;

export async function currentAbsence(org: Organisation, personId: string): Promise<Absence | null> {
  const absence = await org.absence(personId);
  return absence && absence.fromMs <= org.nowMs && org.nowMs < absence.untilMs ? absence : null;
}

/** Why this person cannot approve this trip now. Null when they can. */
export async function obstacleFor(
  org: Organisation,
  trip: Parties,
  person: Colleague,
): Promise<Detour["why"] | null> {
  if (isParty(trip, person.id)) return "own_trip";
  if (!person.active) return "left";
  if (await currentAbsence(org, person.id)) return "away";
  // A chat outage is no reason to pass anyone over: their card waits in the outbox.
  return (await org.reachability(person)) === "unreachable" ? "unreachable" : null;
}

/** The delegate of someone who is away, if that delegate can answer: one id or none. */
export async function delegateFor(
  org: Organisation,
  trip: Parties,
  personId: string,
): Promise<string[]> {
  const delegateId = (await currentAbsence(org, personId))?.delegateId;
  const [delegate] = delegateId ? await org.people([delegateId]) : [];
  return delegate && !(await obstacleFor(org, trip, delegate)) ? [delegate.id] : [];
}

/** Their delegate, or else the next manager up, or else the policy's fallback. Empty when there is nobody. */
export async function substitutesFor(
  org: Organisation,
  trip: Parties,
  { from, why }: Omit<Detour, "to">,
  except: readonly string[] = [],
): Promise<string[]> {
  const ableAmong = async (people: Colleague[]): Promise<string[]> => {
    const ids: string[] = [];
    for (const person of people) {
      const isAble = !(await obstacleFor(org, trip, person));
      ids.push(...(isAble ? [person.id] : await delegateFor(org, trip, person.id)));
    }
    return [...new Set(ids)].filter((id) => id !== from && !except.includes(id));
  };
  const named = async (approvers: readonly Approver[]): Promise<string[]> =>
    ableAmong(await peopleNamed(org, trip, approvers));
  const sources = {
    delegate: async () => (await delegateFor(org, trip, from)).filter((id) => !except.includes(id)),
    async managers() {
      for (const manager of await org.managers(from, MAX_LEVELS_UP)) {
        const ids = await ableAmong([manager]);
        if (ids.length > 0) return ids;
      }
      return [];
    },
    fallback: async () => named((await org.policy()).fallback),
    admins: () => named([{ kind: "admins" }]),
  };
  const inOrder: (keyof typeof sources)[] =
    why === "own_trip" ? ["fallback", "managers"] : ["delegate", "managers", "fallback"];
  // Someone who has left cannot keep a request, so the admins take it as a last resort.
  if (why === "left") inOrder.push("admins");
  for (const source of inOrder) {
    const ids = await sources[source]();
    if (ids.length > 0) return ids;
  }
  return [];
}
