import type * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import { proofText } from "../../export/notation";
import { type ConePart, expandCone } from "../../proving/cone-proof";
import { linearCombination } from "../../solver/repair/combination";
import type { Submission } from "../../syntax/typed/submission";
import { type ConeTerm, coneOf } from "../cone";
import { firstVerified } from "../rewrite";
import { showRational } from "../shown";
import { reduceByEqualities, statedIdeal } from "../written-proof";
import type { Judged, Repair, Sentence } from "./repair";

/** New weights for the summands of a proof with assumptions or a denominator. */
export function mendWeights(submission: Submission, { claim, judgement, chain }: Judged): Repair | undefined {
  const values = judgement.summands.flatMap(({ value }) => value ?? []);
  const terms = values.flatMap(({ terms }, summand) => terms.map((term) => ({ ...term, summand })));
  const partOf = ({ constraints, weight, base }: ConeTerm): ConePart => ({ constraints, squares: [{ weight, base }] });
  const reduced = (p: P.Polynomial): P.Polynomial => reduceByEqualities(p, claim.equalities).remainder;
  const growths = linearCombination(
    reduced(judgement.residual),
    terms.map((term) => reduced(expandCone([partOf(term)], claim.constraints))),
  );
  if (growths === undefined) return undefined;
  const mended = terms.map((term, j) => ({ ...term, weight: Q.multiply(term.weight, Q.add(Q.ONE, growths[j])) }));
  const proof = {
    multiplier: judgement.multiplier && coneOf(judgement.multiplier.values.flatMap(({ terms }) => terms)),
    cone: mended.map(partOf),
    ideal: statedIdeal(values, claim),
  };
  const rewrite = firstVerified(submission, claim, [(style) => style(proofText(claim, proof, chain.variables))]);
  const changes = terms.flatMap(({ summand, weight }, j) =>
    Q.isZero(growths[j]) ? [] : { summand, from: weight, to: mended[j].weight },
  );
  return rewrite && { kind: "weights", sentence: weightsSentence(changes), rewrite };
}

/** Past these, a list says less than the mended text does. */
const MOST_LISTED = 4;

export function weightsSentence(changes: readonly { summand: number; from: Rational; to: Rational }[]): Sentence {
  // A summand such as (a + b)(a − b)² holds two squares, and so has no one weight to name.
  if (changes.length > MOST_LISTED || new Set(changes.map(({ summand }) => summand)).size < changes.length) {
    return ["The squares are right, but they need other weights."];
  }
  const listed = changes.flatMap(({ summand, from, to }, i): Sentence => {
    const joint = i === 0 ? "the weight of " : i === changes.length - 1 ? ", and that of " : ", that of ";
    return [joint, { summand }, i === 0 ? " should be " : " ", showRational(to), " (not ", showRational(from), ")"];
  });
  return ["The squares are right, but ", ...listed, "."];
}
