import { divide } from "../algebra/division";
import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import type { Claim } from "../proving/cone-proof";
import { solve } from "../solver/solve";
import type { Product } from "../syntax/product";
import type { ConeTerm } from "./cone";

/** Why a factor has a sign: factor = sign·Σ terms. */
export interface Reason {
  readonly sign: Rational;
  readonly terms: readonly ConeTerm[];
}

/** p as a rational multiple of one constraint, a positive one if there is a choice. */
export function asConstraint(p: Polynomial, { constraints }: Claim): Reason | undefined {
  const reasons = constraints.flatMap((g, index) => {
    if (P.isZero(g) || g.terms.length !== p.terms.length) return [];
    const ratio = Q.divide(p.terms[0].coefficient, g.terms[0].coefficient);
    if (!P.equals(P.scale(g, ratio), p)) return [];
    return { sign: Q.of(Q.sign(ratio)), terms: [{ weight: Q.abs(ratio), base: P.ONE, constraints: [index] }] };
  });
  return reasons.find(({ sign }) => Q.isOne(sign)) ?? reasons[0];
}

/** People use a + b − c ≥ 0 without remark when a ≥ b ≥ c ≥ 0, so a linear p may follow from the assumptions. */
export function asConsequence(p: Polynomial, claim: Claim): Reason | undefined {
  const isLinear = (g: Polynomial): boolean => P.degree(g) <= 1;
  const linear = {
    constraints: claim.constraints.map((g) => (isLinear(g) ? g : P.ONE)),
    equalities: claim.equalities.filter(isLinear),
  };
  for (const sign of [Q.ONE, Q.MINUS_ONE]) {
    const solution = solve({ ...linear, f: P.scale(p, sign) }, { now: Date.now, seconds: 1 });
    if (solution.kind !== "proof" || solution.proof.multiplier !== undefined) continue;
    const terms = solution.proof.cone.flatMap(({ constraints, squares }) => {
      const used = constraints.filter((index) => isLinear(claim.constraints[index]));
      return squares.map((square) => ({ ...square, constraints: used }));
    });
    return { sign, terms };
  }
  return undefined;
}

/** product / g, where g is a number times some of the factors as they were written. Nothing is factored. */
export function takeOut(g: Polynomial, { weight, factors }: Product): Product | undefined {
  if (g.variables.length === 0) return undefined;
  const exponents = factors.map(({ exponent }) => exponent);
  let rest = g;
  // Highest degree first, so that the x of x·(x² − x) is not spent on g = x² − x.
  for (const [i, { base }] of [...factors.entries()].sort(([, a], [, b]) => P.degree(b.base) - P.degree(a.base))) {
    while (exponents[i] > 0 && base.variables.length > 0 && P.degree(base) <= P.degree(rest)) {
      const { quotient, remainder } = divide(rest, base);
      if (!P.isZero(remainder)) break;
      rest = quotient;
      exponents[i]--;
    }
  }
  const scale = P.asConstant(rest);
  if (scale === undefined) return undefined;
  return {
    weight: Q.divide(weight, scale),
    factors: factors.map((factor, i) => ({ ...factor, exponent: exponents[i] })),
  };
}
