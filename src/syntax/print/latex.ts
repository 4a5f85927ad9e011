import type { Polynomial, Term } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import { GREEK } from "../names";
import { arrange, isAtom, joinSigned } from "./text";

/** Only letters, digits and Greek commands come out, whatever the name holds. A word is set off from its neighbours. */
export function variableLatex(name: string): string {
  const [, stem, subscript] = /^(_*[A-Za-z]*)_?(.*)$/s.exec(name.replace(/\W/g, "")) ?? ["", "", ""];
  const word = stem.length === 1 && stem !== "_" ? stem : `\\mathinner{\\mathit{${stem.replaceAll("_", "\\_")}}}`;
  const letter = GREEK.has(stem) ? `\\${stem}` : word;
  // Strict syntax has both x1 and x_1, so the second keeps its underscore.
  if (name.startsWith(`${stem}_`) && /^\d/.test(subscript)) return `${letter}_{\\_${subscript.replaceAll("_", ",")}}`;
  return subscript === "" ? letter : `${letter}_{${subscript.replaceAll("_", ",")}}`;
}

export function rationalLatex(value: Rational): string {
  if (Q.isInteger(value)) return Q.toText(value);
  return `${Q.sign(value) < 0 ? "-" : ""}\\frac{${Q.abs(value).numerator}}{${value.denominator}}`;
}

/** coefficient·rest, leaving out a coefficient of ±1. */
export function scaledLatex(coefficient: Rational, rest: string): string {
  if (rest === "") return rationalLatex(coefficient);
  if (Q.isOne(Q.abs(coefficient))) return Q.sign(coefficient) < 0 ? `-${rest}` : rest;
  return `${rationalLatex(coefficient)}${/^\d/.test(rest) ? " \\cdot " : " "}${rest}`;
}

function termLatex({ exponents, coefficient }: Term, variables: readonly string[]): string {
  const factors = exponents.flatMap((exponent, i) =>
    exponent === 0 ? [] : variableLatex(variables[i]) + (exponent === 1 ? "" : `^{${exponent}}`),
  );
  return scaledLatex(coefficient, factors.join(" "));
}

/** With `mostTerms`, the rest is elided and counted: a page can't typeset, nor a person read, thousands of terms. */
export function polynomialLatex(p: Polynomial, order?: readonly string[], mostTerms = Infinity): string {
  const { variables, terms } = arrange(p, order);
  const shown = joinSigned(terms.slice(0, mostTerms).map((term) => termLatex(term, variables)));
  return terms.length > mostTerms ? shown + elisionLatex(terms.length - mostTerms) : shown;
}

/** Roughly how many signs wide a formula of ours is. A command counts as one. */
export function widthOf(latex: string): number {
  return latex.replace(/\\[A-Za-z]+/g, "c").replace(/[\s{}^_]/g, "").length;
}

export function elisionLatex(count: number): string {
  return ` + \\cdots \\text{ (${count.toLocaleString("en-US")} more)}`;
}

/** Plain brackets, unlike \left and \right, let a long formula wrap inside them. */
export function powerLatex(base: Polynomial, exponent: number, order?: readonly string[], mostTerms?: number): string {
  const inner = polynomialLatex(base, order, mostTerms);
  const text = isAtom(base) ? inner : `(${inner})`;
  return exponent === 1 ? text : `${text}^{${exponent}}`;
}

export function squaresLatex(
  squares: readonly { weight: Rational; base: Polynomial }[],
  order?: readonly string[],
  mostTerms?: number,
): string {
  return joinSigned(
    squares.map(({ weight, base }) =>
      base.terms.length === 1 && Q.isOne(base.terms[0].coefficient)
        ? polynomialLatex(P.scale(P.power(base, 2), weight), order)
        : scaledLatex(weight, powerLatex(base, 2, order, mostTerms)),
    ),
  );
}
