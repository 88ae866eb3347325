// The names that a rule can use, and the currency that its amounts are in.
import { airlineByName, allAirlines } from "../../travel/airlines.js";
import { placeByCode } from "../../travel/places/places.js";
import type { Roles } from "./approvers.js";
import type { CelReader } from "./cel.js";
import { closest, each, Mistake, plain } from "../schema/mistakes.js";
import type { PerDiemTable } from "../per-diem/table.js";
import type { PlaceSet } from "./place-names.js";
import type { Question } from "../evaluate/questions.js";

export type Scope = {
  currency: string;
  /** The group whose rules are being read. */
  group: string | null;
  groupNames: string[];
  roles: Roles;
  questions: Question[];
  tables: ReadonlyMap<string, PerDiemTable[]>;
  hasRailTimes: boolean;
  keysOfPlace: (name: string) => string[];
  cel: CelReader;
};

export function readPlaces(written: string | string[], keysOf: Scope["keysOfPlace"]): PlaceSet {
  const names = [written].flat();
  let previous: { name: string; keys: string[] } | undefined;
  const keys = each(written, (name) => {
    // YAML splits [Boston, MA] in two, and MA alone is Morocco.
    const city = placeByCode(previous?.keys[0] ?? "");
    if (name === city?.region || name === city?.country) {
      throw new Mistake(
        `This reads as two places. For one, write "${previous?.name}, ${name}" in quotes.`,
      );
    }
    previous = { name, keys: keysOf(name) };
    return previous.keys;
  });
  return { names, keys: new Set(keys.flat()) };
}

/** A code, a name or an alliance. */
function readAirline(written: string): string[] {
  if (/^[a-z\d]{2}$/i.test(written)) return [written.toUpperCase()];
  const named = airlineByName(written);
  if (named) return [named.code];
  const members = allAirlines().filter(({ alliance }) => plain(alliance ?? "") === plain(written));
  if (members.length > 0) return members.map(({ code }) => code);
  const names = allAirlines().flatMap(({ name, aliases }) => [name, ...aliases]);
  const likely = closest(written, names);
  const advice = likely ? `Did you mean "${likely}"?` : "Use its two-character code, such as UA.";
  throw new Mistake(`"${written}" is not an airline that Wayleave knows by name. ${advice}`);
}

export function readAirlines(written: string | string[]): string[] {
  return each(written, readAirline).flat();
}
