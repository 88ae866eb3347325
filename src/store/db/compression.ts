// Deflate with a preset dictionary, since most values are too short to compress well on their own.
import { readFileSync } from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";

// Samples of messages, offers, verdicts and policy facts. Stored values refer to its bytes, so it
// must never be edited. A better dictionary needs a new file, with this one kept for reading.
const dictionary = Buffer.from(
  readFileSync(new URL("../../../prisma/compression-dictionary.txt", import.meta.url), "utf8")
    // A checkout on Windows has other line endings.
    .replace(/\r?\n/g, ""),
);

export function compress(text: string): Buffer {
  return deflateSync(text, { dictionary });
}

export function decompress(bytes: Uint8Array): string {
  return inflateSync(bytes, { dictionary }).toString("utf8");
}
