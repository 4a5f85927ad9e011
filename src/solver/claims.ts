import { withinWork, workSpent } from "../algebra/work";
import { Refuted } from "../kernel/claim";
import { GE } from "../kernel/signs";
import type { Claim as Problem } from "../proving/certificate/cone-proof";
import type { ReadClaim } from "../proving/claim";
import { judgeStrictText } from "../proving/paper-rule";
import type { Verdict } from "../proving/verdict";
import { VERIFY_WORK, verifyProof } from "../proving/verify";
import { AS_PROGRAMS, type Style } from "../syntax/print/style";
import { treeText } from "../syntax/print/tree-text";
import { GLANCE, QUICK, THOROUGH } from "./points/counterexample";
import { refute } from "./points/refute";
import { proofIn, type Solution, type SolveOptions, solve } from "./polynomial/solve";
import { STEP_SEARCH } from "./polynomial/step-search";
import { problemOf, proofTree } from "./stated";
import { statedForm } from "./strategies/form";
import { type Lane, strategiesFor } from "./strategies/plan";
import type { Candidate, Strategy } from "./strategies/race";
import { Writer } from "./strategies/write";
import { before, type Deadline, deadlineOf, NO_DEADLINE } from "./time/search";

export type Outcome =
  /** The verifier has accepted its text. */
  | ({ readonly kind: "proved" } & Candidate)
  | { readonly kind: "negative"; readonly refuted: Refuted }
  | Extract<Solution, { kind: "unknown" }>;

export interface ClaimOptions extends SolveOptions {
  /** A polynomial claim gets one identity as data if there is one, however long, before anything else is tried. */
  readonly prefersData?: boolean;
  /** The first of these that reads back is used. By default every `*` is written. */
  readonly styles?: readonly Style[];
  /** The share of the strategies to run, where other workers run the rest. */
  readonly lane?: Lane;
  /** Gets each verified proof that is shorter than the one before, while the search goes on. */
  readonly onProof?: (text: string) => void;
}

/** In characters. A longer proof keeps the search going, for so much more work, or up to ten times that. */
const [SHORT_ENOUGH, SECOND_TRY] = [240, 1e6];
/** In characters, for a proof in steps. Nobody reads a longer one, and reading it back can outlast the time limit. */
const LONGEST_PROOF = 60_000;
/** For the claim as it is stated, before it is brought into any other form. */
const FIRST_TRY = 3e5;
/** For one attempt, and for each second of the time limit. */
const ATTEMPT_WORK = 4e6;

export const CONTRADICTORY: Extract<Outcome, { kind: "unknown" }> = {
  kind: "unknown",
  reason: "contradictory",
  message: "The assumptions contradict each other, so there is nothing to prove.",
};

