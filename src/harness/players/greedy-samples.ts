// The greedy player's sense of sign: a remainder's value, in floats, at a fixed set of points.

import type { Exponents } from "../../algebra/monomial";
import type { Polynomial, Term } from "../../algebra/polynomial";
import { seededRandom } from "../../algebra/random";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";

const SAMPLES = 240;
export const TOLERANCE = 1e-9;

interface Sample {
  readonly point: readonly number[];
  readonly value: number;
  /** The sum of the terms' sizes, which bounds the rounding error. */
  readonly size: number;
}

/** Points with coordinates from 1/30 to 30 in size, where r is smallest first: those reject a square soonest. */
export function samplesOf(r: Polynomial): Sample[] {
  const random = seededRandom("greedy");
  return Array.from({ length: SAMPLES }, () => {
    const reach = random.pick([1.5, 3, 30]);
    const point = r.variables.map(() => random.pick([1, -1]) * reach ** (2 * random.fraction() - 1));
    let [value, size] = [0, 0];
    for (const term of r.terms) {
      const part = termValue(term, point);
      value += part;
      size += Math.abs(part);
    }
    return { point, value, size };
  }).sort((a, b) => a.value / a.size - b.value / b.size);
}

/** Whether r − weight·(Σ terms)² is nonnegative at every sample. */
export function staysNonnegative(samples: readonly Sample[], weight: Rational, terms: readonly Term[]): boolean {
  return samples.every(({ point, value, size }) => {
    const base = sumValue(terms, point);
    return !(value - Q.toNumber(weight) * base ** 2 < -TOLERANCE * size);
  });
}

/** Whether r is negative at one of a fixed set of points, and so no sum of squares. */
export function looksNegative(r: Polynomial): boolean {
  return !staysNonnegative(samplesOf(r), Q.ZERO, []);
}

/** A simple t, if any, with |Σ terms + t·n| ≤ √(r / weight) at every sample, from the middle of those that fit. */
export function roomFor(
  samples: readonly Sample[],
  weight: Rational,
  terms: readonly Term[],
  n: Exponents,
): Rational | undefined {
  let [low, high] = [-Infinity, Infinity];
  for (const { point, value } of samples) {
    const unit = termValue({ exponents: n, coefficient: Q.ONE }, point);
    const centre = -sumValue(terms, point) / unit;
    const radius = Math.sqrt(value / Q.toNumber(weight)) / Math.abs(unit);
    [low, high] = [Math.max(low, centre - radius), Math.min(high, centre + radius)];
    if (!(high - low > TOLERANCE)) return undefined;
  }
  const denominator = Math.ceil(4 / (high - low));
  const numerator = Math.round((denominator * (low + high)) / 2);
  return Number.isSafeInteger(numerator) ? Q.of(numerator, denominator) : undefined;
}

function sumValue(terms: readonly Term[], point: readonly number[]): number {
  return terms.reduce((sum, term) => sum + termValue(term, point), 0);
}

function termValue({ exponents, coefficient }: Term, point: readonly number[]): number {
  return exponents.reduce((value, e, i) => (e === 0 ? value : value * point[i] ** e), Q.toNumber(coefficient));
}
