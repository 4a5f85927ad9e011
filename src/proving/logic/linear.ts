import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { conicCombination } from "../../algebra/simplex";
import { encode, isAtom } from "../../kernel/atoms";
import { EQ, GT, implies } from "../../kernel/signs";
import type { Theorem } from "../../kernel/theorem";
import type { Context } from "./context";
import { reduced } from "./equations";
import { along, isOneSided, ONE, scaled, sumOf, upwards } from "./rules";
import { signAtAGlance, termsOf } from "./signs";

/** Past this many terms, a polynomial is no plain consequence of anything. */
const MOST_TERMS = 150;

/** Counts the weight on strict inequalities, in an equation of its own. It is no name of a variable. */
const STRICTNESS = P.variable("#");

/** The facts that have a sign, each turned upwards, and the monomials with a sign that they or p could use. */
export function generatorsFor(context: Context, p: Polynomial): Theorem[] {
  const isUseful = (fact: Theorem): boolean =>
    isOneSided(fact) && fact.signs !== EQ && fact.polynomial.terms.length <= MOST_TERMS;
  const facts = context.facts.filter(isUseful);
  const monomials = new Map<string, Polynomial>();
  for (const term of [p, ...[...facts, ...context.equalities].map(({ polynomial }) => polynomial)].flatMap(termsOf)) {
    const { primitive } = P.splitContent(term);
    if (P.degree(primitive) > 0) monomials.set(encode(primitive), primitive);
  }
  return [
    ONE,
    ...[...facts, ...[...monomials.values()].map((each) => signAtAGlance(context, each)).filter(isUseful)].map(upwards),
  ];
}

/**
 * p ≥ 0, or with `isStrict` p > 0, as a nonnegative combination of what is known, modulo the equalities. Each monomial
 * counts as a variable of its own. For p = 0 and `isStrict`, the result is the contradiction 0 > 0.
 */
export function combination(context: Context, p: Polynomial, isStrict: boolean): Theorem | undefined {
  if (p.terms.length > MOST_TERMS) return undefined;
  // Where the origin meets every assumption, nothing that is 0 there can be shown to be positive.
  if (
    isStrict &&
    isZeroAtOrigin(p) &&
    context.hypotheses.every((fact) => fact.signs & EQ && isZeroAtOrigin(fact.polynomial))
  )
    return undefined;
  const generators = generatorsFor(context, p);
  const [target, ...columns] = [p, ...generators.map(({ polynomial }) => polynomial)].map(
    (each) => reduced(context, each).remainder,
  );
  const marked = columns.map((column, j) => (implies(generators[j].signs, GT) ? P.add(column, STRICTNESS) : column));
  // Σ λ·g = t·p with weight 1 on the strict ones.
  const weights = isStrict
    ? conicCombination(STRICTNESS, [...marked, P.negate(target)])
    : conicCombination(target, columns);
  const scale = isStrict && !P.isZero(target) ? weights?.at(-1) : Q.ONE;
  if (weights === undefined || scale === undefined || Q.isZero(scale)) return undefined;
  const total = sumOf(
    generators.flatMap((each, j) => (Q.isZero(weights[j]) ? [] : scaled(each, Q.divide(weights[j], scale)))),
  );
  return along(total, reduced(context, P.subtract(p, total.polynomial)).equation);
}

function isZeroAtOrigin({ variables, terms }: Polynomial): boolean {
  return !variables.some(isAtom) && terms.every(({ exponents }) => exponents.some((exponent) => exponent > 0));
}
