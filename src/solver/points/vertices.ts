import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Random } from "../../algebra/random";
import * as Q from "../../algebra/rational";
import { spendFlops } from "../../algebra/work";

/** The curve xᵢ = signs[i]·t^weights[i], along which f is negative for every large enough t. */
export interface Curve {
  readonly signs: readonly number[];
  readonly weights: readonly number[];
}

/**
 * A weight vector that is greatest on one exponent alone picks a vertex of the Newton polytope, and that term
 * outgrows all others along the curve. If it is negative or has an odd exponent, some choice of signs makes f negative.
 */
export function negativeCurves(f: Polynomial, variables: readonly string[], tries: number, random: Random): Curve[] {
  const terms = P.termsOver(f, variables);
  const curves = new Map<number, Curve>();
  for (let attempt = 0; attempt < tries; attempt++) {
    spendFlops((200 + 3 * terms.length) * variables.length);
    const range = 1 + Math.floor((6 * attempt) / tries);
    const weights = variables.map(() => random.integer(-range, range));
    let [leader, greatest] = [-1, -Infinity];
    terms.forEach(({ exponents }, t) => {
      let height = 0;
      for (let i = 0; i < weights.length; i++) height += exponents[i] * weights[i];
      if (height >= greatest) [leader, greatest] = [height > greatest ? t : -1, height];
    });
    if (leader < 0 || curves.has(leader)) continue;
    const { exponents, coefficient } = terms[leader];
    const isNegative = Q.sign(coefficient) < 0;
    const flipped = isNegative ? -1 : exponents.findIndex((exponent) => exponent % 2 === 1);
    if (isNegative || flipped >= 0)
      curves.set(leader, { weights, signs: weights.map((_, i) => (i === flipped ? -1 : 1)) });
  }
  return [...curves.values()];
}
