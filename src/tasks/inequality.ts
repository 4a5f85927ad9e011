import { isLiteralObject, readLiteral } from "../chat/literal";
import { type ReadClaim, readClaim } from "../proving/claim";
import type { Search } from "../proving/filling/search";
import type { Verdict } from "../proving/verdict";
import { VERIFY_WORK, verifyProof } from "../proving/verify";
import { STEP_SEARCH } from "../solver/polynomial/step-search";
import { describeRefusal } from "../syntax/refusal";
import { wrapAnswer } from "./answer";
import { pointMarks, refutationFault } from "./counterexample";
import { sampleInequality } from "./inequality-generator";
import { check, indicator } from "./marks";
import type { ProblemFields } from "./problem";
import { quoted, reject } from "./reading";
import type { Check, Marks, Task } from "./task";
import { terminalOf } from "./terminal";
import { denialText } from "./terminal-text";

/** Check lets the solver fill in a step. Here it would earn the reward for "left >= (left + right)/2 >= right". */
const WITHOUT_SOLVER: Search = { ...STEP_SEARCH, prove: () => undefined };

export const inequality: Task<"inequality"> = {
  work: VERIFY_WORK,

  sample: sampleInequality,

  prompt: ({ polynomial, given }, tools) =>
    [
      `Prove the inequality for all real numbers that meet the assumptions.${tools ? ` You may make up to ${tools.calls} tool calls.` : ""}`,
      `Claim: ${polynomial}\nAssumptions: ${given || "none"}`,
      `End with ${wrapAnswer("proof")}. The proof is checked by machine: write formulas joined by = and >=, one step to a line, ` +
        "each an identity or plain from the signs of its parts, as in a**3 + b**3 - a*b*(a + b) = (a + b)*(a - b)**2 >= 0. " +
        `If the claim is false, end instead with ${wrapAnswer(denialText({ a: "...", b: "..." }))}, with a whole number or a ` +
        `fraction for each variable. To give up, end with ${wrapAnswer('{"success": false}')}.`,
    ].join("\n\n"),

  grader(problem) {
    const claim = claimIn(problem);
    return (payload) => {
      const literal = readLiteral(payload);
      if (!literal.ok || !isLiteralObject(literal.value)) return proofMarks(claim, payload);
      const { proof, ...fields } = literal.value;
      const terminal = terminalOf({ success: true, SOSPolynomial: proof ?? null, ...fields });
      if (terminal.kind !== "object") reject('The answer is an object with no "proof" and no "point".');
      if (terminal.point !== undefined)
        return pointMarks(refutationFault(claim, claim.statement.variables, terminal.point));
      if (terminal.claimsSuccess) return proofMarks(claim, terminal.certificate);
      return {
        ...marksOf(check("claimed", "Claims success", "It gives no proof.")),
        isBareDenial: terminal.saysNotSos,
      };
    };
  },
};

/** Refuses a claim that can't be read, and one that brings its own working, which would be a part of every proof. */
export function claimIn({ polynomial, given = "" }: ProblemFields["inequality"]): ReadClaim {
  const reading = readClaim({ polynomial, given });
  if (!reading.ok)
    reject(`In "${reading.box}": ${describeRefusal(reading.refusal, reading.box === "given" ? given : polynomial)}`);
  const { working, goals } = reading.value.statement;
  if (working.length > 0 || goals.some(({ relation }) => relation === "="))
    reject('In "polynomial": give an inequality, with no equation in it.');
  return reading.value;
}

function proofMarks(claim: ReadClaim, proof: string): Marks {
  const verdict = verifyProof(claim, proof, WITHOUT_SOLVER);
  const isFalse = verdict.kind === "identity" || verdict.kind === "false_step";
  const fault = faultIn(verdict, proof);
  const proved = check("proved", "The kernel accepts the proof", fault);
  return isFalse ? marksOf(proved, check("identity", "No step is false", fault)) : marksOf(proved);
}

function marksOf(first: Check, ...others: readonly Check[]): Marks {
  return { checks: [first, ...others], terms: [indicator(1, String.raw`\text{proved}`, first)] };
}

function faultIn(verdict: Verdict, proof: string): string | undefined {
  if (verdict.kind === "accepted") return undefined;
  if (verdict.fault !== undefined) return verdict.fault.message;
  if (verdict.kind === "contradictory") return "The assumptions contradict each other.";
  const step = verdict.steps.find(({ status }) => status.kind !== "holds" && status.kind !== "unchecked");
  if (step === undefined || step.kind === "conclusion") return "The claim does not follow from the steps.";
  return `The step ${quoted(proof, step.span)} ${verdict.kind === "unjustified" ? "has not been shown" : "is false"}.`;
}
