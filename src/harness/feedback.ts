import type { Polynomial } from "../algebra/polynomial";
import { polynomialText } from "../syntax/print/text";
import { pointFault } from "../tasks/counterexample";
import type { Problem } from "../tasks/problem";
import { grade } from "../tasks/registry";
import { judgeTerminal, readTerminal } from "../tasks/terminal";

const LONGEST_QUOTE = 600;

/** The verdict that the feedback protocol tells a player; null when its answer is accepted or claims nothing. */
export function feedbackOn(f: Polynomial, reply: string): string | null {
  const terminal = readTerminal(reply);
  if (terminal.kind !== "object") return terminal.kind === "malformed" ? terminal.message : null;
  if (terminal.point !== undefined) return pointFault(f, terminal.point) ?? null;
  const judgement = terminal.claimsSuccess ? judgeTerminal(f, terminal).judgement : undefined;
  if (judgement === undefined || judgement.kind === "accepted") return null;
  if (judgement.kind === "identity") {
    return `It expands to something else: the polynomial minus your certificate is ${quote(polynomialText(judgement.residual))}.`;
  }
  const { message, span } = judgement.fault;
  const place = terminal.certificate.slice(span.start, span.end);
  return `It is not a weighted sum of squares${place === "" ? "" : `, at ${quote(place)}`}. ${message}`;
}

/** The same for a written proof. */
export function feedbackOnProof(target: Problem, reply: string): string | null {
  const graded = grade(target, reply);
  const failed = graded.kind === "graded" ? graded.failed : undefined;
  return failed === undefined || failed.name === "claimed" ? null : (failed.detail ?? failed.label);
}

function quote(text: string): string {
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}
