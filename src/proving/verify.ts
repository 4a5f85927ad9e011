import * as P from "../algebra/polynomial";
import { withinWork } from "../algebra/work";
import { Proved } from "../kernel/claim";
import { GE, GT } from "../kernel/signs";
import { keyOf, Theorem } from "../kernel/theorem";
import { polynomialTree, scaledTree } from "../syntax/print/trees";
import { attempt, refuse } from "../syntax/refusal";
import { parseStrict } from "../syntax/strict/read";
import { namesIn, placedAt, powerTree, type Span, spanOf, sumTree, type Tree } from "../syntax/tree";
import { gapOf } from "../syntax/typed/expression/comparison";
import type { Guess } from "../syntax/typed/expression/grammar";
import { readProof } from "../syntax/typed/proof/proof";
import { type Box, readStatement } from "../syntax/typed/statement/statement";
import { expandGram, type Gram, gramSquares, readGram } from "./certificate/gram";
import type { Fault } from "./certificate/summands";
import { type ReadClaim, readClaim } from "./claim";
import { Elaborator, type PlacedLine } from "./elaborate";
import { Filler } from "./filling/fill";
import type { Search } from "./filling/search";
import { assuming } from "./logic/assume";
import type { Context } from "./logic/context";
import { clash, negation } from "./logic/rules";
import { show } from "./logic/signs";
import { faultKind, judge } from "./paper-rule";
import { unjustified } from "./prover";
import { Scope } from "./scope";
import { plainContradiction } from "./scopes/cover";
import type { Step, Submission, Verdict } from "./verdict";

/** In units of work, for one submission. It is some tens of seconds at most, and the same on every machine. */
export const VERIFY_WORK = 200_000_000;
const CONTRADICTION_WORK = 400_000;
const PLAIN_WORK = 400_000;

/** From text to a verdict. The claim is read first and alone; "accepted" needs the kernel's `Proved` for that claim. */
export function verify(submission: Submission, search: Search): Verdict {
  const message = "This is too large: checking it would pass the limit on work.";
  const span = { start: 0, end: submission.certificate.length };
  return (
    withinWork(VERIFY_WORK, () => verdictOn(submission, search)) ??
    refused({ reason: "too-large", message, span }, "certificate")
  );
}

function refused(fault: Fault, box: Box, claim?: ReadClaim): Verdict {
  const kind = claim === undefined && fault.reason !== "too-large" ? "unreadable" : faultKind(fault);
  return { kind, fault: { ...fault, box }, claim, steps: [] };
}

/** A whole identity may stand in the certificate's box alone. It is then the claim's text, and there is no other proof. */
export function rearranged(submission: Submission): Submission {
  const { polynomial, certificate, strict } = submission;
  if (strict || polynomial.trim() !== "" || !certificate.includes("=")) return submission;
  const moved = { ...submission, polynomial: certificate, certificate: "" };
  const reading = readStatement(moved);
  return reading.ok && reading.value.working.length > 0 ? moved : submission;
}

function verdictOn(written: Submission, search: Search): Verdict {
  const submission = rearranged(written);
  const reading = readClaim(submission);
  if (!reading.ok) return refused(reading.refusal, reading.box);
  if (submission.strict) return byPaperRule(reading.value, submission.certificate);
  const verdict =
    asPlainSquares(reading.value, submission.certificate) ?? verifyProof(reading.value, submission.certificate, search);
  return submission === written ? verdict : inCertificateBox(verdict);
}

/** What programs write, a right sum of squares in strict syntax, is spared the reading of prose and the making of steps. */
function asPlainSquares(claim: ReadClaim, certificate: string): Verdict | undefined {
  const { hypotheses, goals, statement } = claim;
  if (hypotheses.length + statement.working.length > 0 || goals.length > 1 || goals[0].signs !== GE) return undefined;
  const tree = parseStrict(certificate);
  // The claim's own names mean the same in both dialects.
  if (!tree.ok || ![...namesIn(tree.value)].every((name) => statement.variables.includes(name))) return undefined;
  const verdict = withinWork(PLAIN_WORK, () => judged(claim, tree.value));
  return verdict?.kind === "accepted" ? verdict : undefined;
}

/** For a claim that has been read, in the typed dialect. The caller sets the limit on work. */
export function verifyProof(claim: ReadClaim, certificate: string, search: Search): Verdict {
  const guess: Guess = { reading: "likelier", wasNeeded: false };
  const likelier = check(claim, certificate, search, guess);
  if (likelier.kind === "accepted" || !guess.wasNeeded) return likelier;
  const other = check(claim, certificate, search, { reading: "other", wasNeeded: false });
  return other.kind === "accepted" ? other : check(claim, certificate, search);
}

