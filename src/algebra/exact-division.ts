import { longDivision } from "./long-division";
import { divideMonomials, dividesMonomial } from "./monomial";
import type { Polynomial, Term } from "./polynomial";
import * as P from "./polynomial";
import * as Q from "./rational";

/** q with f = q·g, or undefined if g does not divide f. Requires g ≠ 0. */
export function exactQuotient(f: Polynomial, g: Polynomial): Polynomial | undefined {
  if (P.isZero(g)) throw new RangeError("exact division needs a nonzero divisor");
  if (P.isZero(f)) return f;
  if (P.equals(f, g)) return P.ONE;
  if (g.variables.length === 0) return P.scale(f, Q.divide(Q.ONE, g.terms[0].coefficient));
  const { variables } = f;
  if (g.variables.some((name) => !variables.includes(name))) return undefined;
  const divisor = P.termsOver(g, variables);
  // The least term of a product is the product of the least terms.
  if (!dividesMonomial(divisor[divisor.length - 1].exponents, f.terms[f.terms.length - 1].exponents)) return undefined;
  const room = variables.map((name) => P.degreeIn(f, name) - P.degreeIn(g, name));
  // By Gauss's lemma the quotient's content is that of f over that of g, so a further denominator ends the division.
  const { denominator } = Q.divide(P.contentOf(f), P.contentOf(g));
  const terms: Term[] = [];
  const isExact = longDivision(f.terms, divisor, (term, isInQuotient) => {
    terms.push(term);
    return isInQuotient && dividesMonomial(term.exponents, room) && denominator % term.coefficient.denominator === 0n;
  });
  return isExact ? P.fromTerms(variables, terms) : undefined;
}

/** f/g, where g is known to divide f. */
export function cofactor(f: Polynomial, g: Polynomial): Polynomial {
  const quotient = g.terms.length === 1 && g.variables.length > 0 ? overMonomial(f, g) : exactQuotient(f, g);
  if (quotient === undefined) throw new RangeError("a division that had to be exact left a remainder");
  return quotient;
}

function overMonomial(f: Polynomial, g: Polynomial): Polynomial | undefined {
  const variables = P.variablesOf([f, g]);
  const [divisor] = P.termsOver(g, variables);
  const terms = P.termsOver(f, variables).map(({ exponents, coefficient }) => ({
    exponents: divideMonomials(exponents, divisor.exponents),
    coefficient: Q.isOne(divisor.coefficient) ? coefficient : Q.divide(coefficient, divisor.coefficient),
  }));
  return terms.every(({ exponents }) => exponents.every((e) => e >= 0)) ? P.fromTerms(variables, terms) : undefined;
}
