import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { substitute } from "../../algebra/substitution";
import { termsOf } from "../../proving/logic/signs";
import { asWritten, type Form } from "./form";
import { groupedBy } from "./grouped";

/** The degree of each variable that does not have degree 1. */
export type Weights = ReadonlyMap<string, number>;

const NO_WEIGHTS: Weights = new Map();

export function weightedDegree({ variables, terms }: Polynomial, weights: Weights): number {
  return Math.max(
    ...terms.map(({ exponents }) => exponents.reduce((sum, e, i) => sum + e * (weights.get(variables[i]) ?? 1), 0)),
  );
}

/** A form that the one equality sets to 1, as (a + b + c)/3 or abc. */
export function unitOf({ equalities }: Pick<Form, "equalities">): Polynomial | undefined {
  if (equalities.length !== 1 || equalities[0].written.length > 0) return undefined;
  const { polynomial } = equalities[0];
  const number = termsOf(polynomial).find(({ variables }) => variables.length === 0);
  const form = number && P.subtract(number, polynomial);
  if (number === undefined || form === undefined || P.isZero(form) || !P.isHomogeneous(form)) return undefined;
  return P.scale(form, Q.divide(Q.ONE, number.terms[0].coefficient));
}

/** A form of this degree that equals p where the unit is 1, if powers of the unit fill every gap. */
export function raised(
  p: Polynomial,
  unit: Polynomial | undefined,
  weights = NO_WEIGHTS,
  degree = weightedDegree(p, weights),
): Polynomial | undefined {
  const parts = groupedBy(termsOf(p), (term) => degree - weightedDegree(term, weights));
  const lifted = [...parts].map(([gap, terms]) => {
    if (gap === 0) return P.sum(terms);
    return unit && gap % P.degree(unit) === 0
      ? P.multiply(P.sum(terms), P.power(unit, gap / P.degree(unit)))
      : undefined;
  });
  return lifted.every((each) => each !== undefined) ? P.sum(lifted) : undefined;
}

/** The constraints as forms. Once its equality is dropped, all that is left of the unit is its sign. */
export function raisedConstraints(
  constraints: Form["constraints"],
  unit: Polynomial | undefined,
): Form["constraints"] | undefined {
  const forms = constraints.flatMap((each) => {
    const polynomial = raised(each.polynomial, unit);
    return polynomial ? { ...each, polynomial } : [];
  });
  if (forms.length < constraints.length) return undefined;
  const isNonnegative = (name: string): boolean =>
    forms.some(({ polynomial }) => P.equals(polynomial, P.variable(name)));
  const isPlain = unit?.terms.every(
    ({ exponents, coefficient }) =>
      Q.sign(coefficient) > 0 && exponents.every((e, i) => e % 2 === 0 || isNonnegative(unit.variables[i])),
  );
  return unit === undefined || isPlain ? forms : [...forms, asWritten(unit)];
}

/** The same problem among forms, with no equality left. */
export function homogenized(form: Form): Form | undefined {
  const unit = unitOf(form);
  const [f, constraints] = unit ? [raised(form.f, unit), raisedConstraints(form.constraints, unit)] : [];
  return f && constraints && { ...form, f, constraints, equalities: [] };
}

/** With a lone equality such as a + b + c = 0 solved for a variable. Only then may a multiplier be a form. */
export function eliminated(form: Form): Form | undefined {
  const [{ polynomial: h, written } = asWritten(P.ONE), other] = form.equalities;
  if (other !== undefined || written.length > 0 || P.degree(h) !== 1 || !P.isHomogeneous(h)) return undefined;
  const [name, slope] = [h.variables[h.variables.length - 1], h.terms[h.terms.length - 1].coefficient];
  const images = new Map([[name, P.subtract(P.variable(name), P.scale(h, Q.divide(Q.ONE, slope)))]]);
  const constraints = form.constraints
    .map((each) => ({ ...each, polynomial: substitute(each.polynomial, images) }))
    .filter(({ polynomial }) => !P.isZero(polynomial));
  return { ...form, f: substitute(form.f, images), constraints, equalities: [] };
}
