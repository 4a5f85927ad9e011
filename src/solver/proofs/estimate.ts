import { simplestNear } from "../../algebra/approximate";
import * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import { type Claim, expandCone } from "../../proving/cone-proof";
import { formulate } from "../formulation/formulate";
import { solveProgram, unscale } from "../gram/facial-reduction";
import { minimise } from "../gram/interior-point";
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
  const { program, units } = formulate(space.index, target, [...cone, slack], claim.f);
  // Minimising is accurate only on the face where the program has an interior.
  const result = solveProgram(space.ideal.quotient(program), 10);
  const interior = result.kind === "solved" ? result.interior : undefined;
  if (interior === undefined) return undefined;
  const costs = interior.float.blocks.map(({ size }, b) =>
    new Float64Array(size * size).fill(b === cone.length ? 1 : 0),
  );
  const optimum = minimise(interior.float, costs, 1e-12);
  if (!(optimum.error < 1e-3)) return undefined;
  const [t = 0] = unscale(interior.program, interior.float, optimum.x)[cone.length];
  const drop = Q.multiply(simplestNear(t, 1e-15 * t), units[cone.length]);
  const share = Math.min(1, (1e-8 + 100 * optimum.error) / Math.abs(optimum.value));
  return { value: Q.subtract(ceiling, drop), error: share * Math.abs(Q.toNumber(drop)) };
}
