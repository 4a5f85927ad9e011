import { totalDegree } from "../../algebra/monomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import type { Claim, ConePart } from "../../proving/certificate/cone-proof";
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
  if (variables.length === 0) return undefined;
  const roots = P.power(P.sum([...one.map(() => P.ONE), ...variables.map(P.variable)]), degree / 2);
  const squares = roots.terms
    .toSorted((a, b) => totalDegree(a.exponents) - totalDegree(b.exponents))
    .map(({ exponents, coefficient }) => ({
      weight: coefficient,
      base: P.fromTerms(roots.variables, [{ exponents, coefficient: Q.ONE }]),
    }));
  return [{ constraints: [], squares }];
}
