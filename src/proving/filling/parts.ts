import { simplestNear } from "../../algebra/approximate";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { freeVariables } from "../../kernel/atoms";
import { GE, implies } from "../../kernel/signs";
import { Theorem } from "../../kernel/theorem";
import { hasVariable, numberTree, powerTree, productTree, type Tree, withoutBrackets } from "../../syntax/tree";
import { flattened } from "../certificate/certificate";
import { evaluated, powersOf, type WrittenSigns } from "../certificate/written";
import type { Context } from "../logic/context";
import { restated } from "../logic/equations";
import { estimate } from "../logic/estimate";
import { byRoots, multiplied, type Ordered, ordered, productOf, raised, sumOf } from "../logic/rules";
import type { Sides } from "./cauchy-schwarz";

/** The sides' terms without those that they share. */
export function withoutCommonTerms({ larger, smaller }: Sides): [Tree[], Tree[]] {
  const [left, right] = [larger, smaller].map((side) =>
    flattened(side)
      .map(({ tree, scale }) => (Q.isOne(scale) ? tree : productTree([numberTree(scale, tree.span), tree], tree.span)))
      .map((tree) => ({ tree, value: evaluated(tree) }))
      .filter(({ value }) => !P.isZero(value)),
  );
  const own = left.filter(({ value }) => {
    const same = right.findIndex((other) => P.equals(other.value, value));
    if (same >= 0) right.splice(same, 1);
    return same < 0;
  });
  return [own.map(({ tree }) => tree), right.map(({ tree }) => tree)];
}

/** Compares two sums term by term, two products factor by factor, or two roots by what is under them. */
export function byParts(
  context: Context,
  signs: WrittenSigns,
  sides: Sides,
  compare: (sides: Sides) => Theorem | undefined,
): Theorem | undefined {
  const [left, right] = withoutCommonTerms(sides);
  const gap = P.subtract(evaluated(sides.larger), evaluated(sides.smaller));
  if (left.length !== right.length || left.length === 0) return undefined;
  if (left.length > 1) {
    const parts: Theorem[] = [];
    for (const [i, larger] of left.entries()) {
      const part = compare({ larger, smaller: right[i] });
      if (part === undefined) return undefined;
      parts.push(part);
    }
    return sumOf(parts);
  }
  const [larger, smaller] = [left[0], right[0]].map(withoutBrackets);
  if (larger.kind === "root" && smaller.kind === "root" && larger.index === smaller.index) {
    const inside = compare({ larger: larger.operand, smaller: smaller.operand });
    const [above, below] = [signs.of(larger), evaluated(smaller)];
    const powers =
      inside &&
      restated(context, inside, P.subtract(P.power(above.polynomial, larger.index), P.power(below, larger.index)));
    return powers && byRoots(powers, above, below, larger.index);
  }
  const product = byFactors(signs, larger, smaller, compare);
  return product && restated(context, product, gap);
}

/**
 * Numbers are shared out among the pairs of factors so that each is tight where all variables are 1, as in
 * (a + b)(b + c) ≥ 4√(ab)√(bc); the last pair takes what is left. A pair of denominators is compared the other way.
 */
function byFactors(
  signs: WrittenSigns,
  larger: Tree,
  smaller: Tree,
  compare: (sides: Sides) => Theorem | undefined,
): Theorem | undefined {
  const [left, right] = [larger, smaller].map(powersOf);
  const shared = left.filter((power) => {
    const same = hasVariable(power.tree)
      ? right.findIndex((other) => other.exponent === power.exponent && P.equals(other.base, power.base))
      : -1;
    if (same >= 0) right.splice(same, 1);
    return same >= 0;
  });
  const isNumber = ({ base }: { base: P.Polynomial }): boolean => base.variables.length === 0;
  const [own, others] = [
    left.filter((power) => !shared.includes(power) && !isNumber(power)),
    right.filter((power) => !isNumber(power)),
  ].map((list) => list.toSorted((a, b) => Math.sign(b.exponent) - Math.sign(a.exponent)));
  const [weight, otherWeight] = [left, right].map(
    (list) =>
      P.asConstant(
        evaluated(productTree(list.filter(isNumber).map(({ tree, exponent }) => powerTree(tree, exponent)))),
      ) ?? Q.ZERO,
  );
  if (own.length === 0 || Q.sign(weight) <= 0 || Q.sign(otherWeight) <= 0) return undefined;
  const whole = (list: typeof own): Tree =>
    productTree(list.map(({ tree, exponent }) => powerTree(tree, Math.abs(exponent))));
  const isPaired = own.length === others.length && own.every(({ exponent }, i) => exponent * others[i].exponent > 0);
  const sorts = [1, -1].map((sign) => [own, others].map((list) => list.filter(({ exponent }) => exponent * sign > 0)));
  const pairs = isPaired
    ? own.map((power, i) => [[power], [others[i]]])
    : sorts.filter(([a, b]) => a.length + b.length > 0);

  let rest = Q.divide(otherWeight, weight);
  const ones = new Map(freeVariables([evaluated(larger), evaluated(smaller)]).map((name) => [name, 1]));
  const factors: Ordered[] = [];
  for (const [i, [a, b]] of pairs.entries()) {
    const times =
      a.length === 1 &&
      b.length === 1 &&
      a[0].exponent === b[0].exponent &&
      (i < pairs.length - 1 || Q.isOne(rest) || (a[0].exponent === 2 && Q.sqrt(rest)))
        ? Math.abs(a[0].exponent)
        : 1;
    const [top, bottom] = times > 1 ? [a[0].tree, b[0].tree] : [whole(a), whole(b)];
    const divides = [...a, ...b][0].exponent < 0;
    // One pair with nothing taken off it would be the same question again.
    if (pairs.length === 1 && shared.length === 0 && times === 1 && !divides) return undefined;
    const tight = (estimate(evaluated(top), ones) / estimate(evaluated(bottom), ones)) ** (divides ? -1 : 1);
    const share =
      i === pairs.length - 1
        ? times === 2
          ? (Q.sqrt(rest) ?? rest)
          : rest
        : tight > 0 && tight < Infinity
          ? simplestNear(tight, 1e-9)
          : Q.ONE;
    rest = Q.divide(rest, Q.power(share, times));
    const scaledBy = (factor: Q.Rational, tree: Tree): Tree =>
      Q.isOne(factor) ? tree : productTree([numberTree(factor), tree]);
    const gap = compare(
      divides ? { larger: bottom, smaller: scaledBy(share, top) } : { larger: top, smaller: scaledBy(share, bottom) },
    );
    const below = signs.of(scaledBy(share, powerTree(bottom, divides ? -1 : 1)));
    if (gap === undefined || !implies(below.signs, GE)) return undefined;
    if (!divides) factors.push(raised(ordered(gap, below), times));
    else {
      // 1/A − c/B = (B − cA)·(1/A)·(1/B)
      const above = signs.of(powerTree(top, -1));
      factors.push(
        raised({ gap: productOf([gap, above, signs.of(powerTree(bottom, -1))]), larger: above, smaller: below }, times),
      );
    }
  }
  const common = signs.of(
    productTree([numberTree(weight), ...shared.map(({ tree, exponent }) => powerTree(tree, exponent))]),
  );
  return Theorem.product(common, multiplied(factors).gap);
}
