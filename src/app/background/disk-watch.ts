// Warns that the embedded database's disk is filling up, while a message can still be stored.
import type { Engine } from "../../engine/engine.js";
import { diskAt, RESERVE_MB, type Disk } from "../../store/db/embedded/disk-space.js";
import { errorFields } from "../../travel/log.js";
import { warnAdminsDaily } from "./daily-warning.js";

const CHECK_EVERY_MS = 2_000;

const LOG_LINES = {
  ample: ["info", "The data folder's disk has room again"],
  low: ["warn", "The data folder's disk is nearly full. Free some space, or enlarge it"],
  full: ["error", "The data folder's disk is full. Nothing is stored or booked until it has room"],
} as const;

/** Returns the function that stops it. */
export function watchDisk(engine: Engine, dataDir: string): () => Promise<void> {
  let known: Disk["level"] = "ample";
  async function check(): Promise<void> {
    const { freeMb, level } = diskAt(dataDir);
    const [severity, message] = LOG_LINES[level];
    if (level !== known) engine.log[severity]({ freeMb }, message);
    known = level;
    if (level === "low")
      await warnAdminsDaily(engine, "disk", (email) => ({
        kind: "low_disk",
        email,
        freeMb,
        reserveMb: RESERVE_MB,
      }));
  }

  let checking = Promise.resolve();
  const timer = setInterval(() => {
    checking = checking
      .then(check)
      .catch((error: unknown) => engine.log.warn(errorFields(error), "The disk check failed"));
  }, CHECK_EVERY_MS);
  return () => {
    clearInterval(timer);
    return checking;
  };
}
