import { divide } from "../algebra/division";
import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import { type Claim, checkProof, expandCone, hasConstantSummand, type Proof } from "../proving/cone-proof";
import { faultKind } from "../proving/paper-rule";
import type { Fault, Summand } from "../proving/summands";
import { interiorPoint } from "../solver/points/interior";
import { boundedSum, boundedTimes } from "../syntax/limits";
import { isWrittenZero, type Tree } from "../syntax/tree";
import { coneOf, hasAssumptions, type ProofSummand, proofSummands } from "./cone";

/** multiplier·f = Σ summands + Σ implied[k]·equalities[k], as far as the text could be read. */
export interface WrittenProof {
  readonly summands: readonly Summand<ProofSummand>[];
  readonly multiplier?: {
    readonly tree: Tree;
    readonly polynomial: Polynomial;
    readonly values: readonly ProofSummand[];
  };
  /** Multiples of the equalities that the text leaves unsaid, as people do when they substitute. */
  readonly implied: readonly Polynomial[];
  /** The left side minus the right, leaving out summands with a fault. */
  readonly residual: Polynomial;
}

export type ProofFault = Omit<Fault, "reason"> & { readonly reason: Fault["reason"] | "multiplier" };

export type ProofJudgement = WrittenProof &
  (
    | { readonly kind: "accepted"; readonly proof: Proof }
    | { readonly kind: "identity" }
    | { readonly kind: "structural" | "too_large"; readonly fault: ProofFault }
  );

/** Judges multiplier·f = right, both as written in the typed dialect. Neither tree divides by a variable. */
export function judgeWrittenProof(claim: Claim, right: Tree, multiplierTree?: Tree): ProofJudgement {
  const summands = isWrittenZero(right) ? [] : proofSummands(right, claim);
  const values = summands.flatMap(({ value }) => value ?? []);
  const multiplier = multiplierTree && readMultiplier(claim, multiplierTree);
  const left = multiplier === undefined ? claim.f : boundedTimes(multiplier.polynomial, claim.f, multiplier.tree.span);
  const gap = P.subtract(
    left,
    boundedSum(
      values.map(({ polynomial }) => polynomial),
      P.sum,
      right.span,
    ),
  );
  const { quotients, remainder } = reduceByEqualities(gap, claim.equalities);
  const written = P.isZero(remainder)
    ? { summands, multiplier, implied: quotients, residual: remainder }
    : { summands, multiplier, implied: [], residual: gap };

  const fault = multiplier?.fault ?? summands.find((summand) => summand.fault !== undefined)?.fault;
  if (fault !== undefined) return { ...written, kind: faultKind(fault), fault };
  if (!P.isZero(remainder)) return { ...written, kind: "identity" };

  const proof = assemble(claim, values, multiplier?.values);
  const verdict = checkProof(claim, proof);
  if (verdict.kind === "accepted") return { ...written, kind: "accepted", proof };
  const message = REJECTIONS[verdict.kind];
  return {
    ...written,
    kind: "structural",
    fault: { reason: "multiplier", message, span: (multiplierTree ?? right).span },
  };
}

const UNWRITTEN =
  "The proof leans on the equalities in a way that is not spelled out. Write their multiples as summands.";

const REJECTIONS = {
  "multiplier-zero": "The multiplier is zero, so the identity says nothing about f.",
  "multiplier-may-vanish":
    "The identity holds, but the multiplier could be zero wherever the assumptions hold. It needs a positive constant summand, or assumptions that are linear inequalities with room inside.",
  identity: UNWRITTEN,
  malformed: UNWRITTEN,
} as const;

function readMultiplier(
  claim: Claim,
  tree: Tree,
): { tree: Tree; polynomial: Polynomial; values: ProofSummand[]; fault?: ProofFault } {
  const summands = proofSummands(tree, { ...claim, equalities: [] }, hasAssumptions(claim));
  const values = summands.flatMap(({ value }) => value ?? []);
  const first = summands.find(({ fault }) => fault !== undefined)?.fault;
  const fault =
    first === undefined || first.reason === "too-large"
      ? first
      : {
          ...first,
          reason: "multiplier" as const,
          message: `A denominator or multiplier must itself be written as a sum of squares. ${first.message}`,
        };
  return { tree, polynomial: P.sum(values.map(({ polynomial }) => polynomial)), values, fault };
}

/** The cofactor of each equality, over the summands that are its multiples. */
export function statedIdeal(values: readonly ProofSummand[], { equalities }: Claim): Polynomial[] {
  return equalities.map((_, k) =>
    P.sum(values.flatMap(({ vanishes }) => (vanishes?.index === k ? vanishes.cofactor : []))),
  );
}

function assemble(claim: Claim, values: readonly ProofSummand[], multiplierValues?: readonly ProofSummand[]): Proof {
  const cone = coneOf(values.flatMap(({ terms }) => terms));
  const multiplier = multiplierValues && coneOf(multiplierValues.flatMap(({ terms }) => terms));
  const mayVanish = multiplier !== undefined && !hasConstantSummand(multiplier) && claim.constraints.length > 0;
  const proof = { multiplier, cone, interior: mayVanish ? interiorPoint(claim) : undefined };
  if (claim.equalities.length === 0) return proof;

  const stated = statedIdeal(values, claim);
  const left = P.multiply(multiplier ? expandCone(multiplier, claim.constraints) : P.ONE, claim.f);
  const right = P.sum([
    expandCone(cone, claim.constraints),
    ...stated.map((p, k) => P.multiply(p, claim.equalities[k])),
  ]);
  const { quotients } = reduceByEqualities(P.subtract(left, right), claim.equalities);
  return { ...proof, ideal: stated.map((p, k) => P.add(p, quotients[k])) };
}

/** p = Σ quotients[k]·equalities[k] + remainder. Plain division, so a nonzero remainder proves nothing. */
export function reduceByEqualities(
  p: Polynomial,
  equalities: readonly Polynomial[],
): { quotients: Polynomial[]; remainder: Polynomial } {
  const quotients = equalities.map(() => P.ZERO);
  const order = P.variablesOf([p, ...equalities]);
  let remainder = p;
  for (let changed = true; changed; ) {
    changed = false;
    for (const [k, h] of equalities.entries()) {
      if (P.isZero(h)) continue;
      const division = divide(remainder, h, order);
      changed ||= !P.isZero(division.quotient);
      quotients[k] = P.add(quotients[k], division.quotient);
      remainder = division.remainder;
    }
  }
  return { quotients, remainder };
}
