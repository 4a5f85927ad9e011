import * as P from "../algebra/polynomial";
import * as Q from "../algebra/rational";
import { readClaim } from "../certificate/claim";
import type { Claim, Proof } from "../certificate/proof";
import type { Witness } from "../certificate/witness";
import {
  coneSummands,
  latexNotation,
  type Notation,
  proofText,
  quotientText,
  rightSummands,
  textNotation,
} from "../export/notation";
import { lowerBound } from "../solver/lower-bound";
import type { SearchOptions } from "../solver/search";
import { type Solution, solve } from "../solver/solve";
import { type Chain, readChain, type Submission } from "../syntax/submission";
import { joinSigned, polynomialText } from "../syntax/text";
import { coneOf } from "./cone";
import { type Counterexample, showCounterexample } from "./counterexample";
import { finishedPart } from "./explain";
import { restatePolynomial } from "./restate";
import { firstVerified, type Rewrite, type Style, stylesFor } from "./rewrite";
import { type Shown, showCoordinates, showPolynomial, showRational } from "./shown";
import { verify } from "./verify";
import { statedIdeal } from "./written-proof";

/** A functional that is nonnegative on squares and negative on f, checked exactly. */
export interface ShownWitness {
  readonly values: readonly { readonly monomial: Shown; readonly value: Shown }[];
  readonly atF: Shown;
}

/** What a search came to. Every rewrite but a hint's has passed the verifier. */
export type Finding =
  | { readonly kind: "proved"; readonly rewrite: Rewrite; readonly witness?: ShownWitness }
  /** One more summand of a verified proof. With `restarts`, the squares so far could not be completed. */
  | {
      readonly kind: "hint";
      readonly latex: string;
      readonly certificate: string;
      readonly left: number;
      readonly restarts: boolean;
      readonly multiplier?: string;
    }
  | { readonly kind: "negative"; readonly counterexample: Counterexample }
  /** The squares so far already exceed f at this point, so nothing can complete them. */
  | { readonly kind: "dead-end"; readonly counterexample: Counterexample }
  | {
      readonly kind: "bound";
      readonly bound: Shown;
      readonly approximately: number;
      /** Roughly how much higher a sum of squares could go, when the search fell short of it. */
      readonly shortfall?: number;
      readonly attainedAt?: readonly Shown[];
      readonly rewrite?: Rewrite;
    }
  | { readonly kind: "unknown"; readonly message: string; readonly witness?: ShownWitness };

export type Goal = "find" | "finish" | "hint" | "bound";

interface Setting {
  readonly submission: Submission;
  readonly claim: Claim;
  readonly chain: Chain;
  readonly options: SearchOptions;
}

export function assist(goal: Goal, submission: Submission, options: SearchOptions): Finding {
  const chain = readChain(submission);
  const reading = readClaim(chain);
  if (reading.kind !== "claim") return { kind: "unknown", message: reading.refusal.message };
  return { find, finish, hint, bound }[goal]({ submission, claim: reading.claim, chain, options });
}

function search({ submission, options }: Setting, claim: Claim): Solution {
  return solve(claim, { ...options, plainOnly: submission.strict });
}

function proofIn(solution: Solution): Proof | undefined {
  if (solution.kind === "squares") return { cone: [{ constraints: [], squares: solution.squares }] };
  return solution.kind === "proof" ? solution.proof : undefined;
}

const TOO_LONG: Finding = {
  kind: "unknown",
  message: "A proof was found, but written out it is past the size limits.",
};

function find(setting: Setting): Finding {
  const { submission, claim, chain } = setting;
  const solution = search(setting, claim);
  const proof = proofIn(solution);
  if (proof === undefined) return failure(solution, setting);
  const rewrite = firstVerified(submission, claim, [(style) => style(proofText(claim, proof, chain.variables))]);
  const witness = solution.kind === "proof" ? showWitness(solution.witness, setting) : undefined;
  return rewrite === undefined ? TOO_LONG : { kind: "proved", rewrite, witness };
}

function failure(solution: Solution, setting: Setting): Finding {
  if (solution.kind === "negative") {
    return { kind: "negative", counterexample: showCounterexample(solution.point, setting.claim, setting.chain) };
  }
  if (solution.kind !== "unknown") throw new Error("a solved claim is no failure");
  return { kind: "unknown", message: solution.message, witness: showWitness(solution.witness, setting) };
}

/** The user's well-formed summands, as ways to write them, and the claim that they leave to prove. */
interface Kept {
  readonly rest: Claim;
  /** Given the summands that are to follow. The first keeps the user's own text. */
  readonly writers: (more: readonly string[]) => ((style: Style) => string)[];
}

