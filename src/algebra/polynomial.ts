import * as Z from "./integer";
import { multiplyIntegerTerms } from "./integer-product";
import {
  compareLex,
  compareVariables,
  type Exponents,
  multiplyMonomials,
  sortVariables,
  totalDegree,
} from "./monomial";
import type { Rational } from "./rational";
import * as Q from "./rational";
import type { IntegerTerm } from "./term-table";
import { spend } from "./work";

export interface Term {
  readonly exponents: Exponents;
  readonly coefficient: Rational;
}

/**
 * A sparse polynomial over Q in canonical form, so equal polynomials have equal fields: `variables` holds exactly the
 * names that occur, sorted; `terms` holds distinct monomials with nonzero coefficients, lexicographically descending.
 */
export interface Polynomial {
  readonly variables: readonly string[];
  readonly terms: readonly Term[];
}

export const ZERO: Polynomial = { variables: [], terms: [] };
export const ONE: Polynomial = constant(Q.ONE);

export function constant(value: Rational): Polynomial {
  return { variables: [], terms: Q.isZero(value) ? [] : [{ exponents: [], coefficient: value }] };
}

export function variable(name: string): Polynomial {
  return { variables: [name], terms: [{ exponents: [1], coefficient: Q.ONE }] };
}

/** The sum of any terms over distinct variables in any order; monomials may repeat and coefficients may be zero. */
export function fromTerms(variables: readonly string[], terms: readonly Term[]): Polynomial {
  if (variables.every((name, i) => i === 0 || compareVariables(variables[i - 1], name) < 0)) {
    return normalize(variables, terms.slice());
  }
  const sorted = sortVariables(variables);
  if (sorted.length !== variables.length) throw new RangeError(`variables repeat in ${variables.join(", ")}`);
  return normalize(sorted, reindex(terms, variables, sorted));
}

/** The terms of p with exponents over `variables`, which must hold all of p's. The terms keep p's order. */
export function termsOver(p: Polynomial, variables: readonly string[]): readonly Term[] {
  if (sameVariables(p.variables, variables)) return p.terms;
  const missing = p.variables.find((name) => !variables.includes(name));
  if (missing !== undefined) throw new RangeError(`${missing} is not among ${variables.join(", ")}`);
  return reindex(p.terms, p.variables, variables);
}

/** The sorted variables that occur in any of the polynomials. */
export function variablesOf(polynomials: readonly Polynomial[]): readonly string[] {
  let widest: readonly string[] = [];
  for (const { variables } of polynomials) {
    if (variables.length > widest.length) widest = variables;
  }
  const missing: string[] = [];
  for (const { variables } of polynomials) {
    if (!sameVariables(variables, widest)) for (const name of variables) if (!widest.includes(name)) missing.push(name);
  }
  if (missing.length === 0) return widest;
  if (missing.length > 4) return sortVariables(widest.concat(missing));
  // Inserting a few takes a fraction of a sort.
  const all = widest.slice();
  for (const name of missing) {
    let place = 0;
    while (place < all.length && compareVariables(all[place], name) < 0) place++;
    if (all[place] !== name) all.splice(place, 0, name);
  }
  return all;
}

export function isZero(p: Polynomial): boolean {
  return p.terms.length === 0;
}

/** The value of p, if it has no variables. */
export function asConstant(p: Polynomial): Rational | undefined {
  return p.variables.length === 0 ? (p.terms[0]?.coefficient ?? Q.ZERO) : undefined;
}

export function equals(a: Polynomial, b: Polynomial): boolean {
  return (
    sameVariables(a.variables, b.variables) &&
    a.terms.length === b.terms.length &&
    a.terms.every(
      ({ exponents, coefficient }, i) =>
        compareLex(exponents, b.terms[i].exponents) === 0 && Q.equals(coefficient, b.terms[i].coefficient),
    )
  );
}

/** Total degree; 0 for every constant, zero included. */
export function degree(p: Polynomial): number {
  return p.terms.reduce((highest, { exponents }) => Math.max(highest, totalDegree(exponents)), 0);
}

export function degreeIn(p: Polynomial, name: string): number {
  const index = p.variables.indexOf(name);
  return index < 0 ? 0 : p.terms.reduce((highest, { exponents }) => Math.max(highest, exponents[index]), 0);
}

