import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import { boundedProduct, boundedSum, type Power, requireWithin } from "./limits";
import { addMonomials } from "./monomials";
import { refuse } from "./refusal";
import { type Span, someNode, type Tree } from "./tree";

/** The polynomial that a tree denotes, within the size limits. Call it inside `attempt`. */
export function polynomialOf(tree: Tree): Polynomial {
  switch (tree.kind) {
    case "number":
      return P.constant(tree.value);
    case "variable":
      return P.variable(tree.name);
    case "group":
      return polynomialOf(tree.operand);
    case "negation":
      return P.negate(polynomialOf(tree.operand));
    case "reciprocal":
      return reciprocal(polynomialOf(tree.operand), tree.span);
    case "sum":
      return boundedSum(tree.terms, addTerms, tree.span);
    case "product":
    case "power":
    case "root":
      if (someNode(tree, isRoot)) return rationalValue(surdOf(tree), tree);
      return boundedProduct(tree.kind === "product" ? tree.factors.map(powerOf) : [powerOf(tree)], tree.span);
  }
}

function addTerms(terms: readonly Tree[]): Polynomial {
  const { sum, others } = addMonomials(terms);
  return P.sum([sum, ...others.map(polynomialOf)]);
}

export function isRoot(tree: Tree): boolean {
  return tree.kind === "root";
}

/** The integer that an exponent denotes. It may be negative. */
export function exponentOf(tree: Tree): number {
  const value = tree.kind === "number" ? tree.value : P.asConstant(polynomialOf(tree));
  if (value === undefined) refuse("not-polynomial", "An exponent can't hold a variable.", tree.span);
  if (!Q.isInteger(value)) refuse("irrational", `The exponent ${Q.toText(value)} is not a whole number.`, tree.span);
  const exponent = Number(value.numerator);
  // Past 2⁵³ a float loses the exponent's parity, which decides the sign of (−1)ⁿ.
  if (!Number.isSafeInteger(exponent)) requireWithin("degree", Infinity, tree.span);
  return exponent;
}

function powerOf(tree: Tree): Power {
  if (tree.kind !== "power") return { base: polynomialOf(tree), exponent: 1 };
  return raised(polynomialOf(tree.base), exponentOf(tree.exponent), tree.span);
}

function raised(base: Polynomial, exponent: number, span: Span): Power {
  return exponent < 0 ? { base: reciprocal(base, span), exponent: -exponent } : { base, exponent };
}

function reciprocal(divisor: Polynomial, span: Span): Polynomial {
  const value = P.asConstant(divisor);
  if (value === undefined) refuse("not-polynomial", "Dividing by a variable doesn't give a polynomial.", span);
  if (Q.isZero(value)) refuse("not-polynomial", "This divides by zero.", span);
  return P.constant(Q.divide(Q.ONE, value));
}

/** √radicand · polynomial, with radicand > 0: enough to square (√2·x − √2·y) without leaving Q. */
export interface Surd {
  readonly radicand: Rational;
  readonly polynomial: Polynomial;
}

export function surdOf(tree: Tree): Surd {
  switch (tree.kind) {
    case "number":
    case "variable":
      return { radicand: Q.ONE, polynomial: polynomialOf(tree) };
    case "root": {
      const radicand = P.asConstant(polynomialOf(tree.operand));
      if (radicand === undefined) refuse("not-polynomial", "The root of a variable is no polynomial.", tree.span);
      if (Q.sign(radicand) < 0) refuse("irrational", "The root of a negative number is not real.", tree.span);
      return Q.isZero(radicand) ? { radicand: Q.ONE, polynomial: P.ZERO } : { radicand, polynomial: P.ONE };
    }
    case "group":
      return surdOf(tree.operand);
    case "negation": {
      const { radicand, polynomial } = surdOf(tree.operand);
      return { radicand, polynomial: P.negate(polynomial) };
    }
    case "reciprocal":
      return surdProduct([[surdOf(tree.operand), -1]], tree.span);
    case "power":
      return surdProduct([[surdOf(tree.base), exponentOf(tree.exponent)]], tree.span);
    case "product":
      return surdProduct(
        tree.factors.map((factor) => [surdOf(factor), 1]),
        tree.span,
      );
    case "sum": {
      // √r·p + √s·q = √r·(p + √(s/r)·q), which needs s/r to be a square.
      const parts = tree.terms.map(surdOf);
      const { radicand } = parts[0];
      const terms = parts.map((part) => rationalValue({ ...part, radicand: Q.divide(part.radicand, radicand) }, tree));
      return { radicand, polynomial: boundedSum(terms, P.sum, tree.span) };
    }
  }
}

function surdProduct(factors: readonly (readonly [Surd, number])[], span: Span): Surd {
  const product = (part: (surd: Surd) => Polynomial): Polynomial =>
    boundedProduct(
      factors.map(([surd, exponent]) => raised(part(surd), exponent, span)),
      span,
    );
  return {
    radicand: product(({ radicand }) => P.constant(radicand)).terms[0].coefficient,
    polynomial: product(({ polynomial }) => polynomial),
  };
}

export function rationalValue({ radicand, polynomial }: Surd, { span }: Tree): Polynomial {
  const root = Q.sqrt(radicand);
  if (root === undefined) {
    refuse("irrational", "This is irrational. A square root can only stand as a factor inside a square.", span);
  }
  return P.scale(polynomial, root);
}
