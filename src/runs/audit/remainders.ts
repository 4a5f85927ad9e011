import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import { expandSquares, type Square } from "../../proving/certificate/squares";
import { readSquare, summandsOf } from "../../proving/certificate/summands";
import { type Tree, withoutBrackets } from "../../syntax/tree";
import type { CheckedCall } from "./calls";
import type { Workings } from "./workings";

/** value = f − Σ squares */
export interface Remainder {
  readonly step: number;
  readonly squares: readonly Square[];
  readonly value: Polynomial;
}

/**
 * The calls that take squares away from f, or from an earlier remainder, or that subtract f from squares. A call on
 * anything else is work on a sub-expression, and says nothing of what the player has committed to.
 */
export function remaindersIn(f: Polynomial, calls: readonly CheckedCall[], workings: Workings): Remainder[] {
  const known: Remainder[] = [{ step: -1, squares: [], value: f }];
  for (const { step, call } of calls) {
    if (call === undefined) continue;
    const [tree, value] = [workings.tree(call.expression), workings.value(call.expression)];
    const sum = tree.ok ? withoutBrackets(tree.value) : undefined;
    if (!value.ok || sum?.kind !== "sum" || P.equals(value.value, f)) continue;
    const found = takenFromKnown(sum.terms, value.value, known) ?? takenFromSquares(sum.terms, value.value, f);
    if (found !== undefined) known.push({ step, ...found });
  }
  return known.slice(1);
}

type Found = Omit<Remainder, "step"> | undefined;

/** R − a − b: the last terms of R may look like squares taken away too, so each split is tried, from the right. */
function takenFromKnown(terms: readonly Tree[], value: Polynomial, known: readonly Remainder[]): Found {
  const taken: Square[] = [];
  let minuend = value;
  for (const term of terms.slice(1).reverse()) {
    const squares = term.kind === "negation" ? squaresOf(term.operand) : undefined;
    if (squares === undefined) return undefined;
    taken.unshift(...squares);
    minuend = P.add(minuend, expandSquares(squares));
    const from = known.find((remainder) => P.equals(remainder.value, minuend));
    if (from !== undefined) return { squares: [...from.squares, ...taken], value };
  }
  return undefined;
}

/** a + b − (f) */
function takenFromSquares(terms: readonly Tree[], value: Polynomial, f: Polynomial): Found {
  const last = terms[terms.length - 1];
  if (last.kind !== "negation" || last.operand.kind !== "group") return undefined;
  const squares = squaresOf({ kind: "sum", terms: terms.slice(0, -1), span: last.span });
  const remainder = P.negate(value);
  return squares && P.equals(P.add(remainder, expandSquares(squares)), f) ? { squares, value: remainder } : undefined;
}

function squaresOf(tree: Tree): Square[] | undefined {
  const summands = summandsOf(tree, readSquare);
  const squares = summands.flatMap(({ value }) => value ?? []);
  return squares.length === summands.length ? squares : undefined;
}
