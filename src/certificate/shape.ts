import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import { exponentOf, isRoot, polynomialOf, rationalValue, surdOf } from "../syntax/evaluate";
import { boundedProduct, type Power, requireRoomFor, requireWithin } from "../syntax/limits";
import { attempt, type RefusalReason } from "../syntax/refusal";
import { type Span, someNode, type Tree, withoutBrackets } from "../syntax/tree";
import type { Square } from "./squares";

/** A square, and the summand of the text that it was read from. */
export interface WrittenSquare extends Square {
  readonly span: Span;
}

export type FaultReason = RefusalReason | "negative-weight" | "zero-weight" | "odd-power";

export interface Fault {
  readonly reason: FaultReason;
  readonly message: string;
  readonly span: Span;
}

/** One summand of the flattened certificate. */
export type Summand =
  | { readonly kind: "square"; readonly square: WrittenSquare; readonly span: Span }
  | { readonly kind: "fault"; readonly fault: Fault; readonly span: Span };

/** base^exponent as written. */
export interface Factor extends Power {
  readonly tree: Tree;
}

/** weight·Π factors, where no two factors have the same base, and a constant factor has an even exponent. */
export interface Product {
  readonly weight: Rational;
  readonly factors: readonly Factor[];
}

export const EMPTY_PRODUCT: Product = { weight: Q.ONE, factors: [] };

/**
 * Reads the summands off a tree, judging its form only: nothing is factored or regrouped.
 *
 * A mistake here can't forge a proof. The verifier accepts only when the squares returned, whatever their relation
 * to the text, have positive weights and expand to f.
 */
export function summandsOf(tree: Tree, strict: boolean): Summand[] {
  const summands: Summand[] = [];
  const visit = (node: Tree, outer: Product): void => {
    const inner = withoutBrackets(node);
    if (inner.kind === "sum") {
      for (const term of inner.terms) visit(term, outer);
      return;
    }
    const reading = attempt(() => {
      requireWithin("terms", summands.length, node.span);
      const product = multiplyIn(outer, node);
      const odd = product.factors.filter(({ exponent }) => exponent % 2 === 1);
      if (odd.length === 0) summands.push(weighted(product, node.span));
      else if (odd.every(isSum) && (!strict || isScaledSum(product))) distribute(product, odd[0], node.span);
      else summands.push(oddPower(odd.find((factor) => !isSum(factor)) ?? odd[0], node.span));
    });
    if (!reading.ok) summands.push({ kind: "fault", fault: reading.refusal, span: node.span });
  };

  /** c·(p² + q²) is c·p² + c·q². If a term of the sum is no square, the odd power of the sum is the fault. */
  const distribute = (product: Product, sum: Factor, span: Span): void => {
    const first = summands.length;
    visit(sum.tree, withoutOne(product, sum));
    if (
      !isScaledSum(product) &&
      summands.slice(first).some((summand) => summand.kind === "fault" && summand.fault.reason !== "too-large")
    ) {
      summands.length = first;
      summands.push(oddPower(sum, span));
    }
  };

  visit(tree, EMPTY_PRODUCT);
  return summands;
}

export function isSum({ tree }: Factor): boolean {
  return withoutBrackets(tree).kind === "sum";
}

/** A number times one sum, which is the only product of a sum that strict syntax flattens. */
function isScaledSum({ factors }: Product): boolean {
  const varying = factors.filter(({ base }) => base.variables.length > 0);
  return varying.length === 1 && varying[0].exponent === 1;
}

export function withoutOne({ weight, factors }: Product, removed: Factor): Product {
  const lowered = factors.map((factor) => (factor === removed ? { ...factor, exponent: factor.exponent - 1 } : factor));
  return { weight, factors: lowered.filter(({ exponent }) => exponent > 0) };
}

/** outer·tree, with the tree taken apart into its written factors. Call it inside `attempt`. */
export function multiplyIn(outer: Product, tree: Tree): Product {
  const constants: Power[] = [{ base: P.constant(outer.weight), exponent: 1 }];
  const factors = [...outer.factors];

  const include = (base: Polynomial, exponent: number, node: Tree): void => {
    const same = factors.findIndex((factor) => P.equals(factor.base, base));
    if (base.variables.length === 0 && exponent % 2 === 1) constants.push({ base, exponent });
    else if (same < 0) factors.push({ base, exponent, tree: node });
    else factors[same] = { ...factors[same], exponent: factors[same].exponent + exponent };
  };

  const visit = (node: Tree, exponent: number): void => {
    if (!Number.isSafeInteger(exponent)) requireWithin("degree", Infinity, node.span);
    const inner = withoutBrackets(node);
    const raisedTo = inner.kind === "power" ? exponentOf(inner.exponent) : 0;
    if (inner.kind === "power" && raisedTo > 0) visit(inner.base, exponent * raisedTo);
    else if (inner.kind === "product" && !someNode(inner, isRoot))
      for (const factor of inner.factors) visit(factor, exponent);
    else if (inner.kind === "negation") {
      include(P.constant(Q.MINUS_ONE), exponent, node);
      visit(inner.operand, exponent);
    } else if (exponent % 2 === 0 && someNode(inner, isRoot)) {
      // (√r·p)^2k = r^k·p^2k
      const { radicand, polynomial } = surdOf(inner);
      constants.push({ base: P.constant(radicand), exponent: exponent / 2 });
      include(polynomial, exponent, node);
    } else if (inner.kind === "product") visitWithRoots(inner, exponent);
    else include(polynomialOf(inner), exponent, node);
  };

  /** Loose roots, as in √2·√2·x², must cancel among themselves. */
  const visitWithRoots = (product: Tree & { kind: "product" }, exponent: number): void => {
    const loose = product.factors.filter((factor) => someNode(factor, isRoot) && !someNode(factor, isVariable));
    const together: Tree = { ...product, factors: loose };
    include(rationalValue(surdOf(together), loose[0] ?? product), exponent, product);
    for (const factor of product.factors) if (!loose.includes(factor)) visit(factor, exponent);
  };

  visit(tree, 1);
  return { weight: P.asConstant(boundedProduct(constants, tree.span)) ?? Q.ZERO, factors };
}

function isVariable({ kind }: Tree): boolean {
  return kind === "variable";
}

/** Requires even exponents. Call it inside `attempt`. */
export function weighted({ weight, factors }: Product, span: Span): Summand {
  if (Q.sign(weight) <= 0) {
    const reason = Q.isZero(weight) ? "zero-weight" : "negative-weight";
    const message = `The weight is ${Q.toText(weight).replace("-", "−")}, and every weight must be positive.`;
    return { kind: "fault", fault: { reason, message, span }, span };
  }
  requireRoomFor(factors, span);
  const base = P.product(factors.map(({ base, exponent }) => P.power(base, exponent / 2)));
  return { kind: "square", square: { weight, base, span }, span };
}

export function oddPower({ tree, exponent }: Factor, span: Span): Summand {
  const power = exponent === 1 ? "is not squared" : `has the odd power ${exponent}`;
  const message = `This factor ${power}, so the summand is not a square.`;
  return { kind: "fault", fault: { reason: "odd-power", message, span: tree.span }, span };
}
