import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import { rootBounds } from "../algebra/roots";
import type { Point } from "../algebra/substitution";
import { spend } from "../algebra/work";
import { atomOf, freeVariables, substitute } from "./atoms";
import { normalForm } from "./normal-form";
import { ANY, EQ, type Fact, GT, implies, LT, type Signs } from "./signs";

export type Interval = readonly [low: Rational, high: Rational];

function hull(values: readonly Rational[]): Interval {
  const sorted = values.toSorted(Q.compare);
  return [sorted[0], sorted[sorted.length - 1]];
}

/** Holds the value of p, with each root taken to `bits` binary places. Undefined if p has a free variable or may divide by 0. */
export function enclose(p: Polynomial, bits: number): Interval | undefined {
  const values = p.variables.map((name) => encloseAtom(name, bits));
  if (!values.every((value) => value !== undefined)) return undefined;
  let [low, high] = [Q.ZERO, Q.ZERO];
  for (const { exponents, coefficient } of p.terms) {
    let term: Interval = [coefficient, coefficient];
    exponents.forEach((exponent, i) => {
      spend(bits * exponent ** 2);
      for (let k = 0; k < exponent; k++) term = hull(term.flatMap((a) => values[i].map((b) => Q.multiply(a, b))));
    });
    [low, high] = [Q.add(low, term[0]), Q.add(high, term[1])];
  }
  return [low, high];
}

function encloseAtom(name: string, bits: number): Interval | undefined {
  const atom = atomOf(name);
  const inner = atom?.of.map((p) => enclose(p, bits)) ?? [];
  if (atom === undefined || !inner.every((value) => value !== undefined)) return undefined;
  const [[low, high]] = inner;
  const spansZero = Q.sign(low) * Q.sign(high) <= 0;
  switch (atom.kind) {
    case "inverse":
      return spansZero ? undefined : [Q.divide(Q.ONE, high), Q.divide(Q.ONE, low)];
    case "abs":
      return hull([Q.abs(low), Q.abs(high), spansZero ? Q.ZERO : Q.abs(low)]);
    case "max":
      return [hull(inner.map(([each]) => each))[1], hull(inner.map(([, each]) => each))[1]];
    case "root": {
      // With the convention for negative numbers, every root is increasing.
      const bounds = (x: Rational): Interval => {
        if (Q.sign(x) >= 0) return rootBounds(x, atom.index, bits);
        return atom.index % 2 === 0 ? [Q.ZERO, Q.ZERO] : hull(rootBounds(Q.negate(x), atom.index, bits).map(Q.negate));
      };
      return [bounds(low)[0], bounds(high)[1]];
    }
  }
}

/** The signs that p may have, which are all of them if it has a free variable. */
export function signsOfValue(p: Polynomial): Signs {
  const constant = P.asConstant(p);
  if (constant !== undefined) return [LT, EQ, GT][Q.sign(constant) + 1];
  if (freeVariables([p]).length > 0) return ANY;
  for (const bits of [64, 1024]) {
    const [low, high] = enclose(p, bits)?.map(Q.sign) ?? [-1, 1];
    if (low === high) return [LT, EQ, GT][low + 1];
  }
  // No precision shows that √2·√2 − 2 is 0.
  const { numerator, conditions } = normalForm(p);
  return P.isZero(numerator) && conditions.every((fact) => holdsAt(fact, new Map())) ? EQ : ANY;
}

/** The value of p, as a polynomial in roots of numbers. A coordinate that the point lacks is 0. */
export function at(p: Polynomial, point: Point): Polynomial {
  return substitute(p, new Map(freeVariables([p]).map((name) => [name, P.constant(point.get(name) ?? Q.ZERO)])));
}

/** True only if it is certain. */
export function holdsAt({ polynomial, signs }: Fact, point: Point): boolean {
  return implies(signsOfValue(at(polynomial, point)), signs);
}