export function isHomogeneous(p: Polynomial): boolean {
  const highest = degree(p);
  return p.terms.every(({ exponents }) => totalDegree(exponents) === highest);
}

export function sum(polynomials: readonly Polynomial[]): Polynomial {
  if (polynomials.length === 1) return polynomials[0];
  // Long summands share most of their monomials, which merging by halves collects early.
  const half = polynomials.length >> 1;
  if (polynomials.length === 2 || polynomials[half]?.terms.length > 50) {
    return add(sum(polynomials.slice(0, half)), sum(polynomials.slice(half)));
  }
  const variables = variablesOf(polynomials);
  const terms: Term[] = [];
  for (const p of polynomials) {
    for (const term of termsOver(p, variables)) terms.push(term);
  }
  return normalize(variables, terms);
}

export function add(a: Polynomial, b: Polynomial): Polynomial {
  if (isZero(a) || isZero(b)) return isZero(a) ? b : a;
  const variables = variablesOf([a, b]);
  const [left, right] = [termsOver(a, variables), termsOver(b, variables)];
  spend(2 + (left.length + right.length) * (0.3 + variables.length / 50));
  const terms: Term[] = [];
  let j = 0;
  for (const term of left) {
    let order = -1;
    for (; j < right.length; j++) {
      order = descending(term, right[j]);
      if (order <= 0) break;
      terms.push(right[j]);
    }
    if (order !== 0) terms.push(term);
    else {
      const coefficient = Q.add(term.coefficient, right[j++].coefficient);
      if (!Q.isZero(coefficient)) terms.push({ exponents: term.exponents, coefficient });
    }
  }
  while (j < right.length) terms.push(right[j++]);
  return withoutUnused(variables, terms);
}

export function scale(p: Polynomial, factor: Rational): Polynomial {
  if (Q.isZero(factor)) return ZERO;
  if (Q.isOne(factor)) return p;
  const terms = p.terms.map(({ exponents, coefficient }) => ({
    exponents,
    coefficient: Q.multiply(coefficient, factor),
  }));
  return { variables: p.variables, terms };
}

export function negate(p: Polynomial): Polynomial {
  spend(p.terms.length);
  return {
    variables: p.variables,
    terms: p.terms.map(({ exponents, coefficient }) => ({ exponents, coefficient: Q.negate(coefficient) })),
  };
}

export function subtract(a: Polynomial, b: Polynomial): Polynomial {
  return add(a, negate(b));
}

export function multiply(a: Polynomial, b: Polynomial): Polynomial {
  if (a.terms.length > b.terms.length) return multiply(b, a);
  if (isZero(a)) return ZERO;
  if (a.variables.length === 0) return scale(b, a.terms[0].coefficient);
  const variables = variablesOf([a, b]);
  if (a.terms.length === 1) {
    // A monomial order survives multiplication by one term, so the result is already canonical.
    const [single] = termsOver(a, variables);
    spend(b.terms.length * (1 + variables.length / 20));
    const terms = termsOver(b, variables).map(({ exponents, coefficient }) => ({
      exponents: multiplyMonomials(exponents, single.exponents),
      coefficient: Q.multiply(coefficient, single.coefficient),
    }));
    return { variables, terms };
  }
  const left = clearDenominators(termsOver(a, variables));
  const right = a === b ? left : clearDenominators(termsOver(b, variables));
  const denominator = left.denominator * right.denominator;
  const terms = multiplyIntegerTerms(left.terms, right.terms).map(({ exponents, coefficient }) => ({
    exponents,
    coefficient: Q.of(coefficient, denominator),
  }));
  // Millions of terms cost more in collecting garbage than in arithmetic, at every later step.
  spend(5 + 3 * terms.length + (terms.length / 100) ** 2 / 4);
  return { variables, terms };
}

export function product(polynomials: readonly Polynomial[]): Polynomial {
  return polynomials.length === 0 ? ONE : polynomials.reduce((total, p) => multiply(total, p));
}

