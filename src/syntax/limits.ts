import * as Z from "../algebra/integer";
import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import { refuse } from "./refusal";
import type { Span } from "./tree";

export const LIMITS = {
  characters: 1_000_000,
  nesting: 200,
  variables: 100,
  degree: 10_000,
  terms: 250_000,
  coefficientDigits: 10_000,
  /** Over all the coefficients of one polynomial. */
  totalDigits: 50_000_000,
} as const;

const PHRASES: Record<keyof typeof LIMITS, string> = {
  characters: "characters",
  nesting: "levels of brackets and exponents",
  variables: "variables",
  degree: "in degree",
  terms: "terms",
  coefficientDigits: "digits in a coefficient",
  totalDigits: "digits in all",
};

export function requireWithin(limit: keyof typeof LIMITS, amount: number, span: Span): void {
  if (amount <= LIMITS[limit]) return;
  const most = LIMITS[limit].toLocaleString("en-US");
  refuse("too-large", `This is too large: it would pass the limit of ${most} ${PHRASES[limit]}.`, span);
}

export interface Power {
  readonly base: Polynomial;
  readonly exponent: number;
}

/** Refuses Π base^exponent before any of it is computed, from upper bounds on its size. */
export function requireRoomFor(powers: readonly Power[], span: Span): void {
  let [degree, digits, terms] = [0, 0, 1];
  for (const { base, exponent } of powers) {
    degree += exponent * P.degree(base);
    digits += exponent * normDigits(base);
    if (base.terms.length > 1) terms *= monomialCount(base.terms.length - 1, exponent);
  }
  requireWithin("degree", degree, span);
  requireWithin("coefficientDigits", digits, span);
  // Counting choices of terms is cheap and nearly always enough; monomials that coincide need the closer look.
  if (terms > LIMITS.terms || terms * digits > LIMITS.totalDigits) {
    terms = Math.min(terms, distinctMonomials(powers, degree));
  }
  requireWithin("terms", terms, span);
  requireWithin("totalDigits", terms * digits, span);
}

export function boundedProduct(powers: readonly Power[], span: Span): Polynomial {
  requireRoomFor(powers, span);
  return P.product(powers.map(({ base, exponent }) => P.power(base, exponent)));
}

/** log₁₀ of the larger of ‖d·p‖₁ and d, for p's common denominator d. Both norms are submultiplicative. */
function normDigits(p: Polynomial): number {
  const { terms, denominator } = P.clearDenominators(p.terms);
  const norm = terms.reduce((total, { coefficient }) => total + Z.abs(coefficient), 0n);
  const size = norm > denominator ? norm : denominator;
  const approximate = Number(size);
  return Number.isFinite(approximate) ? Math.log10(approximate) : Z.bitLength(size) * Math.log10(2);
}

/** C(n + d, n): the monomials of degree at most d in n variables. */
function monomialCount(n: number, d: number): number {
  let count = 1;
  for (let i = 1; i <= Math.min(n, d) && count < Infinity; i++) count = (count * (n + d + 1 - i)) / i;
  return count;
}

function distinctMonomials(powers: readonly Power[], degree: number): number {
  const variables = P.variablesOf(powers.map(({ base }) => base));
  const degreeIn = (name: string): number =>
    powers.reduce((total, { base, exponent }) => total + exponent * P.degreeIn(base, name), 0);
  const inBox = variables.reduce((count, name) => count * (degreeIn(name) + 1), 1);
  // In a form, the degree fixes the last exponent.
  const free = variables.length - (powers.every(({ base }) => P.isHomogeneous(base)) ? 1 : 0);
  return Math.min(inBox, monomialCount(free, degree));
}
