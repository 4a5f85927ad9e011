import type { Polynomial } from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import type { Point } from "../algebra/substitution";
import { polynomialLatex, rationalLatex, variableLatex } from "../syntax/print/latex";
import { polynomialText } from "../syntax/print/text";

/** A formula as it leaves a worker: in full as strict text, and as LaTeX that may elide a long tail. */
export interface Shown {
  readonly text: string;
  readonly latex: string;
}

export const MOST_TYPESET_TERMS = 120;

export function showPolynomial(p: Polynomial, order: readonly string[]): Shown {
  return { text: polynomialText(p, order), latex: polynomialLatex(p, order, MOST_TYPESET_TERMS) };
}

export function showRational(value: Rational): Shown {
  return { text: Q.toText(value), latex: rationalLatex(value) };
}

/** "x = 1/2" for each coordinate, with the variables of `order` first. */
export function showCoordinates(point: Point, order: readonly string[]): Shown[] {
  return [...new Set([...order, ...point.keys()])].flatMap((name) => {
    const value = point.get(name);
    if (value === undefined) return [];
    return { text: `${name} = ${Q.toText(value)}`, latex: `${variableLatex(name)} = ${rationalLatex(value)}` };
  });
}
