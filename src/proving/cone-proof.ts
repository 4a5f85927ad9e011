import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import * as Q from "../algebra/rational";
import { type Point, valueAt } from "../algebra/substitution";
import { expandSquares, hasPositiveWeights, type Square } from "./squares";

/** f ≥ 0 wherever every constraint is ≥ 0 and every equality is 0. Call that set K. */
export interface Claim {
  readonly f: Polynomial;
  readonly constraints: readonly Polynomial[];
  readonly equalities: readonly Polynomial[];
}

/** (Σ squares)·Π constraints[i], which is nonnegative on K. */
export interface ConePart {
  readonly constraints: readonly number[];
  readonly squares: readonly Square[];
}

/** multiplier·f = cone + Σ ideal[k]·equalities[k] (equation A2, with a multiplier). */
export interface Proof {
  /** Absent when it is 1. */
  readonly multiplier?: readonly ConePart[];
  readonly cone: readonly ConePart[];
  readonly ideal?: readonly Polynomial[];
  /** A point where every constraint is positive, for a multiplier that can vanish under linear constraints. */
  readonly interior?: Point;
}

export type ProofVerdict =
  | { readonly kind: "accepted" }
  /** A weight is not positive, or an index names no assumption. */
  | { readonly kind: "malformed" }
  | { readonly kind: "multiplier-zero" }
  | { readonly kind: "multiplier-may-vanish" }
  /** residual = multiplier·f − right side. */
  | { readonly kind: "identity"; readonly residual: Polynomial };

/**
 * On K the right side is ≥ 0 and the multiplier M is ≥ 0, so f ≥ 0 wherever M ≠ 0. The rest of K is covered when
 * M has a positive constant summand, so that it never vanishes; or by continuity, when K is a polyhedron with an
 * interior point (all of Rⁿ included): K is then the closure of its interior, where the zeros of M are nowhere dense.
 */
export function checkProof(claim: Claim, proof: Proof): ProofVerdict {
  const { multiplier, cone, ideal = [] } = proof;
  const isWellFormed = ({ constraints, squares }: ConePart): boolean =>
    hasPositiveWeights(squares) && constraints.every((index) => claim.constraints[index] !== undefined);
  if (![...(multiplier ?? []), ...cone].every(isWellFormed) || ideal.length > claim.equalities.length) {
    return { kind: "malformed" };
  }

  const m = multiplier === undefined ? P.ONE : expandCone(multiplier, claim.constraints);
  if (P.isZero(m)) return { kind: "multiplier-zero" };
  const vanishing = ideal.map((factor, k) => P.multiply(factor, claim.equalities[k]));
  const residual = P.subtract(P.multiply(m, claim.f), P.sum([expandCone(cone, claim.constraints), ...vanishing]));
  if (!P.isZero(residual)) return { kind: "identity", residual };

  const covered = multiplier === undefined || hasConstantSummand(multiplier) || hasInterior(claim, proof.interior);
  return { kind: covered ? "accepted" : "multiplier-may-vanish" };
}

export function expandCone(parts: readonly ConePart[], constraints: readonly Polynomial[]): Polynomial {
  return P.sum(
    parts.map((part) =>
      P.product([expandSquares(part.squares), ...part.constraints.map((index) => constraints[index])]),
    ),
  );
}

export function hasConstantSummand(parts: readonly ConePart[]): boolean {
  return parts.some(
    ({ constraints, squares }) =>
      constraints.length === 0 && squares.some(({ base }) => base.variables.length === 0 && !P.isZero(base)),
  );
}

function hasInterior({ constraints, equalities }: Claim, point: Point = new Map()): boolean {
  const holdsStrictly = (g: Polynomial): boolean =>
    P.degree(g) <= 1 && g.variables.every((name) => point.has(name)) && Q.sign(valueAt(g, point)) > 0;
  return equalities.length === 0 && constraints.every(holdsStrictly);
}

/** Whether the point lies in K and f is negative there. */
export function refutes(point: Point, { f, constraints, equalities }: Claim): boolean {
  return (
    Q.sign(valueAt(f, point)) < 0 &&
    constraints.every((g) => Q.sign(valueAt(g, point)) >= 0) &&
    equalities.every((h) => Q.isZero(valueAt(h, point)))
  );
}
