import { requireWithin } from "../limits";
import type { TypedGrammar } from "../parser";
import { refuse } from "../refusal";
import type { Token } from "../token";
import { childrenOf, namesIn, spanning, spanOf, type Tree } from "../tree";

/** The variables that \sum_{cyc} runs over. */
export interface Cycle {
  readonly variables: readonly string[];
  /** The text leaves room for another choice, as when one of them may be a parameter. */
  readonly isGuessed: boolean;
}

/** The sum or product of the term's copies under every rotation, or every permutation, of the cycle. */
export function expandOrbit(
  sign: Token & { kind: "orbit" },
  term: Tree,
  { cycle, doubts, copied }: TypedGrammar,
): Tree {
  const { variables } = cycle;
  const span = spanning(sign.span, term.span);
  const isCyclic = sign.over === "cyc";
  if (variables.length === 0) refuse("syntax", "The polynomial has no variables to sum over.", span);
  // Nested symmetric sums multiply in size, so the copies are counted before they are made.
  const count = isCyclic ? variables.length : variables.reduce((total, _, i) => total * (i + 1), 1);
  copied.symbols += count * nodeCount(term);
  requireWithin("copiedSymbols", copied.symbols, span);
  if (cycle.isGuessed) {
    const kind = `${isCyclic ? "cyclic" : "symmetric"} ${sign.operation}`;
    const message = `The ${kind} runs over ${variables.join(", ")}. To choose them, start the polynomial with f(a, b, c) =.`;
    doubts.push({ message, span: sign.span });
  }
  const copies = (isCyclic ? rotations : permutations)(variables).map((images) =>
    renamed(term, new Map(variables.map((name, i) => [name, images[i]]))),
  );
  const operand: Tree =
    sign.operation === "sum" ? { kind: "sum", terms: copies, span } : { kind: "product", factors: copies, span };
  return { kind: "group", operand, span };
}

/** Many write Σ a² − ab for Σ (a² − ab). `rest` are the terms after the last one that holds a cyclic sum. */
export function doubtAboutReach(rest: readonly Tree[], { cycle, doubts }: TypedGrammar): void {
  const names = new Set(rest.flatMap((term) => [...namesIn(term)]));
  const present = cycle.variables.filter((name) => names.has(name)).length;
  if (present === 0 || present === cycle.variables.length) return;
  const message = "This is read as standing outside the cyclic sum, which covers one term. Brackets would include it.";
  doubts.push({ message, span: spanOf(rest) });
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
