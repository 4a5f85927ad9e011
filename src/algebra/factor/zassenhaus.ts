import type { Dense } from "../modular/dense";
import * as D from "../modular/dense";
import { type ModularFactorization, splitOff } from "./hensel";
import { recombineByLattice } from "./van-hoeij";

/** Past this many subsets of one size, lattice reduction is the faster way. */
const MOST_SUBSETS = 300;

/**
 * The irreducible factors of f over Z, from its modular ones. Subsets are tried by increasing size, so a divisor found
 * has no smaller one inside it. Bit d of `degrees` is set if a divisor may have degree d. Requires what `splitOff` does.
 */
export function recombine(f: Dense, lifted: ModularFactorization, degrees: bigint): Dense[] {
  const found: Dense[] = [];
  let [rest, factors] = [f, lifted.factors];
  for (let size = 1; 2 * size <= factors.length; size++) {
    if (size > 1 && binomial(factors.length, size) > MOST_SUBSETS) {
      return [...found, ...recombineByLattice(rest, { ...lifted, factors })];
    }
    for (const chosen of subsets(factors, size)) {
      const degree = chosen.reduce((total, g) => total + D.degree(g), 0);
      if (((degrees >> BigInt(degree)) & 1n) === 0n || !chosen.every((g) => factors.includes(g))) continue;
      const split = splitOff(rest, chosen, lifted.modulus);
      if (split === undefined) continue;
      found.push(split.divisor);
      rest = split.quotient;
      factors = factors.filter((g) => !chosen.includes(g));
      if (2 * size > factors.length) break;
    }
  }
  return [...found, rest];
}

function binomial(n: number, k: number): number {
  return k === 0 ? 1 : (binomial(n - 1, k - 1) * n) / k;
}

function subsets<T>(items: readonly T[], size: number): T[][] {
  if (size === 1) return items.map((item) => [item]);
  return items.flatMap((item, i) => subsets(items.slice(i + 1), size - 1).map((others) => [item, ...others]));
}
