import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import type { Witness } from "../../kernel/witness";
import type { Claim, Proof } from "../../proving/cone-proof";
import type { SearchOptions } from "../../solver/search";
import { type Solution, solve } from "../../solver/solve";
import type { Chain, Submission } from "../../syntax/typed/submission";
import { showCounterexample } from "../counterexample";
import { showPolynomial, showRational } from "../shown";

import type { Finding, ShownWitness } from "./finding";

/** What every kind of search starts from. */
export interface Setting {
  readonly submission: Submission;
  readonly claim: Claim;
  readonly chain: Chain;
  readonly options: SearchOptions;
  /** No multiplier, and no use of the assumptions. */
  readonly plainOnly: boolean;
}

export function search({ options, plainOnly }: Setting, claim: Claim): Solution {
  return solve(claim, { ...options, plainOnly });
}

export function proofIn(solution: Solution): Proof | undefined {
  if (solution.kind === "squares") return { cone: [{ constraints: [], squares: solution.squares }] };
  return solution.kind === "proof" ? solution.proof : undefined;
}

export const TOO_LONG: Finding = {
  kind: "unknown",
  message: "A proof was found, but written out it is past the size limits.",
};

export function failure(solution: Solution, setting: Setting): Finding {
  if (solution.kind === "negative") {
    return { kind: "negative", counterexample: showCounterexample(solution.point, setting.claim, setting.chain) };
  }
  if (solution.kind !== "unknown") throw new Error("a solved claim is no failure");
  return { kind: "unknown", message: solution.message, witness: showWitness(solution.witness, setting) };
}

export function showWitness(witness: Witness | undefined, { claim: { f }, chain }: Setting): ShownWitness | undefined {
  if (witness === undefined) return undefined;
  const values = new Map(witness.map(({ exponents, value }) => [exponents.join(), value]));
  const atF = f.terms.map(({ exponents, coefficient }) =>
    Q.multiply(coefficient, values.get(exponents.join()) ?? Q.ZERO),
  );
  return {
    atF: showRational(atF.reduce(Q.add)),
    values: witness.map(({ exponents, value }) => ({
      monomial: showPolynomial(P.fromTerms(f.variables, [{ exponents, coefficient: Q.ONE }]), chain.variables),
      value: showRational(value),
    })),
  };
}
