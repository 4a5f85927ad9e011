import * as P from "../../algebra/polynomial";
import { type Claim, hasConstantSummand, type Proof } from "../../proving/cone-proof";
import { interiorPoint } from "../points/interior";
import type { Draft, SearchOptions } from "../search";
import { attemptProof } from "./attempt";
import { hasMultiplier, type Shape, shapesFor } from "./shapes";

/** What the search has come to so far. */
export type ProofResult =
  | { readonly kind: "proof"; readonly draft: Draft<Proof> }
  /** Every shape up to this degree was tried. */
  | { readonly kind: "none"; readonly degree: number };

/** Seeks a proof with a multiplier or the assumptions, by rising degree. Yields nothing if the lowest is too large. */
export function* seekProof(claim: Claim, onProgress?: SearchOptions["onProgress"]): Generator<ProofResult> {
  const { constraints, equalities } = claim;
  const interior = interiorPoint(claim);
  const withPoint = (proof: Proof): Proof =>
    constraints.length > 0 && proof.multiplier !== undefined && !hasConstantSummand(proof.multiplier)
      ? { ...proof, interior }
      : proof;
  for (const shape of ladder(claim, interior !== undefined)) {
    if (shape === "too-large") return;
    const { degree } = shape;
    if (hasMultiplier(shape) || constraints.length + equalities.length > 0) {
      const message = `Trying degree ${degree}${hasMultiplier(shape) ? ", with a multiplier" : ""}`;
      onProgress?.({ stage: "proof", message });
      const attempt = attemptProof(claim, shape);
      if (attempt.kind === "too-large") return;
      if (attempt.kind === "proof")
        return yield { kind: "proof", draft: (deadline) => withPoint(attempt.draft(deadline)) };
    }
    yield { kind: "none", degree };
  }
}

/** With an interior point, the lowest-degree part of a proof for forms is a proof too, so forms are all that need trying. */
function* ladder(claim: Claim, hasInterior: boolean): Generator<Shape | "too-large"> {
  const areForms = [claim.f, ...claim.constraints, ...claim.equalities].every(P.isHomogeneous);
  if (areForms) yield* shapesFor(claim, { isHomogeneous: true, mayVanish: hasInterior });
  if (!areForms || !hasInterior) yield* shapesFor(claim, { isHomogeneous: false, mayVanish: hasInterior });
}
