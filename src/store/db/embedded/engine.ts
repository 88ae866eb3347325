// Starts PGlite. As it comes, it never flushes a file, so a power cut would lose what it committed.
import fs from "node:fs";
import { mkdir, readFile, rename, rm } from "node:fs/promises";
import { PGlite } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";
import { flushFoldersAbove, flushTree } from "./durable-files.js";

/** Emscripten's bridge to Node's files. Each of its streams holds Node's descriptor as `nfd`. */
type FileBridge = {
  stream_ops: { fsync?: (stream: { nfd: number }) => number };
  /** Turns Node's errors into the numbers that PostgreSQL expects. */
  tryFSOperation(operation: () => void): void;
};

const FLUSHING_PARAMETERS = [
  // -F turns fsync off.
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"),
  // The default is fdatasync, which Emscripten answers without doing anything.
  "-c",
  "wal_sync_method=fsync",
];

/** Passes PostgreSQL's `fsync` on to the disk, from before start-up recovery. */
class FlushingFiles extends NodeFS {
  override async init(...given: Parameters<NodeFS["init"]>): ReturnType<NodeFS["init"]> {
    const started = await super.init(...given);
    started.emscriptenOpts.preRun?.push(({ NODEFS }) => {
      const bridge = NODEFS as unknown as FileBridge;
      bridge.stream_ops.fsync = ({ nfd }) => {
        bridge.tryFSOperation(() => {
          // Windows cannot flush a folder.
          if (process.platform !== "win32" || fs.fstatSync(nfd).isFile()) fs.fsyncSync(nfd);
        });
        return 0;
      };
    });
    return started;
  }
}

export async function startInMemory(): Promise<PGlite> {
  return PGlite.create({ loadDataDir: await emptyImage() });
}

// A half-initialised folder never opens again, so no kill or power cut may leave one in place.
export async function startInFolder(folder: string): Promise<PGlite> {
  if (fs.existsSync(folder)) {
    // PostgreSQL trusts a folder that was closed cleanly, though it may be a copy made a moment ago.
    await flushTree(folder);
  } else {
    const draft = `${folder}.new`;
    await rm(draft, { recursive: true, force: true });
    // PGlite makes its files writable by everyone, so the folder must keep them out.
    await mkdir(draft, { mode: 0o700 });
    await (await PGlite.create(draft, { loadDataDir: await emptyImage() })).close();
    await flushTree(draft);
    await rename(draft, folder);
  }
  await flushFoldersAbove(folder);
  return PGlite.create({ fs: new FlushingFiles(folder), startParams: FLUSHING_PARAMETERS });
}

// Made by the build. Without it PGlite initialises a database itself, which takes seconds.
async function emptyImage(): Promise<Blob | undefined> {
  const file = new URL("../../../../prisma/generated/empty-database.tgz", import.meta.url);
  if (!fs.existsSync(file)) return undefined;
  return new Blob([await readFile(file)], { type: "application/gzip" });
}
