import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import type { Point } from "../../algebra/substitution";
import { type BestConstant, bestConstant, greatestBound, isWithin } from "../../solver/best-constant";
import { proofTree } from "../../solver/stated";
import { polynomialText } from "../../syntax/print/text";
import { treeText } from "../../syntax/print/tree-text";
import { numberTree } from "../../syntax/tree";
import { gapOf } from "../../syntax/typed/expression/comparison";
import { firstVerified, restate } from "../rewrite";
import { type Sentence, showPoint, showRational } from "../shown";
import type { Finding, Setting } from "./finding";

export function bound(setting: Setting): Finding {
  const { submission, claim, options } = setting;
  const result = greatestBound(claim, options);
  if (result.kind !== "bound") return shown(setting, result);
  const { goals, variables: order } = claim.statement;
  const polynomial = submission.strict
    ? polynomialText(P.subtract(claim.f, P.constant(result.bound)), order)
    : restate(claim, { left: gapOf(goals[0]), relation: ">=", right: numberTree(result.bound) });
  const text = treeText(proofTree(result.problem, result.proof, order));
  return finding(setting, { ...result, value: result.bound, polynomial, text });
}

/** The best k for which the claim holds. */
export function best(setting: Setting): Finding {
  return shown(setting, bestConstant(setting.claim, "k", setting.options), "k");
}

function shown(setting: Setting, result: BestConstant, name?: string): Finding {
  if (result.kind === "unknown") return { kind: "unknown", message: result.message };
  const polynomial = restate(result.claim, result.claim.statement.goals[0]);
  return finding({ ...setting, claim: result.claim }, { ...result, polynomial }, name);
}

interface Found {
  readonly value: Q.Rational;
  /** The claim that is proved, and its proof. */
  readonly polynomial: string;
  readonly text: string;
  readonly shortfall: number;
  readonly attainedAt?: Point;
}

/** `name` is that of a constant, where the value is no lower bound. */
function finding({ submission, claim }: Setting, found: Found, name?: string): Finding {
  const { value, polynomial, text, attainedAt, shortfall } = found;
  const order = claim.statement.variables;
  const exact = showRational(value);
  const decimal = Number(Q.toNumber(value).toPrecision(8)).toLocaleString("en-US", {
    maximumSignificantDigits: 8,
    useGrouping: false,
  });
  // The search takes x > 0 for x ≥ 0, so its least value may lie on an edge that the claim leaves out.
  const isAttained = attainedAt !== undefined && isWithin(claim, attainedAt);
  const where: Sentence = attainedAt?.size
    ? [
        isAttained ? (name ? " No better value holds at " : " It is the minimum, reached at ") : " f takes it at ",
        showPoint(attainedAt, order),
        isAttained ? "." : ", which a strict assumption leaves out.",
      ]
    : [];
  return {
    kind: "bound",
    bound: {
      text: `${name ? `${name} =` : "f >="} ${exact.text}`,
      latex: `${name ? `${name} =` : "f \\ge"} ${exact.latex}${exact.text.length > 6 && exact.text.includes("/") ? ` \\approx ${decimal}` : ""}`,
    },
    sentence: [
      "Certified exactly.",
      shortfall > 2e-6
        ? ` The best such ${name ? "value" : "bound"} may be about ${shortfall.toPrecision(1)} ${name ? "away" : "higher"}.`
        : "",
      ...where,
    ],
    rewrite: firstVerified(submission, [(style) => ({ polynomial, certificate: style(text) })]),
  };
}
