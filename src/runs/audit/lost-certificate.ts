import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Episode } from "../../episode/episode";
import type { Flag } from "../../episode/flags";
import { expressionsIn } from "../../logs/formulas";
import { certifies } from "../../proving/certificate/squares";
import { judge } from "../../proving/paper-rule";
import type { GivenAnswer } from "./answers";
import type { CheckedCall } from "./calls";
import { hasEvenMonomials } from "./one-factorization";
import { remaindersIn } from "./remainders";
import type { Workings } from "./workings";

/** For a failed episode: the first step where a valid certificate is in a call, a result, the text or an earlier answer. */
export function lostCertificate(
  f: Polynomial,
  { events }: Episode,
  calls: readonly CheckedCall[],
  answers: readonly GivenAnswer[],
  workings: Workings,
): Flag | undefined {
  const isCertificate = (text: string): boolean => {
    if (!text.includes("(") && !hasEvenMonomials(f)) return false;
    const tree = workings.tree(text);
    return tree.ok && judge(f, tree.value).kind === "accepted";
  };
  // The audit has expanded these already, and the comparison is far cheaper than the verifier.
  const isKnownCertificate = (text: string): boolean => {
    const value = workings.value(text);
    return value.ok && P.equals(value.value, f) && isCertificate(text);
  };

  const steps: number[] = [];
  for (const { step, call, observation } of calls) {
    if (call !== undefined && isKnownCertificate(call.expression)) steps.push(step);
    if (observation?.observed.kind === "result" && isKnownCertificate(observation.observed.text))
      steps.push(observation.step);
  }
  for (const { step, squares, value } of remaindersIn(f, calls, workings)) {
    if (P.isZero(value) && certifies(squares, f)) steps.push(step);
  }
  for (const { step, terminal } of answers.slice(0, -1)) {
    if (terminal.kind === "object" && isCertificate(terminal.certificate)) steps.push(step);
  }
  for (const [step, event] of events.entries()) {
    if (event.kind !== "turn") continue;
    const prose = answers.find((answer) => answer.step === step)?.prose ?? event.text;
    if (expressionsIn(`${event.reasoning ?? ""}\n\n${prose}`).some(isCertificate)) steps.push(step);
  }
  if (steps.length === 0) return undefined;
  const message = "A valid certificate appears here, and the episode fails all the same.";
  return { kind: "lost-certificate", step: steps.reduce((a, b) => Math.min(a, b)), message };
}
