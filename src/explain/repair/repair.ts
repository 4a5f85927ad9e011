import type { Submission } from "../../proving/verdict";
import type { SearchOptions } from "../../solver/time/search";
import { finish } from "../assist/finish";
import { check } from "../check";
import { roundingError } from "../nearness";
import type { Rewrite } from "../rewrite";
import type { Sentence } from "../shown";
import { byRounding } from "./rounding";
import { mendSquares, withSquare } from "./squares";
import { mendWeights } from "./weights";

export interface Repair {
  readonly kind:
    | "weights"
    | "sign"
    | "coefficient"
    | "missing-square"
    | "extra-square"
    | "missing-squares"
    | "subtracted"
    | "unfactored"
    | "rounded";
  readonly sentence: Sentence;
  /** It has passed the verifier. */
  readonly rewrite: Rewrite;
}

/** The smallest change that makes a wrong certificate right. `options` bounds the search for missing squares. */
export function findRepair(submission: Submission, options: SearchOptions): Repair | undefined {
  const verdict = check(submission);
  const { kind, claim, identity, gram } = verdict;
  if (claim === undefined || (kind !== "structural" && kind !== "identity")) return undefined;
  if (roundingError(submission, verdict) !== undefined) return byRounding(submission, claim, gram ?? identity, options);
  if (identity === undefined || gram !== undefined) return undefined;
  const failing = { submission, claim, identity };
  if (kind === "structural") return mendWeights(failing) ?? withSquare(failing);
  const small = mendSquares(failing) ?? mendWeights(failing);
  if (small !== undefined || identity.summands.length === 0) return small;
  const finding = finish({ submission, claim, options: { ...options, plainOnly: true } });
  const sentence = ["All of these squares can stay: what they leave is a sum of squares too."];
  return finding.kind === "proved" ? { kind: "missing-squares", sentence, rewrite: finding.rewrite } : undefined;
}
