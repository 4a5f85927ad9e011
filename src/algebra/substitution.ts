import type { Polynomial, Term } from "./polynomial";
import * as P from "./polynomial";
import type { Rational } from "./rational";
import * as Q from "./rational";
import { spend } from "./work";

export type Point = ReadonlyMap<string, Rational>;

/** The exact value of p. Requires a coordinate for each of its variables. */
export function valueAt(p: Polynomial, point: Point): Rational {
  const coordinates = p.variables.map((name) => {
    const coordinate = point.get(name);
    if (coordinate === undefined) throw new RangeError(`the point has no coordinate for ${name}`);
    return coordinate;
  });
  let total = Q.ZERO;
  for (const { exponents, coefficient } of p.terms) {
    const value = coordinates.reduce((partial, x, i) => Q.multiply(partial, Q.power(x, exponents[i])), coefficient);
    total = Q.add(total, value);
  }
  return total;
}

/** p with each listed variable replaced, all at once; the others stay. */
export function substitute(p: Polynomial, images: ReadonlyMap<string, Polynomial>): Polynomial {
  const powers = p.variables.map((name) => [P.ONE, images.get(name) ?? P.variable(name)]);
  const powerOf = (i: number, exponent: number): Polynomial => {
    const known = powers[i];
    while (known.length <= exponent) known.push(P.multiply(known[known.length - 1], known[1]));
    return known[exponent];
  };
  return P.sum(
    p.terms.map(({ exponents, coefficient }) =>
      P.scale(P.product(exponents.map((e, i) => powerOf(i, e))), coefficient),
    ),
  );
}

/** p = Σ coefficient·name^power, by descending power, with each coefficient nonzero and free of `name`. */
export function coefficientsIn(p: Polynomial, name: string): { power: number; coefficient: Polynomial }[] {
  const index = p.variables.indexOf(name);
  if (index < 0) return P.isZero(p) ? [] : [{ power: 0, coefficient: p }];
  const others = p.variables.toSpliced(index, 1);
  const groups = new Map<number, Term[]>();
  for (const { exponents, coefficient } of p.terms) {
    const group = groups.get(exponents[index]) ?? [];
    group.push({ exponents: exponents.toSpliced(index, 1), coefficient });
    groups.set(exponents[index], group);
  }
  return [...groups]
    .sort(([a], [b]) => b - a)
    .map(([power, terms]) => ({ power, coefficient: P.fromTerms(others, terms) }));
}

/** The partial derivative of p in one variable, taken `times` times. */
export function derivative(p: Polynomial, name: string, times = 1): Polynomial {
  if (times === 0) return p;
  const index = p.variables.indexOf(name);
  if (index < 0) return P.ZERO;
  const terms = p.terms
    .filter(({ exponents }) => exponents[index] >= times)
    .map(({ exponents, coefficient }) => {
      let falling = 1n;
      spend(times * (1 + times / 200));
      for (let i = 0; i < times; i++) falling *= BigInt(exponents[index] - i);
      return {
        exponents: exponents.with(index, exponents[index] - times),
        coefficient: Q.multiply(coefficient, Q.of(falling)),
      };
    });
  return P.fromTerms(p.variables, terms);
}
