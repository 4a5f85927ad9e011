import { polynomialText } from "../syntax/print/text";
import type { Span } from "../syntax/tree";
import type { Box, Submission } from "../syntax/typed/submission";
import { type VerdictKind, verify } from "./verify";
import type { ProofFault } from "./written-proof";

/** A verdict for programs: cheap to make, and plain JSON. */
export interface Report {
  readonly verdict: VerdictKind;
  readonly reason?: ProofFault["reason"];
  readonly message?: string;
  /** Where the fault or the first wrong link is. */
  readonly at?: Span & { readonly in: Box };
  /** Counted from 1. */
  readonly link?: number;
  /** For an identity failure of the certificate itself: f, times any multiplier, minus the certificate. */
  readonly residual?: string;
  readonly doubts?: readonly string[];
}

export function reportOn(submission: Submission): Report {
  const verdict = verify(submission);
  const { doubts, variables } = verdict.chain;
  const report = {
    verdict: verdict.kind,
    doubts: doubts.length > 0 ? doubts.map(({ message }) => message) : undefined,
  };
  const fault =
    verdict.claim === undefined ? verdict.refusal : "fault" in verdict.judgement ? verdict.judgement.fault : undefined;
  if (fault !== undefined)
    return { ...report, reason: fault.reason, message: fault.message, at: { in: verdict.box, ...fault.span } };
  if (verdict.kind !== "identity") return report;

  const wrong = verdict.links.findIndex(({ holds }) => !holds);
  if (wrong < 0) return { ...report, residual: polynomialText(verdict.judgement.residual, variables) };
  const { box, tree } = verdict.links[wrong].side;
  return { ...report, link: wrong + 1, at: { in: box, ...tree.span } };
}
