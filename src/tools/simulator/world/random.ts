import { seeded } from "../../../suppliers/sandbox/chance.js";
import { repeatableId } from "../../../travel/ids.js";

/** A run's only source of randomness. Each draw follows from the seed and from how many came before. */
export type Random = {
  chance(probability: number): boolean;
  /** A whole number from `low` up to, but not including, `high`. */
  between(low: number, high: number): number;
  pick<Item>(items: readonly Item[]): Item | undefined;
  weighted<Item>(items: readonly Item[], weightOf: (item: Item) => number): Item | undefined;
  uuid(): string;
  /** Starts again, as if it had been made with this seed. */
  reseed(seed: string): void;
};

export function seededRandom(firstSeed: string): Random {
  let seed = firstSeed;
  let source = seeded(seed);
  let draws = 0;
  const fraction = (): number => source.about(draws++).between(0, 1);
  const between = (low: number, high: number): number =>
    Math.floor(low + fraction() * (high - low));
  return {
    between,
    reseed(next) {
      [seed, source, draws] = [next, seeded(next), 0];
    },
    chance: (probability) => fraction() < probability,
    pick: (items) => items[between(0, items.length)],
    weighted(items, weightOf) {
      let left = fraction() * items.reduce((sum, item) => sum + weightOf(item), 0);
      return items.find((item) => (left -= weightOf(item)) < 0);
    },
    uuid: () => repeatableId(`${seed} ${draws++}`),
  };
}
