import { type Exponents, totalDegree } from "../algebra/monomial";
import type { Polynomial, Term } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Random } from "../algebra/random";
import * as Q from "../algebra/rational";
import { joinSigned, termText } from "../syntax/print/text";
import type { Strata } from "./task";

const NAMES = ["x", "y", "z"];

/** The first `count` of x, y, z, in a random order of precedence. */
export function sampleVariables(random: Random, count: number = random.integer(1, NAMES.length)): string[] {
  return random.shuffled(NAMES.slice(0, count));
}

/** A nonzero integer in [−10, 10]. */
export function sampleCoefficient(random: Random): number {
  const drawn = random.integer(-10, 9);
  return drawn < 0 ? drawn : drawn + 1;
}

/** Draws until a value fits. Requires that one can. */
export function resample<T>(draw: () => T, fits: (value: T) => boolean): T {
  for (;;) {
    const value = draw();
    if (fits(value)) return value;
  }
}

/**
 * Most flat polynomials of five terms or fewer are already in the form that a task asks for, and copying them out teaches
 * nothing. One such draw in ten stays, because table A2 reaches down to constants and to one variable.
 */
export function mostlyWithWork<T>(random: Random, draw: () => T, needsWork: (value: T) => boolean): T {
  const first = draw();
  return needsWork(first) || random.integer(1, 10) === 10 ? first : resample(draw, needsWork);
}

interface Shape {
  readonly mostTerms?: number;
  /** For variables that stand for polynomials of higher degree. */
  readonly degreeOf?: (monomial: Exponents) => number;
}

/** Equation A3, never zero: 1 to 5 terms, each monomial uniform among those of at most the given degree. */
export function samplePolynomial(
  random: Random,
  variables: readonly string[],
  highestDegree: number,
  { mostTerms = 5, degreeOf = totalDegree }: Shape = {},
): Polynomial {
  const term = (): Term => {
    const exponents = resample(
      () => variables.map(() => random.integer(0, highestDegree)),
      (drawn) => degreeOf(drawn) <= highestDegree,
    );
    return { exponents, coefficient: Q.of(sampleCoefficient(random)) };
  };
  return resample(
    () => P.fromTerms(variables, Array.from({ length: random.integer(1, mostTerms) }, term)),
    (p) => !P.isZero(p),
  );
}

/** p written with its terms in a random order. */
export function scrambledText(random: Random, p: Polynomial): string {
  return joinSigned(random.shuffled(p.terms).map((term) => termText(term, p.variables)));
}

/** A polynomial of any degree up to `highestDegree`. The bound is drawn first, or low degrees would hardly occur. */
export function sampleFlat(random: Random, highestDegree: number): { p: Polynomial; order: string[]; strata: Strata } {
  const order = sampleVariables(random);
  const p = samplePolynomial(random, order, random.integer(1, highestDegree));
  return { p, order, strata: strataOf(p, order) };
}

export function strataOf(p: Polynomial, variables: readonly string[]): Strata {
  return { degree: P.degree(p), variables: variables.length, terms: p.terms.length };
}
