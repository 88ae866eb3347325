export type Row = {
  /** As a spreadsheet program shows it, counting from 1. */
  number: number;
  /** Without trailing empty cells. */
  cells: string[];
  /** How many values a CSV row has, empty ones included. One too many means a stray separator. */
  width?: number;
  /** A quoted CSV value in it spans lines that could each be a row, as after a stray quote. */
  looksJoined?: true;
};

/** Empty rows are left out. A CSV file is one sheet with no name. */
export type Sheet = { name: string | null; hidden: boolean; rows: Row[] };

const MEGABYTE = 1024 * 1024;
export const MAX_FILE_BYTES = 64 * MEGABYTE;
export const MAX_UNPACKED_BYTES = 400 * MEGABYTE;
export const MAX_ROWS = 250_000;
const MAX_CELLS = 12_000_000;
const MAX_COLUMNS = 1_000;

/** Its message names the cause and the fix. The caller adds the file's name. */
export class UnreadableFile extends Error {
  constructor(
    readonly code: "too_large" | "wrong_type" | "damaged" | "unknown_encoding",
    message: string,
  ) {
    super(message);
  }
}

export function megabytes(sizeBytes: number): string {
  return `${Math.ceil(sizeBytes / MEGABYTE)} MB`;
}

export function tooLarge(excess: string): UnreadableFile {
  return new UnreadableFile(
    "too_large",
    `The file ${excess}. Export it again with only the rows and columns that you need.`,
  );
}

export function checkFileSize(sizeBytes: number): void {
  if (sizeBytes <= MAX_FILE_BYTES) return;
  throw tooLarge(`is ${megabytes(sizeBytes)}, and the limit is ${megabytes(MAX_FILE_BYTES)}`);
}

/** Stops a file as it passes a limit, before it can fill the memory. All its sheets count together. */
export class SizeLimits {
  #rows = 0;
  #cells = 0;

  checkColumns(count: number): void {
    if (count > MAX_COLUMNS) throw over(MAX_COLUMNS, "columns");
  }

  countRow(): void {
    if (++this.#rows > MAX_ROWS) throw over(MAX_ROWS, "rows");
  }

  countCells(count: number): void {
    this.#cells += count;
    if (this.#cells > MAX_CELLS) throw over(MAX_CELLS, "cells");
  }
}

function over(limit: number, things: string): UnreadableFile {
  return tooLarge(`has more than the limit of ${limit.toLocaleString("en-US")} ${things}`);
}

/** "A" for the first column, as a spreadsheet program shows it. */
export function columnLetters(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : columnLetters(Math.floor(index / 26) - 1) + last;
}
