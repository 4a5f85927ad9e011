import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Proved } from "../kernel/claim";
import type { Theorem } from "../kernel/theorem";
import { parseStrict } from "../syntax/strict/read";
import { isWrittenZero, type Span, type Tree } from "../syntax/tree";
import { provedBy, type Square, squareTheorem } from "./certificate/squares";
import { type Fault, type ProductReader, readSquare, type Summand, summandsOf } from "./certificate/summands";

/** A square, what it expands to, and the summand of the text that it was read from. */
export interface WrittenSquare extends Square {
  readonly expansion: Polynomial;
  readonly theorem: Theorem;
  readonly span: Span;
}

/** The paper's verdict on a certificate for f. */
export type Judgement = {
  readonly summands: readonly Summand<WrittenSquare>[];
  /** Of the summands that have no fault. */
  readonly squares: readonly WrittenSquare[];
  /** f − Σ squares */
  readonly residual: Polynomial;
} & (
  | { readonly kind: "accepted"; readonly proved: Proved }
  | { readonly kind: "identity" }
  /** `fault` is the first. */
  | { readonly kind: "structural" | "too_large"; readonly fault: Fault }
);

const readExpanded: ProductReader<WrittenSquare> = (product, span) => {
  const square = readSquare(product, span);
  if ("fault" in square) return square;
  const theorem = squareTheorem(square.value);
  const { weight, base } = square.value;
  return { value: { weight, base, expansion: theorem.polynomial, theorem, span } };
};

export function judge(f: Polynomial, certificate: Tree): Judgement {
  // The empty sum has no other spelling.
  const summands = isWrittenZero(certificate) && P.isZero(f) ? [] : summandsOf(certificate, readExpanded);
  const squares = summands.flatMap(({ value }) => value ?? []);
  const fault = summands.find((summand) => summand.fault !== undefined)?.fault;
  const proved =
    fault === undefined
      ? provedBy(
          squares.map(({ theorem }) => theorem),
          f,
        )
      : undefined;
  if (proved !== undefined) return { kind: "accepted", proved, summands, squares, residual: P.ZERO };
  const written = { summands, squares, residual: P.subtract(f, P.sum(squares.map(({ expansion }) => expansion))) };
  return fault === undefined ? { ...written, kind: "identity" } : { ...written, kind: faultKind(fault), fault };
}

/** For episodes, rewards and the solver's answers. */
export function judgeStrictText(f: Polynomial, certificate: string): Judgement {
  const tree = parseStrict(certificate);
  if (tree.ok) return judge(f, tree.value);
  return { kind: faultKind(tree.refusal), fault: tree.refusal, summands: [], squares: [], residual: f };
}

export function faultKind({ reason }: { readonly reason: string }): "structural" | "too_large" {
  return reason === "too-large" ? "too_large" : "structural";
}