function inCertificateBox(verdict: Verdict): Verdict {
  const moved = <T extends { box: Box }>(each: T): T =>
    each.box === "polynomial" ? { ...each, box: "certificate" } : each;
  const placed = { steps: verdict.steps.map(moved), identity: verdict.identity && moved(verdict.identity) };
  return verdict.fault ? { ...verdict, ...placed, fault: moved(verdict.fault) } : { ...verdict, ...placed };
}

function byPaperRule(claim: ReadClaim, certificate: string): Verdict {
  const tree = parseStrict(certificate);
  return tree.ok ? judged(claim, tree.value) : refused(tree.refusal, "certificate", claim);
}

function judged(claim: ReadClaim, tree: Tree): Verdict {
  const judgement = judge(claim.f, tree);
  const summands = judgement.summands.map((summand) =>
    summand.fault ? summand : { tree: summand.tree, scale: summand.scale, value: summand.value.expansion },
  );
  const fault = "fault" in judgement ? judgement.fault : undefined;
  const checked = { claim, steps: [], identity: { box: "certificate", tree, summands, fault } as const };
  if (judgement.kind === "accepted") return { kind: "accepted", proved: judgement.proved, ...checked };
  return judgement.kind === "identity"
    ? { ...checked, kind: "identity" }
    : { ...checked, kind: judgement.kind, fault: { ...judgement.fault, box: "certificate" } };
}

/** What the claim assumes. A condition for its own expressions is assumed only where it does not follow. */
export function contextOf({ hypotheses, domain }: ReadClaim, search?: Search): Context {
  let context = assuming(undefined, hypotheses.slice(0, hypotheses.length - domain.length).map(Theorem.assume));
  for (const condition of domain) {
    // Assuming a² − ab + b² ≥ 0 would bar an appeal to continuity, which needs linear assumptions.
    const isWorthSearch = search && condition.signs === GE && P.degree(condition.polynomial) > 1;
    const proof =
      show(context, condition) ??
      (isWorthSearch ? withinWork(CONTRADICTION_WORK, () => new Filler(context, search).prove(condition)) : undefined);
    if (proof === undefined) context = assuming(context, [Theorem.assume(condition)]);
    else context.learn(proof);
  }
  return context;
}

function expression(tree: Tree): PlacedLine {
  return { kind: "chain", role: "states", sides: [tree], relations: [], citations: [], span: tree.span };
}

function linesOf(
  { statement }: ReadClaim,
  text: string,
  gram: Gram | undefined,
  guess: Guess | undefined,
): PlacedLine[] {
  const { working, goals, variables } = statement;
  if (gram !== undefined) {
    const squares = gramSquares(gram)?.map(({ weight, base }) =>
      scaledTree(weight, [powerTree(polynomialTree(base, variables), 2)]),
    );
    return [expression(placedAt(squares ? sumTree(squares) : polynomialTree(expandGram(gram), variables), gram.span))];
  }
  const lines: PlacedLine[] = readProof(text, statement, guess);
  if (working.length > 0) {
    const f: Tree = { kind: "group", name: "f", operand: gapOf(goals[0]), span: gapOf(goals[0]).span };
    lines.unshift({
      ...expression(f),
      sides: [f, ...working],
      relations: working.map(() => "="),
      span: spanOf(working),
      box: "polynomial",
    } as PlacedLine);
  }
  if (lines.length === 0 && goals[0].relation !== "=") {
    const whole = { start: 0, end: text.length };
    if (/[\p{L}\d]/u.test(text)) refuse("syntax", "This holds no step. A proof needs a formula.", whole);
    refuse("empty", "The certificate is empty.", whole);
  }
  return lines;
}

