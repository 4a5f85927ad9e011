import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import { type Point, substitute, valueAt } from "../algebra/substitution";
import { arrange } from "../syntax/print/text";
import { type Shown, showCoordinates, showPolynomial, showRational } from "./shown";
import { reduceByEqualities } from "./written-proof";

/** How two sides that should be equal differ. */
export interface Difference {
  /** left − right */
  readonly residual: Shown;
  readonly rows: readonly DifferenceRow[];
  /** Differing monomials beyond those in `rows`. */
  readonly moreRows: number;
  /** What is left of the residual after division by the equalities, where that changes it. */
  readonly reduced?: Shown;
  /** Absent when both sides are constants, and when it would break an equality, where the sides may well differ. */
  readonly point?: { readonly at: readonly Shown[]; readonly left: Shown; readonly right: Shown };
}

export interface DifferenceRow {
  readonly monomial: Shown;
  readonly left: Shown;
  readonly right: Shown;
  /** The summands whose expansions hold this monomial, by index, with the coefficient that each gives it. */
  readonly sources: readonly { readonly index: number; readonly coefficient: Shown }[];
}

const MOST_ROWS = 40;
const MOST_SOURCES = 12;

/** Compares `left` with the sum of `summands`. Requires that they differ. */
export function differenceOf(
  left: Polynomial,
  summands: readonly Polynomial[],
  order: readonly string[],
  equalities: readonly Polynomial[],
): Difference {
  const right = P.sum(summands);
  const residual = P.subtract(left, right);
  const everyVariable = P.variablesOf([left, ...summands]);
  const coefficientsOf = (p: Polynomial): Map<string, Rational> =>
    new Map(P.termsOver(p, everyVariable).map(({ exponents, coefficient }) => [exponents.join(), coefficient]));
  const [inLeft, inRight, ...inSummands] = [left, right, ...summands].map(coefficientsOf);

  const { variables, terms } = arrange(residual, order);
  const rows = terms.slice(0, MOST_ROWS).map(({ exponents }) => {
    const monomial = P.fromTerms(variables, [{ exponents, coefficient: Q.ONE }]);
    const key = P.termsOver(monomial, everyVariable)[0].exponents.join();
    const sources = inSummands.flatMap((coefficients, index) => {
      const coefficient = coefficients.get(key);
      return coefficient === undefined ? [] : { index, coefficient: showRational(coefficient) };
    });
    return {
      monomial: showPolynomial(monomial, order),
      left: showRational(inLeft.get(key) ?? Q.ZERO),
      right: showRational(inRight.get(key) ?? Q.ZERO),
      sources: sources.slice(0, MOST_SOURCES),
    };
  });

  const { remainder } = reduceByEqualities(residual, equalities);
  const at = pointWhereNonzero(residual, P.variablesOf([left, right, ...equalities]));
  const isTelling = at.size > 0 && equalities.every((h) => Q.isZero(valueAt(h, at)));
  const point = {
    at: showCoordinates(at, order),
    left: showRational(valueAt(left, at)),
    right: showRational(valueAt(right, at)),
  };
  return {
    residual: showPolynomial(residual, order),
    rows,
    moreRows: terms.length - rows.length,
    point: isTelling ? point : undefined,
    reduced: P.equals(remainder, residual) ? undefined : showPolynomial(remainder, order),
  };
}

/**
 * Fixes one variable at a time to the first of 0, 1, −1, 2, … that leaves p nonzero. A variable of degree d can kill
 * p at d values at most, so this ends.
 */
function pointWhereNonzero(p: Polynomial, variables: readonly string[]): Point {
  const point = new Map<string, Rational>();
  let rest = p;
  for (const name of variables) {
    for (let k = 0; !point.has(name); k = k > 0 ? -k : 1 - k) {
      const fixed = substitute(rest, new Map([[name, P.constant(Q.of(k))]]));
      if (P.isZero(fixed)) continue;
      point.set(name, Q.of(k));
      rest = fixed;
    }
  }
  return point;
}
