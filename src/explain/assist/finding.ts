import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import type { Witness } from "../../kernel/witness";
import type { ReadClaim } from "../../proving/claim";
import type { Submission } from "../../proving/verdict";
import type { ClaimOptions, Outcome } from "../../solver/claims";
import { type Counterexample, showCounterexample } from "../counterexample";
import type { Rewrite } from "../rewrite";
import { type Sentence, type Shown, showPolynomial, showRational } from "../shown";

/** What every kind of search starts from. */
export interface Setting {
  readonly submission: Submission;
  readonly claim: ReadClaim;
  readonly options: ClaimOptions;
  /** Gets each whole proof as it is found, while the search for a shorter one goes on. */
  readonly onRewrite?: (rewrite: Rewrite) => void;
}

/** A functional that is nonnegative on squares and negative on f, checked exactly. */
export interface ShownWitness {
  readonly values: readonly { readonly monomial: Shown; readonly value: Shown }[];
  readonly atF: Shown;
}

/** What a search came to. Every rewrite has passed the verifier. */
export type Finding =
  | { readonly kind: "proved"; readonly rewrite: Rewrite; readonly witness?: ShownWitness }
  /** What was written so far could not be completed, but this proof starts over. */
  | { readonly kind: "other-proof"; readonly rewrite: Rewrite }
  /** One more summand or line of a verified proof. With `restarts`, what was written so far could not be completed. */
  | {
      readonly kind: "hint";
      readonly sentence: Sentence;
      readonly certificate: string;
      readonly left: number;
      readonly restarts: boolean;
    }
  | { readonly kind: "negative"; readonly counterexample: Counterexample }
  /** The summands so far already exceed f somewhere, so nothing can complete them. */
  | { readonly kind: "dead-end"; readonly sentence: Sentence }
  | { readonly kind: "bound"; readonly bound: Shown; readonly sentence: Sentence; readonly rewrite?: Rewrite }
  | { readonly kind: "unknown"; readonly message: string; readonly witness?: ShownWitness };

export const TOO_LONG: Finding = {
  kind: "unknown",
  message: "A proof was found, but written out it is past the size limits.",
};

export function failure(outcome: Exclude<Outcome, { kind: "proved" }>, claim: ReadClaim): Finding {
  if (outcome.kind === "negative")
    return { kind: "negative", counterexample: showCounterexample(outcome.refuted, claim) };
  return { kind: "unknown", message: outcome.message, witness: showWitness(outcome.witness, claim) };
}

export function showWitness(witness: Witness | undefined, { f, statement }: ReadClaim): ShownWitness | undefined {
  if (witness === undefined) return undefined;
  const values = new Map(witness.map(({ exponents, value }) => [exponents.join(), value]));
  const atF = f.terms.map(({ exponents, coefficient }) =>
    Q.multiply(coefficient, values.get(exponents.join()) ?? Q.ZERO),
  );
  return {
    atF: showRational(atF.reduce(Q.add)),
    values: witness.map(({ exponents, value }) => ({
      monomial: showPolynomial(P.fromTerms(f.variables, [{ exponents, coefficient: Q.ONE }]), statement.variables),
      value: showRational(value),
    })),
  };
}
