import { isUtf8 } from "node:buffer";
import { detect } from "chardet";
import iconv from "iconv-lite";
import { UnreadableFile } from "./sheet.js";

export type DecodedText = { text: string; encoding: string };

const SAMPLE_LENGTH = 4096;

/**
 * What another code page's letters become in Windows-1252: a capital or a symbol inside a word, or a
 * whole word of accents.
 */
const GARBLED =
  /(?<=\p{Ll})[^\P{Lu}A-Z]|[^\P{Ll}a-zß](?=[A-Z])|(?<=\p{L})[^\p{ASCII}\p{L}\s’‘“”–—…ºª°´®™«»²•·€£]|[‚„‹›ƒˆ¸\ufffd]|(?<=\p{L})[–—‘“](?=\p{Ll})|(?<=\P{ASCII}{3})\P{ASCII}/gu;

/**
 * Unicode, or else Windows-1252, without the byte-order mark. chardet is not asked to choose among
 * code pages: on lists of names it takes about one Windows-1252 file in ten for another.
 */
export function decodeText(bytes: Uint8Array): DecodedText {
  const wide = detect(bytes.subarray(0, SAMPLE_LENGTH))?.match(/^UTF-(?:16|32).E/)?.[0];
  const encoding = wide ?? (isUtf8(bytes) ? "UTF-8" : "Windows-1252");
  const text = iconv.decode(bytes, encoding);

  if (looksBinary(text)) {
    throw new UnreadableFile("wrong_type", "This is not a text file.");
  }
  if (encoding === "Windows-1252" && count(text, GARBLED) > count(text, /\P{ASCII}/gu) / 5) {
    throw new UnreadableFile(
      "unknown_encoding",
      "The file's text encoding is neither Unicode nor Windows-1252. " +
        'Save it again as UTF-8 (in Excel, "CSV UTF-8").',
    );
  }
  return { text, encoding };
}

function looksBinary(text: string): boolean {
  const sample = Buffer.from(text.slice(0, SAMPLE_LENGTH));
  // Zeros do not count, as fixed-width exports pad with them.
  const controls = sample.filter((byte) => (byte > 0 && byte < 9) || (byte > 13 && byte < 26));
  return controls.length > 1 + sample.length / 50;
}

function count(text: string, pattern: RegExp): number {
  return text.length - text.replace(pattern, "").length;
}
