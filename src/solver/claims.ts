import * as P from "../algebra/polynomial";
import { isAtom } from "../kernel/atoms";
import { Refuted } from "../kernel/claim";
import { EQ, GE, implies, NE } from "../kernel/signs";
import { Theorem } from "../kernel/theorem";
import type { ReadClaim } from "../proving/claim";
import { coneTheorem, type Claim as Problem, type Proof } from "../proving/cone-proof";
import { certificateTree } from "../proving/derivation";
import { Filler } from "../proving/filling/fill";
import { contextOf, verifyProof } from "../proving/verify";
import { treeText } from "../syntax/print/tree-text";
import { polynomialTree } from "../syntax/print/trees";
import { negated, powerTree, productTree, sumTree, type Tree } from "../syntax/tree";
import { THOROUGH } from "./counterexample";
import { refute } from "./refute";
import { before, timeLimit } from "./search";
import { type Solution, type SolveOptions, solve } from "./solve";
import { STEP_SEARCH } from "./step-search";

type Unknown = Extract<Solution, { kind: "unknown" }>;

export type Outcome =
  /** The verifier has accepted `text`. `solution` is the same proof as data, where it is one polynomial identity. */
  | {
      readonly kind: "proved";
      readonly text: string;
      readonly solution?: Extract<Solution, { kind: "squares" | "proof" }>;
    }
  | { readonly kind: "negative"; readonly refuted: Refuted }
  | Unknown;

/** The claim with strict assumptions weakened, if it has one goal and nothing but polynomials. */
export function problemOf({ goals, hypotheses, f }: ReadClaim): Problem | undefined {
  const isPlain = [...goals, ...hypotheses].every(({ polynomial }) => !polynomial.variables.some(isAtom));
  if (!isPlain || goals.length > 1 || goals[0].signs === EQ || goals[0].signs === NE) return undefined;
  const having = (test: (signs: number) => boolean): P.Polynomial[] =>
    hypotheses.flatMap(({ polynomial, signs }) => (test(signs) ? polynomial : []));
  return {
    f,
    constraints: having((signs) => signs !== EQ && implies(signs, GE)),
    equalities: having((signs) => signs === EQ),
  };
}

/** The proof as one expression for f. */
export function proofTree(
  { constraints, equalities }: Problem,
  { multiplier, cone, ideal = [] }: Proof,
  order: readonly string[],
): Tree {
  const assumed = constraints.map((polynomial) => Theorem.assume({ polynomial, signs: GE }));
  const treeOf = (parts: Proof["cone"]): Tree => certificateTree(coneTheorem(parts, assumed), order);
  const vanishing = ideal.flatMap((factor, k) => {
    const isNegative = factor.terms[0]?.coefficient.numerator < 0n;
    const factors = [isNegative ? P.negate(factor) : factor, equalities[k]]
      .filter((each) => !P.equals(each, P.ONE))
      .map((each) => polynomialTree(each, order));
    const product = productTree(
      factors.length === 1 ? [{ kind: "group", operand: factors[0], span: factors[0].span }] : factors,
    );
    return P.isZero(factor) ? [] : isNegative ? negated(product) : product;
  });
  const own = treeOf(cone);
  const right = sumTree([...(own.kind === "sum" ? own.terms : cone.length === 0 ? [] : [own]), ...vanishing]);
  return multiplier === undefined ? right : productTree([right, powerTree(treeOf(multiplier), -1)]);
}

/** A proof in the words that `verify` reads, or a point where the claim fails. */
export function solveClaim(claim: ReadClaim, options: SolveOptions): Outcome {
  const { deadline, finish } = timeLimit(options);
  const order = claim.statement.variables;
  const accepted = (text: string): boolean =>
    finish(
      () => verifyProof({ ...claim, statement: { ...claim.statement, working: [] } }, text, STEP_SEARCH),
      ({ kind }) => kind === "accepted",
    ) !== undefined;
  const problem = problemOf(claim);
  const solution = problem && solve(problem, options);
  if (problem !== undefined && (solution?.kind === "squares" || solution?.kind === "proof")) {
    const proof =
      solution.kind === "proof" ? solution.proof : { cone: [{ constraints: [], squares: solution.squares }] };
    const text = treeText(proofTree(problem, proof, order));
    if (accepted(text)) return { kind: "proved", text, solution };
  }
  const refuted =
    (solution?.kind === "negative" ? Refuted.of(claim, solution.point) : undefined) ??
    (solution?.kind === "unknown" && claim.goals[0].signs === GE
      ? undefined
      : before(deadline, () => refute(claim, THOROUGH)));
  if (refuted !== undefined) return { kind: "negative", refuted };
  if (solution?.kind === "unknown") return solution;

  const parts = before(deadline, () =>
    claim.goals.map((goal) => new Filler(contextOf(claim), STEP_SEARCH).prove(goal)),
  );
  const text = parts?.every((part) => part !== undefined)
    ? parts.map((part) => treeText(certificateTree(part, order))).join("\n")
    : undefined;
  if (text !== undefined && accepted(text)) return { kind: "proved", text };
  const message = "No proof was found, and no counterexample.";
  return deadline.passed()
    ? { kind: "unknown", reason: "timeout", message: `Stopped at the time limit of ${options.seconds} s. ${message}` }
    : { kind: "unknown", reason: "not-found", message };
}
