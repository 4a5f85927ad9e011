// Most draws are thrown away, so they are made in small integers and halves, which floats hold exactly on any machine.

import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Random } from "../algebra/random";
import * as Q from "../algebra/rational";
import { expandSquares } from "../proving/certificate/squares";
import { resample, scrambledText } from "./sampler";
import type { SosInstance } from "./sos-generator";

const NAMES = ["x", "y", "z", "u", "v"];
const HARD_STRATA = { squares: [3, 4, 5], degree: [4, 6], variables: [3, 4, 5] } as const;

const FEWEST_MONOMIALS = 8;
/** Products of two monomials that fall on another such product, and so hide their coefficients. */
const FEWEST_OVERLAPS = 6;
const COEFFICIENTS = [-3, -2, -1, -1, 0, 1, 1, 2, 3];

/** Where a negative value is looked for. */
const COORDINATES = [-3, -2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2, 3];
const POINTS_TRIED = 100;
/** The size of a weight, so that what is subtracted does not stand out. */
const DEEPEST_DENT = 4;

/** Exponents as octal digits, so that monomials multiply by adding. */
type Monomial = number;

/** Σ weight·(Σ coefficients[k]·monomials[k])² */
interface Sum {
  readonly monomials: readonly Monomial[];
  readonly squares: readonly { readonly weight: number; readonly coefficients: readonly number[] }[];
}

export function sampleAtLevel(random: Random, level: "hard" | "mixed"): SosInstance {
  const isNegative = level === "mixed" && random.integer(1, 3) === 1;
  const shape = {
    squares: random.pick(HARD_STRATA.squares),
    degree: random.pick(HARD_STRATA.degree),
    variables: random.pick(HARD_STRATA.variables),
  };
  const strata = { ...shape, ...(level === "mixed" && { negative: Number(isNegative) }) };
  const variables = NAMES.slice(0, shape.variables).sort();
  const polynomialOf = (monomials: readonly Monomial[], coefficients: readonly number[]): Polynomial =>
    P.fromTerms(
      variables,
      monomials.map((m, k) => ({
        exponents: variables.map((_, i) => exponentIn(m, i)),
        coefficient: Q.of(coefficients[k]),
      })),
    );
  for (;;) {
    const monomials = sampleMonomials(random, shape.variables, shape.degree / 2);
    const sum = resample(() => sampleSum(random, monomials, shape.squares), isEntangled);
    const dent = isNegative ? dentIn(random, sum, shape.variables) : undefined;
    if (isNegative && dent === undefined) continue;
    const hidden = sum.squares.map(({ weight, coefficients }) => ({
      weight: Q.of(weight),
      base: polynomialOf(monomials, coefficients),
    }));
    const target = P.subtract(expandSquares(hidden), dent ? polynomialOf([2 * dent.monomial], [dent.depth]) : P.ZERO);
    const problem = { polynomial: scrambledText(random, target), variables };
    if (dent === undefined) return { problem, strata, target, hidden };
    return {
      problem,
      strata,
      target,
      hidden: [],
      point: new Map(variables.map((name, i) => [name, Q.of(2 * dent.at[i], 2)])),
    };
  }
}

function exponentIn(monomial: Monomial, variable: number): number {
  return (monomial >> (3 * variable)) & 7;
}

/**
 * Eight or nine monomials for all the squares to share: each of three factors times each of three others. Their products
 * coincide (ac·bd = ad·bc), which leaves the Gram matrix undetermined, and their sum of squares has at most 36 terms.
 */
