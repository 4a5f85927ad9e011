import { contentOf, type RankOne } from "../../algebra/ldl";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import { spend } from "../../algebra/work";
import { cholesky, type Matrix } from "../numeric/matrix";

/*
 * Exact LDLᵀ gives numbers with digits in proportion to the size of the matrix. A large G is instead written as L·Lᵀ,
 * with a Cholesky factor rounded to a few digits, plus a remainder that is diagonally dominant, and so a sum of squares of
 * binomials (after Magron and Safey El Din, arXiv 1802.10339).
 */

/** G ≈ L·Lᵀ + a margin on the diagonal. */
export interface RoundedFactor {
  /** Of L·Lᵀ with the margin, at i ≤ j. */
  entry(i: number, j: number): Rational;
  /** The terms of an exact matrix that differs from those entries by less than the margin can take up. */
  termsOf(exact: (i: number, j: number) => Rational): RankOne[] | undefined;
}

/** Rounds so many bits below the margin's share of the diagonal. Undefined if G is too near singular. */
export function roundedFactor(g: Matrix, n: number, extraBits: number): RoundedFactor | undefined {
  // Row i is measured in the power of two nearest √Gᵢᵢ.
  const powers = Array.from({ length: n }, (_, i) => Math.round(Math.log2(g[i * (n + 1)]) / 2));
  if (!powers.every(Number.isFinite)) return undefined;
  const factor = new Float64Array(n * n);
  const hasRoom = (margin: number): boolean => {
    for (let i = 0; i < n; i++) {
      for (let j = 0; j <= i; j++)
        factor[i * n + j] = g[i * n + j] / 2 ** (powers[i] + powers[j]) - (i === j ? margin : 0);
    }
    return cholesky(factor, n);
  };
  let marginBits = 1;
  while (!hasRoom(2 ** -marginBits)) if (++marginBits + extraBits > MOST_BITS) return undefined;
  const bits = marginBits + extraBits;
  const rounded = factor.map((value) => Math.round(value * 2 ** bits));
  const lowest = Math.min(0, ...powers);
  const shifts = powers.map((power) => BigInt(power - lowest));
  const unit = Q.power(Q.of(4), lowest - bits);
  const product = (i: number, j: number): bigint => {
    spend(1 + i / 50);
    let sum = 0;
    for (let k = 0; k <= i; k++) sum += rounded[i * n + k] * rounded[j * n + k];
    return BigInt(sum);
  };
  const margin = 1n << BigInt(2 * bits - marginBits);
  const term = (weight: Rational, entryAt: (i: number) => number): RankOne[] => {
    const vector = shifts.map((shift, i) => BigInt(entryAt(i)) << shift);
    const content = contentOf(vector);
    if (content === 0n || Q.isZero(weight)) return [];
    return [
      {
        weight: Q.multiply(Q.multiply(weight, unit), Q.of(content * content)),
        vector: vector.map((value) => value / content),
      },
    ];
  };

  return {
    entry: (i, j) => Q.multiply(unit, Q.of((product(i, j) + (i === j ? margin : 0n)) << (shifts[i] + shifts[j]))),
    termsOf(exact) {
      const remainder = (i: number, j: number): Rational =>
        Q.subtract(Q.divide(exact(i, j), Q.multiply(unit, Q.of(1n << (shifts[i] + shifts[j])))), Q.of(product(i, j)));
      const spare = shifts.map((_, i) => remainder(i, i));
      const binomials: RankOne[] = [];
      for (let j = 0; j < n; j++) {
        for (let i = 0; i < j; i++) {
          const value = remainder(i, j);
          if (Q.isZero(value)) continue;
          for (const k of [i, j]) spare[k] = Q.subtract(spare[k], Q.abs(value));
          if (Q.sign(spare[i]) < 0 || Q.sign(spare[j]) < 0) return undefined;
          binomials.push(...term(Q.abs(value), (k) => (k === i ? 1 : k === j ? Q.sign(value) : 0)));
        }
      }
      if (spare.some((value) => Q.sign(value) < 0)) return undefined;
      return [
        ...spare.flatMap((_, k) => term(Q.ONE, (i) => (i < k ? 0 : rounded[i * n + k]))),
        ...binomials,
        ...spare.flatMap((weight, k) => term(weight, (i) => (i === k ? 1 : 0))),
      ];
    },
  };
}

/** Rows of the factor have norm under 2, so with this many bits their products are exact in floats. */
const MOST_BITS = 25;