/** Requires an integer exponent ≥ 0. As in Python, 0⁰ = 1. */
export function power(p: Polynomial, exponent: number): Polynomial {
  if (exponent === 0) return ONE;
  if (exponent === 1) return p;
  if (p.terms.length <= 1) {
    const terms = p.terms.map(({ exponents, coefficient }) => ({
      exponents: exponents.map((e) => e * exponent),
      coefficient: Q.power(coefficient, exponent),
    }));
    return { variables: p.variables, terms };
  }
  const half = power(p, Math.floor(exponent / 2));
  const square = multiply(half, half);
  return exponent % 2 === 0 ? square : multiply(square, p);
}

/** terms = (integer terms) / denominator, with the least positive denominator. */
export function clearDenominators(terms: readonly Term[]): { terms: IntegerTerm[]; denominator: bigint } {
  const denominator = terms.reduce((common, { coefficient }) => Z.lcm(common, coefficient.denominator), 1n);
  spend(terms.length * Z.productCost(Z.words(denominator), Z.words(denominator)));
  return {
    denominator,
    terms: terms.map(({ exponents, coefficient }) => ({
      exponents,
      coefficient:
        denominator === 1n ? coefficient.numerator : coefficient.numerator * (denominator / coefficient.denominator),
    })),
  };
}

/** p = content·primitive, where primitive has coprime integer coefficients and a positive leading one. 0 = 0·0. */
export function splitContent(p: Polynomial): { content: Rational; primitive: Polynomial } {
  if (isZero(p)) return { content: Q.ZERO, primitive: ZERO };
  const content = contentOf(p);
  if (Q.isOne(content)) return { content, primitive: p };
  spend(p.terms.length);
  const terms = p.terms.map(({ exponents, coefficient }) => {
    const whole = coefficient.numerator / content.numerator;
    const numerator = Q.isInteger(content) ? whole : whole * (content.denominator / coefficient.denominator);
    return { exponents, coefficient: { numerator, denominator: 1n } };
  });
  return { content, primitive: { variables: p.variables, terms } };
}

/** The content of `splitContent`. Requires p ≠ 0. */
export function contentOf({ terms }: Polynomial): Rational {
  let [numerator, denominator] = [0n, 1n];
  for (const { coefficient } of terms) {
    if (numerator !== 1n) numerator = Z.gcd(coefficient.numerator, numerator);
    denominator = Z.lcm(denominator, coefficient.denominator);
  }
  return { numerator: terms[0].coefficient.numerator < 0n ? -numerator : numerator, denominator };
}

function descending(a: Term, b: Term): number {
  return compareLex(b.exponents, a.exponents);
}

function sameVariables(a: readonly string[], b: readonly string[]): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

function reindex(terms: readonly Term[], from: readonly string[], to: readonly string[]): Term[] {
  spend((terms.length + from.length / 10) * (1 + to.length / 10));
  const sources = to.map((name) => from.indexOf(name));
  return terms.map(({ exponents, coefficient }) => ({
    exponents: sources.map((source) => (source < 0 ? 0 : exponents[source])),
    coefficient,
  }));
}

/** Takes ownership of `terms`. Requires sorted variables. */
function normalize(variables: readonly string[], terms: Term[]): Polynomial {
  spend(3 + terms.length * (1 + variables.length / 20));
  if (isCanonical(terms)) return withoutUnused(variables, terms);
  terms.sort(descending);
  const merged: Term[] = [];
  for (let i = 0; i < terms.length; ) {
    let term = terms[i++];
    while (i < terms.length && compareLex(term.exponents, terms[i].exponents) === 0) {
      term = { exponents: term.exponents, coefficient: Q.add(term.coefficient, terms[i++].coefficient) };
    }
    if (!Q.isZero(term.coefficient)) merged.push(term);
  }
  return withoutUnused(variables, merged);
}

function isCanonical(terms: readonly Term[]): boolean {
  for (let i = 0; i < terms.length; i++) {
    if (Q.isZero(terms[i].coefficient) || (i > 0 && descending(terms[i - 1], terms[i]) >= 0)) return false;
  }
  return true;
}

function withoutUnused(variables: readonly string[], terms: readonly Term[]): Polynomial {
  const isUsed = (_: string, i: number): boolean => terms.some(({ exponents }) => exponents[i] !== 0);
  if (variables.every(isUsed)) return { variables, terms };
  const used = variables.filter(isUsed);
  return { variables: used, terms: reindex(terms, variables, used) };
}
