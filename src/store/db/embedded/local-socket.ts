import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, realpath, rm, symlink } from "node:fs/promises";
import { type Server, type Socket, connect } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { hasCode } from "../store-error.js";

// macOS allows 104 bytes with the closing NUL, and Linux 108. A longer path is cut short silently.
const MAX_SOCKET_PATH_BYTES = 103;

const fits = (file: string): boolean => Buffer.byteLength(file) <= MAX_SOCKET_PATH_BYTES;

async function withAddress<T>(file: string, use: (address: string) => Promise<T>): Promise<T> {
  if (process.platform === "win32") {
    const place = path.join(await realpath(path.dirname(file)), path.basename(file));
    return use(`\\\\.\\pipe\\wayleave-${createHash("sha256").update(place).digest("hex")}`);
  }
  if (fits(file)) return use(file);
  const base = fits(path.join(tmpdir(), "wl-XXXXXX/d", path.basename(file))) ? tmpdir() : "/tmp";
  const shortcut = await mkdtemp(path.join(base, "wl-"));
  try {
    await symlink(path.resolve(path.dirname(file)), path.join(shortcut, "d"));
    return await use(path.join(shortcut, "d", path.basename(file)));
  } finally {
    await rm(shortcut, { recursive: true, force: true });
  }
}

/** Listens on a socket file, however long its path is. */
export function listenAt(server: Server, file: string): Promise<void> {
  return withAddress(file, async (address) => {
    await once(server.listen(address), "listening");
  });
}

/** Null when no live process listens there. */
export async function connectTo(file: string): Promise<Socket | null> {
  try {
    return await withAddress(file, async (address) => {
      const socket = connect(address);
      await once(socket, "connect");
      return socket;
    });
  } catch (error) {
    if (hasCode(error, "ECONNREFUSED", "ENOENT", "ECONNRESET")) return null;
    throw error;
  }
}

export async function isListening(file: string): Promise<boolean> {
  try {
    const socket = await connectTo(file);
    socket?.destroy();
    return socket !== null;
  } catch (error) {
    // The listener is alive, but too busy to have emptied its backlog.
    if (hasCode(error, "EAGAIN")) return true;
    throw error;
  }
}
