import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import * as Atoms from "../kernel/atoms";
import { domainOf } from "../kernel/normal-form";
import { type Fact, implies, NE } from "../kernel/signs";
import { signsOfValue } from "../kernel/values";
import { boundedProduct, boundedSum, type Power, requireWithin } from "./limits";
import { addMonomials } from "./monomials";
import { refuse } from "./refusal";
import { numberTree, type Span, type Tree } from "./tree";

/** What must hold for an expression to have a value: a denominator is not 0, or a radicand is not negative. */
export interface Condition extends Fact {
  /** The denominator or the radicand, as written. */
  readonly tree: Tree;
}

/**
 * The value of a tree, within the size limits. Call it inside `attempt`. With `domain`, quotients, roots, absolute
 * values and extrema become atoms, and their conditions are added to it, inner ones first. Without, they are refused.
 */
export function polynomialOf(tree: Tree, domain?: Condition[]): Polynomial {
  switch (tree.kind) {
    case "number":
      return P.constant(tree.value);
    case "variable":
      return P.variable(tree.name);
    case "group":
      return polynomialOf(tree.operand, domain);
    case "negation":
      return P.negate(polynomialOf(tree.operand, domain));
    case "sum": {
      const addTerms = (terms: readonly Tree[]): Polynomial => {
        const { sum, others } = addMonomials(terms);
        return P.sum([sum, ...others.map((other) => polynomialOf(other, domain))]);
      };
      return boundedSum(tree.terms, addTerms, tree.span);
    }
    case "product":
    case "reciprocal":
    case "power":
      return boundedProduct(
        writtenFactors(tree, domain !== undefined).map((factor) => powerOf(factor, domain)),
        tree.span,
      );
    default:
      if (domain !== undefined) return atomFor(tree, domain);
      if (tree.kind === "root") refuse("irrational", "A root can't stand here: all must be rational.", tree.span);
      refuse("not-polynomial", "This is no polynomial.", tree.span);
  }
}

function atomFor(tree: Tree & { kind: "root" | "abs" | "max" | "min" }, domain: Condition[]): Polynomial {
  if ("terms" in tree) {
    const values = tree.terms.map((term) => polynomialOf(term, domain));
    return tree.kind === "max" ? Atoms.max(values) : P.negate(Atoms.max(values.map(P.negate)));
  }
  const inner = polynomialOf(tree.operand, domain);
  if (tree.kind !== "root") return Atoms.abs(inner);
  requireWithin("rootIndex", tree.index, tree.span);
  const { content } = P.splitContent(inner);
  const radicand = P.isZero(inner) ? inner : P.scale(inner, Q.divide(Q.ONE, Q.abs(content)));
  for (const fact of domainOf({ kind: "root", index: tree.index, of: [radicand] })) {
    if (!isPossible(fact, tree.operand, domain))
      refuse("irrational", "The root of a negative number is not real.", tree.span);
  }
  return Atoms.root(inner, tree.index);
}

/** Adds the condition, unless it is about a number, which settles it. */
function isPossible(fact: Fact, tree: Tree, domain: Condition[]): boolean {
  const signs = signsOfValue(fact.polynomial);
  if (!implies(signs, fact.signs)) domain.push({ ...fact, tree });
  return (signs & fact.signs) !== 0;
}

/** tree^exponent, where the tree is no product, quotient, negation or group. */
export interface WrittenFactor {
  readonly tree: Tree;
  readonly exponent: number;
  /** The innermost division by it. In 1/(1/x) the exponent is 1, and still x must not be 0. */
  readonly division?: Span;
}

/** The factors as they were written. Nothing is factored. With `allowsRoots`, x^(2/3) is the square of a cube root. */
export function writtenFactors(tree: Tree, allowsRoots = true): WrittenFactor[] {
  const factors: WrittenFactor[] = [];
  const visit = (node: Tree, exponent: number, division?: Span): void => {
    // Past 2⁵³ a float loses the exponent's parity, which decides the sign of (−1)ⁿ.
    if (!Number.isSafeInteger(exponent)) requireWithin("degree", Infinity, node.span);
    if (node.kind === "group") visit(node.operand, exponent, division);
    else if (node.kind === "reciprocal") visit(node.operand, -exponent, node.span);
    else if (node.kind === "product") for (const factor of node.factors) visit(factor, exponent, division);
    else if (node.kind === "negation") {
      factors.push({ tree: { kind: "number", value: Q.MINUS_ONE, span: node.span }, exponent });
      visit(node.operand, exponent, division);
    } else if (node.kind === "power") {
      const { numerator, denominator } = allowsRoots
        ? rationalExponent(node.exponent)
        : Q.of(exponentOf(node.exponent));
      const { base: operand, span } = node;
      const base: Tree = denominator === 1n ? operand : { kind: "root", operand, index: Number(denominator), span };
      // Even in x⁰ the base must have a value.
      if (numerator === 0n)
        factors.push({ tree: { kind: "sum", terms: [base, numberTree(Q.ZERO)], span }, exponent: 0 });
      else visit(base, exponent * Number(numerator), numerator < 0n ? span : division);
    } else factors.push({ tree: node, exponent, division });
  };
  visit(tree, 1);
  return factors;
}

function powerOf({ tree, exponent, division }: WrittenFactor, domain: Condition[] | undefined): Power {
  const base = polynomialOf(tree, domain);
  if (division === undefined) return { base, exponent };
  if (base.variables.length > 0 && domain === undefined) {
    refuse("not-polynomial", "Dividing by a variable doesn't give a polynomial.", division);
  }
  const parts = base.terms.length === 1 ? base.variables.map(P.variable) : [P.splitContent(base).primitive];
  if (!parts.every((polynomial) => isPossible({ polynomial, signs: NE }, tree, domain ?? []))) {
    refuse("not-polynomial", "This divides by zero.", division);
  }
  return exponent < 0 ? { base: Atoms.inverse(base), exponent: -exponent } : { base, exponent };
}

function rationalExponent(tree: Tree): Rational {
  const value = tree.kind === "number" ? tree.value : P.asConstant(polynomialOf(tree));
  return value ?? refuse("not-polynomial", "An exponent can't hold a variable.", tree.span);
}

/** The integer that an exponent denotes. It may be negative. */
export function exponentOf(tree: Tree): number {
  const value = rationalExponent(tree);
  if (!Q.isInteger(value)) refuse("irrational", `The exponent ${Q.toText(value)} is not a whole number.`, tree.span);
  const exponent = Number(value.numerator);
  if (!Number.isSafeInteger(exponent)) requireWithin("degree", Infinity, tree.span);
  return exponent;
}