function check(claim: ReadClaim, text: string, search: Search, guess?: Guess): Verdict {
  const reading = attempt((): Verdict => {
    const gram = readGram(text, claim.statement.variables);
    const lines = linesOf(claim, text, gram, guess);
    const isBare = lines.every(
      (line) =>
        line.kind === "chain" &&
        line.role === "states" &&
        line.citations.length === 0 &&
        line.relations.every((relation) => relation === "="),
    );
    const granted = new Set<string>();
    const goals = claim.goals.map((fact, i) => ({ fact, comparison: claim.statement.goals[i] }));
    const context = contextOf(claim, search);
    const absurdity = contradictionIn(claim, context, search);
    if (absurdity !== undefined) return { kind: "contradictory", claim, absurdity, steps: [] };
    const allowed = new Set(claim.hypotheses.map(keyOf));
    const scope = new Scope(
      {
        context,
        claimed: goals,
        cycle: claim.statement.cycle,
        images: new Map(),
        allowed,
        depth: 0,
        lemmas: [],
        chains: [],
      },
      search,
      granted,
    );
    const elaborator = new Elaborator(search, granted, isBare);
    const end = lines.toSorted((a, b) => a.span.end - b.span.end).at(-1)?.span ?? { start: 0, end: 0 };
    const theorems = elaborator.prove(lines, scope, goals, end);
    const verdict = verdictOf(claim, elaborator, theorems, lines, allowed, end);
    if (gram === undefined || gramSquares(gram) !== undefined) return { ...verdict, gram };
    const fault = {
      reason: "indefinite",
      message: "The matrix is not positive semidefinite.",
      span: gram.span,
    } as const;
    return { ...refused(fault, "certificate", claim), gram };
  });
  return reading.ok ? reading.value : refused(reading.refusal, "certificate", claim);
}

function verdictOf(
  claim: ReadClaim,
  elaborator: Elaborator,
  theorems: readonly Theorem[],
  lines: readonly PlacedLine[],
  allowed: ReadonlySet<string>,
  end: Span,
): Verdict {
  const rank = ({ box, span, kind }: Step): number =>
    (kind === "conclusion" ? span.end : span.start) - (box === "polynomial" ? 1e9 : 0);
  const steps = elaborator.steps.toSorted((a, b) => rank(a) - rank(b));
  const inequalities = steps.filter(({ comparisons }) => comparisons[0]?.relation !== "=");
  const isOneIdentity =
    claim.goals.length === 1 && inequalities.length <= 1 && lines.every(({ kind }) => kind === "chain");
  const identity = isOneIdentity ? elaborator.identity : undefined;
  const checked = { claim, steps, identity };
  const failed = steps.filter(({ status }) => status.kind !== "holds" && status.kind !== "unchecked");
  const proved = failed.length === 0 ? Proved.of(claim, theorems) : undefined;
  if (proved !== undefined) return { ...checked, kind: "accepted", proved };

  const missing = failed.flatMap(({ status, box }) =>
    status.kind === "unjustified" ? { ...status.missing, box } : [],
  );
  const form = missing.find((each) => each.kind === "form");
  const fault =
    identity?.fault && inequalities.some((step) => failed.includes(step))
      ? { ...identity.fault, box: identity.box }
      : identity && form && { ...form.fault, box: form.box };
  if (fault) return { ...checked, kind: "structural", fault };
  if (failed.length > 0) {
    const { kind } = failed[0].status;
    return { ...checked, kind: kind === "unequal" ? "identity" : kind === "false" ? "false_step" : "unjustified" };
  }
  // Every step holds, but the proof still assumes something: that a denominator is not 0.
  const [left] = theorems.flatMap((theorem) => [...theorem.hypotheses].filter(([key]) => !allowed.has(key)));
  const denominator = elaborator.denominators.find((each) => keyOf(each) === left?.[0]);
  if (identity !== undefined) {
    const message =
      "The identity holds, but its denominator or multiplier could be 0 where the assumptions hold, and continuity does not cover those points.";
    return {
      ...checked,
      kind: "structural",
      fault: {
        reason: "multiplier",
        message,
        box: identity.box,
        span: denominator?.span ?? identity.multiplier?.span ?? identity.tree.span,
      },
    };
  }
  const status = unjustified(left ? { kind: "domain", fact: left[1] } : { kind: "conclusion" });
  const step: Step = {
    kind: "conclusion",
    box: "certificate",
    span: denominator?.span ?? end,
    depth: 0,
    comparisons: claim.statement.goals.slice(0, 1),
    status,
  };
  return { ...checked, kind: "unjustified", steps: [...steps, step] };
}

/** A quick search for a proof that no point meets the assumptions. */
function contradictionIn({ hypotheses }: ReadClaim, context: Context, search: Search): Theorem | undefined {
  if (hypotheses.length === 0) return undefined;
  return (
    context.contradiction ??
    withinWork(CONTRADICTION_WORK, () => {
      if (search.refute({ hypotheses, goals: [{ polynomial: P.ZERO, signs: GT }] }, "glance") !== undefined)
        return undefined;
      const plain = plainContradiction(context);
      if (plain !== undefined) return plain;
      for (const hypothesis of context.hypotheses.toReversed()) {
        const others = assuming(
          undefined,
          context.hypotheses.filter((each) => each !== hypothesis),
        );
        const opposite = new Filler(others, search).prove(negation(hypothesis));
        if (opposite !== undefined) return clash(hypothesis, opposite);
      }
      return undefined;
    })
  );
}
