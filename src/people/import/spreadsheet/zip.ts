import { Inflate } from "fflate";
import { MAX_UNPACKED_BYTES, UnreadableFile, megabytes, tooLarge } from "./sheet.js";

export type Archive = {
  has(path: string): boolean;
  /** Hands over a part piece by piece, so that it is never whole in memory. */
  read(path: string, take: (piece: Uint8Array) => void): void;
};

type Entry = { deflated: boolean; packedBytes: number; sizeBytes: number; offset: number };

/** Worksheets shrink some tenfold, and a zip bomb a thousandfold. */
const MAX_RATIO = 150;
const HARMLESS_BYTES = 4 * 1024 * 1024;
const PIECE_BYTES = 8 * 1024;
const SEE_ZIP64 = 0xffffffff;

export function damagedWorkbook(): UnreadableFile {
  return new UnreadableFile(
    "damaged",
    "The workbook is damaged or was cut short. Export or download it again.",
  );
}

/**
 * fflate's own readers either unpack a part whole or guess where it ends, and neither stops a
 * part that lies about its size. So the index is read here, and fflate only inflates.
 */
export function openArchive(bytes: Uint8Array): Archive {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const entries = orDamaged(() => readIndex(buffer));
  const limitBytes = Math.min(MAX_UNPACKED_BYTES, HARMLESS_BYTES + bytes.length * MAX_RATIO);
  let unpackedBytes = 0;
  return {
    has: (path) => entries.has(path.toLowerCase()),
    read(path, take) {
      const entry = entries.get(path.toLowerCase());
      if (!entry) throw damagedWorkbook();
      unpackedBytes += entry.sizeBytes;
      if (unpackedBytes > limitBytes) {
        throw tooLarge(
          `unpacks to ${megabytes(unpackedBytes)}, and the limit for a workbook of its size ` +
            `is ${megabytes(limitBytes)}`,
        );
      }
      unpack(buffer, entry, take);
    },
  };
}

function unpack(buffer: Buffer, entry: Entry, take: (piece: Uint8Array) => void): void {
  const { offset } = entry;
  const start = orDamaged(
    () => offset + 30 + buffer.readUInt16LE(offset + 26) + buffer.readUInt16LE(offset + 28),
  );
  const packed = buffer.subarray(start, start + entry.packedBytes);
  const pieces: Uint8Array[] = [];
  const inflate = new Inflate((piece) => pieces.push(piece));
  let sizeBytes = 0;
  for (let at = 0; at < packed.length; at += PIECE_BYTES) {
    const next = packed.subarray(at, at + PIECE_BYTES);
    if (entry.deflated) orDamaged(() => inflate.push(next, at + PIECE_BYTES >= packed.length));
    else pieces.push(next);
    for (const piece of pieces.splice(0)) {
      sizeBytes += piece.length;
      if (sizeBytes > entry.sizeBytes) throw damagedWorkbook();
      take(piece);
    }
  }
  if (sizeBytes !== entry.sizeBytes) throw damagedWorkbook();
}

function readIndex(buffer: Buffer): Map<string, Entry> {
  const end = buffer.lastIndexOf("PK\x05\x06", undefined, "latin1");
  if (end < 0) throw damagedWorkbook();
  let at = buffer.readUInt32LE(end + 16);
  if (at === SEE_ZIP64) {
    at = Number(buffer.readBigUInt64LE(Number(buffer.readBigUInt64LE(end - 12)) + 48));
  }
  const entries = new Map<string, Entry>();
  while (buffer.readUInt32LE(at) === 0x02014b50) {
    const nameEnd = at + 46 + buffer.readUInt16LE(at + 28);
    const extraEnd = nameEnd + buffer.readUInt16LE(at + 30);
    const large = zip64Numbers(buffer.subarray(nameEnd, extraEnd));
    const numberAt = (field: number): number => {
      const value = buffer.readUInt32LE(field);
      return value === SEE_ZIP64 ? (large.shift() ?? value) : value;
    };
    const path = buffer.toString("utf8", at + 46, nameEnd);
    entries.set(path.replaceAll("\\", "/").toLowerCase(), {
      deflated: buffer.readUInt16LE(at + 10) !== 0,
      // In the order in which Zip64 lists them.
      sizeBytes: numberAt(at + 24),
      packedBytes: numberAt(at + 20),
      offset: numberAt(at + 42),
    });
    at = extraEnd + buffer.readUInt16LE(at + 32);
  }
  return entries;
}

function zip64Numbers(extra: Buffer): number[] {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) !== 1) continue;
    const length = Math.floor(extra.readUInt16LE(at + 2) / 8);
    return Array.from({ length }, (_, n) => Number(extra.readBigUInt64LE(at + 4 + n * 8)));
  }
  return [];
}

function orDamaged<Result>(read: () => Result): Result {
  try {
    return read();
  } catch {
    throw damagedWorkbook();
  }
}
