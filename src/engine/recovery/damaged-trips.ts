// A trip that is damaged beyond rebuilding is set aside, and the admins are told once.
import { openKeyValueStore } from "../../store/key-value.js";
import { StoreError } from "../../store/db/store-error.js";
import { damagedTrips } from "../../store/trips/trips.js";
import { commit } from "../commit.js";
import type { Engine } from "../engine.js";
import { toAdmins } from "../../delivery/lanes.js";

export function damageOf(tripId: string): StoreError {
  return new StoreError(
    "trip_damaged",
    `Trip ${tripId} is damaged in the database and cannot be rebuilt from its records, so nothing more will be bought or cancelled for it. ` +
      `"wayleave audit export ${tripId}" gives what is left. Check its orders at the supplier, and restore it from a backup.`,
  );
}

/** Returns how many trips are damaged. With `tripId`, it looks at that trip alone. */
export async function warnOfDamage(engine: Engine, tripId?: string): Promise<number> {
  const damaged = await damagedTrips(engine.db, tripId);
  for (const { id } of damaged) {
    if (await openKeyValueStore(engine.db, "damaged").get(id)) continue;
    engine.log.error({ tripId: id }, "A trip is damaged, and cannot be rebuilt from its records");
    await commit(engine, {
      posts: toAdmins(engine, (email) => ({
        kind: "warning",
        email,
        lines: [damageOf(id).message],
      })),
      also: (tx) => openKeyValueStore(tx, "damaged").set(id, engine.nowMs()),
    });
  }
  return damaged.length;
}

export async function refuseIfDamaged(engine: Engine, tripId: string): Promise<void> {
  if ((await warnOfDamage(engine, tripId)) > 0) throw damageOf(tripId);
}
