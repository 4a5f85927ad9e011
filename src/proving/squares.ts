import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";

/** weight·base² */
export interface Square {
  readonly weight: Rational;
  readonly base: Polynomial;
}

export function expandSquare({ weight, base }: Square): Polynomial {
  return P.scale(P.multiply(base, base), weight);
}

export function expandSquares(squares: readonly Square[]): Polynomial {
  return P.sum(squares.map(expandSquare));
}

export function hasPositiveWeights(squares: readonly Square[]): boolean {
  return squares.every(({ weight }) => Q.sign(weight) > 0);
}

/** Equation 1 of the paper: f = Σ weight·base² with every weight positive, which proves f ≥ 0 on all of Rⁿ. */
export function certifies(squares: readonly Square[], f: Polynomial): boolean {
  return hasPositiveWeights(squares) && P.equals(expandSquares(squares), f);
}
