// Serves the decisions in trip/approval/approvers from the database and the chat platforms.
import { personAt, reach, timeZoneOf } from "../../delivery/accounts.js";
import { peopleInGroups } from "../../store/people/people.js";
import type { Organisation } from "../../trip/approval/approvers/organisation.js";
import type { Trip } from "../../trip/context.js";
import type { DeliveryPorts } from "../../delivery/ports.js";
import { policyOf } from "../../store/trips/trip-policy.js";

export function organisationFor(engine: DeliveryPorts, trip: Trip): Organisation {
  const { db, people } = engine;
  return {
    nowMs: engine.nowMs(),
    admins: engine.admins,
    policy: () => policyOf(engine, trip),
    people: (ids) => people.getMany(ids),
    personByEmail: (email) => personAt(engine, email),
    peopleInGroups: (groups, limit) => peopleInGroups(db, groups, limit),
    managers: (personId, levels) => people.managersOf(personId, levels),
    absence: async (personId) => (await people.preferencesOf(personId)).absence,
    async reachability(person) {
      const { accounts, unsure } = await reach(engine, person);
      if (accounts.length > 0) return "reachable";
      return unsure ? "unknown" : "unreachable";
    },
    timeZone: (personIds) => timeZoneOf(engine, personIds),
  };
}
