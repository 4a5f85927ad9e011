import type { Rational } from "../algebra/rational";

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
  | { readonly kind: "negation" | "reciprocal" | "group" | "root"; readonly operand: Tree }
);

export function childrenOf(tree: Tree): readonly Tree[] {
  switch (tree.kind) {
    case "number":
    case "variable":
      return [];
    case "sum":
      return tree.terms;
    case "product":
      return tree.factors;
    case "power":
      return [tree.base, tree.exponent];
    default:
      return [tree.operand];
  }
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
