import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { isAtom } from "../../kernel/atoms";
import { estimator, type FloatPoint } from "../../proving/logic/estimate";
import { termsOf } from "../../proving/logic/signs";

/** A polynomial in floats, as a function of the two plotted variables. */
export interface Surface {
  value(x: number, y: number): number;
  /** Σ |term|: a value far below this is zero but for rounding. */
  magnitude(x: number, y: number): number;
}

export interface Interval {
  readonly from: number;
  readonly to: number;
}

/** p with every variable but the plotted ones held at its value in `fixed`. */
export function surfaceOf(p: Polynomial, axes: readonly string[], fixed: Readonly<Record<string, number>>): Surface {
  if (p.variables.some(isAtom)) return surfaceWithAtoms(p, axes, fixed);
  const variables = [...axes, ...p.variables.filter((name) => !axes.includes(name))];
  const terms = P.termsOver(p, variables).map(({ exponents, coefficient }) => ({
    i: exponents[0],
    j: axes.length > 1 ? exponents[1] : 0,
    c: variables.reduce(
      (c, name, k) => (k < axes.length ? c : c * (fixed[name] ?? 0) ** exponents[k]),
      Q.toNumber(coefficient),
    ),
  }));
  const degree = terms.reduce((most, { i, j }) => Math.max(most, i, j), 0);
  const [xs, ys] = [new Float64Array(degree + 1).fill(1), new Float64Array(degree + 1).fill(1)];
  const total = (x: number, y: number, isAbsolute: boolean): number => {
    for (let e = 1; e <= degree; e++) {
      xs[e] = xs[e - 1] * x;
      ys[e] = ys[e - 1] * y;
    }
    let sum = 0;
    for (const { i, j, c } of terms) sum += isAbsolute ? Math.abs(c * xs[i] * ys[j]) : c * xs[i] * ys[j];
    return sum;
  };
  return { value: (x, y) => total(x, y, false), magnitude: (x, y) => total(x, y, true) };
}

/** NaN where p is not defined. */
function surfaceWithAtoms(p: Polynomial, axes: readonly string[], fixed: Readonly<Record<string, number>>): Surface {
  const point = new Map(Object.entries(fixed));
  const [whole, terms] = [estimator(p), termsOf(p).map(estimator)];
  const at = (x: number, y: number): FloatPoint => (axes.length > 1 ? point.set(axes[1], y) : point).set(axes[0], x);
  return {
    value: (x, y) => whole(at(x, y)),
    magnitude: (x, y) => terms.reduce((sum, term) => sum + Math.abs(term(at(x, y))), 0),
  };
}

/** A value within this share of its magnitude counts as zero. Pictures only suggest; nothing is proved by them. */
export const ROUNDING = 1e-11;

export function isNegative(surface: Surface, x: number, y: number): boolean {
  return surface.value(x, y) < -ROUNDING * surface.magnitude(x, y);
}

export function samples({ from, to }: Interval, count: number): number[] {
  return Array.from({ length: count }, (_, k) => from + ((to - from) * k) / (count - 1));
}

/** Where |g| is least on [a, b], by ternary search, for a g with one dip there. */
export function dipOf(g: (t: number) => number, a: number, b: number): number {
  let [low, high] = [a, b];
  for (let step = 0; step < 70; step++) {
    const third = (high - low) / 3;
    if (Math.abs(g(low + third)) < Math.abs(g(high - third))) high -= third;
    else low += third;
  }
  return (low + high) / 2;
}

/** The sampled places where |g| dips, each refined between its neighbours. */
export function dips(g: (t: number) => number, places: readonly number[]): number[] {
  const sizes = places.map((t) => Math.abs(g(t)));
  return places.flatMap((_, k) =>
    k > 0 && sizes[k] < sizes[k - 1] && sizes[k] <= sizes[k + 1] ? dipOf(g, places[k - 1], places[k + 1]) : [],
  );
}
