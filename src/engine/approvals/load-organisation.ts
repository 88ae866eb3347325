// Serves the decisions in trip/approval/approvers from the database and the chat platforms.
import { personAt, reach, timeZoneOf } from "../../delivery/accounts.js";
import { loadPeople, managersOf, peopleInGroups } from "../../store/people/people.js";
import { preferencesOf } from "../../store/people/preferences.js";
import type { Organisation } from "../../trip/approval/approvers/organisation.js";
import type { Trip } from "../../trip/context.js";
import type { Engine } from "../engine.js";
import { policyOf } from "../../store/trips/trip-policy.js";

export function organisationFor(engine: Engine, trip: Trip): Organisation {
  const { db } = engine;
  return {
    nowMs: engine.nowMs(),
    admins: engine.admins,
    policy: () => policyOf(engine, trip),
    people: (ids) => loadPeople(db, ids),
    personByEmail: (email) => personAt(engine, email),
    peopleInGroups: (groups, limit) => peopleInGroups(db, groups, limit),
    managers: (personId, levels) => managersOf(db, personId, levels),
    absence: async (personId) => (await preferencesOf(db, personId)).absence,
    async reachability(person) {
      const { accounts, unsure } = await reach(engine, person);
      if (accounts.length > 0) return "reachable";
      return unsure ? "unknown" : "unreachable";
    },
    timeZone: (personIds) => timeZoneOf(engine, personIds),
  };
}
