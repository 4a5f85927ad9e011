import * as P from "../algebra/polynomial";
import * as Q from "../algebra/rational";
import { valueAt } from "../algebra/substitution";
import type { Claim } from "../proving/cone-proof";
import { findNegativePoint } from "./counterexample";
import type { Solution } from "./solve";

const MARGINS = [Q.ONE, Q.of(1, 10), Q.of(1, 1000), Q.of(1, 10 ** 9)];

/**
 * The solver reads g > 0 as g ≥ 0. A proof carries over, but a point with g = 0 refutes nothing, so it is replaced by
 * one with g ≥ a margin, or withdrawn. `isStrict` tells which constraints were written with >.
 */
export function respectingStrictness(solution: Solution, claim: Claim, isStrict: readonly boolean[]): Solution {
  if (solution.kind !== "negative") return solution;
  if (!claim.constraints.some((g, i) => isStrict[i] && Q.isZero(valueAt(g, solution.point)))) return solution;
  for (const margin of MARGINS) {
    const constraints = claim.constraints.map((g, i) => (isStrict[i] ? P.subtract(g, P.constant(margin)) : g));
    const point = findNegativePoint({ ...claim, constraints });
    if (point !== undefined) return { kind: "negative", point };
  }
  const message =
    "The claim is false with >= in place of >, but no counterexample was found that meets the strict assumptions.";
  return { kind: "unknown", reason: "not-found", message };
}
