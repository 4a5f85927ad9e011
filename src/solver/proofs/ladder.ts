import * as P from "../../algebra/polynomial";
import type { Claim, Proof } from "../../certificate/proof";
import { checkProof } from "../../certificate/proof";
import type { Deadline, SearchOptions } from "../search";
import { attemptProof, type Shape } from "./attempt";
import { ProofSpace } from "./cone";
import { classicalMultiplier, interiorPoint, ONE } from "./multipliers";

/** Floats give out long before the size limits do in one or two variables. */
const MOST_EXTRA_DEGREE = 12;

export type ProofResult =
  | { readonly kind: "proof"; readonly proof: Proof }
  /** `degree` is the highest that was tried, if any was within the size limits. */
  | { readonly kind: "none"; readonly degree?: number };

/** A checked proof, from the lowest degree that gives one, and within a degree from the simplest shape. */
export function findProof(claim: Claim, deadline: Deadline, onProgress?: SearchOptions["onProgress"]): ProofResult {
  const { f, constraints, equalities } = claim;
  const interior = interiorPoint(claim);
  const isHomogeneous = [f, ...constraints, ...equalities].every(P.isHomogeneous);
  // A proof for forms can be cut down to its part of lowest degree, so more degree helps only through a multiplier
  // that is a form too, and that needs an interior point.
  const mostExtra = isHomogeneous && interior === undefined ? 0 : MOST_EXTRA_DEGREE;
  let tried: number | undefined;
  for (let extra = 0; extra <= mostExtra; extra++) {
    const degree = P.degree(f) + extra;
    const space = ProofSpace.of(claim, degree, isHomogeneous);
    if (space === undefined) break;
    for (const shape of shapesIn(space, claim, extra, isHomogeneous, interior !== undefined)) {
      if (deadline.passed()) return { kind: "none", degree: tried };
      const hasMultiplier = shape.known[0] !== ONE || shape.known.length + shape.unknown.length > 1;
      onProgress?.({ stage: "proof", message: `Trying degree ${degree}${hasMultiplier ? ", with a multiplier" : ""}` });
      const attempt = attemptProof(claim, shape, deadline);
      if (attempt.kind === "too-large") return { kind: "none", degree: tried };
      tried = degree;
      if (attempt.kind !== "proof") continue;
      const needsPoint = constraints.length > 0 && checkProof(claim, attempt.proof).kind === "multiplier-may-vanish";
      const proof = needsPoint ? { ...attempt.proof, interior } : attempt.proof;
      if (checkProof(claim, proof).kind === "accepted") return { kind: "proof", proof };
    }
  }
  return { kind: "none", degree: tried };
}

function* shapesIn(
  space: ProofSpace,
  claim: Claim,
  extra: number,
  isHomogeneous: boolean,
  mayVanish: boolean,
): Generator<Shape> {
  const degree = P.degree(claim.f) + extra;
  const hasAssumptions = claim.constraints.length + claim.equalities.length > 0;
  if (!hasAssumptions && degree % 2 === 1) return;
  // Single constraints, then pairs, then every product, leaving out a cone that adds nothing to the one before.
  const cones = [1, 2, Infinity]
    .map((most) => ({ most, cone: space.pieces(degree, most) ?? [] }))
    .filter(({ cone }, k, all) => cone.length > (all[k - 1]?.cone.length ?? (claim.equalities.length > 0 ? -1 : 0)));
  if (hasAssumptions && (extra === 0 || !isHomogeneous)) {
    for (const { cone } of cones) yield { space, cone, known: [ONE], unknown: [] };
  }
  const widest = cones.findLast(({ cone }) => cone.length > 0);
  if (extra === 0 || widest === undefined) return;
  const { most, cone } = widest;
  const known = classicalMultiplier(claim, extra, isHomogeneous);
  if (known !== undefined) yield { space, cone, known, unknown: [] };
  const unknown = space.pieces(extra, most) ?? [];
  if (unknown.length === 0) return;
  if (!isHomogeneous) yield { space, cone, known: [ONE], unknown };
  if (mayVanish) yield { space, cone, known: [], unknown };
}
