// Patterns over a message's words, which are joined by single spaces. A line break in one is
// ignored. They repeat nothing without a bound, which keeps reading linear in the message's length.

type Tag<T> = (parts: TemplateStringsArray, ...inserts: string[]) => T;

function tag<T>(finish: (source: string) => T): Tag<T> {
  return (parts, ...inserts) =>
    finish(`(?:${String.raw(parts, ...inserts).replace(/\n\s*/g, "")})`);
}

/** A piece for use inside other patterns. */
export const piece: Tag<string> = tag((source) => source);
/** Whole words, anywhere. For `Message.take`. */
export const phrase: Tag<RegExp> = tag((source) => new RegExp(`(?<![^ ])${source}(?![^ ])`, "g"));
export const containing: Tag<RegExp> = tag((source) => new RegExp(`(?:^| )${source}(?: |$)`));
export const starting: Tag<RegExp> = tag((source) => new RegExp(`^${source}(?: |$)`));
export const ending: Tag<RegExp> = tag((source) => new RegExp(`(?:^| )${source}$`));
export const exactly: Tag<RegExp> = tag((source) => new RegExp(`^${source}$`));

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Each word of "a b, c" maps to the position of its group, plus `first`. */
export function numbered(groups: string, first: number): ReadonlyMap<string, number> {
  return new Map(
    groups
      .split(",")
      .flatMap((group, index) => [...wordSet(group)].map((word) => [word, first + index] as const)),
  );
}

export function anyOf(words: Iterable<string>): string {
  return `(?:${[...words].join("|").replaceAll("_", " ")})`;
}
