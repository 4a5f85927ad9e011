import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { holdsAt } from "../../kernel/values";
import { problemOf, proofTree } from "../../solver/claims";
import { lowerBound } from "../../solver/lower-bound";
import { polynomialText } from "../../syntax/print/text";
import { treeText } from "../../syntax/print/tree-text";
import { numberTree } from "../../syntax/tree";
import { gapOf } from "../../syntax/typed/comparison";
import { firstVerified, restate } from "../rewrite";
import { type Sentence, showPoint, showRational } from "../shown";
import type { Finding, Setting } from "./finding";

export function bound({ submission, claim, options }: Setting): Finding {
  const problem = problemOf(claim);
  if (problem === undefined)
    return { kind: "unknown", message: "A lower bound is found for one polynomial, under polynomial assumptions." };
  const result = lowerBound(problem, options);
  if (result.kind !== "bound") return { kind: "unknown", message: result.message };
  const { goals, variables: order } = claim.statement;
  const polynomial = submission.strict
    ? polynomialText(P.subtract(claim.f, P.constant(result.bound)), order)
    : restate(claim, { left: gapOf(goals[0]), relation: ">=", right: numberTree(result.bound) });
  const text = treeText(proofTree(problem, result.proof, order));

  const { attainedAt, shortfall } = result;
  const exact = showRational(result.bound);
  const decimal = Number(Q.toNumber(result.bound).toPrecision(8)).toLocaleString("en-US", {
    maximumSignificantDigits: 8,
    useGrouping: false,
  });
  // The search takes x > 0 for x ≥ 0, so its least value may lie on an edge that the claim leaves out.
  const isAttained = attainedAt !== undefined && claim.hypotheses.every((fact) => holdsAt(fact, attainedAt));
  const where: Sentence = attainedAt?.size
    ? [
        isAttained ? " It is the minimum, reached at " : " f takes it at ",
        showPoint(attainedAt, order),
        isAttained ? "." : ", which a strict assumption leaves out.",
      ]
    : [];
  return {
    kind: "bound",
    bound: {
      text: `f >= ${exact.text}`,
      latex: `f \\ge ${exact.latex}${exact.text.length > 6 && exact.text.includes("/") ? ` \\approx ${decimal}` : ""}`,
    },
    sentence: [
      "Certified exactly.",
      shortfall > 1e-6 ? ` The best such bound may be about ${shortfall.toPrecision(1)} higher.` : "",
      ...where,
    ],
    rewrite: firstVerified(submission, [(style) => ({ polynomial, certificate: style(text) })]),
  };
}
