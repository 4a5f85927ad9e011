import type { Fault } from "../proving/certificate/summands";
import type { Submission, VerdictKind } from "../proving/verdict";
import { applyEdits } from "../syntax/refusal";
import type { Span } from "../syntax/tree";
import type { Box } from "../syntax/typed/statement/statement";
import { check } from "./check";
import { residualOf } from "./identity";
import { sentenceText } from "./plain-text";
import { showPolynomial } from "./shown";
import { type Mark, showSteps } from "./steps";

/** A verdict for programs: cheap to make, and plain JSON. */
export interface Report {
  readonly verdict: VerdictKind;
  readonly reason?: Fault["reason"];
  readonly message?: string;
  /** Where the fault or the first step that fails is. */
  readonly at?: Span & { readonly in: Box };
  /** For ambiguous text: the box rewritten for each reading. */
  readonly readings?: readonly { readonly meaning: string; readonly text: string }[];
  /** The first wrong equation of a derivation, counted from 1. */
  readonly link?: number;
  /** For an identity failure of the certificate itself: f, times any multiplier, minus the certificate. */
  readonly residual?: string;
  /** Of a written proof that fails. */
  readonly steps?: readonly (Span & { readonly verdict: Mark; readonly message?: string })[];
}

export function reportOn(submission: Submission): Report {
  const { kind: verdict, fault, claim, identity, steps } = check(submission);
  if (fault !== undefined) {
    const { reason, message, box, span, choices } = fault;
    const readings = choices?.map(({ meaning, edits }) => ({
      meaning,
      text: applyEdits(submission[box] ?? "", edits),
    }));
    return { verdict, reason, message, at: { in: box, ...span }, readings };
  }
  if (claim === undefined || verdict === "accepted" || verdict === "contradictory") return { verdict };
  const order = claim.statement.variables;
  const failed = steps.findIndex(({ status }) => status.kind !== "holds" && status.kind !== "unchecked");
  const at = failed < 0 ? undefined : { in: steps[failed].box, ...steps[failed].span };
  if (verdict === "identity" && identity !== undefined) {
    const isLast = !steps.slice(failed + 1).some(({ comparisons }) => comparisons[0].relation === "=");
    return isLast
      ? { verdict, residual: showPolynomial(residualOf(claim, identity), order).text }
      : { verdict, link: failed + 1, at };
  }
  const shown = showSteps(steps, order).map(({ span, mark, says }) => ({
    ...span,
    verdict: mark,
    message: says && sentenceText(says),
  }));
  return { verdict, message: shown[failed].message, at, steps: shown };
}
