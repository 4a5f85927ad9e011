import { cofactor } from "../exact-division";
import { commonMonomial, contentIn, mainVariable } from "../modular/gcd";
import { compareLex } from "../monomial";
import type { Polynomial } from "../polynomial";
import * as P from "../polynomial";
import type { Rational } from "../rational";
import * as Q from "../rational";
import { spend } from "../work";
import { alongOneMonomial, dehomogenized } from "./fewer-variables";
import { factorMultivariate } from "./multivariate";
import { factorUnivariate } from "./univariate";

export interface Factor {
  readonly factor: Polynomial;
  readonly multiplicity: number;
}

/** content·Π factor^multiplicity. A constant, zero included, has no factors. */
export interface Factorization {
  readonly content: Rational;
  readonly factors: readonly Factor[];
}

/**
 * The complete factorization of p over Q. The factors are distinct and irreducible, each with coprime integer
 * coefficients and a positive leading one, and listed by degree, then number of terms, then term by term.
 *
 * It always gives the same result, and proves each factor irreducible: a hard case takes long, but is never passed off.
 */
export function factor(p: Polynomial): Factorization {
  const result = factorUnchecked(p);
  if (!P.equals(multiplyOut(result), p)) throw new Error("the factors do not multiply back to the polynomial");
  return result;
}

export function multiplyOut({ content, factors }: Factorization): Polynomial {
  return P.scale(P.product(factors.map(({ factor, multiplicity }) => P.power(factor, multiplicity))), content);
}

function factorUnchecked(p: Polynomial): Factorization {
  const { content, primitive } = P.splitContent(p);
  return { content, factors: irreducibles(primitive).sort((a, b) => compareFactors(a.factor, b.factor)) };
}

/** Requires coprime integer coefficients and a positive leading one. */
function irreducibles(f: Polynomial): Factor[] {
  if (f.variables.length === 0) return [];
  spend(50);
  const monomial = commonMonomial([f]);
  if (monomial.variables.length > 0) {
    const { exponents } = monomial.terms[0];
    const powers = monomial.variables.map((name, i) => ({ factor: P.variable(name), multiplicity: exponents[i] }));
    return [...powers, ...irreducibles(cofactor(f, monomial))];
  }
  if (P.degree(f) === 1) return [{ factor: f, multiplicity: 1 }];
  if (f.variables.length === 1) return factorUnivariate(f);
  const change = alongOneMonomial(f) ?? dehomogenized(f);
  if (change !== undefined) {
    return irreducibles(change.smaller).map(({ factor, multiplicity }) => ({
      factor: change.restore(factor),
      multiplicity,
    }));
  }
  const x = mainVariable(f);
  const content = contentIn([f], x);
  if (content.variables.length > 0) return [...irreducibles(content), ...irreducibles(cofactor(f, content))];
  return P.degreeIn(f, x) === 1 ? [{ factor: f, multiplicity: 1 }] : factorMultivariate(f, x, factorUnchecked);
}

function compareFactors(a: Polynomial, b: Polynomial): number {
  const bySize = P.degree(a) - P.degree(b) || a.terms.length - b.terms.length;
  if (bySize !== 0) return bySize;
  const [left, right] = [a, b].map((p) => P.termsOver(p, P.variablesOf([a, b])));
  for (const [i, { exponents, coefficient }] of left.entries()) {
    const order = compareLex(right[i].exponents, exponents) || Q.compare(coefficient, right[i].coefficient);
    if (order !== 0) return order;
  }
  return 0;
}
