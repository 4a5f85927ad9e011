import * as P from "../algebra/polynomial";
import { seededRandom } from "../algebra/random";
import * as Q from "../algebra/rational";
import type { Point } from "../algebra/substitution";
import { type Claim, refutes } from "../certificate/proof";
import { simplestNear } from "./exact/approximate";
import { descend } from "./points/descent";
import { FloatPolynomial } from "./points/float-polynomial";
import { visitSmallPoints } from "./points/small-points";
import { negativeCurves } from "./points/vertices";

/**
 * A simple rational point that satisfies the assumptions and makes f negative, checked exactly. Finding none proves
 * nothing. The work is bounded by a count of operations, so the result is the same on every machine.
 */
export function findNegativePoint(claim: Claim): Point | undefined {
  const variables = P.variablesOf([claim.f, ...claim.constraints, ...claim.equalities]);
  const f = new FloatPolynomial(claim.f, variables);
  const random = seededRandom("counterexample");
  let found: Point | undefined;
  const tryPoint = (x: ArrayLike<number>, tolerance: number): boolean => {
    if (!(f.valueAt(x) < 0)) return false;
    const point = new Map(variables.map((name, i) => [name, simplestNear(x[i], tolerance * Math.abs(x[i]))]));
    if (refutes(point, claim)) found = point;
    return found !== undefined;
  };
  visitSmallPoints(variables.length, 200, (x) => tryPoint(x, 1e-12));
  if (found !== undefined) return found;
  for (const { signs, weights } of negativeCurves(claim.f, variables, 30, random)) {
    for (const t of [2, 10, 100, 1e4, 1e8]) {
      const point = new Map(
        variables.map((name, i) => [name, Q.multiply(Q.of(signs[i]), Q.power(Q.of(t), weights[i]))]),
      );
      if (refutes(point, claim)) return point;
    }
  }
  for (let start = 0; start < 6; start++) {
    const x = Float64Array.from(variables, () => 4 * random.fraction() - 2);
    const objective = (at: Float64Array, gradient: Float64Array): number => {
      const value = f.valueAt(at);
      f.addGradient(1, gradient.fill(0));
      return value;
    };
    descend(objective, x, 100, (value) => value < -1e-2 * f.magnitude);
    if ([0.3, 0.1, 1e-2, 1e-4, 1e-6, 1e-9].some((tolerance) => tryPoint(x, tolerance))) break;
  }
  return found;
}
