import { totalDegree } from "../../algebra/monomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import type { Point } from "../../algebra/substitution";
import type { Claim, ConePart } from "../../certificate/proof";
import { findNegativePoint } from "../counterexample";
import { variablesOfClaim } from "./cone";

export const ONE: ConePart = { constraints: [], squares: [{ weight: Q.ONE, base: P.ONE }] };

/**
 * The classical multiplier of a degree: Reznick's (x² + y² + …)ᵏ, or Pólya's sum of the linear constraints. Each has
 * 1 added, inside the power, unless it must be homogeneous.
 */
export function classicalMultiplier(claim: Claim, degree: number, isHomogeneous: boolean): ConePart[] | undefined {
  const one = isHomogeneous ? [] : [ONE];
  if (degree === 1) {
    const linear = claim.constraints.flatMap((g, k) => (P.degree(g) === 1 ? [{ ...ONE, constraints: [k] }] : []));
    return linear.length === 0 ? undefined : [...one, ...linear];
  }
  if (degree % 2 === 1) return undefined;
  const variables = variablesOfClaim(claim);
  const roots = P.power(P.sum([...one.map(() => P.ONE), ...variables.map(P.variable)]), degree / 2);
  const squares = roots.terms
    .toSorted((a, b) => totalDegree(a.exponents) - totalDegree(b.exponents))
    .map(({ exponents, coefficient }) => ({
      weight: coefficient,
      base: P.fromTerms(roots.variables, [{ exponents, coefficient: Q.ONE }]),
    }));
  return [{ constraints: [], squares }];
}

/** A point where every constraint is positive, if they are linear and alone: it lets a multiplier have zeros. */
export function interiorPoint({ constraints, equalities }: Claim): Point | undefined {
  if (equalities.length > 0 || constraints.some((g) => P.degree(g) > 1)) return undefined;
  for (const digits of [1, 4, 8]) {
    const margin = P.constant(Q.power(Q.of(10), -digits));
    const inner = constraints.map((g) => P.subtract(g, margin));
    const point = findNegativePoint({ f: P.negate(P.ONE), constraints: inner, equalities });
    if (point !== undefined) return point;
  }
  return undefined;
}
