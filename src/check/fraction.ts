import * as P from "../algebra/polynomial";
import * as Q from "../algebra/rational";
import { exponentOf } from "../syntax/evaluate";
import { type Factor, productOf } from "../syntax/product";
import { refuse } from "../syntax/refusal";
import { hasVariable, type Span, someNode, type Tree } from "../syntax/tree";

/** numerator / Π denominator, where the numerator divides by numbers only. */
export interface Fraction {
  readonly numerator: Tree;
  readonly denominator: readonly Factor[];
}

function dividesByVariable(tree: Tree): boolean {
  return someNode(tree, (node) => node.kind === "reciprocal" && hasVariable(node.operand));
}

/**
 * Brings an expression over one denominator, on the tree, so that squares stay visible as squares.
 * Denominators are matched as they were written and never factored. Call it inside `attempt`.
 */
export function fractionOf(tree: Tree): Fraction {
  if (!dividesByVariable(tree)) return { numerator: tree, denominator: [] };
  const { span } = tree;
  switch (tree.kind) {
    case "group":
    case "negation": {
      const { numerator, denominator } = fractionOf(tree.operand);
      return { numerator: { ...tree, operand: numerator }, denominator };
    }
    case "reciprocal": {
      const inner = fractionOf(tree.operand);
      const { weight, factors } = productOf(inner.numerator);
      if (Q.isZero(weight) || factors.some(({ base }) => P.isZero(base))) {
        refuse("not-polynomial", "This divides by zero.", span);
      }
      const scale: Tree[] = Q.isOne(weight) ? [] : [numberTree(Q.divide(Q.ONE, weight), span)];
      return { numerator: times(scale, inner.denominator, span), denominator: factors };
    }
    case "product": {
      const parts = tree.factors.map(fractionOf);
      const numerators = parts.map(({ numerator }) => numerator).filter((part) => !isOne(part));
      return { numerator: times(numerators, [], span), denominator: merged(parts, (a, b) => a + b) };
    }
    case "power": {
      const k = exponentOf(tree.exponent);
      if (k < 1) refuse("not-polynomial", "Write this as a fraction, with a positive exponent.", span);
      const { numerator, denominator } = fractionOf(tree.base);
      const raised = denominator.map((factor) => ({ ...factor, exponent: factor.exponent * k }));
      return { numerator: { ...tree, base: numerator }, denominator: raised };
    }
    case "sum": {
      const parts = tree.terms.map(fractionOf);
      const common = merged(parts, Math.max);
      const terms = parts.map(({ numerator, denominator }) => {
        const missing = common.map((factor) => {
          const own = denominator.find(({ base }) => P.equals(base, factor.base));
          return { ...factor, exponent: factor.exponent - (own?.exponent ?? 0) };
        });
        return times([numerator], missing, numerator.span);
      });
      return { numerator: { ...tree, terms }, denominator: common };
    }
    default:
      return { numerator: tree, denominator: [] };
  }
}

function merged(parts: readonly Fraction[], combine: (a: number, b: number) => number): Factor[] {
  const factors: Factor[] = [];
  for (const factor of parts.flatMap(({ denominator }) => denominator)) {
    const same = factors.findIndex(({ base }) => P.equals(base, factor.base));
    if (same < 0) factors.push(factor);
    else factors[same] = { ...factors[same], exponent: combine(factors[same].exponent, factor.exponent) };
  }
  return factors;
}

/** Π trees · Π factors, as a tree. */
export function times(trees: readonly Tree[], factors: readonly Factor[], span: Span): Tree {
  const powers = factors.flatMap(({ tree, exponent }): Tree[] => {
    if (exponent < 2) return exponent === 1 ? [tree] : [];
    return [{ kind: "power", base: tree, exponent: numberTree(Q.of(exponent), tree.span), span: tree.span }];
  });
  const all = [...trees, ...powers];
  if (all.length > 1) return { kind: "product", factors: all, span };
  return all[0] ?? numberTree(Q.ONE, span);
}

function numberTree(value: Q.Rational, span: Span): Tree {
  if (Q.sign(value) < 0) return { kind: "negation", operand: numberTree(Q.negate(value), span), span };
  return { kind: "number", value, span };
}

function isOne(tree: Tree): boolean {
  return tree.kind === "number" && Q.isOne(tree.value);
}
