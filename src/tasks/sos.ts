import * as P from "../algebra/polynomial";
import { readLiteral } from "../chat/literal";
import { squaresText } from "../syntax/print/text";
import { check, identityCheck, indicator, residualScore } from "./marks";
import type { ProblemFields } from "./problem";
import { promptText } from "./prompt";
import { readExpression, reject } from "./reading";
import { type SosInstance, sampleSos } from "./sos-generator";
import type { Sample, Task } from "./task";
import { judgeTerminal, terminalOf } from "./terminal";
import { terminalText } from "./terminal-text";

export const sos: Task<"sos"> = {
  sample: (random) => sosSample(sampleSos(random)),

  prompt: (problem, tools) =>
    sosPrompt(
      problem,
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
      const abstention = terminal.claimsSuccess ? undefined : '"success" or "is_sos" is false.';
      const claim = check("claimed", "Claims success", abstention);
      // An abstention submits no certificate, even if it quotes one.
      const judgement = claim.passed ? judgeTerminal(f, terminal).judgement : undefined;
      const residual = judgement?.kind === "identity" ? judgement.residual : P.ZERO;
      const fault = judgement === undefined ? abstention : "fault" in judgement ? judgement.fault.message : undefined;
      const structure = check("structure", "A sum of squares with positive rational weights", fault);
      const identity = identityCheck("Expands to the polynomial", residual, String.raw`f - \textstyle\sum c_j p_j^2`);
      return {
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

export function sosSample({ problem, strata, target, hidden }: SosInstance): Sample<"sos"> {
  return { problem, reference: terminalText(squaresText(hidden)), strata, essence: [target] };
}

/** `means` says what the player may use. As in the paper, it is not told that a certificate exists. */
export function sosPrompt({ polynomial, variables }: ProblemFields["sos"], means?: string): string {
  const instruction =
    "Write the polynomial as a weighted sum of squares, c1*(p1)**2 + c2*(p2)**2 + ..., with positive rational " +
    'weights. If you find none, set "success" to false.';
  return promptText(
    means === undefined ? instruction : `${instruction} ${means}`,
    { Polynomial: polynomial, ...(variables?.length ? { Variables: variables.join(", ") } : {}) },
    terminalText("...", 1, "..."),
  );
}
