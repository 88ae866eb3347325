// Real and test suppliers may not be mixed: a real ticket beside an invented room leaves someone
// with nowhere to sleep.
import { AGENCY } from "../../trip/part.js";

type Listed = { name: string; list: string };

/**
 * Finds a real supplier and a test one in the same set-up. `lists` holds suppliers' names by setting.
 * `isReal` returns undefined when it cannot tell, and that supplier is then left out.
 */
export function mixedModes(
  lists: Record<string, string[]>,
  isReal: (name: string) => boolean | undefined,
): { live: Listed; trial: Listed } | null {
  const listed = Object.entries(lists).flatMap(([list, names]) =>
    names
      // The agency has no test mode. Alone it buys for real; beside a supplier it takes that one's mode.
      .filter((name) => name !== AGENCY || names.length === 1)
      .map((name) => ({ name, list, real: name === AGENCY || isReal(name) })),
  );
  const live = listed.find(({ real }) => real === true);
  const trial = listed.find(({ real }) => real === false);
  return live && trial ? { live, trial } : null;
}
