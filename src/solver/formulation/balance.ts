import * as Z from "../../algebra/integer";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import { spend } from "../../algebra/work";
import { cholesky, solveCholesky } from "../numeric/matrix";

/** To within 1. */
export function log2Of({ numerator, denominator }: Rational): number {
  return Z.bitLength(numerator) - Z.bitLength(denominator);
}

/**
 * Integers s that best fit log₂|coefficient of xᵅ| ≈ constant + s·α. Putting xᵢ/2^sᵢ for xᵢ evens out the
 * coefficients, so (1000x − 1)⁴ + x² is no harder for floats than (x − 1)⁴ + x².
 */
export function balancingExponents(f: Polynomial, variables: readonly string[]): number[] {
  const n = variables.length + 1;
  const normal = new Float64Array(n * n);
  const fit = new Float64Array(n);
  for (const { exponents, coefficient } of P.termsOver(f, variables)) {
    const row = [...exponents, 1];
    const bits = log2Of(coefficient);
    spend(2 + n / 2);
    for (let i = 0; i < n; i++) {
      if (row[i] === 0) continue;
      fit[i] += row[i] * bits;
      for (let j = 0; j <= i; j++) normal[i * n + j] += row[i] * row[j];
    }
  }
  // A little ridge settles the directions that f leaves open, such as a common scaling of a form's variables.
  for (let i = 0; i < n - 1; i++) normal[i * n + i] += 1e-3;
  cholesky(normal, n, 0);
  solveCholesky(normal, n, fit);
  return variables.map((_, i) => Math.trunc(fit[i]));
}
