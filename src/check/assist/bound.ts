import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { proofText } from "../../export/notation";
import { lowerBound } from "../../solver/lower-bound";
import { polynomialText } from "../../syntax/print/text";
import { restatePolynomial } from "../restate";
import { firstVerified } from "../rewrite";
import { showCoordinates, showRational } from "../shown";

import type { Finding } from "./finding";
import type { Setting } from "./search";

export function bound({ submission, claim, chain, options }: Setting): Finding {
  const result = lowerBound(claim, options);
  if (result.kind !== "bound") return { kind: "unknown", message: result.message };
  const order = chain.variables;
  const shifted = { ...claim, f: P.subtract(claim.f, P.constant(result.bound)) };
  const text = submission.strict
    ? polynomialText(shifted.f, order)
    : `${restatePolynomial(claim.f, order)} ≥ ${Q.toText(result.bound)}`;
  return {
    kind: "bound",
    bound: showRational(result.bound),
    shortfall: result.shortfall > 1e-6 ? result.shortfall : undefined,
    approximately: Q.toNumber(result.bound),
    attainedAt: result.attainedAt && showCoordinates(result.attainedAt, order),
    rewrite: firstVerified({ ...submission, polynomial: text }, shifted, [
      (style) => style(proofText(shifted, result.proof, order)),
    ]),
  };
}
