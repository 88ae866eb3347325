// A file survives a power cut once its contents are flushed, and so is each folder above it.
import { open, readdir } from "node:fs/promises";
import path from "node:path";
import { hasCode } from "../store-error.js";

async function flushFile(file: string): Promise<void> {
  // Windows flushes only what is open for writing.
  const handle = await open(file, process.platform === "win32" ? "r+" : "r");
  await handle.sync().finally(() => handle.close());
}

/** Flushes a file or a folder, if it is one that can be. */
export async function flushIfAble(file: string): Promise<void> {
  await flushFile(file).catch((error: unknown) => {
    // As in PostgreSQL: it may be closed to us, and some file systems cannot flush a folder.
    if (!hasCode(error, "EACCES", "EPERM", "EISDIR", "EINVAL", "EBADF")) throw error;
  });
}

/** Flushes a folder and everything under it. */
export async function flushTree(folder: string): Promise<void> {
  const entries = await readdir(folder, { withFileTypes: true });
  await Promise.all(
    entries.map(async (entry) => {
      if (entry.isDirectory()) await flushTree(path.join(folder, entry.name));
      else if (entry.isFile()) await flushFile(path.join(folder, entry.name));
    }),
  );
  await flushIfAble(folder);
}

/** Makes a new or renamed file keep its name, in folders that may themselves be new. */
export async function flushFoldersAbove(file: string): Promise<void> {
  for (let below = path.resolve(file); below !== path.dirname(below); below = path.dirname(below))
    await flushIfAble(path.dirname(below));
}
