import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Point } from "../../algebra/substitution";
import { type Claim as KernelClaim, Proved, Refuted } from "../../kernel/claim";
import { EQ, type Fact, GE, GT, NE, type Signs } from "../../kernel/signs";
import { Theorem } from "../../kernel/theorem";
import { holdsAt } from "../../kernel/values";
import { acrossZeros } from "../logic/continuity";
import { ONE, powerOf, productOf, scaled, sumOf } from "../logic/rules";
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

/** The claim as the kernel states one. */
export function kernelClaim({ f, constraints, equalities }: Claim): KernelClaim {
  const facts = (list: readonly Polynomial[], signs: Signs): Fact[] =>
    list.map((polynomial) => ({ polynomial, signs }));
  return { hypotheses: [...facts(constraints, GE), ...facts(equalities, EQ)], goals: facts([f], GE) };
}

/** `signOf` may say more of a base than nothing, which can make the sum strict. */
export function coneTheorem(
  parts: readonly ConePart[],
  constraints: readonly Theorem[],
  signOf = Theorem.value,
): Theorem {
  return sumOf(
    parts.flatMap((part) =>
      part.squares.map(({ weight, base }) =>
        scaled(productOf([...part.constraints.map((i) => constraints[i]), powerOf(signOf(base), 2)]), weight),
      ),
    ),
  );
}

/**
 * Puts a proof to the kernel. Where the multiplier is not positive throughout, its zeros are covered by continuity.
 * A proof that lets it vanish must give an interior point, so that its reader can check the same.
 */
export function checkProof(claim: Claim, proof: Proof): ProofVerdict {
  const { multiplier, cone, ideal = [], interior = new Map() } = proof;
  const isWellFormed = ({ constraints, squares }: ConePart): boolean =>
    hasPositiveWeights(squares) && constraints.every((index) => claim.constraints[index] !== undefined);
  if (![...(multiplier ?? []), ...cone].every(isWellFormed) || ideal.length > claim.equalities.length)
    return { kind: "malformed" };

  const stated = kernelClaim(claim);
  const assumed = stated.hypotheses.map(Theorem.assume);
  const m = multiplier === undefined ? ONE : coneTheorem(multiplier, assumed);
  if (P.isZero(m.polynomial)) return { kind: "multiplier-zero" };
  const vanishing = ideal.map((factor, k) =>
    Theorem.product(Theorem.value(factor), assumed[claim.constraints.length + k]),
  );
  const right = Theorem.sum([coneTheorem(cone, assumed), ...vanishing]);
  const residual = P.subtract(P.multiply(m.polynomial, claim.f), right.polynomial);
  if (!P.isZero(residual)) return { kind: "identity", residual };

  const isInterior =
    claim.equalities.length === 0 &&
    claim.constraints.every((polynomial) => holdsAt({ polynomial, signs: GT }, interior));
  const positive = m.signs === GT ? m : Theorem.both(m, Theorem.assume({ polynomial: m.polynomial, signs: NE }));
  const where = Theorem.cancel(right, positive, claim.f);
  const theorem = positive === m ? where : isInterior ? acrossZeros(where, m.polynomial) : undefined;
  return { kind: theorem && Proved.of(stated, [theorem]) ? "accepted" : "multiplier-may-vanish" };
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

/** Whether the point lies in K and f is negative there. */
export function refutes(point: Point, claim: Claim): boolean {
  return Refuted.of(kernelClaim(claim), point) !== undefined;
}