/** A proof in the words that `verify` reads, or a point where the claim fails. */
export function solveClaim(claim: ReadClaim, options: ClaimOptions): Outcome {
  const [polish, deadline, overtime] = [0.7, 1, 1.3].map((share) =>
    deadlineOf({ ...options, seconds: share * options.seconds }),
  );
  const bare = { ...claim, statement: { ...claim.statement, working: [] } };
  let best: (Outcome & { kind: "proved" }) | undefined;
  let isVacuous = false;
  const consider = (found: Candidate): void => {
    const texts = new Set((options.styles ?? [AS_PROGRAMS]).map((style) => style(found.text)));
    const { text, verdict } = firstAccepted(
      bare,
      [...texts].filter(({ length }) => length < (best?.text.length ?? Infinity)),
      overtime,
    );
    isVacuous ||= verdict === "contradictory";
    if (text === undefined) return;
    best = { kind: "proved", text, solution: found.solution ?? best?.solution };
    options.onProof?.(text);
  };

  const problem = problemOf(claim);
  const isDirect = options.plainOnly || options.prefersData || claim.hypotheses.length === 0;
  const solution =
    problem &&
    withinWork(isDirect ? Infinity : FIRST_TRY, () => solve(problem, { ...options, isProofFirst: !isDirect }));
  for (const found of problem && solution ? candidatesOf(claim, problem, solution, options) : []) {
    if (best === undefined) consider(found);
  }
  if (best !== undefined && (isDirect || best.text.length <= SHORT_ENOUGH)) return best;
  const refuting = (effort: typeof QUICK): Outcome | undefined => {
    const refuted =
      (solution?.kind === "negative" ? Refuted.of(claim, solution.point) : undefined) ??
      (best === undefined ? before(deadline, () => refute(claim, effort)) : undefined);
    return refuted && { kind: "negative", refuted };
  };
  const plainly = refuting(GLANCE);
  if (plainly !== undefined) return plainly;
  const isHopeless = solution?.kind === "unknown" && (options.plainOnly || solution.reason === "too-large");

  const limits = {
    attempt: ATTEMPT_WORK * options.seconds,
    polish,
    report: (message: string) => options.onProgress?.({ stage: "proof", message }),
  };
  const strategy = strategiesFor(claim, limits, options.lane);
  const patience = (): number => SECOND_TRY * Math.min(10, Math.max(1, (best?.text.length ?? 0) / 500) ** 2);
  /** Until it has done this much work, or has a proof and has tried for a shorter one. */
  const search = (work: number): void => {
    for (let end = workSpent() + (best ? patience() : work); workSpent() < end; ) {
      if ((best?.text.length ?? Infinity) <= SHORT_ENOUGH || isVacuous) return;
      const limit = best ? polish : deadline;
      const step: ReturnType<Strategy["next"]> | undefined = before(limit, () =>
        withinWork(best ? end - workSpent() : Infinity, () => strategy.next()),
      );
      if (step === undefined || step.done) return;
      const isFirst = best === undefined;
      if (step.value && step.value.text.length <= LONGEST_PROOF) consider(step.value);
      if (isFirst && best !== undefined) end = workSpent() + patience();
    }
  };
  // Most false claims fail at a point that is cheap to find, and most true ones have a cheap proof.
  for (const [work, effort] of [
    [SECOND_TRY, QUICK],
    [Infinity, THOROUGH],
  ] as const) {
    if (!isHopeless) withinWork(Infinity, () => search(work));
    const outcome = best ?? (isVacuous ? CONTRADICTORY : refuting(effort));
    if (outcome !== undefined) return outcome;
  }
  if (solution?.kind === "unknown") return solution;
  const message = "No proof was found, and no counterexample.";
  return deadline.passed()
    ? { kind: "unknown", reason: "timeout", message: `Stopped at the time limit of ${options.seconds} s. ${message}` }
    : { kind: "unknown", reason: "not-found", message };
}

/** Of the spellings of one proof. Another is tried only where the last may have been misread. */
function firstAccepted(
  claim: ReadClaim,
  texts: readonly string[],
  deadline: Deadline,
): { text?: string; verdict?: Verdict["kind"] } {
  for (const text of texts) {
    if (withinWork(VERIFY_WORK, () => meetsPaperRule(claim, text), deadline.passed)) return { text };
    const verdict = withinWork(VERIFY_WORK, () => verifyProof(claim, text, STEP_SEARCH), deadline.passed);
    if (verdict?.kind === "accepted") return { text };
    const mayBeMisread =
      verdict?.kind === "identity" || (verdict?.kind !== "contradictory" && verdict?.steps.length === 0);
    if (!mayBeMisread) return { verdict: verdict?.kind };
  }
  return {};
}

/** A plain sum of squares in single letters reads the same in both dialects, and the strict one is several times quicker. */
function meetsPaperRule({ f, goals, hypotheses }: ReadClaim, text: string): boolean {
  const isPlain = hypotheses.length === 0 && goals.length === 1 && goals[0].signs === GE;
  return isPlain && f.variables.every((name) => /^[a-z]$/.test(name)) && judgeStrictText(f, text).kind === "accepted";
}

/** Whether the verifier would refuse every proof, since no point meets the assumptions. */
export function isContradictory(claim: ReadClaim): boolean {
  return firstAccepted(claim, ["0"], NO_DEADLINE).verdict === "contradictory";
}

/** As people write it, and then as the data has it. */
function* candidatesOf(
  claim: ReadClaim,
  problem: Problem,
  solution: Solution,
  options: ClaimOptions,
): Generator<Candidate> {
  if (solution.kind !== "squares" && solution.kind !== "proof") return;
  const proof = proofIn(solution);
  const { variables: order, cycle } = claim.statement;
  if (!options.plainOnly && !options.prefersData) {
    const text = new Writer({ order, cycle }, statedForm(problem), solution.orbits?.group).certificate(proof);
    if (text.includes("sum_") || claim.hypotheses.length > 0) yield { text, solution };
  }
  yield { text: treeText(proofTree(problem, proof, order)), solution };
}
