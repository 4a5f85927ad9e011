import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import * as Q from "../algebra/rational";
import { type Claim, hasConstantSummand } from "../proving/cone-proof";
import type { Fault, Summand } from "../proving/summands";
import { elisionLatex, polynomialLatex, scaledLatex, variableLatex, widthOf } from "../syntax/print/latex";
import { joinSigned } from "../syntax/print/text";
import { factorLatex, treeLatex } from "../syntax/print/tree-latex";
import type { Doubt } from "../syntax/refusal";
import { type Span, type Tree, withoutBrackets } from "../syntax/tree";
import type { Box, Chain, Submission } from "../syntax/typed/submission";
import { type Difference, differenceOf } from "./difference";
import { restateClaim } from "./restate";
import type { Rewrite } from "./rewrite";
import { MOST_TYPESET_TERMS, type Shown, showPolynomial } from "./shown";
import { unflattened } from "./unflatten";
import { type Link, type Verdict, type VerdictKind, verify } from "./verify";
import type { ProofFault, ProofJudgement } from "./written-proof";

export interface Place {
  readonly box: Box;
  readonly span: Span;
}

export interface ShownSummand extends Place {
  readonly latex: string;
  /** With the factor to blame, where that is less than the whole summand. */
  readonly fault?: Fault & { readonly culprit: string };
}

/** A verdict with all that a page or a terminal says about it, as plain data. */
export interface Explanation {
  readonly verdict: VerdictKind;
  /** Absent when the polynomial or the assumptions can't be read. */
  readonly target?: {
    readonly asWritten: string;
    readonly expanded: Shown;
    /** For the jobs that need no certificate. */
    readonly claim: Submission;
    readonly variables: readonly Shown[];
    readonly given: readonly { readonly latex: string; readonly weakened: boolean }[];
  };
  readonly doubts: readonly (Doubt & Place)[];
  /** The first thing that makes the verdict structural, unreadable or too large. */
  readonly fault?: ProofFault & Place;
  /** The first of them. With a multiplier, they stand multiplied through by it. */
  readonly summands: readonly ShownSummand[];
  readonly moreSummands: number;
  /** Bracketed as a factor needs. */
  readonly multiplier?: string;
  /** It has no positive constant summand, so the proof takes a continuity argument. */
  readonly multiplierMayVanish?: boolean;
  /** The sides of a derivation before its last. Those after the first wrong one are not compared with it. */
  readonly links: readonly (Place & { readonly latex: string; readonly holds: boolean })[];
  /** For the first wrong link, or else for a certificate that expands to something else. */
  readonly difference?: Difference;
  /** f minus the well-formed summands so far, while others are faulty or unfinished. */
  readonly remainder?: Shown;
  /** The right side of the identity that was proved. */
  readonly identity?: string;
  /** The text as it may have stood in a PDF, where it is not verified as it is. */
  readonly unflattened?: Rewrite;
}

const MOST_SUMMANDS = 60;

export function explain(submission: Submission): Explanation {
  const verdict = verify(submission);
  const { chain } = verdict;
  const nothing = {
    verdict: verdict.kind,
    doubts: chain.doubts,
    summands: [],
    moreSummands: 0,
    links: [],
    unflattened: verdict.kind === "accepted" ? undefined : unflattened(submission),
  };
  if (verdict.claim === undefined) return { ...nothing, fault: { ...verdict.refusal, box: verdict.box } };

  const { claim, judgement, box } = verdict;
  const order = chain.variables;
  const soFar = chain.steps.ok ? judgement : (finishedPart(submission, verdict) ?? judgement);
  const summands = soFar.summands.slice(0, MOST_SUMMANDS).map((summand) => showSummand(summand, box, submission));
  const moreSummands = soFar.summands.length - summands.length;
  const hasFault = judgement.kind === "structural" || judgement.kind === "too_large";
  const hasRemainder = hasFault && judgement.fault.reason !== "multiplier" && soFar.summands.some(({ value }) => value);
  return {
    ...nothing,
    target: showTarget(claim, chain),
    fault: hasFault ? { ...judgement.fault, box } : undefined,
    summands,
    moreSummands,
    multiplier: soFar.multiplier && factorLatex(soFar.multiplier.tree),
    multiplierMayVanish:
      judgement.kind === "accepted" && judgement.proof.multiplier && !hasConstantSummand(judgement.proof.multiplier),
    links: verdict.links.map(({ side, holds }) => ({
      box: side.box,
      span: side.tree.span,
      latex: treeLatex(side.tree),
      holds,
    })),
    difference: firstDifference(claim, judgement, verdict.links, order),
    remainder: hasRemainder ? showPolynomial(soFar.residual, order) : undefined,
    identity:
      verdict.kind === "accepted"
        ? joinSigned(
            [...summands.map(({ latex }) => latex), ...impliedLatex(claim, judgement.implied, order)].map(unbroken),
          ) + (moreSummands > 0 ? elisionLatex(moreSummands) : "")
        : undefined,
  };
}

