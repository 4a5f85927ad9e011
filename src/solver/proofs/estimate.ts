import { simplestNear } from "../../algebra/approximate";
import * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import { type Claim, expandCone } from "../../proving/certificate/cone-proof";
import { formulate } from "../formulation/formulate";
import { solveProgram } from "../sdp/sdp";
import type { Shape } from "./shapes";

/**
 * About the greatest γ ≤ ceiling for which f − γ has a proof of this shape, whose multiplier M must be known. With
 * γ = ceiling − t, that is the least t ≥ 0 with M·(f − ceiling) = cone − t·M, and t is one more 1 × 1 block.
 */
export function estimateBound(
  claim: Claim,
  shape: Shape,
  ceiling: Rational,
): { value: Rational; error: number } | undefined {
  const { space, cone, known } = shape;
  const m = expandCone(known, claim.constraints);
  const slack = { factor: P.negate(m), basis: [space.index.variables.map(() => 0)] };
  const target = P.multiply(m, P.subtract(claim.f, P.constant(ceiling)));
  const { program, units } = formulate(space.index, target, [...cone, slack], claim.f, space.idealOfOrbits);
  // Minimising is accurate only on the face where the program has an interior.
  const result = solveProgram(program, 10);
  const least = result.kind === "solved" ? result.others?.least(cone.length) : undefined;
  if (least === undefined) return undefined;
  const drop = Q.multiply(simplestNear(least.value, 1e-15 * least.value), units[cone.length]);
  return { value: Q.subtract(ceiling, drop), error: least.share * Math.abs(Q.toNumber(drop)) };
}
