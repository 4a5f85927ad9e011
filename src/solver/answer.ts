import type * as P from "../algebra/polynomial";
import * as Q from "../algebra/rational";
import type { Point } from "../algebra/substitution";
import { at } from "../kernel/values";
import type { Witness } from "../kernel/witness";
import type { Claim, ConePart, Proof } from "../proving/certificate/cone-proof";
import type { ReadClaim } from "../proving/claim";
import { polynomialText, squaresText, termText } from "../syntax/print/text";
import { treeText } from "../syntax/print/tree-text";
import { polynomialTree } from "../syntax/print/trees";
import { type BestConstant, isWithin, type PolynomialBound } from "./best-constant";
import type { Outcome } from "./claims";
import type { UnknownReason } from "./polynomial/solve";
import { problemOf, proofTree } from "./stated";

type Texts = Readonly<Record<string, string>>;

interface WrittenPart {
  readonly constraints: readonly number[];
  readonly sos: string;
}

/** multiplier·f = cone + Σ ideal[k]·equalities[k] */
interface WrittenProof {
  readonly multiplier?: readonly WrittenPart[];
  readonly cone: readonly WrittenPart[];
  readonly ideal?: readonly string[];
  readonly interior?: Texts;
}

/** A result as plain data, in strict syntax. `witness` gives a functional's value on each monomial. */
export type Answer =
  | {
      readonly status: "proved";
      /** The proof as a person would write it, which `verify` accepts. */
      readonly text: string;
      /** When present, what is proved is f ≥ bound. */
      readonly bound?: string;
      /** When present, what is proved is the claim with this value in it. */
      readonly constant?: { readonly name: string; readonly value: string; readonly isLargest: boolean };
      readonly shortfall?: number;
      readonly attainedAt?: Texts;
      readonly certificate?: string;
      readonly proof?: WrittenProof;
      /** What the proof's indices refer to. */
      readonly constraints?: readonly string[];
      readonly equalities?: readonly string[];
      readonly witness?: Texts;
    }
  | { readonly status: "negative"; readonly point: Texts; readonly value: string }
  | { readonly status: "unknown"; readonly reason: UnknownReason; readonly message: string; readonly witness?: Texts };

export function answerOf(outcome: Outcome, claim: ReadClaim): Answer {
  const [problem, order] = [problemOf(claim), claim.statement.variables];
  if (outcome.kind === "unknown") {
    const { reason, message, witness } = outcome;
    return { status: "unknown", reason, message, witness: witnessText(witness, claim) };
  }
  if (outcome.kind === "negative") {
    const { point, goal } = outcome.refuted;
    return {
      status: "negative",
      point: pointText(point, order),
      value: treeText(polynomialTree(at(claim.goals[goal].polynomial, point))),
    };
  }
  const { text, solution } = outcome;
  if (problem === undefined || solution === undefined) return { status: "proved", text };
  if (solution.kind === "squares") return { status: "proved", text, certificate: squaresText(solution.squares, order) };
  return { ...proved(text, solution.proof, problem, order), witness: witnessText(solution.witness, claim) };
}

export function boundAnswer(result: PolynomialBound, claim: ReadClaim): Answer {
  const { bound, shortfall, attainedAt, proof, problem } = result;
  const order = claim.statement.variables;
  // The search takes x > 0 for x ≥ 0, and may have found its least value on that edge.
  const isAttained = attainedAt !== undefined && isWithin(claim, attainedAt);
  return {
    ...proved(treeText(proofTree(problem, proof, order)), proof, problem, order),
    bound: Q.toText(bound),
    shortfall,
    attainedAt: isAttained ? pointText(attainedAt, order) : undefined,
  };
}

/** For a lower bound, there is no name. */
export function constantAnswer(result: BestConstant, claim: ReadClaim, name?: string): Answer {
  if (result.kind === "unknown") return answerOf(result, claim);
  const { text, shortfall, attainedAt, isLargest } = result;
  const value = Q.toText(result.value);
  return {
    status: "proved",
    text,
    ...(name === undefined ? { bound: value } : { constant: { name, value, isLargest } }),
    shortfall,
    attainedAt: attainedAt && pointText(attainedAt, result.claim.statement.variables),
  };
}

function proved(
  text: string,
  { multiplier, cone, ideal, interior }: Proof,
  claim: Claim,
  order: readonly string[],
): Answer & { status: "proved" } {
  if (multiplier === undefined && ideal === undefined && cone.every(({ constraints }) => constraints.length === 0)) {
    return {
      status: "proved",
      text,
      certificate: squaresText(
        cone.flatMap(({ squares }) => squares),
        order,
      ),
    };
  }
  const written = (parts: readonly ConePart[]): WrittenPart[] =>
    parts.map(({ constraints, squares }) => ({ constraints, sos: squaresText(squares, order) }));
  const texts = (list: readonly P.Polynomial[] = []): string[] | undefined =>
    list.length === 0 ? undefined : list.map((p) => polynomialText(p, order));
  return {
    status: "proved",
    text,
    proof: {
      multiplier: multiplier && written(multiplier),
      cone: written(cone),
      ideal: texts(ideal),
      interior: interior && pointText(interior, []),
    },
    constraints: texts(claim.constraints),
    equalities: texts(claim.equalities),
  };
}

/** A variable that cancelled may be anything; 0 lets the point be put into the text as it was written. */
function pointText(point: Point, order: readonly string[]): Texts {
  const names = new Set([...order, ...point.keys()]);
  return Object.fromEntries([...names].map((name) => [name, Q.toText(point.get(name) ?? Q.ZERO)]));
}

function witnessText(witness: Witness | undefined, { f }: ReadClaim): Texts | undefined {
  return (
    witness &&
    Object.fromEntries(
      witness.map(({ exponents, value }) => [
        termText({ exponents, coefficient: Q.ONE }, f.variables),
        Q.toText(value),
      ]),
    )
  );
}
