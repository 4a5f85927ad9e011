import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import { requireWithin } from "./limits";
import type { Span } from "./tree";

export type Relation = "=" | ">=" | "<=" | ">" | "<";

export type Token = { readonly span: Span } & (
  | { readonly kind: "number"; readonly text: string }
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "open" | "close"; readonly bracket: "()" | "[]" | "{}" }
  | { readonly kind: "relation"; readonly relation: Relation }
  | { readonly kind: "orbit"; readonly operation: "sum" | "product"; readonly over: "cyc" | "sym" }
  | { readonly kind: "+" | "-" | "*" | "/" | "^" | "," | "frac" | "sqrt" | "rational" | "in" | "line-break" | "stop" }
);

export function startsOperand({ kind }: Token): boolean {
  return ["number", "name", "open", "orbit", "frac", "sqrt", "rational"].includes(kind);
}

export function endsOperand({ kind }: Token): boolean {
  return kind === "number" || kind === "name" || kind === "close";
}

export function depthChange({ kind }: Token): number {
  return kind === "open" ? 1 : kind === "close" ? -1 : 0;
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
