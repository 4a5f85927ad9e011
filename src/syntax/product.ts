import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import { exponentOf, polynomialOf } from "./evaluate";
import { boundedProduct, type Power, requireWithin } from "./limits";
import { type Tree, withoutBrackets } from "./tree";

/** base^exponent, and where the base was written. */
export interface Factor extends Power {
  readonly tree: Tree;
}

/** weight·Π factors. No two factors have the same base, and a constant is a factor only under an even exponent. */
export interface Product {
  readonly weight: Rational;
  readonly factors: readonly Factor[];
}

/** weight·tree, taken apart into the factors that were written. Nothing is factored. Call it inside `attempt`. */
export function productOf(tree: Tree, weight: Rational = Q.ONE): Product {
  const constants: Power[] = [{ base: P.constant(weight), exponent: 1 }];
  const factors: Factor[] = [];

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
    else if (inner.kind === "negation") {
      if (exponent % 2 === 1) constants.push({ base: P.constant(Q.MINUS_ONE), exponent: 1 });
      visit(inner.operand, exponent);
    } else if (inner.kind === "product") {
      for (const factor of inner.factors) visit(factor, exponent);
    } else include(polynomialOf(inner), exponent, node);
  };

  visit(tree, 1);
  return { weight: P.asConstant(boundedProduct(constants, tree.span)) ?? Q.ZERO, factors };
}

function isSum({ tree }: Factor): boolean {
  return withoutBrackets(tree).kind === "sum";
}

/** The product as a number times one sum, like 2·(x² + y²), if that is all it is. */
export function asScaledSum({ weight, factors }: Product): { weight: Rational; sum: Tree } | undefined {
  const [sum, another] = factors.filter(({ base }) => base.variables.length > 0);
  if (sum === undefined || another !== undefined || sum.exponent !== 1 || !isSum(sum)) return undefined;
  const constants = factors.filter((factor) => factor !== sum);
  const scale = P.asConstant(boundedProduct(constants, sum.tree.span)) ?? Q.ZERO;
  return { weight: Q.multiply(weight, scale), sum: sum.tree };
}
