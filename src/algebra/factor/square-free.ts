import { cofactor } from "../exact-division";
import { gcd } from "../modular/gcd";
import type { Polynomial } from "../polynomial";
import * as P from "../polynomial";
import { derivative } from "../substitution";
import type { Factor } from "./factor";

/**
 * Yun's algorithm: f = Π factor^multiplicity, with the factors square-free, coprime and not constant.
 * Requires an f with no content, neither a number nor a polynomial free of x.
 */
export function squareFreeDecomposition(f: Polynomial, x: string): Factor[] {
  const parts: Factor[] = [];
  // Entering round i of f = Π aₖᵏ: b = Π aₖ and d = b·Σ (k − i)·aₖ′/aₖ over k ≥ i, so gcd(b, d) = aᵢ for i ≥ 1.
  let [b, d] = [f, derivative(f, x)];
  for (let i = 0; b.variables.length > 0; i++) {
    const a = gcd(b, d);
    if (i > 0 && a.variables.length > 0) parts.push({ factor: a, multiplicity: i });
    b = cofactor(b, a);
    d = P.subtract(cofactor(d, a), derivative(b, x));
  }
  return parts;
}
