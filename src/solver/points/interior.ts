import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import type { Point } from "../../algebra/substitution";
import type { Claim } from "../../proving/certificate/cone-proof";
import { findNegativePoint } from "./counterexample";

/**
 * A point where every constraint is positive, if they are linear and there is no equality: it lets a multiplier have
 * zeros. Each constraint is positive somewhere on the set; by convexity, all are at the mean of those points.
 */
export function interiorPoint({ constraints, equalities }: Claim): Point | undefined {
  if (equalities.length > 0 || constraints.some((g) => P.degree(g) > 1)) return undefined;
  const points = constraints.flatMap((g) => findNegativePoint({ f: P.negate(g), constraints, equalities }) ?? []);
  if (points.length < constraints.length) return undefined;
  const mean = (name: string): Q.Rational =>
    Q.divide(points.map((point) => point.get(name) ?? Q.ZERO).reduce(Q.add), Q.of(points.length));
  return new Map(P.variablesOf(constraints).map((name) => [name, mean(name)]));
}
