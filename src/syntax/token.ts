import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import { requireWithin } from "./limits";
import type { Relation, Span } from "./tree";

/** What stands before a token: a space; a wide one, such as \quad or &; a line break in the source; or TeX's \\. */
export type Gap = "space" | "wide" | "line" | "row";

export type Unplaced =
  | { readonly kind: "number"; readonly text: string }
  | { readonly kind: "name"; readonly name: string }
  /** In lower case. */
  | { readonly kind: "word"; readonly word: string }
  /** A "group" is one that does not show in print, as TeX's braces. */
  | { readonly kind: "open" | "close"; readonly bracket: "()" | "[]" | "{}" | "group" }
  | { readonly kind: "bar"; readonly side?: "open" | "close" }
  | { readonly kind: "relation"; readonly relation: Relation }
  | {
      readonly kind: "orbit";
      readonly operation: "sum" | "product";
      readonly over: "cyc" | "sym";
      readonly variables?: readonly string[];
    }
  /** "sqrt" takes its argument as TeX does. The others are called with brackets. */
  | { readonly kind: "function"; readonly name: FunctionName }
  | { readonly kind: "stop"; readonly mark: "." | ";" | ":" }
  | { readonly kind: "+" | "-" | "*" | "/" | "^" | "," | "frac" | "over" | "in" | "infinity" };

export type FunctionName = "sqrt" | "cbrt" | "4rt" | "root" | "abs" | "max" | "min" | "rational";

export type Token = Unplaced & { readonly span: Span; readonly gap?: Gap };

const STARTS = new Set(["number", "name", "open", "orbit", "frac", "function"]);

export function startsOperand(token: Token | undefined): boolean {
  return token !== undefined && (STARTS.has(token.kind) || (token.kind === "bar" && token.side !== "close"));
}

export function endsOperand(token: Token | undefined): boolean {
  const kind = token?.kind;
  return kind === "number" || kind === "name" || kind === "close" || (token?.kind === "bar" && token.side !== "open");
}

export function startsLine(token: Token | undefined): boolean {
  return token?.gap === "line" || token?.gap === "row";
}

export function isWord(token: Token | undefined, ...words: readonly string[]): boolean {
  return token?.kind === "word" && (words.length === 0 || words.includes(token.word));
}

export function depthChange({ kind }: { readonly kind: string }): number {
  return kind === "open" ? 1 : kind === "close" ? -1 : 0;
}

/** Splits outside brackets only, and leaves the separators out. */
export function splitAt(tokens: readonly Token[], isSeparator: (token: Token) => boolean): Token[][] {
  const parts: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += depthChange(token);
    if (depth <= 0 && isSeparator(token)) parts.push([]);
    else parts[parts.length - 1].push(token);
  }
  return parts;
}

/** The exact value of "12", "0.5" or "1e-3". */
export function numberValue(text: string, span: Span): Rational {
  requireWithin("coefficientDigits", text.length, span);
  if (!/\D/.test(text)) return Q.of(BigInt(text));
  const [mantissa, exponent = "0"] = text.split(/e/i);
  const [whole, fraction = ""] = mantissa.split(".");
  const shift = Number(exponent) - fraction.length;
  requireWithin("coefficientDigits", Math.abs(shift), span);
  return Q.multiply(Q.of(BigInt(whole + fraction)), Q.power(Q.of(10), shift));
}

export function hasWord(tokens: readonly Token[], words: readonly string[]): boolean {
  return tokens.some((token) => isWord(token, ...words));
}

/** ∈ counts as one. */
export function isRelation({ kind }: Token): boolean {
  return kind === "relation" || kind === "in";
}
