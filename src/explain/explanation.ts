import * as P from "../algebra/polynomial";
import { withinWork } from "../algebra/work";
import { GE } from "../kernel/signs";
import type { Fault } from "../proving/certificate/summands";
import type { ReadClaim } from "../proving/claim";
import type { Identity, Place, Submission, Verdict, VerdictKind } from "../proving/verdict";
import { contextOf, rearranged, VERIFY_WORK } from "../proving/verify";
import { linearCombination } from "../solver/exact/combination";
import { GLANCE } from "../solver/points/counterexample";
import { refute } from "../solver/points/refute";
import { elisionLatex, widthOf } from "../syntax/print/latex";
import { joinSigned } from "../syntax/print/text";
import { factorLatex } from "../syntax/print/tree-latex";
import { applyEdits } from "../syntax/refusal";
import { check } from "./check";
import { type Difference, differenceOf } from "./difference";
import { type Heading, headingOf, type Shortfall } from "./heading";
import { finishedPart, leftSideOf, multiplierOf, residualOf, type ShownSummand, showSummand } from "./identity";
import { roundingError } from "./nearness";
import type { Rewrite } from "./rewrite";
import { type Sentence, type Shown, showPolynomial } from "./shown";
import { type ShownStep, showSteps } from "./steps";
import { showTarget, type Target } from "./target";
import { unflattened } from "./unflatten";
import { summaryOf } from "./wording";

/** One reading of ambiguous text, and the whole box rewritten so that it has no other. */
export interface ShownChoice {
  readonly meaning: string;
  readonly excerpt: string;
  readonly text: string;
}

/** A verdict with all that a page or a terminal says about it, as plain data. */
export interface Explanation {
  readonly verdict: VerdictKind;
  readonly heading: Heading;
  /** What is said under the heading, in paragraphs. */
  readonly summary: readonly Sentence[];
  /** Absent when the claim can't be read. */
  readonly target?: Target;
  /** The first thing that makes the verdict structural, unreadable or too large. */
  readonly fault?: Omit<Fault, "choices"> & Place & { readonly choices?: readonly ShownChoice[] };
  /** Of a proof that is more than one equation. */
  readonly steps: readonly ShownStep[];
  /** The first of them, where the proof is one identity: M·f = Σ summands. */
  readonly summands: readonly ShownSummand[];
  readonly moreSummands: number;
  /** M, bracketed as a factor needs. */
  readonly multiplier?: string;
  /** For summands that expand to something else. */
  readonly difference?: Difference;
  /** M·f minus the well-formed summands so far, while others are faulty or unwritten. */
  readonly remainder?: Shown;
  /** The right side of the identity that was proved. */
  readonly identity?: string;
  /** The text as it may have stood in a PDF, where it is not verified as it is. */
  readonly unflattened?: Rewrite;
}

const MOST_SUMMANDS = 60;

export function explain(submission: Submission): Explanation {
  const verdict = check(submission);
  const { kind, claim, fault } = verdict;
  const least: Explanation = {
    verdict: kind,
    heading: headingOf(verdict),
    summary: fault && fault.reason !== "empty" ? [[fault.message]] : [],
    fault: fault && { ...fault, choices: choicesOf(fault, submission) },
    steps: [],
    summands: [],
    moreSummands: 0,
    unflattened: kind === "accepted" ? undefined : unflattened(submission),
  };
  // The verdict stands even where explaining it is too much work.
  return (claim && withinWork(VERIFY_WORK, () => ({ ...least, ...details(submission, verdict, claim) }))) ?? least;
}

function choicesOf({ choices, box }: Fault & Place, submission: Submission): ShownChoice[] | undefined {
  const written = submission[box] ?? "";
  return choices?.map(({ meaning, edits }) => {
    const text = applyEdits(written, edits);
    const start = Math.max(0, Math.min(...edits.map(({ span }) => span.start)) - 14);
    const end = Math.min(
      start + 60,
      Math.max(...edits.map(({ span }) => span.end)) + text.length - written.length + 14,
    );
    return {
      meaning,
      text,
      excerpt: `${start > 0 ? "…" : ""}${text.slice(start, end).replace(/\s+/g, " ")}${end < text.length ? "…" : ""}`,
    };
  });
}

