import * as P from "../../algebra/polynomial";
import { type Claim, checkProof, hasConstantSummand, type Proof } from "../../proving/cone-proof";
import { interiorPoint } from "../points/interior";
import type { Deadline, SearchOptions } from "../search";
import { attemptProof } from "./attempt";
import { hasMultiplier, type Shape, shapesFor } from "./shapes";

export type ProofResult =
  | { readonly kind: "proof"; readonly proof: Proof }
  /** Every shape up to this degree was tried. */
  | { readonly kind: "none"; readonly degree: number }
  | { readonly kind: "too-large" };

/** A checked proof that uses a multiplier or the assumptions, from the lowest degree that gives one. */
export function findProof(claim: Claim, deadline: Deadline, onProgress?: SearchOptions["onProgress"]): ProofResult {
  const { constraints, equalities } = claim;
  const interior = interiorPoint(claim);
  let result: ProofResult = { kind: "too-large" };
  for (const shape of ladder(claim, interior !== undefined)) {
    if (shape === "too-large" || deadline.passed()) break;
    const { degree } = shape;
    if (hasMultiplier(shape) || constraints.length + equalities.length > 0) {
      const message = `Trying degree ${degree}${hasMultiplier(shape) ? ", with a multiplier" : ""}`;
      onProgress?.({ stage: "proof", message });
      const attempt = attemptProof(claim, shape, deadline);
      if (attempt.kind === "too-large") break;
      if (attempt.kind === "proof") {
        const { multiplier } = attempt.proof;
        const needsPoint = constraints.length > 0 && multiplier !== undefined && !hasConstantSummand(multiplier);
        const proof = needsPoint ? { ...attempt.proof, interior } : attempt.proof;
        if (checkProof(claim, proof).kind === "accepted") return { kind: "proof", proof };
      }
    }
    result = { kind: "none", degree };
  }
  return result;
}

/** With an interior point, the lowest-degree part of a proof for forms is a proof too, so forms are all that need trying. */
function* ladder(claim: Claim, hasInterior: boolean): Generator<Shape | "too-large"> {
  const areForms = [claim.f, ...claim.constraints, ...claim.equalities].every(P.isHomogeneous);
  if (areForms) yield* shapesFor(claim, { isHomogeneous: true, mayVanish: hasInterior });
  if (!areForms || !hasInterior) yield* shapesFor(claim, { isHomogeneous: false, mayVanish: hasInterior });
}
