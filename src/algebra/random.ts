import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";

/** A seeded source of randomness. Algorithms take one as an argument, so that every result can be replayed. */
export interface Random {
  /** Uniform on [least, most]. */
  integer(least: number, most: number): number;
  /** Uniform on [0, 1). */
  fraction(): number;
  pick<T>(items: readonly T[]): T;
  shuffled<T>(items: readonly T[]): T[];
}

/** Different seed lists give unrelated streams: `seededRandom(seed, task, index)` makes any item on its own. */
export function seededRandom(...seeds: readonly (number | string)[]): Random {
  const generator = xoroshiro128plusFromState(hashToState(seeds.join("\n")));
  const integer = (least: number, most: number): number => uniformInt(generator, least, most);
  return {
    integer,
    fraction: () => integer(0, 2 ** 32 - 1) / 2 ** 32,
    pick: (items) => items[integer(0, items.length - 1)],
    shuffled(items) {
      const result = [...items];
      for (let i = result.length - 1; i > 0; i--) {
        const j = integer(0, i);
        [result[i], result[j]] = [result[j], result[i]];
      }
      return result;
    },
  };
}

/** The generator's first outputs follow its state closely, so neighbouring seeds must be mixed into all four words. */
function hashToState(text: string): number[] {
  return [1, 2, 3, 4].map((lane) => {
    let word = Math.imul(lane, 0x9e3779b9);
    for (let i = 0; i < text.length; i++) {
      word = Math.imul(word ^ text.charCodeAt(i), 0x85ebca6b);
      word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
      word ^= word >>> 16;
    }
    return word;
  });
}
