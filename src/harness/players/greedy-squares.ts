// The greedy player's one idea: take a monomial whose square nothing else can supply, and complete that square.

import { type Exponents, multiplyMonomials } from "../../algebra/monomial";
import type { Polynomial, Term } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import type { Square } from "../../proving/certificate/squares";
import { roomFor, samplesOf, staysNonnegative, TOLERANCE } from "./greedy-samples";

export interface Completion extends Square {
  /** The term of r that the square takes whole. */
  readonly corner: Term;
  /** False when r minus the square is seen to be negative somewhere. */
  readonly isPromising: boolean;
}

/** Past this many monomials a move would take longer than it is worth. */
const MOST_MONOMIALS = 120;
/** Ways of completing the square that are tried at each corner. */
const MOST_WAYS = 64;

/** Squares to subtract from r, best first. Floats only rank them: every square is exact. */
export function completions(r: Polynomial): Completion[] {
  const monomials = monomialsFor(r);
  const coefficients = new Map(r.terms.map(({ exponents, coefficient }) => [keyOf(exponents), coefficient]));
  const pairs = new Map<string, number>();
  for (const [i, a] of monomials.entries()) {
    for (const b of monomials.slice(i)) pairs.set(productKey(a, b), (pairs.get(productKey(a, b)) ?? 0) + 1);
  }
  const isShared = (a: Exponents, b: Exponents): boolean => pairs.get(productKey(a, b)) !== 1;
  const samples = samplesOf(r);

  const ranked = monomials.flatMap((m) => {
    const weight = coefficients.get(productKey(m, m));
    if (weight === undefined || Q.sign(weight) <= 0 || isShared(m, m)) return [];
    const corner = { exponents: multiplyMonomials(m, m), coefficient: weight };
    const others = monomials.filter((n) => n !== m).sort((a, b) => distance(a, m) - distance(b, m));
    const ways = waysToComplete(m, others, weight, coefficients, isShared);
    // Taking all of every term may overshoot. One shared coefficient can then be moved to where the square fits.
    const moved = staysNonnegative(samples, weight, ways[0]) ? [] : others.filter((n) => isShared(m, n));
    for (const n of moved) {
      const kept = ways[0].filter(({ exponents }) => exponents !== n);
      const coefficient = roomFor(samples, weight, kept, n);
      if (coefficient !== undefined) ways.push([...kept, { exponents: n, coefficient }]);
    }
    return ways.map((terms, rank) => {
      const isPromising = staysNonnegative(samples, weight, terms);
      const { content, primitive } = P.splitContent(P.fromTerms(r.variables, terms));
      const square = { weight: Q.multiply(weight, Q.power(content, 2)), base: primitive, corner, isPromising };
      return { square, cost: isPromising ? termsLeft(coefficients, weight, terms) : r.terms.length ** 2 + rank };
    });
  });
  return ranked.sort((a, b) => a.cost - b.cost).map(({ square }) => square);
}

/**
 * Bases m + Σ t·n, where 2·weight·t is what r still has of m·n. When another pair of monomials has the same product,
 * that term may belong to another square, so leaving it alone is a second way.
 */
function waysToComplete(
  m: Exponents,
  others: readonly Exponents[],
  weight: Rational,
  coefficients: ReadonlyMap<string, Rational>,
  isShared: (a: Exponents, b: Exponents) => boolean,
): Term[][] {
  let ways: Term[][] = [[{ exponents: m, coefficient: Q.ONE }]];
  for (const n of others) {
    const wanted = Q.divide(coefficients.get(productKey(m, n)) ?? Q.ZERO, weight);
    const product = multiplyMonomials(m, n);
    const shared = isShared(m, n);
    ways = ways
      .flatMap((terms) => {
        const coefficient = Q.divide(Q.subtract(wanted, coefficientInSquare(terms, product)), Q.of(2));
        if (Q.isZero(coefficient)) return [terms];
        const longer = [...terms, { exponents: n, coefficient }];
        return shared ? [longer, terms] : [longer];
      })
      .slice(0, MOST_WAYS);
  }
  return ways;
}

function coefficientInSquare(terms: readonly Term[], monomial: Exponents): Rational {
  let total = Q.ZERO;
  for (const a of terms) {
    for (const b of terms) {
      if (monomial.every((exponent, i) => exponent === a.exponents[i] + b.exponents[i])) {
        total = Q.add(total, Q.multiply(a.coefficient, b.coefficient));
      }
    }
  }
  return total;
}

/** About how many terms r − weight·(Σ terms)² has. The tool, not this estimate, says what they are. */
function termsLeft(coefficients: ReadonlyMap<string, Rational>, weight: Rational, terms: readonly Term[]): number {
  const taken = new Map<string, number>();
  for (const a of terms) {
    for (const b of terms) {
      const key = productKey(a.exponents, b.exponents);
      taken.set(
        key,
        (taken.get(key) ?? 0) + Q.toNumber(weight) * Q.toNumber(a.coefficient) * Q.toNumber(b.coefficient),
      );
    }
  }
  let count = coefficients.size;
  for (const [key, amount] of taken) {
    const had = Q.toNumber(coefficients.get(key) ?? Q.ZERO);
    count += Number(Math.abs(had - amount) > TOLERANCE * Math.abs(had)) - Number(had !== 0);
  }
  return count;
}

/** What a base may hold: the square roots of r's monomials, and those between two roots, whose squares may cancel. */
function monomialsFor(r: Polynomial): Exponents[] {
  const halve = (m: Exponents): Exponents[] => (m.every((e) => e % 2 === 0) ? [m.map((e) => e / 2)] : []);
  const roots = r.terms.flatMap(({ exponents }) => halve(exponents));
  if (roots.length > MOST_MONOMIALS) return [];
  const between = roots.flatMap((a) => roots.flatMap((b) => halve(multiplyMonomials(a, b))));
  const distinct = [...new Map([...roots, ...between].map((m) => [keyOf(m), m])).values()];
  return distinct.length > MOST_MONOMIALS ? roots : distinct;
}

function distance(a: Exponents, b: Exponents): number {
  return a.reduce((sum, exponent, i) => sum + (exponent - b[i]) ** 2, 0);
}

function keyOf(monomial: Exponents): string {
  return monomial.join();
}

function productKey(a: Exponents, b: Exponents): string {
  return keyOf(multiplyMonomials(a, b));
}
