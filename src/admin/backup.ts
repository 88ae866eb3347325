// Making a backup, and the trips that are paused after one is restored.
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { comparisonJob } from "../engine/recovery/restored-trips.js";
import { writeBackup } from "../store/backup/backup.js";
import {
  describePause,
  isUnreleased,
  pausedTrips,
  pauseTrips,
  releaseTrips,
} from "../store/backup/paused-trips.js";
import { hasCode } from "../store/db/store-error.js";
import { operation, type StorageContext } from "./operation.js";
import { inert } from "./plain-text.js";
import { Refusal } from "./refusal.js";

export type PausedTrip = { id: string; status: string; diverged: boolean; why: string };

/** The path is absolute because the server, which may write the file, has another working folder. */
export const makeBackup = operation(
  z.object({ file: z.string().refine((file) => path.isAbsolute(file)) }),
  async ({ database, nowMs }, { file }) => {
    if (existsSync(file)) throw new Refusal("file_exists", `${file} exists. Name a new file.`);
    const contents = await writeBackup(database, file, nowMs()).catch((error: unknown) => {
      if (!hasCode(error, "ENOENT", "EACCES", "EROFS", "ENOTDIR", "ENOSPC")) throw error;
      throw new Refusal(
        "cannot_write",
        `Cannot write ${file}. Name a writable folder that has room.`,
      );
    });
    return { file, ...contents };
  },
);

export async function markRestored(context: StorageContext): Promise<{ paused: number }> {
  const paused = await pauseTrips(context.database.prisma);
  await queueComparison(context);
  return { paused };
}

export async function listPaused({ database }: StorageContext): Promise<PausedTrip[]> {
  return (await pausedTrips(database.prisma)).filter(isUnreleased).map(({ id, status, pause }) => ({
    id,
    status,
    diverged: pause !== "unchecked",
    why: describePause(pause),
  }));
}

export const releasePaused = operation(
  z.object({ ids: z.union([z.literal("all"), z.array(z.string().toUpperCase())]) }),
  async (context, { ids }) => {
    const paused = await listPaused(context);
    for (const id of ids === "all" ? [] : ids) {
      if (paused.some((trip) => trip.id === id)) continue;
      const message = `"${inert(id)}" is not a paused trip, so none was released. See: wayleave restore --paused`;
      throw new Refusal("not_paused", message);
    }
    const released = await releaseTrips(context.database.prisma, ids);
    await queueComparison(context);
    return { released };
  },
);

/** Has the server compare paused trips with the suppliers: now if it runs, or else when it starts. */
async function queueComparison({ database, queue }: StorageContext): Promise<void> {
  await queue.add(database.prisma, [comparisonJob(randomUUID())]);
  queue.wake(["timer"]);
}