function sampleMonomials(random: Random, count: number, degree: number): Monomial[] {
  const letters = Array.from({ length: count }, (_, i) => 8 ** i);
  const draw = (): Monomial[] => {
    const [a, b, c, d, e, f] = random.shuffled([
      ...letters,
      ...Array.from({ length: 6 - count }, () => random.pick([0, ...letters])),
    ]);
    const raised = [d, e, f].map((factor) => (degree > 2 ? factor + random.pick(letters) : factor));
    return [...new Set([a, b, c].flatMap((left) => raised.map((right) => left + right)))];
  };
  return resample(draw, (monomials) => {
    const products = monomials.flatMap((a, j) => monomials.slice(j).map((b) => a + b));
    const isFullDegree = monomials.some((m) => letters.reduce((total, _, i) => total + exponentIn(m, i), 0) === degree);
    return (
      monomials.length >= FEWEST_MONOMIALS &&
      isFullDegree &&
      products.length - new Set(products).size >= FEWEST_OVERLAPS
    );
  });
}

function sampleSum(random: Random, monomials: readonly Monomial[], count: number): Sum {
  const squares = Array.from({ length: count }, () => ({
    weight: random.integer(1, 4),
    coefficients: monomials.map(() => random.pick(COEFFICIENTS)),
  }));
  return { monomials, squares };
}

/** No monomial belongs to one square alone, which would give that square away, and some term cancels out of the sum. */
function isEntangled(sum: Sum): boolean {
  const isShared = (k: number): boolean => sum.squares.filter(({ coefficients }) => coefficients[k] !== 0).length > 1;
  return sum.monomials.every((_, k) => isShared(k)) && [...expansionOf(sum).values()].includes(0);
}

/** With a zero for each term that some square has and the sum has lost. */
function expansionOf({ monomials, squares }: Sum): Map<Monomial, number> {
  const terms = new Map<Monomial, number>();
  for (const { weight, coefficients } of squares) {
    for (let j = 0; j < monomials.length; j++) {
      for (let k = j; k < monomials.length; k++) {
        const [product, part] = [
          monomials[j] + monomials[k],
          (j === k ? 1 : 2) * weight * coefficients[j] * coefficients[k],
        ];
        if (part !== 0) terms.set(product, (terms.get(product) ?? 0) + part);
      }
    }
  }
  return terms;
}

/** The sum, less depth·monomial², is negative at `at`. */
interface Dent {
  readonly monomial: Monomial;
  readonly depth: number;
  readonly at: readonly number[];
}

/** It leaves every term its sign, and is negative at no point of −1, 0 and 1: neither a glance nor a guess finds it. */
function dentIn(random: Random, sum: Sum, count: number): Dent | undefined {
  const terms = expansionOf(sum);
  const guesses = signPoints(count).map((at) => ({ at, value: sumAt(sum, at) }));
  const room = sum.monomials.map((monomial) => {
    const unseen = Math.min(...guesses.map(({ at, value }) => (monomialAt(monomial, at) === 0 ? Infinity : value)));
    return { monomial, deepest: Math.min(DEEPEST_DENT, unseen, (terms.get(2 * monomial) ?? 0) - 1) };
  });
  for (let tried = 0; tried < POINTS_TRIED; tried++) {
    const at = Array.from({ length: count }, () => random.pick(COORDINATES));
    const value = sumAt(sum, at);
    for (const { monomial, deepest } of room) {
      const depth = Math.floor(value / monomialAt(monomial, at) ** 2) + 1;
      if (depth <= deepest) return { monomial, depth, at };
    }
  }
  return undefined;
}

function signPoints(count: number): number[][] {
  return count === 0 ? [[]] : signPoints(count - 1).flatMap((rest) => [-1, 0, 1].map((first) => [first, ...rest]));
}

function sumAt({ monomials, squares }: Sum, at: readonly number[]): number {
  const values = monomials.map((monomial) => monomialAt(monomial, at));
  return squares.reduce((total, { weight, coefficients }) => {
    const base = coefficients.reduce((value, coefficient, k) => value + coefficient * values[k], 0);
    return total + weight * base * base;
  }, 0);
}

function monomialAt(monomial: Monomial, at: readonly number[]): number {
  let value = 1;
  for (let i = 0; i < at.length; i++) for (let e = exponentIn(monomial, i); e > 0; e--) value *= at[i];
  return value;
}