function details(submission: Submission, verdict: Verdict, claim: ReadClaim): Partial<Explanation> {
  const order = claim.statement.variables;
  const target = showTarget(claim, rearranged(submission));
  const identity = finishedPart(submission, verdict);
  const links = verdict.steps.filter(({ comparisons }) => comparisons[0]?.relation === "=");
  const error = roundingError(submission, verdict);
  const shortfall = error === undefined ? unfinished(submission, verdict, claim, identity) : "rounded";
  const isOneEquation =
    (identity !== undefined || verdict.gram !== undefined) &&
    links.length <= 1 &&
    (verdict.kind === "accepted"
      ? verdict.steps.every(({ status }) => status.kind === "holds" && status.method === "form")
      : verdict.kind !== "unjustified" && verdict.kind !== "false_step");
  const common = {
    target,
    heading: headingOf(verdict, shortfall),
    summary: summaryOf(verdict, target, identity, shortfall, error),
    steps: isOneEquation
      ? []
      : showSteps(identity !== undefined && verdict.kind === "structural" ? links : verdict.steps, order),
  };
  if (
    identity === undefined ||
    (verdict.kind === "accepted" && !isOneEquation && links.length < verdict.steps.length - 1)
  )
    return common;

  const summands = identity.summands
    .slice(0, MOST_SUMMANDS)
    .map((summand) => showSummand(summand, identity.box, submission));
  const moreSummands = identity.summands.length - summands.length;
  const multiplier = multiplierOf(identity);
  const values = identity.summands.map(({ value }) => value ?? P.ZERO);
  const isLeftOver =
    shortfall === "unfinished" ||
    (verdict.kind === "structural" &&
      identity.summands.some(({ value }) => value) &&
      (verdict.identity === undefined || identity.summands.some(({ fault }) => fault)));
  const isWrong = verdict.kind === "identity" && shortfall === undefined && isOneEquation;
  return {
    ...common,
    summands,
    moreSummands,
    multiplier: multiplier && factorLatex(multiplier),
    difference: isWrong ? differenceOf(contextOf(claim), leftSideOf(claim, identity), values, order) : undefined,
    remainder: isLeftOver ? showPolynomial(residualOf(claim, identity), order) : undefined,
    identity:
      verdict.kind === "accepted"
        ? joinSigned(summands.map(({ latex }) => unbroken(latex))) +
          (moreSummands > 0 ? elisionLatex(moreSummands) : "")
        : undefined,
  };
}

/** The summands are sound, and either end in a plus, or leave something that looks nonnegative and is no slip in a weight. */
function unfinished(
  { certificate, strict }: Submission,
  { kind, steps, gram }: Verdict,
  claim: ReadClaim,
  identity: Identity | undefined,
): Shortfall | undefined {
  if (
    strict ||
    identity === undefined ||
    gram !== undefined ||
    identity.fault !== undefined ||
    identity.summands.length === 0
  )
    return undefined;
  if (kind === "structural")
    return /\+(?:\s|\.\.\.|…|\\[lc]?dots)*$/.test(certificate.slice(-40)) ? "unfinished" : undefined;
  if (
    kind !== "identity" ||
    steps.length > 2 ||
    steps.some((step) => step.kind === "link" && step.comparisons[0].relation !== "=")
  )
    return undefined;
  const residual = residualOf(claim, identity);
  if (
    residual.terms.length > 300 ||
    linearCombination(
      residual,
      identity.summands.flatMap(({ value }) => value ?? []),
    ) !== undefined
  )
    return undefined;
  return refute(
    { hypotheses: claim.hypotheses, goals: [{ polynomial: residual, signs: GE }] },
    { ...GLANCE, starts: 2, evaluations: 60 },
  ) === undefined
    ? "unfinished"
    : undefined;
}

/** About what fits a line on a phone. */
const LONGEST_UNBROKEN = 20;

/** Braces make a line break between summands, not inside a short one. */
function unbroken(summand: string): string {
  return widthOf(summand) <= LONGEST_UNBROKEN ? summand.replace(/^(-?)(.*)$/, "$1{$2}") : summand;
}
