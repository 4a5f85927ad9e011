import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Refusal } from "../syntax/refusal";
import { evaluate, parseStrict } from "../syntax/strict";
import { type Box, type Chain, readChain, type Side, type Submission } from "../syntax/submission";
import type { Tree } from "../syntax/tree";
import { type Fault, type Summand, summandsOf, type WrittenSquare } from "./shape";
import { certifies, expandSquares } from "./squares";

/** The verdict on a certificate for a known polynomial f. */
export type Judgement =
  | { readonly kind: "accepted"; readonly squares: readonly WrittenSquare[] }
  /** residual = f − Σ squares. It is zero only when an earlier link of a chain is what fails. */
  | { readonly kind: "identity"; readonly squares: readonly WrittenSquare[]; readonly residual: Polynomial }
  /** `fault` is the first; `summands` is empty when the text did not parse. */
  | { readonly kind: "structural" | "too_large"; readonly fault: Fault; readonly summands: readonly Summand[] };

/** The only source of "accepted" for written text. */
export function judge(f: Polynomial, certificate: Tree, strict: boolean): Judgement {
  // The empty sum has no other spelling.
  const isZero = certificate.kind === "number" && certificate.value.numerator === 0n;
  const summands = isZero && P.isZero(f) ? [] : summandsOf(certificate, strict);
  const squares: WrittenSquare[] = [];
  for (const summand of summands) {
    if (summand.kind === "fault") return rejected(summand.fault, summands);
    squares.push(summand.square);
  }
  if (certifies(squares, f)) return { kind: "accepted", squares };
  return { kind: "identity", squares, residual: P.subtract(f, expandSquares(squares)) };
}

/** For episodes, rewards and the solver's answers. */
export function judgeStrictText(f: Polynomial, certificate: string): Judgement {
  const tree = parseStrict(certificate);
  return tree.ok ? judge(f, tree.value, true) : rejected(tree.refusal, []);
}

function rejected(fault: Fault, summands: readonly Summand[]): Judgement {
  return { kind: fault.reason === "too-large" ? "too_large" : "structural", fault, summands };
}

/** In f = A = B = squares, link 0 is f = A. Every side before a first wrong link equals f. */
export interface WrongLink {
  readonly index: number;
  readonly side: Side;
  readonly value: Polynomial;
}

export type Verdict = { readonly chain: Chain } & (
  | { readonly kind: "unreadable" | "too_large"; readonly box: Box; readonly refusal: Refusal; readonly f?: undefined }
  /** `box` holds the text that the judgement's spans point into. */
  | (Judgement & { readonly f: Polynomial; readonly box: Box; readonly wrongLink?: WrongLink })
);

export function verify(submission: Submission): Verdict {
  const chain = readChain(submission);
  const { target, steps } = chain;
  const reading = target.ok ? evaluate(target.value) : target;
  if (!reading.ok) {
    const kind = reading.refusal.reason === "too-large" ? "too_large" : "unreadable";
    return { kind, box: target.box, refusal: reading.refusal, chain };
  }
  const f = reading.value;
  if (!steps.ok) return { ...rejected(steps.refusal, []), f, box: steps.box, chain };

  let wrongLink: WrongLink | undefined;
  for (const [index, side] of steps.value.slice(0, -1).entries()) {
    const value = evaluate(side.tree);
    if (!value.ok) return { ...rejected(value.refusal, []), f, box: side.box, chain };
    if (!P.equals(value.value, f)) wrongLink ??= { index, side, value: value.value };
  }
  const last = steps.value[steps.value.length - 1];
  const judgement = judge(f, last.tree, submission.strict === true);
  const context = { f, box: last.box, chain, wrongLink };
  if (judgement.kind === "accepted" && wrongLink !== undefined) {
    return { kind: "identity", squares: judgement.squares, residual: P.ZERO, ...context };
  }
  return { ...judgement, ...context };
}
