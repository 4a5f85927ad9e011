import { sortVariables } from "./monomial";
import type { Polynomial, Term } from "./polynomial";
import * as P from "./polynomial";
import { substitute } from "./substitution";

/** e1, …, en */
export function elementaryNames(count: number): string[] {
  return Array.from({ length: count }, (_, i) => `e${i + 1}`);
}

/** e1, e2, … by name, up to degree `highest`. The coefficient of tᵏ in Π(1 + t·x) is eₖ. */
export function elementaryBasis(variables: readonly string[], highest = variables.length): Map<string, Polynomial> {
  const count = Math.min(highest, variables.length);
  const e = [P.ONE, ...new Array<Polynomial>(count).fill(P.ZERO)];
  for (const name of variables) {
    for (let k = count; k > 0; k--) e[k] = P.add(e[k], P.multiply(e[k - 1], P.variable(name)));
  }
  return new Map(elementaryNames(count).map((name, i) => [name, e[i + 1]]));
}

/**
 * Equation A7: the one Q with p = Q(e1, …, en). Undefined when p is not symmetric in `variables`, or has others.
 * Each step cancels the leading term, whose exponents descend if p is symmetric.
 */
export function symmetricReduction(p: Polynomial, variables: readonly string[]): Polynomial | undefined {
  const sorted = sortVariables(variables);
  if (p.variables.some((name) => !sorted.includes(name))) return undefined;
  const names = elementaryNames(sorted.length);
  const basis = elementaryBasis(sorted, P.degree(p));
  const terms: Term[] = [];
  for (let rest = p; !P.isZero(rest); ) {
    const [{ exponents: a, coefficient }] = P.termsOver(rest, sorted);
    const exponents = a.map((exponent, i) => exponent - (a[i + 1] ?? 0));
    if (exponents.some((exponent) => exponent < 0)) return undefined;
    const term = { exponents, coefficient };
    terms.push(term);
    rest = P.subtract(rest, substitute(P.fromTerms(names, [term]), basis));
  }
  return P.fromTerms(names, terms);
}
