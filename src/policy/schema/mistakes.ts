import { distance } from "fastest-levenshtein";

export type Path = (string | number)[];

/** Something wrong in a policy. It picks up its path as it is thrown through `at`. */
export class Mistake extends Error {
  constructor(
    message: string,
    readonly path: Path = [],
  ) {
    super(message);
  }
}

export function at<T>(key: string | number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof Mistake) error.path.unshift(key);
    throw error;
  }
}

/** Reads an optional key. Undefined where the policy leaves it out. */
export function ifGiven<Text, Key extends keyof Text & string, T>(
  text: Text,
  key: Key,
  read: (written: NonNullable<Text[Key]>) => T,
): T | undefined {
  const written = text[key];
  return written === undefined || written === null ? undefined : at(key, () => read(written));
}

/** Notes a mistake and carries on, so that one check reports every rule that is wrong. */
export function noting<T>(mistakes: Mistake[], path: Path, read: () => T): T | null {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    mistakes.push(new Mistake(error.message, [...path, ...error.path]));
    return null;
  }
}

/** Reads a key that takes one value or a list of them. */
export function each<T, U>(value: T | T[], read: (item: T) => U): U[] {
  if (!Array.isArray(value)) return [read(value)];
  return value.map((item, index) => at(index, () => read(item)));
}

/** Lower case, without accents or punctuation: the form in which names are compared. */
export function plain(name: string): string {
  return name
    .normalize("NFD")
    .replace(/[\p{M}'’.]/gu, "")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}+]+/gu, " ")
    .trim();
}

/** Drops only case and accents. For codes, where punctuation matters: "1.1" is not "11". */
export function caseless(code: string): string {
  return code.normalize("NFD").replace(/\p{M}/gu, "").trim().toLowerCase();
}

export function closest(word: string, known: Iterable<string>): string | null {
  const wanted = plain(word);
  if (wanted.length < 3) return null;
  let best: { name: string; cost: number } | null = null;
  const allowed = Math.max(wanted.length > 3 ? 2 : 1, Math.floor(wanted.length / 4));
  for (const name of known) {
    const candidate = plain(name);
    const isPart =
      Math.min(wanted.length, candidate.length) > 3 &&
      (` ${candidate} `.includes(` ${wanted} `) || wanted.startsWith(candidate));
    const cost = Math.min(distance(wanted, candidate), isPart ? allowed : Infinity);
    if (cost <= allowed && cost < (best?.cost ?? Infinity)) best = { name, cost };
  }
  return best?.name ?? null;
}

/** The sentence that follows "X is not known.": the likely word, or else the choices. */
export function suggestion(word: string, known: readonly string[]): string {
  const likely = closest(word, known);
  if (likely !== null) return ` Did you mean "${likely}"?`;
  return known.length > 0 && known.length <= 50 ? ` Use one of: ${known.join(", ")}.` : "";
}

/** The known name that `word` spells, whatever its case. */
export function oneOf<T extends string>(word: string, known: readonly T[], what: string): T {
  const found =
    known.find((name) => name === word) ?? known.find((name) => plain(name) === plain(word));
  if (found === undefined) throw new Mistake(`"${word}" is not ${what}.${suggestion(word, known)}`);
  return found;
}
