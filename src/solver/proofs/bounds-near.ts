import { simplestNear } from "../../algebra/approximate";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";

export interface Candidate {
  readonly bound: Rational;
  /** How far under its estimate it is. */
  readonly shortfall: number;
}

/**
 * Bounds worth trying, greatest first, for estimates of the best one: simple rationals that an estimate may stand for,
 * and decimals ever further under it. The first decimal is within 1e-6, and within that share of f's size if that is less.
 */
export function boundsNear(estimates: readonly Rational[], size: Rational): Candidate[] {
  const magnitude = Math.log10(Q.toNumber(size));
  if (!Number.isFinite(magnitude)) return estimates.map((bound) => ({ bound, shortfall: 0 }));
  const unit = Q.power(Q.of(10), Math.min(0, Math.ceil(magnitude)));
  const candidates = estimates.flatMap((estimate) => {
    const scaled = Q.divide(estimate, unit);
    const bounds = scaled.denominator < 10n ** 9n ? [scaled] : [];
    for (let digits = 12; digits >= 6; digits--) {
      const tolerance = 10 ** (Math.max(0, magnitude) - digits);
      const simple = simplestNear(Q.toNumber(scaled), tolerance);
      // Any number is this close to some fraction with a denominator near 1/√tolerance.
      if (Number(simple.denominator) ** 2 * tolerance < 0.03) bounds.push(simple);
    }
    for (let exponent = -7; exponent < Math.max(0, magnitude) - 2; exponent++) {
      const step = Q.power(Q.of(10), exponent);
      const { numerator, denominator } = Q.divide(scaled, step);
      bounds.push(Q.multiply(step, Q.of(numerator / denominator - 7n)));
    }
    return bounds.map((multiple) => {
      const bound = Q.multiply(multiple, unit);
      return { bound, shortfall: Math.max(0, Q.toNumber(Q.subtract(estimate, bound))) };
    });
  });
  return candidates
    .sort((a, b) => Q.compare(b.bound, a.bound))
    .filter(({ bound }, k, all) => k === 0 || !Q.equals(bound, all[k - 1].bound));
}
