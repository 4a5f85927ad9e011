import { compareLex } from "../../algebra/monomial";
import type { Polynomial, Term } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";

/** p's terms, lexicographically descending under `order`. Variables that it leaves out follow alphabetically. */
export function arrange(
  p: Polynomial,
  order: readonly string[] = [],
): { variables: readonly string[]; terms: readonly Term[] } {
  if (order.length === 0) return p;
  const variables = [...new Set([...order.filter((name) => p.variables.includes(name)), ...p.variables])];
  return { variables, terms: P.termsOver(p, variables).toSorted((a, b) => compareLex(b.exponents, a.exponents)) };
}

/** Joins signed parts, turning "a + -b" into "a - b". */
export function joinSigned(parts: readonly string[]): string {
  if (parts.length === 0) return "0";
  return parts
    .map((part, i) => (i === 0 ? part : part.startsWith("-") ? ` - ${part.slice(1)}` : ` + ${part}`))
    .join("");
}

/** coefficient·factors the way SymPy prints it, with no brackets: `-3*x**2/2`. */
export function scaledText({ numerator, denominator }: Rational, factors: readonly string[]): string {
  const isUnit = factors.length > 0 && (numerator === 1n || numerator === -1n);
  const head = isUnit ? (numerator < 0n ? "-" : "") + factors.join("*") : [numerator, ...factors].join("*");
  return denominator === 1n ? head : `${head}/${denominator}`;
}

export function termText({ exponents, coefficient }: Term, variables: readonly string[]): string {
  const factors: string[] = [];
  exponents.forEach((exponent, i) => {
    if (exponent > 0) factors.push(exponent === 1 ? variables[i] : `${variables[i]}**${exponent}`);
  });
  return scaledText(coefficient, factors);
}

/** Strict syntax, which is also Python's. */
export function polynomialText(p: Polynomial, order?: readonly string[]): string {
  const { variables, terms } = arrange(p, order);
  return joinSigned(terms.map((term) => termText(term, variables)));
}

/** Whether base^n can be written without brackets. */
export function isAtom({ variables, terms }: Polynomial): boolean {
  if (terms.length !== 1) return terms.length === 0;
  const { exponents, coefficient } = terms[0];
  if (variables.length === 0) return Q.isInteger(coefficient) && Q.sign(coefficient) > 0;
  return variables.length === 1 && exponents[0] === 1 && Q.isOne(coefficient);
}

export function powerText(base: Polynomial, exponent: number, order?: readonly string[]): string {
  const text = isAtom(base) ? polynomialText(base) : `(${polynomialText(base, order)})`;
  return exponent === 1 ? text : `${text}**${exponent}`;
}

/** A flat sum of weighted squares that the strict verifier reads back. A monomial's square is written multiplied out. */
export function squaresText(
  squares: readonly { weight: Rational; base: Polynomial }[],
  order?: readonly string[],
): string {
  return joinSigned(
    squares.map(({ weight, base }) =>
      base.terms.length === 1
        ? polynomialText(P.scale(P.power(base, 2), weight), order)
        : scaledText(weight, [powerText(base, 2, order)]),
    ),
  );
}
