import { type Exponents, multiplyMonomials, totalDegree } from "../algebra/monomial";
import type { Polynomial } from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";

/** A linear functional L on polynomials in f's variables: L(monomial) = value, and 0 on monomials not listed. */
export type Witness = readonly { readonly exponents: Exponents; readonly value: Rational }[];

/** `sufficientBasis` gives up past this many monomials within the degree bounds. */
const MOST_CANDIDATES = 4000;

/**
 * Whether L shows that f is no sum of squares, even of real polynomials. If f = Σ p², every p lies in the span of the
 * sufficient basis. There L(p²) ≥ 0 when the moment matrix is positive semidefinite, so L(f) < 0 is impossible.
 */
export function refutesSquares(witness: Witness, f: Polynomial): boolean {
  const basis = sufficientBasis(f);
  if (basis === undefined) return false;
  const values = new Map(witness.map(({ exponents, value }) => [exponents.join(), value]));
  const L = (monomial: Exponents): Rational => values.get(monomial.join()) ?? Q.ZERO;
  const atF = f.terms.reduce(
    (sum, { exponents, coefficient }) => Q.add(sum, Q.multiply(coefficient, L(exponents))),
    Q.ZERO,
  );
  return Q.sign(atF) < 0 && isSemidefinite(basis.map((a) => basis.map((b) => L(multiplyMonomials(a, b)))));
}

/**
 * Holds every monomial of every p in every f = Σ p² over the reals. Extreme parts of squares cannot cancel, so p has at
 * most half of f's greatest and at least half of its least degree, in each variable and in total. And when m² is
 * neither in f nor a product of two other candidates, the squares of m's coefficients sum to 0, so m does not occur.
 */
export function sufficientBasis(f: Polynomial): Exponents[] | undefined {
  let basis = withinHalfDegrees(f);
  const support = new Set(f.terms.map(({ exponents }) => exponents.join()));
  while (basis !== undefined) {
    const candidates: Exponents[] = basis;
    const present = new Set(candidates.map((m) => m.join()));
    const hasPartner = (m: Exponents, a: Exponents): boolean =>
      a !== m && a.every((e, i) => e <= 2 * m[i]) && present.has(a.map((e, i) => 2 * m[i] - e).join());
    basis = candidates.filter((m) => {
      const isNeeded = support.has(multiplyMonomials(m, m).join()) || candidates.some((a) => hasPartner(m, a));
      if (!isNeeded) present.delete(m.join());
      return isNeeded;
    });
    if (basis.length === candidates.length) break;
  }
  return basis;
}

function withinHalfDegrees(f: Polynomial): Exponents[] | undefined {
  const halfRange = (degreeOf: (monomial: Exponents) => number): [number, number] => {
    const degrees = f.terms.map(({ exponents }) => degreeOf(exponents));
    const least = degrees.reduce((a, b) => Math.min(a, b), Infinity);
    return [Math.ceil(least / 2), Math.floor(degrees.reduce((a, b) => Math.max(a, b), 0) / 2)];
  };
  const [leastTotal, mostTotal] = halfRange(totalDegree);
  let monomials: Exponents[] = [[]];
  for (let i = 0; i < f.variables.length; i++) {
    const [least, most] = halfRange((monomial) => monomial[i]);
    const longer: Exponents[] = [];
    for (const start of monomials) {
      const degree = totalDegree(start);
      for (let e = Math.min(most, mostTotal - degree); e >= least; e--) longer.push([...start, e]);
      if (longer.length > MOST_CANDIDATES) return undefined;
    }
    monomials = longer;
  }
  return monomials.filter((monomial) => totalDegree(monomial) >= leastTotal);
}

/** Symmetric elimination, which overwrites the matrix. A zero pivot is allowed only with a zero row. */
function isSemidefinite(matrix: Rational[][]): boolean {
  return matrix.every((row, k) => {
    if (Q.sign(row[k]) <= 0) return row.slice(k).every(Q.isZero);
    for (let i = k + 1; i < row.length; i++) {
      if (Q.isZero(row[i])) continue;
      const factor = Q.divide(row[i], row[k]);
      for (let j = i; j < row.length; j++) matrix[i][j] = Q.subtract(matrix[i][j], Q.multiply(factor, row[j]));
    }
    return true;
  });
}
