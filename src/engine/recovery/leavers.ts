// Someone who has left can no longer cancel what is booked for them, so an admin decides.
import { leaversTripsWithNoCase, openCase } from "../../store/trips/cases.js";
import { note } from "../apply.js";
import { commit } from "../commit.js";
import type { Engine } from "../engine.js";
import { toAdmins } from "../../delivery/lanes.js";

/** Runs after an import, and hourly for a purchase that was under way during one. */
export async function raiseLeaversTrips(engine: Engine): Promise<void> {
  for (const tripId of await leaversTripsWithNoCase(engine.db, engine.nowMs())) {
    await commit(engine, {
      posts: toAdmins(engine, (email) => ({
        kind: "alert",
        tripId,
        alert: "traveller_left",
        email,
      })),
      also: (tx) => openCase(tx, { id: tripId, kind: "leaver", tripId }, engine.nowMs()),
    });
    await note(engine, tripId, { kind: "decision", decision: { step: "left" } });
  }
}
