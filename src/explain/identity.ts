import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import * as Q from "../algebra/rational";
import type { Fault, Summand } from "../proving/certificate/summands";
import { evaluated } from "../proving/certificate/written";
import type { ReadClaim } from "../proving/claim";
import type { Identity, Place, Submission, Verdict } from "../proving/verdict";
import { scaledLatex } from "../syntax/print/latex";
import { bareLatex, factorLatex } from "../syntax/print/tree-latex";
import { productTree, type Tree, withoutBrackets } from "../syntax/tree";
import { check } from "./check";

// A proof that is one identity, M·f = Σ summands.

export interface ShownSummand extends Place {
  readonly latex: string;
  /** With the factor to blame, where that is less than the whole summand. */
  readonly fault?: Fault & { readonly culprit: string };
}

/** M: what stands before f, times what divides the certificate. */
export function multiplierOf({ multiplier, divisor }: Identity): Tree | undefined {
  const factors = [multiplier, divisor].filter((each) => each !== undefined);
  return factors.length === 0
    ? undefined
    : productTree(factors.flatMap((each) => (each.kind === "product" ? each.factors : each)));
}

export function leftSideOf({ f }: ReadClaim, identity: Identity): Polynomial {
  const multiplier = multiplierOf(identity);
  return multiplier === undefined ? f : P.multiply(evaluated(multiplier), f);
}

/** M·f minus the summands that have no fault. */
export function residualOf(claim: ReadClaim, identity: Identity): Polynomial {
  return P.subtract(leftSideOf(claim, identity), P.sum(identity.summands.flatMap(({ value }) => value ?? [])));
}

export function showSummand(
  { tree, scale, fault }: Summand<unknown>,
  box: Place["box"],
  submission: Submission,
): ShownSummand {
  const culprit =
    fault && (submission[box] ?? "").slice(fault.span.start, Math.min(fault.span.end, fault.span.start + 200));
  return {
    box,
    span: tree.span,
    latex: scaledTreeLatex(tree, scale),
    fault: fault && { ...fault, culprit: culprit ?? "" },
  };
}

function scaledTreeLatex(tree: Tree, scale: Q.Rational): string {
  const inner = withoutBrackets(tree);
  if (Q.isOne(scale)) return inner.kind === "sum" ? factorLatex(inner) : bareLatex(inner);
  return inner.kind === "negation"
    ? scaledTreeLatex(inner.operand, Q.negate(scale))
    : scaledLatex(scale, factorLatex(inner));
}

/** The certificate without the plus, the dots or the "≥ 0" at its end. */
export function withoutTail(certificate: string): string {
  return certificate.trimEnd().replace(/(?: ?(?:≥|>=|\\geq?) ?0)?(?:[\s+.,;…]|\\[lc]?dots){0,12}$/, "");
}

/** While a summand is being typed the certificate doesn't parse, but the summands before it do. */
export function finishedPart(submission: Submission, { fault, identity }: Verdict): Identity | undefined {
  if (identity !== undefined || fault?.box !== "certificate" || fault.reason !== "syntax") return identity;
  const { certificate } = submission;
  let [cut, depth] = [0, 0];
  for (let i = 0; i <= fault.span.start && i < certificate.length; i++) {
    if ("([{".includes(certificate[i])) depth++;
    else if (")]}".includes(certificate[i])) depth--;
    else if (depth === 0 && "+-−\n".includes(certificate[i])) cut = i;
  }
  // With nothing before the cut, the identity may be one from the claim's box.
  const shorter = check({ ...submission, certificate: certificate.slice(0, cut) }).identity;
  return shorter?.box === "certificate" ? shorter : undefined;
}
