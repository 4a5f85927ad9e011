import * as P from "../../algebra/polynomial";
import { proofText } from "../../export/notation";
import { asSingleSquare } from "../../solver/repair/single-square";
import { squaresLatex } from "../../syntax/print/latex";
import { squaresText } from "../../syntax/print/text";
import { evaluate } from "../../syntax/strict/read";
import type { Submission } from "../../syntax/typed/submission";
import { firstVerified } from "../rewrite";
import type { Judged, Repair } from "./repair";

/** For a certificate that is no sum of squares as written: a minus for a plus, or a square left multiplied out. */
export function mendForm(submission: Submission, verdict: Judged): Repair | undefined {
  if (verdict.judgement.summands.every(({ fault }) => fault === undefined)) return undefined;
  return withPlus(submission, verdict) ?? withSquare(submission, verdict);
}

function withPlus(submission: Submission, { claim, judgement: { summands }, box }: Judged): Repair | undefined {
  const summand = summands.findIndex(({ fault }) => fault !== undefined);
  const { tree, fault } = summands[summand];
  if (box !== "certificate" || fault?.reason !== "negative-weight" || tree.kind !== "negation") return undefined;
  const { certificate } = submission;
  const edited =
    certificate.slice(0, tree.span.start) + (summand === 0 ? "" : "+") + certificate.slice(tree.span.start + 1);
  const rewrite = firstVerified(submission, claim, [() => edited]);
  return (
    rewrite && {
      kind: "subtracted",
      sentence: ["With a plus before ", { summand }, ", the certificate is right."],
      rewrite,
    }
  );
}

/** A square multiplied out has well-formed terms of its own, as x² − 2xy + y² has, so all loose terms go into it. */
function withSquare(submission: Submission, { claim, judgement, chain }: Judged): Repair | undefined {
  if (judgement.multiplier !== undefined) return undefined;
  const values = judgement.summands.flatMap(({ value }) => value ?? []);
  const written = judgement.summands.map(({ tree, scale }) => {
    const value = evaluate(tree);
    return value.ok ? P.scale(value.value, scale) : P.ZERO;
  });
  if (!P.equals(P.sum(written), claim.f)) return undefined;
  for (const kept of [values, values.filter(({ polynomial }) => polynomial.terms.length > 1)]) {
    const square = asSingleSquare(P.subtract(claim.f, P.sum(kept.map(({ polynomial }) => polynomial))));
    if (square === undefined) continue;
    const terms = [...kept.flatMap(({ terms }) => terms), { ...square, constraints: [] }];
    const cone = terms.map(({ constraints, ...rest }) => ({ constraints, squares: [rest] }));
    const order = chain.variables;
    const rewrite = firstVerified(submission, claim, [(style) => style(proofText(claim, { cone }, order))]);
    const shown = { text: squaresText([square], order), latex: squaresLatex([square], order) };
    if (rewrite)
      return {
        kind: "unfactored",
        sentence: ["The sum is right, and it counts once ", shown, " is written as a square."],
        rewrite,
      };
  }
  return undefined;
}
