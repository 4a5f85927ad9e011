import * as Q from "../algebra/rational";
import { isAtom } from "../kernel/atoms";
import { GE } from "../kernel/signs";
import { keyOf } from "../kernel/theorem";
import type { ClaimSource, ReadClaim } from "../proving/claim";
import { contextOf } from "../proving/verify";
import { polynomialText } from "../syntax/print/text";
import { isWrittenZero, numberTree } from "../syntax/tree";
import { gapOf } from "../syntax/typed/expression/comparison";
import { type Shown, showComparison, showPolynomial, showTree, showVariable } from "./shown";

/** A claim as it was read. */
export interface Target {
  /** Absent where the claim is just f ≥ 0. */
  readonly goals?: readonly Shown[];
  /** The first goal's larger side minus its smaller, as written. */
  readonly f: Shown;
  readonly expanded: Shown;
  readonly variables: readonly Shown[];
  readonly given: readonly Shown[];
  /** What the claim's own quotients and roots need, where that does not follow from `given`. */
  readonly domain: readonly Shown[];
  /** For the jobs that need no certificate. */
  readonly claim: ClaimSource;
  /** f in strict syntax, where the claim is one that an episode can be played on. */
  readonly playable?: string;
}

export function showTarget(claim: ReadClaim, { polynomial, given, variables, strict }: ClaimSource): Target {
  const { statement, f, goals, hypotheses } = claim;
  const [first] = statement.goals;
  const isBare = goals.length === 1 && first.relation === ">=" && isWrittenZero(first.right);
  const assumed = new Set(
    claim.domain.length === 0 ? [] : contextOf(claim).hypotheses.slice(statement.assumptions.length).map(keyOf),
  );
  const isPlain = hypotheses.length === 0 && goals.length === 1 && goals[0].signs === GE && !f.variables.some(isAtom);
  return {
    goals: isBare ? undefined : statement.goals.map(showComparison),
    f: showTree(gapOf(first)),
    expanded: showPolynomial(f, statement.variables),
    variables: statement.variables.map(showVariable),
    given: statement.assumptions.map(showComparison),
    domain: claim.domain.flatMap((condition) =>
      assumed.has(keyOf(condition))
        ? showComparison({
            left: condition.tree,
            relation: condition.signs === GE ? ">=" : "!=",
            right: numberTree(Q.ZERO),
          })
        : [],
    ),
    claim: { polynomial, given, variables, strict },
    playable: isPlain ? polynomialText(f, statement.variables) : undefined,
  };
}
