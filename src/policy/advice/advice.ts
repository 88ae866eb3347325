// What is valid in a policy, and still cannot do what its writer meant. It never stops a policy.
import type { CompiledPolicy } from "../compile/compile.js";
import { Mistake } from "../schema/mistakes.js";
import { cabinsBeyondFares } from "./cabin-fares.js";
import { matchingNobody, namesPeople, type Directory } from "./nobody.js";
import { shadowedRules } from "./shadows.js";
import { Study, type Concern } from "./study.js";
import { unreachedParts } from "./unreached.js";

export type Advice = Concern & { line: number };

const MOST_GIVEN = 30;

export function adviceOn(compiled: CompiledPolicy, directory: Directory | null): Advice[] {
  const study = new Study(compiled);
  const concerns = [
    ...shadowedRules(study, MOST_GIVEN),
    ...unreachedParts(study),
    ...cabinsBeyondFares(study),
    ...(directory ? matchingNobody(study, directory) : []),
  ];
  return [...new Map(concerns.map((it) => [it.message, it])).values()]
    .slice(0, MOST_GIVEN)
    .map((it) => ({ ...it, line: compiled.file.locate(new Mistake(it.message, it.path)).line }))
    .sort((a, b) => a.line - b.line);
}

export function needsDirectory(compiled: CompiledPolicy): boolean {
  return namesPeople(new Study(compiled));
}

/** For a terminal. */
export function adviceLines(advice: Advice[]): string[] {
  return advice.map(({ line, message }) => `Line ${line}: ${message}`);
}
