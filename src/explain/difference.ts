import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import { type Point, substitute } from "../algebra/substitution";
import { atomOf, freeVariables, isAtom, namesWithin } from "../kernel/atoms";
import { domainOf } from "../kernel/normal-form";
import { EQ } from "../kernel/signs";
import { holdsAt } from "../kernel/values";
import { overOneDenominator } from "../proving/logic/common-denominator";
import type { Context } from "../proving/logic/context";
import { reduced } from "../proving/logic/equations";
import { refute } from "../solver/points/refute";
import { arrange } from "../syntax/print/text";
import { type Shown, showPoint, showPolynomial, showRational, showTree, showValue } from "./shown";

/** How two sides that should be equal differ. */
export interface Difference {
  /** left − right */
  readonly residual: Shown;
  readonly rows: readonly DifferenceRow[];
  /** Differing monomials beyond those in `rows`. */
  readonly moreRows: number;
  /** What is left of the residual after division by the equalities, where that changes it. */
  readonly reduced?: Shown;
  /** What both sides were multiplied by first, to clear their denominators. */
  readonly denominator?: Shown;
  /** It meets the assumptions. Absent when both sides are constants, or none was found. */
  readonly point?: { readonly at: Shown; readonly left: Shown; readonly right: Shown };
}

export interface DifferenceRow {
  readonly monomial: Shown;
  readonly left: Shown;
  readonly right: Shown;
  /** The summands whose expansions hold this monomial, by index, with the coefficient that each gives it. */
  readonly sources: readonly { readonly index: number; readonly coefficient: Shown }[];
}

const MOST_ROWS = 40;
const MOST_SOURCES = 12;

/** Compares `left` with the sum of `summands`. Requires that they differ. */
export function differenceOf(
  context: Context,
  whole: Polynomial,
  parts: readonly Polynomial[],
  order: readonly string[],
): Difference {
  const {
    numerators: [left, ...summands],
    denominator,
  } = overOneDenominator(context, [whole, ...parts]);
  const right = P.sum(summands);
  const residual = P.subtract(left, right);
  const everyVariable = P.variablesOf([left, ...summands]);
  const coefficientsOf = (p: Polynomial): Map<string, Rational> =>
    new Map(P.termsOver(p, everyVariable).map(({ exponents, coefficient }) => [exponents.join(), coefficient]));
  const [inLeft, inRight, ...inSummands] = [left, right, ...summands].map(coefficientsOf);

  const { variables, terms } = arrange(residual, order);
  const rows = terms.slice(0, MOST_ROWS).map(({ exponents }) => {
    const monomial = P.fromTerms(variables, [{ exponents, coefficient: Q.ONE }]);
    const key = P.termsOver(monomial, everyVariable)[0].exponents.join();
    const sources = inSummands.flatMap((coefficients, index) => {
      const coefficient = coefficients.get(key);
      return coefficient === undefined ? [] : { index, coefficient: showRational(coefficient) };
    });
    return {
      monomial: showPolynomial(monomial, order),
      left: showRational(inLeft.get(key) ?? Q.ZERO),
      right: showRational(inRight.get(key) ?? Q.ZERO),
      sources: sources.slice(0, MOST_SOURCES),
    };
  });

  const { remainder } = reduced(context, residual);
  const at = tellingPoint(context, whole, P.sum(parts));
  return {
    residual: showPolynomial(residual, order),
    rows,
    moreRows: terms.length - rows.length,
    denominator: denominator && showTree(denominator),
    point: at?.size
      ? { at: showPoint(at, order), left: showValue(whole, at), right: showValue(P.sum(parts), at) }
      : undefined,
    reduced: P.equals(remainder, residual) ? undefined : showPolynomial(remainder, order),
  };
}

function tellingPoint({ hypotheses }: Context, left: Polynomial, right: Polynomial): Point | undefined {
  const gap = P.subtract(left, right);
  const defined = [...namesWithin([left, right])].flatMap((name) => {
    const atom = atomOf(name);
    return atom === undefined ? [] : domainOf(atom);
  });
  const conditions = [...hypotheses, ...defined];
  const simplest = gap.variables.some(isAtom)
    ? undefined
    : pointWhereNonzero(gap, freeVariables([left, right, ...hypotheses.map(({ polynomial }) => polynomial)]));
  if (simplest !== undefined && conditions.every((fact) => holdsAt(fact, simplest))) return simplest;
  return refute({ hypotheses: conditions, goals: [{ polynomial: gap, signs: EQ }] })?.point;
}

/**
 * Fixes one variable at a time to the first of 0, 1, −1, 2, … that leaves p nonzero. A variable of degree d can kill
 * p at d values at most, so this ends.
 */
function pointWhereNonzero(p: Polynomial, variables: readonly string[]): Point {
  const point = new Map<string, Rational>();
  let rest = p;
  for (const name of variables) {
    for (let k = 0; !point.has(name); k = k > 0 ? -k : 1 - k) {
      const fixed = substitute(rest, new Map([[name, P.constant(Q.of(k))]]));
      if (P.isZero(fixed)) continue;
      point.set(name, Q.of(k));
      rest = fixed;
    }
  }
  return point;
}
