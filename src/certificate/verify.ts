import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import { parseStrict } from "../syntax/strict";
import { isWrittenZero, type Span, type Tree } from "../syntax/tree";
import { type Fault, readSquare, summandsOf } from "./shape";
import { certifies, expandSquares, type Square } from "./squares";

/** A square, and the summand of the text that it was read from. */
export interface WrittenSquare extends Square {
  readonly span: Span;
}

/** The paper's verdict on a certificate for f. */
export type Judgement =
  | { readonly kind: "accepted"; readonly squares: readonly WrittenSquare[] }
  /** residual = f − Σ squares */
  | { readonly kind: "identity"; readonly squares: readonly WrittenSquare[]; readonly residual: Polynomial }
  /** `fault` is the first, and `squares` holds the summands that have none. */
  | { readonly kind: "structural" | "too_large"; readonly squares: readonly WrittenSquare[]; readonly fault: Fault };

export function judge(f: Polynomial, certificate: Tree): Judgement {
  // The empty sum has no other spelling.
  const summands = isWrittenZero(certificate) && P.isZero(f) ? [] : summandsOf(certificate, readSquare);
  const squares = summands.flatMap(({ value, tree }) => (value === undefined ? [] : { ...value, span: tree.span }));
  const fault = summands.find((summand) => summand.fault !== undefined)?.fault;
  if (fault !== undefined) return { kind: faultKind(fault), fault, squares };
  if (certifies(squares, f)) return { kind: "accepted", squares };
  return { kind: "identity", squares, residual: P.subtract(f, expandSquares(squares)) };
}

/** For episodes, rewards and the solver's answers. */
export function judgeStrictText(f: Polynomial, certificate: string): Judgement {
  const tree = parseStrict(certificate);
  return tree.ok ? judge(f, tree.value) : { kind: faultKind(tree.refusal), fault: tree.refusal, squares: [] };
}

export function faultKind({ reason }: { readonly reason: string }): "structural" | "too_large" {
  return reason === "too-large" ? "too_large" : "structural";
}
