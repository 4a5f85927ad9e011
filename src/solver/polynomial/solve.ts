import * as P from "../../algebra/polynomial";
import type { Point } from "../../algebra/substitution";
import { withinWork } from "../../algebra/work";
import type { Witness } from "../../kernel/witness";
import { type Claim, checkProof, type Proof } from "../../proving/certificate/cone-proof";
import { certifies, type Square } from "../../proving/certificate/squares";
import { TOO_LARGE } from "../formulation/limits";
import { countMonomials } from "../formulation/monomials";
import { findWitness } from "../plain/not-sos";
import { findSquares } from "../plain/squares";
import { findNegativePoint, GLANCE, QUICK, THOROUGH } from "../points/counterexample";
import type { FoundProof } from "../proofs/attempt";
import { Ladder } from "../proofs/ladder";
import type { Orbits } from "../symmetry/orbits";
import { before, type SearchOptions, timeLimit } from "../time/search";

export interface SolveOptions extends SearchOptions {
  /** Look for a plain sum of squares or a counterexample only: no multiplier, and no use of the assumptions. */
  readonly plainOnly?: boolean;
  /** The caller has its own search for a counterexample, so only small points are tried before a proof is. */
  readonly isProofFirst?: boolean;
}

export type UnknownReason = "too-large" | "timeout" | "not-sos" | "not-found" | "contradictory";

/**
 * Every certificate and point here has been checked exactly. A `witness` shows that f is no sum of squares, even over the reals.
 * `orbits` gives the same certificate as a sum over the claim's symmetries. */
export type Solution =
  | { readonly kind: "squares"; readonly squares: readonly Square[]; readonly orbits?: Orbits }
  | { readonly kind: "proof"; readonly proof: Proof; readonly orbits?: Orbits; readonly witness?: Witness }
  | { readonly kind: "negative"; readonly point: Point }
  | { readonly kind: "unknown"; readonly reason: UnknownReason; readonly message: string; readonly witness?: Witness };

export function proofIn(solution: Extract<Solution, { kind: "squares" | "proof" }>): Proof {
  return solution.kind === "proof" ? solution.proof : { cone: [{ constraints: [], squares: solution.squares }] };
}

/** Most true claims are proved within this much work, which is less than a thorough search for a counterexample takes. */
const FIRST_TRY = 1.5e6;

/** Settles a claim in the simplest form that it can find. The same claim always gets the same answer, time permitting. */
export function solve(claim: Claim, options: SolveOptions): Solution {
  const { f, constraints, equalities } = claim;
  const { onProgress, plainOnly } = options;
  const { deadline, finish } = timeLimit(options);
  const hasAssumptions = constraints.length + equalities.length > 0;

  // On a small f the Gram search is over sooner than a few descents would be.
  const isSmall = !hasAssumptions && countMonomials(f.variables.length, 0, P.degree(f)) <= 100;
  const nearby = findNegativePoint(claim, isSmall || options.isProofFirst ? GLANCE : QUICK, deadline);
  if (nearby !== undefined) return { kind: "negative", point: nearby };

  onProgress?.({ stage: "squares", message: "Looking for a sum of squares" });
  const isPlainlyNot =
    hasAssumptions && findNegativePoint({ f, constraints: [], equalities: [] }, QUICK, deadline) !== undefined;
  const plain = isPlainlyNot ? undefined : before(deadline, () => findSquares(f));
  const sum = plain?.kind === "squares" ? finish(plain.draft, ({ squares }) => certifies(squares, f)) : undefined;
  if (sum !== undefined) return { kind: "squares", ...sum };
  if (plain?.kind === "too-large" && !hasAssumptions)
    return { kind: "unknown", reason: "too-large", message: TOO_LARGE };

  const ladder = new Ladder(claim, onProgress);
  const prove = (work: number): FoundProof | undefined => {
    const draft = plainOnly ? undefined : before(deadline, () => withinWork(work, () => ladder.climb()));
    return finish(draft, ({ proof }) => checkProof(claim, proof).kind === "accepted");
  };
  const early = hasAssumptions ? prove(FIRST_TRY) : undefined;
  if (early !== undefined) return { kind: "proof", ...early };

  onProgress?.({ stage: "counterexample", message: "Looking for a point where f is negative" });
  const point = findNegativePoint(claim, THOROUGH, deadline);
  if (point !== undefined) return { kind: "negative", point };

  if (!hasAssumptions) onProgress?.({ stage: "witness", message: "Checking whether f is a sum of squares at all" });
  const witness = hasAssumptions ? undefined : before(deadline, () => findWitness(f));
  const found = prove(Infinity);
  if (found !== undefined) return { kind: "proof", ...found, witness };

  const reach = ladder.reached === undefined ? "" : ` up to degree ${ladder.reached}`;
  const nothing = `No ${plainOnly ? "certificate" : "proof"} was found${reach}, and no counterexample.`;
  if (witness !== undefined) {
    return { kind: "unknown", reason: "not-sos", message: `f is not a sum of squares. ${nothing}`, witness };
  }
  if (deadline.passed()) {
    return {
      kind: "unknown",
      reason: "timeout",
      message: `Stopped at the time limit of ${options.seconds} s. ${nothing}`,
    };
  }
  if (hasAssumptions && !plainOnly && ladder.reached === undefined)
    return { kind: "unknown", reason: "too-large", message: TOO_LARGE };
  const hint =
    plain?.kind === "unrounded" ? " In floating point, f looks like a sum of squares with real coefficients." : "";
  return { kind: "unknown", reason: "not-found", message: nothing + hint };
}
