import { exactQuotient } from "./exact-division";
import { longDivision } from "./long-division";
import { compareLex } from "./monomial";
import type { Polynomial, Term } from "./polynomial";
import * as P from "./polynomial";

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
  const quotient: Term[] = [];
  const remainder: Term[] = [];
  longDivision(descending(f, variables), descending(g, variables), (term, isInQuotient) => {
    (isInQuotient ? quotient : remainder).push(term);
    return true;
  });
  return { quotient: P.fromTerms(variables, quotient), remainder: P.fromTerms(variables, remainder) };
}

/** 0 divides only 0. */
export function divides(g: Polynomial, f: Polynomial): boolean {
  if (P.isZero(f) || P.isZero(g)) return P.isZero(f);
  return exactQuotient(f, g) !== undefined;
}

function descending(p: Polynomial, variables: readonly string[]): Term[] {
  return P.termsOver(p, variables).toSorted((a, b) => compareLex(b.exponents, a.exponents));
}
