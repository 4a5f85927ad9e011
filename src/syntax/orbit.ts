import { refuse } from "./refusal";
import { childrenOf, type Span, type Tree } from "./tree";

/** The size of `orbitOf`'s result. Nested symmetric sums multiply in size, so it is counted before it is made. */
export function orbitSize(term: Tree, variables: readonly string[], over: "cyc" | "sym"): number {
  const copies = over === "cyc" ? variables.length : variables.reduce((count, _, i) => count * (i + 1), 1);
  return copies * nodeCount(term);
}

/** The copies of `term` under every rotation or every permutation of the variables. They all point at `span`. */
export function orbitOf(term: Tree, variables: readonly string[], over: "cyc" | "sym", span: Span): Tree[] {
  if (variables.length === 0) refuse("syntax", "The polynomial has no variables to sum over.", span);
  const arrangements = over === "cyc" ? rotations(variables) : permutations(variables);
  return arrangements.map((images) => renamed(term, new Map(variables.map((name, i) => [name, images[i]]))));
}

function nodeCount(tree: Tree): number {
  return childrenOf(tree).reduce((count, child) => count + nodeCount(child), 1);
}

function rotations(items: readonly string[]): string[][] {
  return items.map((_, i) => [...items.slice(i), ...items.slice(0, i)]);
}

function permutations(items: readonly string[]): string[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((first, i) => permutations(items.toSpliced(i, 1)).map((rest) => [first, ...rest]));
}

function renamed(tree: Tree, images: ReadonlyMap<string, string>): Tree {
  switch (tree.kind) {
    case "number":
      return tree;
    case "variable":
      return { ...tree, name: images.get(tree.name) ?? tree.name };
    case "sum":
      return { ...tree, terms: tree.terms.map((term) => renamed(term, images)) };
    case "product":
      return { ...tree, factors: tree.factors.map((factor) => renamed(factor, images)) };
    case "power":
      return { ...tree, base: renamed(tree.base, images), exponent: renamed(tree.exponent, images) };
    default:
      return { ...tree, operand: renamed(tree.operand, images) };
  }
}
