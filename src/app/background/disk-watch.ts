// Says that the embedded database's disk is filling up, while a message to the admins can still be stored.
import { commit } from "../../engine/commit.js";
import type { Engine } from "../../engine/engine.js";
import { toAdmins } from "../../delivery/lanes.js";
import { diskAt, RESERVE_MB, type Disk } from "../../store/db/embedded/disk-space.js";
import { openKeyValueStore } from "../../store/key-value.js";
import { DAY_MS } from "../../travel/dates.js";
import { errorFields } from "../../travel/log.js";

const LOOK_EVERY_MS = 2_000;

const NEWS = {
  ample: ["info", "The data folder's disk has room again"],
  low: ["warn", "The data folder's disk is nearly full. Free some space, or enlarge it"],
  full: ["error", "The data folder's disk is full. Nothing is stored or booked until it has room"],
} as const;

/** Returns the function that stops it. */
export function watchDisk(engine: Engine, dataDir: string): () => Promise<void> {
  let known: Disk["level"] = "ample";
  async function look(): Promise<void> {
    const { freeMb, level } = diskAt(dataDir);
    const [severity, message] = NEWS[level];
    if (level !== known) engine.log[severity]({ freeMb }, message);
    known = level;
    if (level === "low") await warnAdminsDaily(engine, freeMb);
  }

  let looking = Promise.resolve();
  const timer = setInterval(() => {
    looking = looking
      .then(look)
      .catch((error: unknown) => engine.log.warn(errorFields(error), "The disk check failed"));
  }, LOOK_EVERY_MS);
  return () => {
    clearInterval(timer);
    return looking;
  };
}

async function warnAdminsDaily(engine: Engine, freeMb: number): Promise<void> {
  const lastMs = Number(await openKeyValueStore(engine.db, "alerted").get("disk"));
  if (engine.nowMs() - lastMs < DAY_MS) return;
  await commit(engine, {
    posts: toAdmins(engine, (email) => ({
      kind: "low_disk",
      email,
      freeMb,
      reserveMb: RESERVE_MB,
    })),
    also: (tx) => openKeyValueStore(tx, "alerted").set("disk", engine.nowMs()),
  });
}
