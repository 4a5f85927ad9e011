import * as P from "../algebra/polynomial";
import { readLiteral } from "../chat/literal";
import { squaresText } from "../syntax/print/text";
import { wrapAnswer } from "./answer";
import { pointFault, pointMarks, writtenPoint } from "./counterexample";
import { check, identityCheck, indicator, residualScore } from "./marks";
import type { Level, ProblemFields } from "./problem";
import { promptText } from "./prompt";
import { readExpression, reject } from "./reading";
import { type SosInstance, sampleSos } from "./sos-generator";
import type { Sample, Task } from "./task";
import { judgeTerminal, terminalOf } from "./terminal";
import { denialText, terminalText } from "./terminal-text";

export const sos: Task<"sos"> = {
  sample: (random) => sosSample(sampleSos(random)),

  prompt: (problem, tools, level) =>
    sosPrompt(
      problem,
      level,
      tools &&
        `You may make up to ${tools.calls} tool calls and try up to ${tools.attempts} decompositions. ` +
          "Check a decomposition by expanding it before you answer.",
    ),

  grader({ polynomial }) {
    const f = readExpression(polynomial, "polynomial").value;
    return (payload) => {
      const literal = readLiteral(payload);
      const terminal = terminalOf(literal.ok ? literal.value : null);
      if (terminal.kind !== "object") reject(terminal.kind === "malformed" ? terminal.message : "There is no answer.");
      if (terminal.point !== undefined) return pointMarks(pointFault(f, terminal.point));
      const abstention = terminal.claimsSuccess ? undefined : '"success" or "is_sos" is false.';
      const claim = check("claimed", "Claims success", abstention);
      // An abstention submits no certificate, even if it quotes one.
      const judgement = claim.passed ? judgeTerminal(f, terminal).judgement : undefined;
      const residual = judgement?.kind === "identity" ? judgement.residual : P.ZERO;
      const fault = judgement === undefined ? abstention : "fault" in judgement ? judgement.fault.message : undefined;
      const structure = check("structure", "A sum of squares with positive rational weights", fault);
      const identity = identityCheck("Expands to the polynomial", residual, String.raw`f - \textstyle\sum c_j p_j^2`);
      return {
        isBareDenial: terminal.saysNotSos,
        checks: !claim.passed ? [claim] : structure.passed ? [claim, structure, identity] : [claim, structure],
        terms: [
          indicator(0.3, String.raw`\text{structure}`, structure),
          {
            latex: String.raw`I[\text{structure}] \, \rho_f(f - \textstyle\sum c_j p_j^2)`,
            weight: 0.7,
            value: structure.passed ? residualScore(f, residual) : 0,
          },
        ],
      };
    };
  },
};

export function sosSample({ problem, strata, target, hidden, point }: SosInstance): Sample<"sos"> {
  const reference = point === undefined ? terminalText(squaresText(hidden)) : denialText(writtenPoint(point));
  return { problem, reference, strata, essence: [target] };
}

/** `means` says what the player may use. As in the paper, it is not told that a certificate exists. */
export function sosPrompt({ polynomial, variables }: ProblemFields["sos"], level?: Level, means?: string): string {
  const instruction =
    "Write the polynomial as a weighted sum of squares, c1*(p1)**2 + c2*(p2)**2 + ..., with positive rational " +
    'weights. If you find none, set "success" to false.';
  const prompt = promptText(
    means === undefined ? instruction : `${instruction} ${means}`,
    { Polynomial: polynomial, ...(variables?.length ? { Variables: variables.join(", ") } : {}) },
    terminalText("...", 1, "..."),
  );
  if (level !== "mixed") return prompt;
  const denial = wrapAnswer(denialText({ x: "...", y: "..." }));
  return `${prompt} If the polynomial is negative at some point, end instead with ${denial}, with a whole number or a fraction for each variable.`;
}
