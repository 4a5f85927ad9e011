import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import { Proved } from "../../kernel/claim";
import { GE } from "../../kernel/signs";
import { Theorem } from "../../kernel/theorem";
import { scaled } from "../logic/rules";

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

export function squareTheorem({ weight, base }: Square): Theorem {
  return scaled(Theorem.square(base), weight);
}

/** The kernel's word that the summands prove f ≥ 0 on all of Rⁿ. */
export function provedBy(summands: readonly Theorem[], f: Polynomial): Proved | undefined {
  return Proved.of({ hypotheses: [], goals: [{ polynomial: f, signs: GE }] }, [Theorem.sum(summands)]);
}

/** Equation 1 of the paper: f = Σ weight·base² with every weight positive. */
export function certifies(squares: readonly Square[], f: Polynomial): boolean {
  return hasPositiveWeights(squares) && provedBy(squares.map(squareTheorem), f) !== undefined;
}
