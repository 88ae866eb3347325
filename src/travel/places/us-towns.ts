// US towns of 1,000 people or more, with their counties. scripts/place-data/us-towns.ts makes the data.
import { readFileSync } from "node:fs";
import type { Coordinates } from "./places.js";

export type UsTown = Coordinates & {
  name: string;
  state: string;
  /** Without the word "County". A city that lies in no county is its own, as in "Baltimore City". */
  county: string | null;
  population: number;
};

type Row = [string, string, string | null, number, number, number];

let towns: UsTown[] | undefined;

function load(): UsTown[] {
  let json: string;
  try {
    json = readFileSync(new URL("../generated/us-towns.json", import.meta.url), "utf8");
  } catch (cause) {
    throw new Error(`The list of US towns cannot be read. Run "npm run build".`, { cause });
  }
  // oxlint-disable-next-line no-unsafe-assignment -- Our own build wrote it.
  const rows: Row[] = JSON.parse(json);
  return rows.map(([name, state, county, population, latitude, longitude]) => {
    return { name, state, county, population, latitude, longitude };
  });
}

/** Largest first. */
export function usTowns(): UsTown[] {
  return (towns ??= load());
}
