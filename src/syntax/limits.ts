import * as Z from "../algebra/integer";
import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import { refuse } from "./refusal";
import type { Span } from "./tree";

export const LIMITS = {
  /** A dense polynomial of degree 55 in three variables, written out, takes about a million and a half. */
  characters: 2_000_000,
  nesting: 200,
  variables: 100,
  degree: 10_000,
  terms: 250_000,
  coefficientDigits: 10_000,
  /** Over all the coefficients of one polynomial. */
  totalDigits: 50_000_000,
  assumptions: 200,
  rootIndex: 100,
  steps: 500,
  /** Over all the cyclic and symmetric sums and the abbreviations of one box, written out. */
  copiedSymbols: 200_000,
} as const;

const PHRASES: Record<keyof typeof LIMITS, string> = {
  characters: "characters",
  nesting: "levels of brackets and exponents",
  variables: "variables",
  degree: "in degree",
  terms: "terms",
  coefficientDigits: "digits in a coefficient",
  totalDigits: "digits in all",
  assumptions: "assumptions",
  rootIndex: "in the index of a root",
  steps: "steps",
  copiedSymbols: "symbols in cyclic sums and abbreviations, written out",
};

export function requireWithin(limit: keyof typeof LIMITS, amount: number, span: Span): void {
  if (amount <= LIMITS[limit]) return;
  const most = LIMITS[limit].toLocaleString("en-US");
  refuse("too-large", `This is too large: it would pass the limit of ${most} ${PHRASES[limit]}.`, span);
}

/** More than the error of a sum of logarithms, so that 10ⁿ is never counted as having n digits. */
const ROUNDING = 1e-9;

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
  requireWithin("coefficientDigits", Math.floor(digits + ROUNDING) + 1, span);
  // Counting choices of terms is cheap and nearly always enough; monomials that coincide need the closer look.
  if (terms > LIMITS.terms || terms * digits > LIMITS.totalDigits) {
    terms = Math.min(terms, distinctMonomials(powers, degree));
  }
  requireWithin("terms", terms, span);
  requireWithin("totalDigits", terms * digits, span);
}

/** Fractions with different denominators grow as they are added, so a sum is measured while it is formed. */
export function boundedSum<T>(items: readonly T[], add: (few: readonly T[]) => Polynomial, span: Span): Polynomial {
  const half = items.length >> 1;
  const total =
    items.length > ADDED_AT_ONCE
      ? P.add(boundedSum(items.slice(0, half), add, span), boundedSum(items.slice(half), add, span))
      : add(items);
  requireWithin("terms", total.terms.length, span);
  const isTooLong = ({ coefficient }: P.Term): boolean =>
    coefficient.denominator >= TOO_LONG || Z.abs(coefficient.numerator) >= TOO_LONG;
  if (total.terms.some(isTooLong)) requireWithin("coefficientDigits", Infinity, span);
  return total;
}

const ADDED_AT_ONCE = 256;
const TOO_LONG = 10n ** BigInt(LIMITS.coefficientDigits);

export function boundedProduct(powers: readonly Power[], span: Span): Polynomial {
  requireRoomFor(powers, span);
  return P.product(powers.map(({ base, exponent }) => P.power(base, exponent)));
}

/** log₁₀ of the larger of ‖d·p‖₁ and d, for p's common denominator d. Both norms are submultiplicative. */
function normDigits(p: Polynomial): number {
  let [norm, denominator] = [0n, 1n];
  for (const { coefficient } of p.terms) denominator = Z.lcm(denominator, coefficient.denominator);
  for (const { coefficient } of p.terms) norm += Z.abs(coefficient.numerator) * (denominator / coefficient.denominator);
  const size = norm > denominator ? norm : denominator;
  const approximate = Number(size);
  if (Number.isFinite(approximate)) return Math.log10(approximate);
  const dropped = Z.bitLength(size) - 53;
  return Math.log10(Number(size >> BigInt(dropped))) + dropped * Math.log10(2);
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
