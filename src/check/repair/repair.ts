import type { Claim } from "../../proving/cone-proof";
import type { Diagnosis } from "../../solver/repair/diagnose";
import type { SearchOptions } from "../../solver/search";
import type { Submission } from "../../syntax/typed/submission";
import { finish } from "../assist/finish";
import type { Rewrite } from "../rewrite";
import type { Shown } from "../shown";
import type { Verdict } from "../verify";
import { verify } from "../verify";
import { mendForm } from "./form";
import { mendSquares } from "./squares";
import { mendWeights } from "./weights";

/** A sentence in pieces, so that a page can typeset its formulas and point at its squares. */
export type Sentence = readonly (string | Shown | { readonly summand: number })[];

export interface Repair {
  readonly kind: Exclude<Diagnosis["kind"], "far-off"> | "missing-squares" | "subtracted" | "unfactored";
  readonly sentence: Sentence;
  /** It has passed the verifier. */
  readonly rewrite: Rewrite;
}

/** A submission whose claim was read. */
export type Judged = Extract<Verdict, { claim: Claim }>;

/** The smallest change that makes a wrong certificate right. `options` bounds the search for missing squares. */
export function findRepair(submission: Submission, options: SearchOptions): Repair | undefined {
  const verdict = verify(submission);
  if (verdict.claim === undefined || verdict.links.some(({ holds }) => !holds)) return undefined;
  if (verdict.kind === "structural") return mendForm(submission, verdict);
  if (verdict.kind !== "identity") return undefined;
  const small = mendSquares(submission, verdict) ?? mendWeights(submission, verdict);
  if (small !== undefined) return small;
  const finding = finish({ submission, claim: verdict.claim, chain: verdict.chain, options, plainOnly: true });
  if (finding.kind !== "proved" || verdict.judgement.summands.length === 0) return undefined;
  return {
    kind: "missing-squares",
    sentence: ["All of these squares can stay: what they leave is a sum of squares too."],
    rewrite: finding.rewrite,
  };
}
