// Brings a draft up to date with a version that a colleague applied after it was begun.
import { applyPatch, structuredPatch } from "diff";
import type { Path } from "../schema/mistakes.js";
import { readPlain } from "../schema/read-yaml.js";
import { isKeyed, isSame, keyed, valueAt } from "./plain.js";
import { plainOf, rewrite } from "./rewrite.js";

type Three<T> = { base: T; mine: T; theirs: T };

function merged({ base, mine, theirs }: Three<unknown>, path: Path, clashes: Path[]): unknown {
  if (isSame(mine, base) || isSame(mine, theirs)) return theirs;
  if (isSame(theirs, base)) return mine;
  if (!isKeyed(mine) || !isKeyed(theirs)) {
    clashes.push(path);
    return mine;
  }
  const entries = Object.keys({ ...theirs, ...mine }).map((key) => {
    const [a, b, c] = [keyed(base), mine, theirs].map((side) => valueAt(side, [key]));
    return [key, merged({ base: a, mine: b, theirs: c }, [...path, key], clashes)] as const;
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function commentsIn(yaml: string): string[] {
  return yaml.match(/(?<=^ *)#.*/gm) ?? [];
}

/** Where both changed the same value, the draft's stands, and `clashes` says where. */
export function mergeDraft({ base, mine, theirs }: Three<string>): {
  yaml: string;
  clashes: Path[];
} {
  const clashes: Path[] = [];
  const values = { base: plainOf(base), mine: plainOf(mine), theirs: plainOf(theirs) };
  const wanted = merged(values, [], clashes);
  // The values settle what it says. Patching the lines first only keeps the draft's own layout.
  const patch = structuredPatch("", "", base, mine, "", "", { context: 1, timeout: 2000 });
  const patched = (patch && applyPatch(theirs, patch)) || theirs;
  const yaml = rewrite(Array.isArray(readPlain(patched)) ? theirs : patched, wanted);
  const kept = new Set([base, yaml].flatMap(commentsIn));
  const unplaced = commentsIn(mine).filter((comment) => !kept.has(comment));
  return { yaml: unplaced.length > 0 ? `${yaml}\n${unplaced.join("\n")}\n` : yaml, clashes };
}
