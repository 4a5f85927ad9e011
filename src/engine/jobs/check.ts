import { verify } from "../../certificate/verify";
import { parseStrict } from "../../syntax/strict";
import type { Submission } from "../../syntax/submission";
import { treeLatex } from "../../syntax/tree-latex";

export function verifySubmission(submission: Submission): { verdict: string } {
  return { verdict: verify(submission).kind };
}

/** A strict expression as LaTeX, as written; null when it doesn't parse. */
export function typeset(text: string): string | null {
  const tree = parseStrict(text);
  return tree.ok ? treeLatex(tree.value) : null;
}
