import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import * as Q from "../algebra/rational";
import { type Claim, type ConePart, expandCone, hasConstantSummand, type Proof } from "../proving/cone-proof";
import type { Square } from "../proving/squares";
import { polynomialText } from "../syntax/print/text";
import { withSafeNames } from "./renaming";

/**
 * A theorem over Rat for core Lean 4, with no Mathlib. Signs are proved by explicit terms, so that `grind` has only
 * ring identities left, which it decides by normalisation. Requires an accepted proof.
 */
export function leanExport(given: Claim, accepted: Proof, order: readonly string[]): string {
  const { claim, proof, variables, stated } = withSafeNames(given, accepted, order);
  const lean = (p: Polynomial): string => polynomialText(p, variables).replaceAll("**", "^");
  const cone = (parts: readonly ConePart[]): Nonnegative => coneOf(parts, claim, lean);

  const { multiplier } = proof;
  const mayVanish = multiplier !== undefined && !hasConstantSummand(multiplier);
  const factor = multiplier && lean(expandCone(multiplier, claim.constraints));
  const binders = [
    ...(stated.length > 0 ? [`(${stated.join(" ")} : Rat)`] : []),
    ...claim.constraints.map((g, i) => `(given_${i} : (0 : Rat) ≤ ${lean(g)})`),
    ...claim.equalities.map((h, k) => `(equal_${k} : ${lean(h)} = (0 : Rat))`),
    ...(mayVanish ? [`(positive : (0 : Rat) < ${factor})`] : []),
  ];

  const right = cone(proof.cone);
  const vanishing = (proof.ideal ?? []).flatMap((p, k) =>
    P.isZero(p) ? [] : { k, cofactor: lean(p), h: lean(claim.equalities[k]) },
  );
  const left = factor === undefined ? lean(claim.f) : `(${factor}) * (${lean(claim.f)})`;
  const steps = [
    ...variables.filter((name) => !stated.includes(name)).map((name) => `have ${name} : Rat := 0`),
    `have nonnegative : (0 : Rat) ≤ ${right.expression} :=\n    ${right.proof}`,
    `have identity : ${right.expression}${vanishing.map(({ cofactor, h }) => ` + ${operand(cofactor)} * ${operand(h)}`).join("")} = (${left} : Rat) := by\n    ${ring(claim, mayVanish ? ["positive"] : [])}`,
  ];
  const withIdeal = vanishing.reduce((term, { k }) => `add_vanishing ${operand(term)} equal_${k}`, "nonnegative");
  if (multiplier === undefined) steps.push(`exact of_identity ${operand(withIdeal)} identity`);
  else {
    if (!mayVanish) steps.push(positivity(multiplier, `${factor}`, claim, cone));
    steps.push(`exact of_product positive (of_identity ${operand(withIdeal)} identity)`);
  }

  const body = steps.map((step) => `  ${step}`).join("\n");
  const note = mayVanish
    ? "/-- The multiplier can vanish, so this theorem assumes that it is positive.\nAt its zeros the inequality follows by continuity, which is not formalised here. -/\n"
    : "";
  return [
    "-- Core Lean 4, without Mathlib. Check it with `lean FILE`.\nset_option linter.unusedVariables false\nset_option maxRecDepth 100000\nset_option maxHeartbeats 0",
    ...Object.entries(LEMMAS).flatMap(([name, lemma]) => (body.includes(`${name} `) ? `theorem ${name} ${lemma}` : [])),
    `${note}theorem certified${binders.map((binder) => `\n    ${binder}`).join("")} :\n    (0 : Rat) ≤ ${lean(claim.f)} := by\n${body}\n`,
  ].join("\n\n");
}

