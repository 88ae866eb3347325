import { readCsvFile } from "../../src/spreadsheet/read.js";
import { rosterIn, type Reading, type ReadingOptions } from "../../src/people/import/roster.js";

/** Reads a file whose lines are indented to sit in a test. */
export function read(text: string, options: Partial<ReadingOptions> = {}): Reading {
  const bytes = Buffer.from(text.trim().replace(/^ +/gm, ""));
  return rosterIn(readCsvFile(bytes), { today: "2027-03-01", ...options });
}

/** Each current person as "name <email> → manager", with example.com left off. */
export function chart({ roster }: Reading): string[] {
  return roster.entries
    .filter(({ active }) => active)
    .map(({ name, email, manager }) => `${name} <${email}> → ${manager ?? "nobody"}`)
    .map((line) => line.replaceAll("@example.com", ""));
}

export function codesAndRows(findings: Reading["problems"]): [string, ...number[]][] {
  return findings.map(({ code, rows }) => [code, ...rows]);
}
