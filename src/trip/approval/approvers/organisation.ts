// The facts about people that decide who approves. Each is asked for only when it matters, because
// some of them cost a call to Slack or Teams.
import type { Absence, DirectoryPerson } from "../../../people/person.js";
import { roleMembers, type Policy } from "../../../policy/policy.js";
import type { Approver } from "../../../policy/verdict.js";
import type { Parties } from "../../request/by-admin.js";

export type Colleague = Pick<DirectoryPerson, "id" | "email" | "aliases" | "employeeId" | "active">;

export type Organisation = {
  nowMs: number;
  /** The admins' emails. */
  admins: readonly string[];
  /** The version that governs the trip being decided. */
  policy(): Promise<Policy>;
  people(ids: readonly string[]): Promise<Colleague[]>;
  personByEmail(email: string): Promise<Colleague | null>;
  peopleInGroups(groups: string[], limit: number): Promise<Colleague[]>;
  /** Nearest first, without anyone who has left. */
  managers(personId: string, levels: number): Promise<Colleague[]>;
  /** The absence that they last announced, which may be over or still to come. */
  absence(personId: string): Promise<Absence | null>;
  /** "unknown" while a chat platform is not answering. */
  reachability(person: Colleague): Promise<"reachable" | "unreachable" | "unknown">;
  /** The zone of the first of these people who has one, or the company's. */
  timeZone(personIds: (string | undefined)[]): Promise<string>;
};

/** A role that is a whole department would otherwise send a card to everyone in it. */
export const MAX_PEOPLE_A_ROLE = 10;

/** The people whom a policy's "manager", "finance" and so on mean today, whether or not they can answer. */
export async function peopleNamed(
  org: Organisation,
  trip: Parties,
  approvers: readonly Approver[],
): Promise<Colleague[]> {
  const byEmail = async (emails: readonly string[]): Promise<Colleague[]> =>
    (await Promise.all(emails.map((email) => org.personByEmail(email)))).flatMap(
      (person) => person ?? [],
    );
  const resolve = async (approver: Approver): Promise<Colleague[]> => {
    switch (approver.kind) {
      case "manager":
        return (await org.managers(trip.travellerId, approver.level)).slice(approver.level - 1);
      case "person":
        return byEmail([approver.email]);
      case "admins":
        return byEmail(org.admins);
      case "role": {
        const { emails, groups } = roleMembers(await org.policy(), approver.role);
        return [
          ...(await byEmail(emails)),
          ...(await org.peopleInGroups(groups, MAX_PEOPLE_A_ROLE)),
        ];
      }
    }
  };
  const people = (await Promise.all(approvers.map(resolve))).flat();
  return [...new Map(people.map((person) => [person.id, person])).values()];
}
