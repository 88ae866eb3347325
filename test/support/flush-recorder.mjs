// JavaScript, because `node --import` loads it ahead of the built server.
// It keeps in the folder FLUSH_RECORD what a disk is bound to keep after
// a power cut: each file as it was when last flushed, and each folder's list of names likewise.
// Both are saved under their inode's number. It needs Linux's /proc.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import path from "node:path";

const { fsyncSync, writeSync } = fs;
const pinned = new Set();
/** For a file that has been flushed, where it has been written since. */
const writtenSince = new Map();
/** Copying a 16 MB log segment for each commit would be slow, so only its changes are. */
const LARGE_BYTES = 1_000_000;

/** It stays open, so that no later file is given its number. */
function inodeOf(file) {
  const { ino } = fs.statSync(file);
  if (!pinned.has(ino)) fs.openSync(file, "r");
  pinned.add(ino);
  return ino;
}

function record(descriptor) {
  const file = `/proc/self/fd/${descriptor}`;
  const [inode, stats] = [inodeOf(file), fs.fstatSync(descriptor)];
  const saved = path.join(process.env.FLUSH_RECORD, String(inode));
  if (stats.size > LARGE_BYTES && writtenSince.has(inode)) {
    const [from, to] = [fs.openSync(file, "r"), fs.openSync(saved, "r+")];
    for (const { position, length } of writtenSince.get(inode)) {
      const bytes = Buffer.alloc(length);
      writeSync(to, bytes, 0, fs.readSync(from, bytes, 0, length, position), position);
    }
    for (const each of [from, to]) fs.closeSync(each);
  } else {
    fs.writeFileSync(`${saved}.new`, stats.isFile() ? fs.readFileSync(file) : listingOf(file));
    fs.renameSync(`${saved}.new`, saved);
  }
  writtenSince.set(inode, []);
}

function listingOf(folder) {
  const entries = fs.readdirSync(folder, { withFileTypes: true });
  return JSON.stringify(
    entries
      .filter((entry) => !entry.isSocket())
      .map((entry) => ({
        name: entry.name,
        isFolder: entry.isDirectory(),
        inode: inodeOf(path.join(folder, entry.name)),
      })),
  );
}

fs.writeSync = (descriptor, ...rest) => {
  const [length, position] = [writeSync(descriptor, ...rest), rest[3]];
  if (typeof position === "number")
    writtenSince.get(fs.fstatSync(descriptor).ino)?.push({ position, length });
  return length;
};
fs.fsyncSync = (descriptor) => {
  fsyncSync(descriptor);
  record(descriptor);
};
fs.fsync = (descriptor, done) => process.nextTick(done, fs.fsyncSync(descriptor));
const handle = await fs.promises.open(process.execPath);
Object.getPrototypeOf(handle).sync = async function () {
  fs.fsyncSync(this.fd);
};
await handle.close();
syncBuiltinESMExports();
