import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import { EQ, GE, implies } from "../../kernel/signs";
import type { Theorem } from "../../kernel/theorem";
import { writtenFactors } from "../../syntax/evaluate";
import { boundedProduct } from "../../syntax/limits";
import { hasVariable, isWrittenZero, powerTree, productTree, type Tree, withoutBrackets } from "../../syntax/tree";
import { isOneSided, productOf, scaled, sumOf } from "../logic/rules";
import { badWeight, type Fault, oddPower, type Summand } from "./summands";
import { evaluated, powersOf, type WrittenSigns } from "./written";

/** An expression that is to be nonnegative by its form alone. */
export interface Certificate {
  readonly tree: Tree;
  /** Each with its value, which for a faulty one is left out. They are not yet divided by the divisor. */
  readonly summands: readonly Summand<Polynomial>[];
  /** Where the whole is one quotient, its denominator. */
  readonly divisor?: Tree;
  /** The first. Without one, the theorem says that the whole is nonnegative. */
  readonly fault?: Fault;
  readonly theorem: Theorem;
}

interface Scaled {
  readonly tree: Tree;
  readonly scale: Rational;
}

/** The tree as a number times one sum, over the other factors' product if those all divide. */
function asScaledSum(tree: Tree): (Scaled & { readonly divisors: Tree[] }) | undefined {
  const factors = writtenFactors(tree);
  const isNumber = ({ tree: factor }: { tree: Tree }): boolean =>
    !hasVariable(factor) && evaluated(factor).variables.length === 0;
  const [sum, another] = factors.filter((factor) => factor.exponent >= 0 && !isNumber(factor));
  if (sum?.tree.kind !== "sum" || sum.exponent !== 1 || another !== undefined) return undefined;
  const numbers = factors.filter(isNumber).map(({ tree: factor, exponent }) => powerTree(factor, exponent));
  const divisors = factors.filter((factor) => factor.exponent < 0 && !isNumber(factor));
  return {
    tree: sum.tree,
    scale: P.asConstant(evaluated(productTree(numbers, tree.span))) ?? Q.ZERO,
    divisors: divisors.map(({ tree: factor, exponent }) =>
      powerTree(factor.kind === "sum" ? { kind: "group", operand: factor, span: factor.span } : factor, -exponent),
    ),
  };
}

/** The terms of a sum, with sums inside it and numbers before those multiplied out. `isWhole` keeps a sum in one piece. */
export function flattened(tree: Tree, scale = Q.ONE, isWhole?: (sum: Scaled) => boolean): Scaled[] {
  const inner = asScaledSum(tree);
  if (inner?.tree.kind !== "sum" || inner.divisors.length > 0 || Q.isZero(inner.scale)) return [{ tree, scale }];
  const total = Q.multiply(scale, inner.scale);
  if (isWhole?.({ tree: inner.tree, scale: total })) return [{ tree, scale }];
  return inner.tree.terms.flatMap((term) => flattened(term, total, isWhole));
}

export function readCertificate(
  tree: Tree,
  signs: WrittenSigns,
  isStrict: boolean,
  hasAssumptions: boolean,
): Certificate {
  const quotient = asScaledSum(tree);
  const divisor = quotient?.divisors.length ? productTree(quotient.divisors, quotient.divisors[0].span) : undefined;
  const { tree: numerator, scale } = divisor && quotient ? quotient : { tree, scale: Q.ONE };
  const signOf = (each: Scaled): Theorem => scaled(signs.of(each.tree, isStrict), each.scale);
  const isNonnegative = (each: Scaled): boolean => implies(signOf(each).signs, GE);
  // 1 − x² has a faulty term, but may be an assumption.
  const isWhole = (sum: Scaled): boolean =>
    hasAssumptions && isNonnegative(sum) && !flattened(sum.tree, sum.scale).every(isNonnegative);
  const parts = isWrittenZero(numerator) ? [] : flattened(numerator, scale, isWhole);
  const theorems = parts.map(signOf);
  const summands = parts.map((part, i): Summand<Polynomial> => {
    const fault = faultOf(part, theorems[i], signs, hasAssumptions);
    return fault === undefined ? { ...part, value: theorems[i].polynomial } : { ...part, fault };
  });
  const reciprocal = divisor && signs.of({ kind: "reciprocal", operand: divisor, span: divisor.span });
  const theorem = productOf([sumOf(theorems), ...(reciprocal ? [reciprocal] : [])]);
  const certificate = { tree, summands, divisor, theorem };
  const fault = summands.find((summand) => summand.fault !== undefined)?.fault;
  if (divisor === undefined || reciprocal === undefined) return { ...certificate, fault };
  // A numerator and a denominator may both be negative.
  if (implies(theorem.signs, GE))
    return { ...certificate, summands: parts.map((part, i) => ({ ...part, value: theorems[i].polynomial })) };
  const own = faultOf({ tree: divisor, scale: Q.ONE }, reciprocal, signs, hasAssumptions);
  const message = `A denominator must itself be written as a sum of squares. ${own?.message}`;
  return {
    ...certificate,
    fault: own && own.reason !== "negative-weight" ? { ...own, reason: "multiplier", message } : (own ?? fault),
  };
}

function faultOf(
  { tree, scale }: Scaled,
  theorem: Theorem,
  signs: WrittenSigns,
  hasAssumptions: boolean,
): Fault | undefined {
  const isZero = theorem.signs === EQ && P.isZero(theorem.polynomial);
  if (implies(theorem.signs, GE) && !isZero) return undefined;
  const powers = powersOf(tree);
  const numbers = powers
    .filter(({ base }) => base.variables.length === 0)
    .map(({ base, exponent }) => ({
      base: exponent < 0 ? P.constant(Q.divide(Q.ONE, base.terms[0].coefficient)) : base,
      exponent: Math.abs(exponent),
    }));
  const weight = Q.multiply(scale, P.asConstant(boundedProduct(numbers, tree.span)) ?? Q.ZERO);
  if (isZero)
    return powers.some(({ base, exponent }) => P.isZero(base) && exponent % 2 === 0)
      ? undefined
      : badWeight(Q.ZERO, tree.span);
  if (isOneSided(theorem)) {
    return Q.sign(weight) < 0
      ? badWeight(weight, tree.span)
      : { reason: "negative-weight", message: "This is never positive where the assumptions hold.", span: tree.span };
  }
  const open = powers.filter((power) => power.exponent % 2 !== 0 && !isOneSided(signs.ofFactor(power, false)));
  const culprit = open.find((power) => withoutBrackets(power.tree).kind !== "sum") ?? open[0] ?? { tree, exponent: 1 };
  const fault =
    culprit.exponent < 0
      ? ({ reason: "multiplier", message: "A denominator has no sign.", span: culprit.tree.span } as const)
      : oddPower(culprit);
  return hasAssumptions ? { ...fault, message: `${fault.message} Nothing given shows that it is nonnegative.` } : fault;
}