function keptPart({ submission, claim, chain }: Setting): Kept | undefined {
  const verdict = verify(submission);
  if (verdict.claim === undefined) return undefined;
  const judgement = finishedPart(submission, verdict) ?? verdict.judgement;
  const values = judgement.summands.flatMap(({ value }) => value ?? []);
  const terms = values.flatMap(({ terms }) => terms);
  if (terms.length === 0 || ("fault" in judgement && judgement.fault.reason === "multiplier")) return undefined;

  const notation = textNotation(chain.variables);
  const cone = terms.map(({ constraints, ...square }) => ({ constraints, squares: [square] }));
  const own = rightSummands({ cone, ideal: statedIdeal(values, claim) }, claim, notation);
  const multiplier =
    judgement.multiplier &&
    coneSummands(coneOf(judgement.multiplier.values.flatMap(({ terms }) => terms)), claim, notation);
  const written = submission.certificate.replace(/(?:\s*(?:≥|>=|\\geq?)\s*0)?[\s+.,;]*$/, "");
  const isIntact =
    !multiplier && verdict.box === "certificate" && verify({ ...submission, certificate: written }).kind === "identity";
  const writers: Kept["writers"] = (more) => [
    ...(isIntact ? [(style: Style) => joinSigned([written, ...more.map(style)])] : []),
    (style) => style(quotientText([...own, ...more], multiplier)),
  ];
  return { rest: { ...claim, f: judgement.residual }, writers };
}

function finish(setting: Setting): Finding {
  const kept = keptPart(setting);
  if (kept === undefined) return find(setting);
  const { submission, claim, chain } = setting;
  const solution = search(setting, kept.rest);
  const proof = proofIn(solution);
  if (proof !== undefined) {
    const more = P.isZero(kept.rest.f) ? [] : [proofText(claim, proof, chain.variables)];
    const rewrite = firstVerified(submission, claim, kept.writers(more));
    return rewrite === undefined ? TOO_LONG : { kind: "proved", rewrite };
  }
  if (solution.kind === "negative") {
    return { kind: "dead-end", counterexample: showCounterexample(solution.point, kept.rest, chain) };
  }
  return {
    kind: "unknown",
    message: "No way was found to write what is left as squares. Another start may do better.",
  };
}

function hint(setting: Setting): Finding {
  const { submission, claim, chain } = setting;
  const kept = keptPart(setting);
  const continued = kept && proofIn(search(setting, kept.rest));
  const goesOn = kept !== undefined && continued !== undefined && continued.multiplier === undefined;
  const solution = goesOn ? undefined : search(setting, claim);
  const proof = solution === undefined ? continued : proofIn(solution);
  if (proof === undefined) return solution === undefined ? TOO_LONG : failure(solution, setting);

  const [first, ...others] = rightSummands(proof, claim, textNotation(chain.variables));
  if (first === undefined) return finish(setting);
  const [latex] = rightSummands(proof, claim, latexNotation(chain.variables));
  const step = { kind: "hint", latex, left: others.length, restarts: kept !== undefined && !goesOn } as const;
  const multiplierIn = (notation: Notation): string[] | undefined =>
    proof.multiplier && coneSummands(proof.multiplier, claim, notation);
  const multiplier = multiplierIn(latexNotation(chain.variables));
  // The style is the one under which the whole proof reads back.
  const writers = goesOn
    ? kept.writers
    : (more: readonly string[]) => [
        (style: Style) => style(quotientText(more, multiplierIn(textNotation(chain.variables)))),
      ];
  for (const [i, write] of writers([first, ...others]).entries()) {
    const style = stylesFor(submission).find(
      (style) => verify({ ...submission, certificate: write(style) }).kind === "accepted",
    );
    if (style !== undefined)
      return { ...step, multiplier: multiplier && joinSigned(multiplier), certificate: writers([first])[i](style) };
  }
  return TOO_LONG;
}

function bound({ submission, claim, chain, options }: Setting): Finding {
  const result = lowerBound(claim, options);
  if (result.kind !== "bound") return { kind: "unknown", message: result.message };
  const order = chain.variables;
  const shifted = { ...claim, f: P.subtract(claim.f, P.constant(result.bound)) };
  const text = submission.strict
    ? polynomialText(shifted.f, order)
    : `${restatePolynomial(claim.f, order)} ≥ ${Q.toText(result.bound)}`;
  return {
    kind: "bound",
    bound: showRational(result.bound),
    shortfall: result.shortfall > 1e-6 ? result.shortfall : undefined,
    approximately: Q.toNumber(result.bound),
    attainedAt: result.attainedAt && showCoordinates(result.attainedAt, order),
    rewrite: firstVerified({ ...submission, polynomial: text }, shifted, [
      (style) => style(proofText(shifted, result.proof, order)),
    ]),
  };
}

function showWitness(witness: Witness | undefined, { claim: { f }, chain }: Setting): ShownWitness | undefined {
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
