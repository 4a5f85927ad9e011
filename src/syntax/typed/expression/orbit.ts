import { permutations, rotations } from "../../../algebra/permutations";
import * as P from "../../../algebra/polynomial";
import { polynomialOf } from "../../evaluate";
import { requireWithin } from "../../limits";
import type { Token } from "../../token";
import { nodeCount, replaced, type Span, spanning, type Tree } from "../../tree";

export type OrbitSign = Token & { readonly kind: "orbit" };

/** Lists of one length, whose variables move together. */
export type Cycles = readonly (readonly string[])[];

/** Counts the symbols that cyclic sums and abbreviations have written out in one box. */
export interface Copies {
  symbols: number;
}

function copiesOf({ over }: OrbitSign, term: Tree, cycles: Cycles, copies: Copies, span: Span): Tree[] {
  const places = cycles[0].map((_, i) => i);
  // Nested symmetric sums multiply in size, so the copies are counted before they are made.
  copies.symbols +=
    (over === "cyc" ? places.length : places.reduce((total, i) => total * (i + 1), 1)) * nodeCount(term);
  requireWithin("copiedSymbols", copies.symbols, span);
  return (over === "cyc" ? rotations : permutations)(places).map((order) => {
    const images = cycles.flatMap((cycle) =>
      cycle.map(
        (name, i) => [name, (at: Span): Tree => ({ kind: "variable", name: cycle[order[i]], span: at })] as const,
      ),
    );
    return replaced(term, new Map(images));
  });
}

/** The sum or product of the term's copies under every rotation, or every permutation, of the cycles. */
export function expandOrbit(sign: OrbitSign, term: Tree, cycles: Cycles, copies: Copies): Tree {
  const span = spanning(sign.span, term.span);
  const all = copiesOf(sign, term, cycles, copies, span);
  const operand: Tree =
    sign.operation === "sum" ? { kind: "sum", terms: all, span } : { kind: "product", factors: all, span };
  return { kind: "group", operand, span };
}

/** Whether the cycle leaves the term alone, as it does 3abc. Nobody puts such a term under the sum without brackets. */
export function isInvariant(sign: OrbitSign, term: Tree, cycles: Cycles, copies: Copies): boolean {
  const [first, second = first] = copiesOf({ ...sign, over: "cyc" }, term, cycles, copies, term.span);
  return P.equals(polynomialOf(first, []), polynomialOf(second, []));
}
