// How much room the embedded database has left.
import fs from "node:fs";
import { StoreError } from "../store-error.js";

export type Disk = { freeMb: number; level: "ample" | "low" | "full" };

const MB = 1024 * 1024;
/** The log grows by segments of 16 MB, and PostgreSQL dies if there is no room for the next. */
export const RESERVE_MB = 32;
const LOW_MB = { least: 128, most: 1024 };

/** Low is the last tenth of the disk, within those bounds. */
export function diskAt(folder: string): Disk {
  const { bavail, blocks, bsize } = fs.statfsSync(folder);
  const freeMb = Math.floor((bavail * bsize) / MB);
  const lowMb = Math.min(Math.max((blocks * bsize) / MB / 10, LOW_MB.least), LOW_MB.most);
  // Some network and FUSE file systems report no size at all.
  if (blocks === 0 || freeMb >= lowMb) return { freeMb, level: "ample" };
  return { freeMb, level: freeMb < RESERVE_MB ? "full" : "low" };
}

export function diskFull(folder: string): StoreError {
  return new StoreError(
    "disk_full",
    `The disk that holds ${folder} is full, with ${diskAt(folder).freeMb} MB free, so nothing new can be stored. ` +
      `What was stored is safe. Free some space or enlarge the disk: Wayleave needs ${RESERVE_MB} MB to spare.`,
  );
}
