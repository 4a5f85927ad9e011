import { compareLex, divideMonomials, dividesMonomial, multiplyMonomials } from "./monomial";
import type { Polynomial, Term } from "./polynomial";
import * as P from "./polynomial";
import * as Q from "./rational";
import { spend } from "./work";

export interface Division {
  readonly quotient: Polynomial;
  readonly remainder: Polynomial;
}

/**
 * f = quotient·g + remainder, and LM(g) divides no monomial of the remainder. Requires g ≠ 0.
 * The order is lexicographic in `order`; variables that it leaves out follow alphabetically.
 */
export function divide(f: Polynomial, g: Polynomial, order: readonly string[] = []): Division {
  if (P.isZero(g)) throw new RangeError("a division needs a nonzero divisor");
  const variables = [...new Set([...order, ...P.variablesOf([f, g])])];
  const divisor = ascending(g, variables);
  const leading = divisor.pop() as Term;
  const quotient: Term[] = [];
  const remainder: Term[] = [];
  let rest = ascending(f, variables);
  for (let term = rest.pop(); term !== undefined; term = rest.pop()) {
    if (!dividesMonomial(leading.exponents, term.exponents)) {
      remainder.push(term);
      continue;
    }
    const step = {
      exponents: divideMonomials(term.exponents, leading.exponents),
      coefficient: Q.divide(term.coefficient, leading.coefficient),
    };
    quotient.push(step);
    rest = subtractMultiple(rest, step, divisor);
  }
  return { quotient: P.fromTerms(variables, quotient), remainder: P.fromTerms(variables, remainder) };
}

/** 0 divides only 0. */
export function divides(g: Polynomial, f: Polynomial): boolean {
  if (P.isZero(f) || P.isZero(g)) return P.isZero(f);
  return P.degree(g) <= P.degree(f) && P.isZero(divide(f, g).remainder);
}

function ascending(p: Polynomial, variables: readonly string[]): Term[] {
  return P.termsOver(p, variables).toSorted((a, b) => compareLex(a.exponents, b.exponents));
}

/** terms − step·others, for ascending lists. */
function subtractMultiple(terms: readonly Term[], step: Term, others: readonly Term[]): Term[] {
  const factor = Q.negate(step.coefficient);
  spend(terms.length / 5 + 2 * others.length);
  const merged: Term[] = [];
  let i = 0;
  for (const other of others) {
    const exponents = multiplyMonomials(step.exponents, other.exponents);
    let coefficient = Q.multiply(factor, other.coefficient);
    while (i < terms.length && compareLex(terms[i].exponents, exponents) < 0) merged.push(terms[i++]);
    if (i < terms.length && compareLex(terms[i].exponents, exponents) === 0) {
      coefficient = Q.add(coefficient, terms[i++].coefficient);
    }
    if (!Q.isZero(coefficient)) merged.push({ exponents, coefficient });
  }
  while (i < terms.length) merged.push(terms[i++]);
  return merged;
}
