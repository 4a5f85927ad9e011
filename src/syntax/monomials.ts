import * as Z from "../algebra/integer";
import { totalDegree } from "../algebra/monomial";
import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import { LIMITS } from "./limits";
import type { Tree } from "./tree";

/** Far inside the limit on coefficients, so that nothing read here needs an estimate. */
const LARGE = 10n ** 100n;

/**
 * Σ trees = sum + Σ others, where `sum` adds up those that are plain monomials, such as -3*x**2*y/2.
 *
 * A shortcut for the commonest text, which builds no polynomial for each factor. It never refuses: whatever is unusual,
 * faulty or near a limit is left among the others, for the general rules.
 */
export function addMonomials(trees: readonly Tree[]): { sum: Polynomial; others: Tree[] } {
  const names: string[] = [];
  const terms: { exponents: number[]; coefficient: Rational }[] = [];
  const others: Tree[] = [];
  for (const tree of trees) {
    const exponents = names.map(() => 0);
    const coefficient = coefficientOf(tree, names, exponents);
    if (coefficient === undefined || totalDegree(exponents) > LIMITS.degree) others.push(tree);
    else terms.push({ exponents, coefficient });
  }
  for (const { exponents } of terms) while (exponents.length < names.length) exponents.push(0);
  return { sum: P.fromTerms(names, terms), others };
}

/** If the tree is a plain monomial, its coefficient. Its powers are added to `exponents`, which runs beside `names`. */
function coefficientOf(tree: Tree, names: string[], exponents: number[]): Rational | undefined {
  switch (tree.kind) {
    case "number":
      return tree.value;
    case "reciprocal": {
      const { operand } = tree;
      return operand.kind === "number" && !Q.isZero(operand.value) ? Q.divide(Q.ONE, operand.value) : undefined;
    }
    case "variable":
      raise(tree.name, 1, names, exponents);
      return Q.ONE;
    case "power": {
      const { base, exponent } = tree;
      if (base.kind !== "variable" || exponent.kind !== "number") return undefined;
      if (!Q.isInteger(exponent.value) || exponent.value.numerator < 0n) return undefined;
      raise(base.name, Number(exponent.value.numerator), names, exponents);
      return Q.ONE;
    }
    case "negation": {
      const coefficient = coefficientOf(tree.operand, names, exponents);
      return coefficient && Q.negate(coefficient);
    }
    case "product": {
      let product = Q.ONE;
      for (const factor of tree.factors) {
        const coefficient = coefficientOf(factor, names, exponents);
        if (coefficient === undefined) return undefined;
        product = Q.multiply(product, coefficient);
        if (Z.abs(product.numerator) > LARGE || product.denominator > LARGE) return undefined;
      }
      return product;
    }
    default:
      return undefined;
  }
}

function raise(name: string, exponent: number, names: string[], exponents: number[]): void {
  const index = names.indexOf(name);
  if (index >= 0) exponents[index] += exponent;
  else {
    names.push(name);
    exponents.push(exponent);
  }
}
