import type { Polynomial } from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { spend } from "../../algebra/work";
import { atomOf } from "../../kernel/atoms";

// Floating point, for choosing what to try. Nothing is proved here.

export type FloatPoint = ReadonlyMap<string, number>;

/** NaN where p is not defined. */
export function estimator(p: Polynomial): (point: FloatPoint) => number {
  const variables = p.variables.map((name): ((point: FloatPoint) => number) => {
    const atom = atomOf(name);
    if (atom === undefined) return (point) => point.get(name) ?? 0;
    const inner = atom.of.map(estimator);
    return (point) => {
      const x = inner[0](point);
      if (atom.kind === "root")
        return x < 0 && atom.index % 2 === 1 ? -((-x) ** (1 / atom.index)) : x ** (1 / atom.index);
      if (atom.kind === "max") return Math.max(...inner.map((each) => each(point)));
      return atom.kind === "abs" ? Math.abs(x) : x === 0 ? Number.NaN : 1 / x;
    };
  });
  const coefficients = p.terms.map(({ coefficient }) => Q.toNumber(coefficient));
  return (point) => {
    spend(1 + (p.terms.length * variables.length) / 4);
    const values = variables.map((each) => each(point));
    let total = 0;
    p.terms.forEach(({ exponents }, k) => {
      let term = coefficients[k];
      for (let i = 0; i < values.length; i++) if (exponents[i] !== 0) term *= values[i] ** exponents[i];
      total += term;
    });
    return total;
  };
}

export function estimate(p: Polynomial, point: FloatPoint): number {
  return estimator(p)(point);
}

export function areClose(a: number, b: number): boolean {
  return Math.abs(a - b) <= 1e-9 * (Math.abs(a) + Math.abs(b));
}

/** Positive coordinates near 1 with no relation among them. */
export function genericPoint(variables: readonly string[], seed = 1): FloatPoint {
  return new Map(variables.map((name, i) => [name, 0.7 + ((Math.SQRT2 * seed + Math.E * (i + 1) ** 2) % 0.6)]));
}
