import * as P from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import type { Point } from "../algebra/substitution";
import { withinWork } from "../algebra/work";
import { type Claim, checkProof, type Proof } from "../proving/certificate/cone-proof";
import { TOO_LARGE } from "./formulation/limits";
import { Symmetries } from "./formulation/symmetries";
import { leastValue } from "./points/least-value";
import { proofIn, type Solution, solve } from "./polynomial/solve";
import { attemptProof } from "./proofs/attempt";
import { boundsNear } from "./proofs/bounds-near";
import { estimateBound } from "./proofs/estimate";
import { type Shape, shapesFor } from "./proofs/shapes";
import { before, type SearchOptions, timeLimit } from "./time/search";

export type LowerBound =
  | {
      readonly kind: "bound";
      readonly bound: Rational;
      /** Of f − bound ≥ 0, checked. */
      readonly proof: Proof;
      /** How far under the SOS bound it is, by a floating-point estimate. At most 1e-6 unless floats ran out of digits. */
      readonly shortfall: number;
      /** f equals the bound here, so the bound is the minimum. */
      readonly attainedAt?: Point;
    }
  | Extract<Solution, { kind: "unknown" }>;

/** Under assumptions, a higher degree may give a better bound. This many are tried past the first that gives any. */
const MORE_DEGREES = 4;

/** A certified rational γ with f ≥ γ: the SOS bound itself where that is a simple rational, else a decimal just under. */
export function lowerBound(claim: Claim, options: SearchOptions): LowerBound {
  const { deadline, finish } = timeLimit(options);
  options.onProgress?.({ stage: "bound", message: "Looking for the least value of f" });
  const sample = leastValue(claim, deadline);
  const simple = sample && before(deadline, () => withinWork(SIMPLE_WORK, () => atSample(claim, sample, options)));
  if (simple !== undefined) return simple;
  const total = claim.f.terms.reduce((sum, { coefficient }) => Q.add(sum, Q.abs(coefficient)), Q.ZERO);
  const size = Q.isZero(total) ? Q.ONE : total;
  const estimates = before(deadline, () => estimatesFor(claim, sample?.value, size, options)) ?? [];
  if (estimates === "too-large") return { kind: "unknown", reason: "too-large", message: TOO_LARGE };

  for (const { shape, values } of estimates.toReversed()) {
    for (const { bound, shortfall } of boundsNear(values, size)) {
      if (deadline.passed()) break;
      options.onProgress?.({ stage: "bound", message: `Proving f ≥ ${Q.toNumber(bound)}` });
      const shifted = { ...claim, f: P.subtract(claim.f, P.constant(bound)) };
      const attempt = before(deadline, () => attemptProof(shifted, shape));
      if (attempt?.kind !== "proof") continue;
      const found = finish(attempt.draft, ({ proof }) => checkProof(shifted, proof).kind === "accepted");
      if (found === undefined) continue;
      const attainedAt = sample !== undefined && Q.equals(sample.value, bound) ? sample.point : undefined;
      return { kind: "bound", bound, proof: found.proof, shortfall, attainedAt };
    }
  }
  return deadline.passed()
    ? { kind: "unknown", reason: "timeout", message: `No lower bound was found in ${options.seconds} s.` }
    : { kind: "unknown", reason: "not-found", message: "No lower bound was found. f may have none." };
}

const SIMPLE_WORK = 1e6;

/** The least value seen, if it is simple and has a proof. That may need a multiplier with zeros, as no estimate does. */
function atSample(
  claim: Claim,
  { value, point }: { value: Rational; point: Point },
  options: SearchOptions,
): LowerBound | undefined {
  if (value.denominator > 1000n || claim.constraints.length + claim.equalities.length === 0) return undefined;
  const solution = solve({ ...claim, f: P.subtract(claim.f, P.constant(value)) }, options);
  if (solution.kind !== "squares" && solution.kind !== "proof") return undefined;
  return { kind: "bound", bound: value, proof: proofIn(solution), shortfall: 0, attainedAt: point };
}

/** What the SOS bound of a shape may be. */
interface Estimate {
  readonly shape: Shape;
  readonly values: readonly Rational[];
}

/** For growing shapes, each better than the one before, until one meets the least value that f was seen to take. */
function estimatesFor(
  claim: Claim,
  least: Rational | undefined,
  size: Rational,
  { onProgress }: SearchOptions,
): Estimate[] | "too-large" {
  const estimates: Estimate[] = [];
  let hasTried = false;
  for (const shape of shapesFor(
    { claim, symmetries: new Symmetries(claim), rays: [] },
    { isHomogeneous: false, mayVanish: false },
  )) {
    if (shape === "too-large") return hasTried ? estimates : shape;
    const lastDegree = (estimates[0]?.shape.degree ?? P.degree(claim.f)) + MORE_DEGREES;
    if (shape.degree > lastDegree) break;
    // An unknown multiplier times an unknown bound is not linear.
    if (shape.unknown.length > 0) continue;
    onProgress?.({ stage: "bound", message: `Estimating the bound at degree ${shape.degree}` });
    hasTried = true;
    const estimate = estimateBound(claim, shape, Q.add(least ?? Q.ZERO, size));
    if (estimate === undefined) continue;
    const { value, error } = estimate;
    // Descent finds a minimum to far more digits than the interior-point method finds the bound.
    if (least !== undefined && Q.toNumber(Q.subtract(least, value)) < error) {
      return [...estimates, { shape, values: Q.compare(value, least) < 0 ? [least, value] : [least] }];
    }
    const previous = estimates.at(-1)?.values[0];
    if (previous === undefined || Q.toNumber(Q.subtract(value, previous)) > error)
      estimates.push({ shape, values: [value] });
    if (claim.constraints.length + claim.equalities.length === 0) break;
  }
  return estimates;
}