/** About what fits a line on a phone. */
const LONGEST_UNBROKEN = 20;

/** Braces make a line break between summands, not inside a short one. */
function unbroken(summand: string): string {
  const isShort = widthOf(summand) <= LONGEST_UNBROKEN;
  return isShort ? summand.replace(/^(-?)(.*)$/, "$1{$2}") : summand;
}

function showTarget(claim: Claim, chain: Chain): Explanation["target"] {
  const { target, assumptions, variables } = chain;
  return {
    asWritten: target.ok ? treeLatex(withoutBrackets(target.value)) : "",
    expanded: showPolynomial(claim.f, variables),
    claim: restateClaim(claim, chain),
    variables: variables.map((name) => ({ text: name, latex: variableLatex(name) })),
    given: (assumptions.ok ? assumptions.value : []).map(({ tree, kind, weakened }) => ({
      latex: `${treeLatex(tree)} ${kind === "equality" ? "=" : "\\ge"} 0`,
      weakened,
    })),
  };
}

function showSummand({ tree, scale, fault }: Summand<unknown>, box: Box, submission: Submission): ShownSummand {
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
  if (Q.isOne(scale)) return treeLatex(inner);
  return inner.kind === "negation"
    ? scaledTreeLatex(inner.operand, Q.negate(scale))
    : scaledLatex(scale, factorLatex(inner));
}

function impliedLatex({ equalities }: Claim, implied: readonly Polynomial[], order: readonly string[]): string[] {
  const bracketed = (p: Polynomial): string => `(${polynomialLatex(p, order, MOST_TYPESET_TERMS)})`;
  return implied.flatMap((cofactor, k) => {
    const constant = P.asConstant(cofactor);
    if (constant === undefined) return bracketed(cofactor) + bracketed(equalities[k]);
    return Q.isZero(constant) ? [] : scaledLatex(constant, bracketed(equalities[k]));
  });
}

function firstDifference(
  { f, equalities }: Claim,
  judgement: ProofJudgement,
  links: readonly Link[],
  order: readonly string[],
): Difference | undefined {
  const wrong = links.find(({ holds }) => !holds);
  if (wrong !== undefined) return differenceOf(wrong.left, [wrong.right], order, equalities);
  if (judgement.kind !== "identity") return undefined;
  const left = P.multiply(judgement.multiplier?.polynomial ?? P.ONE, f);
  return differenceOf(
    left,
    judgement.summands.map(({ value }) => value?.polynomial ?? P.ZERO),
    order,
    equalities,
  );
}

/** While a summand is being typed the certificate doesn't parse, but the summands before it do. */
export function finishedPart(submission: Submission, { chain }: Verdict): ProofJudgement | undefined {
  if (chain.steps.ok || chain.steps.box !== "certificate" || chain.steps.refusal.reason === "too-large")
    return undefined;
  const { certificate } = submission;
  let cut = 0;
  let depth = 0;
  for (let i = 0; i <= chain.steps.refusal.span.start && i < certificate.length; i++) {
    if ("([{".includes(certificate[i])) depth++;
    else if (")]}".includes(certificate[i])) depth--;
    else if (depth === 0 && "+-−\n".includes(certificate[i])) cut = i;
  }
  const shorter = verify({ ...submission, certificate: certificate.slice(0, cut) });
  // With nothing before the cut, the last side may be one from the polynomial's box.
  return shorter.claim !== undefined && shorter.box === "certificate" ? shorter.judgement : undefined;
}
