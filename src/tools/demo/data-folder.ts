import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { hasCode } from "../../store/db/store-error.js";
import { lockFolder } from "../../store/db/embedded/lock.js";
import { readMigrations } from "../../store/db/migrations.js";
import { Refusal } from "../../admin/refusal.js";

export type DataFolder = {
  dataDir: string;
  /** The demo's own files, inside `dataDir`. */
  workDir: string;
  logPath: string;
  close(): Promise<void>;
};

/**
 * Every demo starts afresh: the chats live in memory, so an earlier run's trips would have lost
 * their messages. A demo that is still running keeps its folder, and this one takes another.
 */
export async function freshDataFolder(parent: string, port: number): Promise<DataFolder> {
  const usual = path.resolve(parent, ".wayleave-demo");
  for (const dataDir of [usual, `${usual}-${port}`]) {
    try {
      return await claim(dataDir);
    } catch (error) {
      if (hasCode(error, "EACCES", "EPERM", "EROFS", "ENOTDIR", "EEXIST")) {
        const fix = "Start the demo from a folder that you can write to.";
        throw new Refusal("demo_folder", `Cannot make the folder ${dataDir}. ${fix}`);
      }
      if (!hasCode(error, "database_locked")) throw error;
    }
  }
  throw new Refusal("demo_folder", `Another Wayleave process is using ${usual}. Stop it first.`);
}

async function emptyDatabase(dataDir: string): Promise<void> {
  const database = path.join(dataDir, "database");
  await rm(database, { recursive: true, force: true });
  const spare = await spareIn(dataDir);
  if (existsSync(spare)) await rename(spare, database);
}

/** The name is a hash of the package and migrations, so an upgrade never uses an old spare. */
async function spareIn(dataDir: string): Promise<string> {
  const edition = createHash("sha256")
    .update(await readFile(new URL("../../../package.json", import.meta.url)))
    .update((await readMigrations()).map(({ sql }) => sql).join())
    .digest("hex");
  return path.join(dataDir, "demo", "spare", edition.slice(0, 16));
}

/** Keeps an empty database for the next start, which then need not wait for one to be made. */
export async function keepSpare(
  dataDir: string,
  make: (dataDir: string) => Promise<void>,
): Promise<void> {
  const spare = await spareIn(dataDir);
  const draft = path.dirname(spare);
  await rm(draft, { recursive: true, force: true });
  await make(draft);
  await rename(path.join(draft, "database"), spare);
}

async function claim(dataDir: string): Promise<DataFolder> {
  const workDir = path.join(dataDir, "demo");
  // The database's own lock is free during a restart, so the demo holds one of its own.
  const lock = await lockFolder(workDir);
  try {
    const databaseLock = await lockFolder(dataDir);
    await emptyDatabase(dataDir).finally(() => databaseLock.release());
    const logPath = path.join(workDir, "wayleave.log");
    await writeFile(logPath, "");
    return { dataDir, workDir, logPath, close: () => lock.release() };
  } catch (error) {
    await lock.release();
    throw error;
  }
}
