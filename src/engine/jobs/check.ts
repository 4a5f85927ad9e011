import { withinWork } from "../../algebra/work";
import { type Goal, assist as searchFor } from "../../explain/assist/assist";
import type { Finding } from "../../explain/assist/finding";
import { check } from "../../explain/check";
import { type Counterexample, findCounterexample } from "../../explain/counterexample";
import { findRepair, type Repair } from "../../explain/repair/repair";
import type { Rewrite } from "../../explain/rewrite";
import { EXPORTS, type ExportFormat } from "../../export/formats";
import { transcribe as transcribed } from "../../export/transcribe";
import type { ClaimSource } from "../../proving/claim";
import type { Submission } from "../../proving/verdict";
import type { Lane } from "../../solver/strategies/plan";
import type { Progress } from "../../solver/time/search";
import { treeLatex } from "../../syntax/print/tree-latex";
import { parseStrict } from "../../syntax/strict/read";

export { explain } from "../../explain/explanation";
export { pictureOf as picture } from "../../explain/picture/picture";
export { reportOn as verifySubmission } from "../../explain/report";
export { applyCheckTool } from "../../explain/tools";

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

export function counterexample(claim: ClaimSource): Counterexample | null {
  return findCounterexample(claim) ?? null;
}

export function assist(
  goal: Goal,
  submission: Submission,
  seconds: number,
  report: (message: string) => void,
  onRewrite?: (rewrite: Rewrite) => void,
  lane?: Lane,
): Finding {
  const onProgress = ({ message }: Progress): void => report(message);
  return searchFor(goal, submission, { now: () => performance.now(), seconds, onProgress, lane }, onRewrite);
}

export function transcribe(submission: Submission, language: "latex" | "sympy"): string | null {
  return transcribed(submission, language) ?? null;
}

/** Spelling out every identity for another checker can take far more than checking it here. */
const EXPORT_WORK = 8_000_000;

/** Null unless the verifier accepts the proof, and it can be written out within the limit on work. */
export function exportProof(submission: Submission, format: ExportFormat): string | null {
  const verdict = check(submission);
  return verdict.kind === "accepted" ? (withinWork(EXPORT_WORK, () => EXPORTS[format](verdict)) ?? null) : null;
}
