import { exponentOf } from "../syntax/evaluate";
import { someNode, type Tree, withoutBrackets } from "../syntax/tree";

/** base^exponent as written, where the base is a number, a variable or a sum. */
export interface WrittenFactor {
  readonly base: Tree;
  readonly exponent: number;
}

/** The summands as written. Brackets around a sum are opened, unless a sign or a factor stands before them. */
export function writtenSummands(tree: Tree): Tree[] {
  const inner = withoutBrackets(tree);
  return inner.kind === "sum" ? inner.terms.flatMap(writtenSummands) : [inner];
}

/** The factors as written, up to sign, with powers of products shared out. Requires a tree that has a value. */
export function writtenFactors(tree: Tree, exponent = 1): WrittenFactor[] {
  if (exponent === 0) return [];
  switch (tree.kind) {
    case "group":
    case "negation":
      return writtenFactors(tree.operand, exponent);
    case "reciprocal":
      return writtenFactors(tree.operand, -exponent);
    case "product":
      return tree.factors.flatMap((factor) => writtenFactors(factor, exponent));
    case "power":
      return writtenFactors(tree.base, exponent * exponentOf(tree.exponent));
    default:
      return [{ base: tree, exponent }];
  }
}

export function mentions(tree: Tree, name: string): boolean {
  return someNode(tree, (node) => node.kind === "variable" && node.name === name);
}

/** Splits a product into name^power and the other factors, whose sums may still hold the name. */
export function splitPower(factors: readonly WrittenFactor[], name: string): { power: number; rest: WrittenFactor[] } {
  const isPower = ({ base }: WrittenFactor): boolean => base.kind === "variable" && base.name === name;
  return {
    power: factors.filter(isPower).reduce((total, { exponent }) => total + exponent, 0),
    rest: factors.filter((factor) => !isPower(factor)),
  };
}
