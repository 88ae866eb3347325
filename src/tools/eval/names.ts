import { wordsOf } from "../../language/model/quotes.js";

const PARTICLES = new Set("da das de del di do dos du la le van von".split(" "));
const NAME = "[name]";

/**
 * Makes a function that takes the directory's names out of a message, whole or in part, in any
 * case and with or without accents. Austin, May and Paulo are also a city, a month and half a
 * city, so a lone word stays if the trip cannot be read without it.
 */
export function nameRemover(
  names: readonly string[],
): (text: string, readsTheSame: (changed: string) => boolean) => string {
  const people = names.map((name) =>
    wordsOf(name)
      .map(({ folded }) => folded)
      .filter(isNameWord),
  );
  const parts = new Set(people.flat());
  const pairs = new Set(
    people.flatMap((words) =>
      words.flatMap((a) => words.filter((b) => b !== a).map((b) => `${a} ${b}`)),
    ),
  );

  return (text, readsTheSame) => {
    const words = wordsOf(text).filter(({ folded }) => isNameWord(folded));
    const spans = words.flatMap((word, i) => {
      if (!parts.has(word.folded)) return [];
      const whole = [words[i - 1], words[i + 1]].some(
        (next) => next && pairs.has(`${word.folded} ${next.folded}`),
      );
      return [{ ...word, whole }];
    });
    // From the end, so that earlier positions hold.
    let cleaned = text;
    for (const { start, end, whole } of spans.toReversed()) {
      const changed = cleaned.slice(0, start) + NAME + cleaned.slice(end);
      if (whole || readsTheSame(changed)) cleaned = changed;
    }
    return cleaned.replaceAll(/\[name\](?:[ -](?:d[aeo]s? )?\[name\])+/gi, NAME);
  };
}

function isNameWord(word: string): boolean {
  return /\p{L}/u.test(word) && !/^[a-z]$/.test(word) && !PARTICLES.has(word) && word !== "name";
}