const LEMMAS = {
  number: "(w : Rat) (h : 0 ≤ w := by decide +kernel) : 0 ≤ w :=\n  h",
  plain_square: "(p : Rat) : 0 ≤ p ^ 2 :=\n  Lean.Grind.OrderedRing.sq_nonneg",
  weighted_square:
    "(w p : Rat) (h : 0 ≤ w := by decide +kernel) : 0 ≤ w * p ^ 2 :=\n  Rat.mul_nonneg h Lean.Grind.OrderedRing.sq_nonneg",
  add_vanishing:
    "{s p h : Rat} (hs : 0 ≤ s) (hh : h = 0) : 0 ≤ s + p * h := by\n  rwa [hh, Rat.mul_zero, Rat.add_zero]",
  of_identity: "{s t : Rat} (hs : 0 ≤ s) (h : s = t) : 0 ≤ t :=\n  h ▸ hs",
  of_constant: "{c s m : Rat} (hs : 0 ≤ s) (h : c + s = m) (hc : 0 < c := by decide +kernel) : 0 < m := by\n  grind",
  of_product:
    "{m f : Rat} (hm : 0 < m) (h : 0 ≤ m * f) : 0 ≤ f :=\n  Rat.not_lt.mp fun hf => Rat.not_lt.mpr h (Lean.Grind.OrderedRing.mul_neg_of_pos_of_neg hm hf)",
};

/** Hypotheses would only give `grind` more to search through. */
function ring({ constraints, equalities }: Claim, others: readonly string[]): string {
  const hypotheses = [
    "nonnegative",
    ...constraints.map((_, i) => `given_${i}`),
    ...equalities.map((_, k) => `equal_${k}`),
    ...others,
  ];
  return `clear ${hypotheses.join(" ")}; grind`;
}

/** An expression, and a proof that it is nonnegative. */
interface Nonnegative {
  readonly expression: string;
  readonly proof: string;
}

function squareOf({ weight, base }: Square, lean: (p: Polynomial) => string): Nonnegative {
  const constant = P.asConstant(base);
  if (constant !== undefined) {
    const value = Q.toText(Q.multiply(weight, Q.power(constant, 2)));
    return { expression: value, proof: `number ${operand(value)}` };
  }
  const [w, p] = [Q.toText(weight), operand(lean(base))];
  return Q.isOne(weight)
    ? { expression: `${p}^2`, proof: `plain_square ${p}` }
    : { expression: `${w} * ${p}^2`, proof: `weighted_square ${operand(w)} ${p}` };
}

function operand(expression: string): string {
  return /^\w+$/.test(expression) ? expression : `(${expression})`;
}

function coneOf(parts: readonly ConePart[], claim: Claim, lean: (p: Polynomial) => string): Nonnegative {
  const summands = parts.flatMap(({ constraints, squares }) =>
    squares.map((square) =>
      constraints.reduce(
        ({ expression, proof }, i): Nonnegative => {
          const g = operand(lean(claim.constraints[i]));
          return expression === "1"
            ? { expression: g, proof: `given_${i}` }
            : { expression: `${expression} * ${g}`, proof: `Rat.mul_nonneg ${operand(proof)} given_${i}` };
        },
        squareOf(square, lean),
      ),
    ),
  );
  if (summands.length === 0) return { expression: "0", proof: "Rat.le_refl" };
  return summands.reduce((total, next) => ({
    expression: `${total.expression}\n      + ${next.expression}`,
    proof: `Rat.add_nonneg ${operand(total.proof)}\n      ${operand(next.proof)}`,
  }));
}

/** multiplier = its constant summands + the rest of its cone. */
function positivity(
  multiplier: readonly ConePart[],
  expanded: string,
  claim: Claim,
  cone: (parts: readonly ConePart[]) => Nonnegative,
): string {
  const varying = multiplier.map((part) => ({
    ...part,
    squares: part.squares.filter(({ base }) => part.constraints.length > 0 || base.variables.length > 0),
  }));
  const constant = P.subtract(expandCone(multiplier, claim.constraints), expandCone(varying, claim.constraints));
  return [
    `have positive : (0 : Rat) < ${expanded} :=`,
    `of_constant (c := ${polynomialText(constant)}) (${cone(varying).proof})`,
    `  (by ${ring(claim, ["identity"])})`,
  ].join("\n    ");
}
