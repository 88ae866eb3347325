import { isUtf8 } from "node:buffer";
import { stripVTControlCharacters } from "node:util";
import iconv from "iconv-lite";
import { UnreadableFile } from "./sheet.js";

export type DecodedText = { text: string; encoding: string };

const SAMPLE_BYTES = 4096;

const BYTE_ORDER_MARKS = [
  ["fffe0000", "UTF-32LE"],
  ["0000feff", "UTF-32BE"],
  ["fffe", "UTF-16LE"],
  ["feff", "UTF-16BE"],
] as const;

/** The likeliest first: a later one is taken only when it spells words better. */
const CODE_PAGES = ["Windows-1252", "Windows-1250", "Macintosh", "CP850"] as const;

/**
 * Text in whichever encoding it was saved, without its byte-order mark. Node 20's own decoder
 * reads Windows-1252 as Latin-1, which loses "’" and "€", hence iconv-lite.
 */
export function decodeText(bytes: Uint8Array): DecodedText {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const start = buffer.toString("hex", 0, 4);
  const wide = BYTE_ORDER_MARKS.find(([mark]) => start.startsWith(mark))?.[1] ?? utf16Order(buffer);
  if (wide) return { text: iconv.decode(buffer, wide), encoding: wide };
  if (looksBinary(buffer)) throw new UnreadableFile("wrong_type", "This is not a text file.");

  const body = start.startsWith("efbbbf") ? buffer.subarray(3) : buffer;
  if (isUtf8(body)) return { text: body.toString("utf8"), encoding: "UTF-8" };
  return decodeLegacy(body);
}

/** Latin text in UTF-16 has a zero in every other byte. */
function utf16Order(buffer: Buffer): "UTF-16LE" | "UTF-16BE" | null {
  const sample = buffer.subarray(0, SAMPLE_BYTES);
  const even = sample.filter((byte, at) => byte === 0 && at % 2 === 0).length;
  const odd = sample.filter((byte, at) => byte === 0 && at % 2 === 1).length;
  if (Math.max(even, odd) <= sample.length / 4) return null;
  if (odd > even * 10) return "UTF-16LE";
  return even > odd * 10 ? "UTF-16BE" : null;
}

function looksBinary(buffer: Buffer): boolean {
  const sample = buffer.subarray(0, SAMPLE_BYTES);
  // Zeros don't count, as fixed-width exports pad with them.
  const controls = sample.filter((byte) => (byte > 0 && byte < 9) || (byte > 13 && byte < 26));
  return controls.length > 1 + sample.length / 50;
}

/** Line by line, since a file that was edited on two systems holds two encodings. */
function decodeLegacy(buffer: Buffer): DecodedText {
  const highLines = /[\x80-\xff][^\r\n]*/g;
  const latin1 = buffer.toString("latin1");
  const bytesOf = (part: string): Buffer => Buffer.from(part, "latin1");

  let sample = "";
  for (const { 0: line, index } of latin1.matchAll(highLines)) {
    if (!isUtf8(bytesOf(line))) sample += `${latin1[index - 1] ?? ""}${line.slice(0, 500)}\n`;
    if (sample.length > 50 * SAMPLE_BYTES) break;
  }
  const encoding = likeliestCodePage(bytesOf(sample));
  const text = latin1.replace(highLines, (line) => {
    const bytes = bytesOf(line);
    return isUtf8(bytes) ? bytes.toString("utf8") : iconv.decode(bytes, encoding);
  });
  return { text, encoding };
}

/** A capital inside a word, or a symbol where a letter belongs. */
const MISSPELT =
  /(?<=\p{Ll})[^\P{Lu}A-Z]|[^\P{Ll}a-zß](?=[A-Z])|(?<=\p{L})[^\p{ASCII}\p{L}\s’‘“”–—…ºª°´®™«»²•·€£]|[‚„‹›ƒˆ¸\ufffd]|(?<=\p{L})[–—‘“](?=\p{Ll})/gu;

function likeliestCodePage(sample: Buffer): (typeof CODE_PAGES)[number] {
  const latin1 = sample.toString("latin1");
  const highCount = latin1.match(/[\x80-\xff]/g)?.length ?? 0;
  const inRunsCount = (latin1.match(/[\x80-\xff]{4,}/g) ?? []).join("").length;
  const faults = CODE_PAGES.map((page) => iconv.decode(sample, page).match(MISSPELT)?.length ?? 0);
  const fewest = Math.min(...faults);
  // Latin alphabets scatter their accents. Whole words of them are Cyrillic, Greek or CJK.
  if (inRunsCount > highCount / 3 || fewest > Math.max(1, highCount / 5)) {
    throw new UnreadableFile(
      "unknown_encoding",
      "The file's text encoding is neither Unicode nor Western. " +
        'Save it again as UTF-8 (in Excel, "CSV UTF-8").',
    );
  }
  return CODE_PAGES[faults.indexOf(fewest)] ?? CODE_PAGES[0];
}

/** What a person sees in a cell: nothing invisible, plain single spaces, composed accents. */
export function tidy(text: string): string {
  if (!/[^ -~]|^ | $| {2}/.test(text)) return text;
  return stripVTControlCharacters(text.toWellFormed())
    .replace(/[^\P{Cc}\s]|[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/gu, "")
    .replace(/\s+/g, (gap) => (/[\r\n]/.test(gap) ? "\n" : " "))
    .trim()
    .normalize("NFC");
}

/** For comparing: lower case, no accents, and one space for each run of punctuation. */
export function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim();
}
