import * as P from "../../algebra/polynomial";
import { type Claim, hasConstantSummand } from "../../proving/certificate/cone-proof";
import { Symmetries } from "../formulation/symmetries";
import { interiorPoint } from "../points/interior";
import { tightRays } from "../points/tight-rays";
import type { Draft, SearchOptions } from "../time/search";
import { attemptProof, type FoundProof } from "./attempt";
import type { Setting } from "./cone";
import { hasMultiplier, type Shape, shapesFor } from "./shapes";

/** The search for a proof with a multiplier or the assumptions, by rising degree. It can be cut short and resumed. */
export class Ladder {
  /** Every shape up to this degree was tried. Undefined when the lowest is too large, or was not finished. */
  reached: number | undefined;
  private tried = 0;
  private rungs: ReturnType<typeof shapesOf> | undefined;

  constructor(
    private readonly claim: Claim,
    private readonly onProgress?: SearchOptions["onProgress"],
  ) {}

  climb(): Draft<FoundProof> | undefined {
    const { claim } = this;
    const { constraints, equalities } = claim;
    this.rungs ??= shapesOf(claim);
    const { shapes, withPoint } = this.rungs;
    let count = 0;
    for (const shape of shapes()) {
      if (shape === "too-large") break;
      if (count++ < this.tried) continue;
      const { degree } = shape;
      if (hasMultiplier(shape) || constraints.length + equalities.length > 0) {
        const message = `Trying degree ${degree}${hasMultiplier(shape) ? ", with a multiplier" : ""}`;
        this.onProgress?.({ stage: "proof", message });
        const attempt = attemptProof(claim, shape);
        if (attempt.kind === "too-large") break;
        if (attempt.kind === "proof") return (deadline) => withPoint(attempt.draft(deadline));
      }
      this.reached = degree;
      this.tried = count;
    }
    return undefined;
  }
}

/** The shapes to try, and the way to add the interior point that a multiplier with zeros needs. */
export function shapesOf(claim: Claim): {
  shapes(): Generator<Shape | "too-large">;
  withPoint(found: FoundProof): FoundProof;
} {
  const interior = interiorPoint(claim);
  const setting = { claim, symmetries: new Symmetries(claim), rays: tightRays(claim) };
  return {
    shapes: () => ladder(setting, interior !== undefined),
    withPoint(found) {
      const { multiplier } = found.proof;
      const needsPoint = claim.constraints.length > 0 && multiplier !== undefined && !hasConstantSummand(multiplier);
      return needsPoint ? { ...found, proof: { ...found.proof, interior } } : found;
    },
  };
}

/** With an interior point, the lowest-degree part of a proof for forms is a proof too, so forms are all that need trying. */
function* ladder(setting: Setting, hasInterior: boolean): Generator<Shape | "too-large"> {
  const { claim } = setting;
  const areForms = [claim.f, ...claim.constraints, ...claim.equalities].every(P.isHomogeneous);
  if (areForms) yield* shapesFor(setting, { isHomogeneous: true, mayVanish: hasInterior });
  if (!areForms || !hasInterior) yield* shapesFor(setting, { isHomogeneous: false, mayVanish: hasInterior });
}
