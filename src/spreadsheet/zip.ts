import { fromBufferPromise, type Entry } from "yauzl";
import { MAX_UNPACKED_BYTES, megabytes, tooLarge } from "./sheet.js";

export type Archive = {
  has(path: string): boolean;
  /** Rejects if the file is missing, is larger than it claims, or takes the total past the limit. */
  read(path: string): Promise<Buffer>;
};

/** Worksheets shrink about tenfold, and a zip bomb a thousandfold. */
const MAX_RATIO = 150;
const HARMLESS_BYTES = 4 * 1024 * 1024;

export async function openArchive(bytes: Uint8Array): Promise<Archive> {
  const zip = await fromBufferPromise(Buffer.from(bytes));
  const entries = new Map<string, Entry>();
  for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);
  const limitBytes = Math.min(MAX_UNPACKED_BYTES, HARMLESS_BYTES + bytes.length * MAX_RATIO);
  let unpackedBytes = 0;
  return {
    has: (path) => entries.has(path.toLowerCase()),
    async read(path) {
      const entry = entries.get(path.toLowerCase());
      if (!entry) throw new Error(`The archive has no ${path}.`);
      unpackedBytes += entry.uncompressedSize;
      if (unpackedBytes > limitBytes) {
        throw tooLarge(
          `unpacks to ${megabytes(unpackedBytes)}, and the limit for a workbook of its size ` +
            `is ${megabytes(limitBytes)}`,
        );
      }
      const contents = Buffer.alloc(entry.uncompressedSize);
      let at = 0;
      const pieces: AsyncIterable<Buffer> = await zip.openReadStreamPromise(entry);
      for await (const piece of pieces) at += piece.copy(contents, at);
      return contents;
    },
  };
}
