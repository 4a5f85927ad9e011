import { type Goal, assist as searchFor } from "../../check/assist/assist";
import type { Finding } from "../../check/assist/finding";
import { type Counterexample, findCounterexample } from "../../check/counterexample";
import { findRepair, type Repair } from "../../check/repair/repair";
import { transcribe as transcribed } from "../../check/transcribe";
import { verify } from "../../check/verify";
import { EXPORTS, type ExportFormat } from "../../export/formats";
import { tidied } from "../../export/tidy";
import { treeLatex } from "../../syntax/print/tree-latex";
import { parseStrict } from "../../syntax/strict/read";
import type { Submission } from "../../syntax/typed/submission";

export { explain } from "../../check/explain";
export { pictureOf as picture } from "../../check/picture/picture";
export { reportOn as verifySubmission } from "../../check/report";
export { applyCheckTool } from "../../check/tools";

// Jobs that may find nothing return null, because react-query takes undefined for a missing result.

/** A strict expression as LaTeX, as written. */
export function typeset(text: string): string | null {
  const tree = parseStrict(text);
  return tree.ok ? treeLatex(tree.value) : null;
}

/** A repair comes unasked, so its search for missing squares is brief. */
const REPAIR_SECONDS = 1;

export function repair(submission: Submission): Repair | null {
  return findRepair(submission, { now: () => performance.now(), seconds: REPAIR_SECONDS }) ?? null;
}

export function counterexample(claim: Submission): Counterexample | null {
  return findCounterexample(claim) ?? null;
}

export function assist(
  goal: Goal,
  submission: Submission,
  seconds: number,
  report: (message: string) => void,
): Finding {
  return searchFor(goal, submission, {
    now: () => performance.now(),
    seconds,
    onProgress: ({ message }) => report(message),
  });
}

export function transcribe(submission: Submission, language: "latex" | "sympy"): string | null {
  return transcribed(submission, language) ?? null;
}

/** Only what the verifier accepts is exported as a proof. */
export function exportProof(submission: Submission, format: ExportFormat): string | null {
  const verdict = verify(submission);
  if (verdict.kind !== "accepted" || verdict.judgement.kind !== "accepted") return null;
  return EXPORTS[format](verdict.claim, tidied(verdict.judgement.proof), verdict.chain.variables);
}
