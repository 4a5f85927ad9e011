import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import type { Point } from "../algebra/substitution";
import { isAtom } from "../kernel/atoms";
import { normalForm } from "../kernel/normal-form";
import type { Fact } from "../kernel/signs";
import { at } from "../kernel/values";
import { estimate } from "../proving/logic/estimate";
import { polynomialLatex, rationalLatex, variableLatex } from "../syntax/print/latex";
import { polynomialText } from "../syntax/print/text";
import { bareLatex, comparisonLatex } from "../syntax/print/tree-latex";
import { comparisonText, treeText } from "../syntax/print/tree-text";
import { factComparison, polynomialTree } from "../syntax/print/trees";
import type { Comparison, Tree } from "../syntax/tree";

/** A formula as it leaves a worker: in full as text, and as LaTeX that may elide a long tail. */
export interface Shown {
  readonly text: string;
  readonly latex: string;
}

/** Words, formulas, and references to summands by their index. The page and the terminal both set these. */
export type Sentence = readonly (string | Shown | { readonly summand: number })[];

export const MOST_TYPESET_TERMS = 120;

export const F: Shown = { text: "f", latex: "f" };

export function showTree(tree: Tree): Shown {
  return { text: treeText(tree), latex: bareLatex(tree) };
}

export function showComparison(comparison: Comparison): Shown {
  return { text: comparisonText(comparison), latex: comparisonLatex(comparison) };
}

export function showFact(fact: Fact, order: readonly string[]): Shown {
  return showComparison(factComparison(fact, order));
}

export function showPolynomial(p: Polynomial, order: readonly string[] = []): Shown {
  if (p.variables.some(isAtom)) return showTree(polynomialTree(p, order));
  return { text: polynomialText(p, order), latex: polynomialLatex(p, order, MOST_TYPESET_TERMS) };
}

export function showRational(value: Rational): Shown {
  return { text: Q.toText(value), latex: rationalLatex(value) };
}

/** The value of p at a point: exact where that is short, and with a decimal where it is irrational. */
export function showValue(p: Polynomial, point: Point): Shown {
  const value = at(p, point);
  const { numerator, inverses } = normalForm(value);
  const exact = showPolynomial(P.multiply(numerator, inverses));
  if (numerator.variables.length + inverses.variables.length === 0) return exact;
  const decimal = Number(estimate(value, new Map()).toPrecision(7)).toLocaleString("en-US", {
    maximumSignificantDigits: 7,
    useGrouping: false,
  });
  if (exact.text.length > 40) return { text: `about ${decimal}`, latex: `\\approx ${decimal}` };
  return { text: `${exact.text} (about ${decimal})`, latex: `${exact.latex} \\approx ${decimal}` };
}

/** The formulas with commas between them, where a line may break. */
export function showList(list: readonly Shown[]): Shown {
  return {
    text: list.map(({ text }) => text).join(", "),
    latex: list.map(({ latex }) => `{${latex}}`).join(",\\allowbreak\\; "),
  };
}

export function showVariable(name: string): Shown {
  return { text: name, latex: variableLatex(name) };
}

/** "x = 1/2, y = 0", with the variables of `order` first. */
export function showPoint(point: Point, order: readonly string[]): Shown {
  const names = [...new Set([...order, ...point.keys()])];
  return showList(
    names.flatMap((name) => {
      const value = point.get(name);
      return value === undefined
        ? []
        : { text: `${name} = ${Q.toText(value)}`, latex: `${variableLatex(name)} = ${rationalLatex(value)}` };
    }),
  );
}
