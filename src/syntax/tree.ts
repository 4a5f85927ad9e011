import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";

/** UTF-16 offsets into the text as it was given, end excluded. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/**
 * An expression as written, with nothing simplified, so that its form can be judged apart from its value.
 * `a - b` is a sum with a negation, `a / b` a product with a reciprocal, and brackets stay as groups.
 * Sums and products are flat lists, so a tree is only as deep as its brackets and exponents.
 */
export type Tree = { readonly span: Span } & (
  | { readonly kind: "number"; readonly value: Rational }
  | { readonly kind: "variable"; readonly name: string }
  | { readonly kind: "sum"; readonly terms: readonly Tree[] }
  | { readonly kind: "product"; readonly factors: readonly Tree[] }
  | { readonly kind: "power"; readonly base: Tree; readonly exponent: Tree }
  | { readonly kind: "negation" | "reciprocal"; readonly operand: Tree }
  | { readonly kind: "abs"; readonly operand: Tree }
  /** With `name`, the operand is what a name such as f or LHS stands for. */
  | { readonly kind: "group"; readonly operand: Tree; readonly name?: string }
  | { readonly kind: "root"; readonly operand: Tree; readonly index: number }
  | { readonly kind: "max" | "min"; readonly terms: readonly Tree[] }
);

export type Relation = "=" | ">=" | "<=" | ">" | "<" | "!=";

export interface Comparison {
  readonly left: Tree;
  readonly relation: Relation;
  readonly right: Tree;
}

export function childrenOf(tree: Tree): readonly Tree[] {
  switch (tree.kind) {
    case "number":
    case "variable":
      return [];
    case "sum":
    case "max":
    case "min":
      return tree.terms;
    case "product":
      return tree.factors;
    case "power":
      return [tree.base, tree.exponent];
    default:
      return [tree.operand];
  }
}

export function mapChildren(tree: Tree, change: (child: Tree) => Tree): Tree {
  if ("terms" in tree) return { ...tree, terms: tree.terms.map(change) };
  if ("factors" in tree) return { ...tree, factors: tree.factors.map(change) };
  if ("operand" in tree) return { ...tree, operand: change(tree.operand) };
  return tree.kind === "power" ? { ...tree, base: change(tree.base), exponent: change(tree.exponent) } : tree;
}

/** The tree with each listed variable replaced, all at once. A name for a part that changed no longer fits it. */
export function replaced(tree: Tree, images: ReadonlyMap<string, (span: Span) => Tree>): Tree {
  if (tree.kind === "variable") return images.get(tree.name)?.(tree.span) ?? tree;
  const copy = mapChildren(tree, (child) => replaced(child, images));
  return copy.kind === "group" && images.size > 0 ? { ...copy, name: undefined } : copy;
}

/** For a tree that is used where it was not written. */
export function placedAt(tree: Tree, span: Span): Tree {
  return mapChildren({ ...tree, span }, (child) => placedAt(child, span));
}

export function nodeCount(tree: Tree): number {
  return childrenOf(tree).reduce((count, child) => count + nodeCount(child), 1);
}

export function someNode(tree: Tree, test: (node: Tree) => boolean): boolean {
  return test(tree) || childrenOf(tree).some((child) => someNode(child, test));
}

export function hasVariable(tree: Tree): boolean {
  return someNode(tree, ({ kind }) => kind === "variable");
}

/** The names written in the tree, even those that cancel. */
export function namesIn(tree: Tree, names = new Set<string>()): Set<string> {
  if (tree.kind === "variable") names.add(tree.name);
  for (const child of childrenOf(tree)) namesIn(child, names);
  return names;
}

export function withoutBrackets(tree: Tree): Tree {
  return tree.kind === "group" ? withoutBrackets(tree.operand) : tree;
}

export function spanning(first: Span, last: Span): Span {
  return { start: first.start, end: last.end };
}

/** From the first of some trees or tokens to the last. */
export function spanOf(items: readonly { readonly span: Span }[]): Span {
  return spanning(items[0].span, items[items.length - 1].span);
}

export function isWrittenZero(tree: Tree): boolean {
  return tree.kind === "number" && tree.value.numerator === 0n;
}

export const NOWHERE: Span = { start: 0, end: 0 };

export function numberTree(value: Rational, span = NOWHERE): Tree {
  return Q.sign(value) < 0 ? negated(numberTree(Q.negate(value), span)) : { kind: "number", value, span };
}

export function negated(operand: Tree): Tree {
  return { kind: "negation", operand, span: operand.span };
}

export function sumTree(terms: readonly Tree[], span = NOWHERE): Tree {
  return terms.length > 1 ? { kind: "sum", terms, span } : (terms[0] ?? numberTree(Q.ZERO, span));
}

export function productTree(factors: readonly Tree[], span = NOWHERE): Tree {
  return factors.length > 1 ? { kind: "product", factors, span } : (factors[0] ?? numberTree(Q.ONE, span));
}

/** A negative exponent gives a reciprocal. */
export function powerTree(base: Tree, exponent: number): Tree {
  const { span } = base;
  if (exponent < 0) return { kind: "reciprocal", operand: powerTree(base, -exponent), span };
  return exponent === 1 ? base : { kind: "power", base, exponent: numberTree(Q.of(exponent), span), span };
}

/** left − right, or just `left` when the right side is a written 0. */
export function difference(left: Tree, right: Tree): Tree {
  if (isWrittenZero(right)) return left;
  const span = { start: Math.min(left.span.start, right.span.start), end: Math.max(left.span.end, right.span.end) };
  return { kind: "sum", terms: [left, negated(right)], span };
}
