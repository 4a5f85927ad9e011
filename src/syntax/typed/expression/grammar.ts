import { ask, type Edit } from "../../refusal";
import type { Span, Tree } from "../../tree";
import type { Source } from "../tokens/lexer";
import type { Copies, Cycles, OrbitSign } from "./orbit";

/** A name that stands for an expression: f, LHS, or the p of "let p = a + b + c". */
export interface Abbreviation {
  readonly parameters: readonly string[];
  readonly tree: Tree;
}

/**
 * A claim with two readings is always refused. A proof can't change what is proved, so for a few kinds of doubt its
 * readings may be tried in turn: one that the kernel accepts is a proof. If none is, the writer is asked.
 */
export interface Guess {
  readonly reading: "likelier" | "other";
  wasNeeded: boolean;
}

/** What the typed parser needs besides its tokens. */
export interface Grammar {
  readonly source: Source;
  readonly abbreviations: ReadonlyMap<string, Abbreviation>;
  readonly cyclesFor: (sign: OrbitSign, term: Tree) => Cycles;
  readonly copies: Copies;
  /** Letters that occur only before a bracket and usually name functions. */
  readonly functionLike?: ReadonlySet<string>;
  /** A new line starts a new summand, as in a certificate written one square to a line. */
  readonly linesAdd: boolean;
  readonly guess?: Guess;
}

/** Whether to take the likelier reading. Asks, unless the grammar may guess. */
export function takesLikelier(
  { guess }: Grammar,
  message: string,
  span: Span,
  choices: Readonly<Record<string, readonly Edit[]>>,
): boolean {
  if (guess === undefined) ask(message, span, choices);
  guess.wasNeeded = true;
  return guess.reading === "likelier";
}

export function timesSign({ source }: Grammar): string {
  return source.isTex ? "\\cdot " : "*";
}
