// JavaScript, because `node --import` loads it ahead of the built server.
// The file SMALL_DISK says how many megabytes the disk has free. While it
// says "over quota", the disk looks roomy and refuses every write. A real small disk would need root.
import fs from "node:fs";

const { statfsSync, writeSync } = fs;
const state = () => fs.readFileSync(process.env.SMALL_DISK, "utf8");

fs.statfsSync = (folder) => {
  const bavail = Number(state()) || 5_000;
  return Object.assign(statfsSync(folder), { bsize: 2 ** 20, blocks: 10_000, bavail });
};
fs.writeSync = (descriptor, ...rest) => {
  if (descriptor > 2 && state() === "over quota")
    throw Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
  return writeSync(descriptor, ...rest);
};
