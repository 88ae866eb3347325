import { randomBytes, randomInt } from "node:crypto";
import { mkdir, readdir, rename, rm } from "node:fs/promises";
import { type Server, createServer } from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isListening, listenAt } from "./local-socket.js";
import { StoreError, hasCode } from "../store-error.js";

export type Lock = { release(): Promise<void> };

const ATTEMPTS = 5;

/**
 * Keeps other processes out of a data folder. The lock is a listening socket, which the kernel
 * closes when its process dies. A file with a process id would not do: ids are reused, and in a
 * container every run has the same one.
 */
export async function lockFolder(dataDir: string): Promise<Lock> {
  const folder = path.join(dataDir, "lock");
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const lock = await (process.platform === "win32" ? claimPipe(folder) : claimSocket(folder));
    if (lock) return lock;
    // Two that claim at the same moment both give up, and try again after a random wait.
    await sleep(randomInt(5, 40));
  }
  throw new StoreError(
    "database_locked",
    `Another Wayleave process is using the embedded database in ${dataDir}. ` +
      `Stop it, or set WAYLEAVE_DATA to another folder. To run several servers, set DATABASE_URL.`,
  );
}

function idleServer(): Server {
  return createServer((socket) => socket.destroy()).unref();
}

// Each claimant announces itself and only then looks for others, so two can never miss each other.
// Names are never reused, so removing a dead claim cannot remove a live one.
async function claimSocket(folder: string): Promise<Lock | null> {
  const id = randomBytes(6).toString("hex");
  const claim = path.join(folder, `${id}.sock`);
  const server = idleServer();
  const release = async (): Promise<void> => {
    await rm(claim, { force: true });
    server.close();
  };
  try {
    // Between bind and listen a socket refuses connections, and would be taken for dead.
    await listenAt(server, path.join(folder, `${id}.new`));
    await rename(path.join(folder, `${id}.new`), claim);
    for (const name of await readdir(folder)) {
      const other = path.join(folder, name);
      if (other === claim || !name.endsWith(".sock")) continue;
      if (await isListening(other)) return await release().then(() => null);
      await rm(other, { force: true });
    }
    return { release };
  } catch (error) {
    await release();
    throw error;
  }
}

async function claimPipe(folder: string): Promise<Lock | null> {
  const server = idleServer();
  try {
    await listenAt(server, path.join(folder, "pipe"));
    return { release: () => new Promise((resolve) => server.close(() => resolve())) };
  } catch (error) {
    if (hasCode(error, "EADDRINUSE")) return null;
    throw error;
  }
}
