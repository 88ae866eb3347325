import { stripVTControlCharacters } from "node:util";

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
