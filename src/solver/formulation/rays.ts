import { dot } from "../../algebra/lattice";
import { type Exponents, totalDegree } from "../../algebra/monomial";
import { spendFlops } from "../../algebra/work";
import { addScaled, norm } from "../numeric/matrix";
import { orthogonalLattice, unitVectors } from "../numeric/relations";
import type { Span } from "./formulate";

/** The points (origin + t·direction)/denominator for small t ≥ 0, all in integers. With direction 0 it is one point. */
export interface Ray {
  readonly origin: readonly number[];
  readonly direction: readonly number[];
  readonly denominator: number;
}

/** A ray within the assumptions that starts at a zero of f. An order is the power of t that divides a polynomial. */
export interface TightRay extends Ray {
  /** At most the true one. */
  readonly order: number;
  readonly constraintOrders: readonly number[];
}

/**
 * The first `count` coefficients in t of each monomial along the ray, times a positive number common to all.
 * Entry [j][k] is that of tʲ in the k-th. They are integers, and exact as far as floats hold them.
 */
export function seriesAlong(
  { origin, direction, denominator }: Ray,
  monomials: readonly Exponents[],
  count: number,
): number[][] {
  const degree = monomials.reduce((most, monomial) => Math.max(most, totalDegree(monomial)), 0);
  spendFlops(200 + 3 * monomials.length * (degree + 5) * count);
  const series = Array.from({ length: count }, (): number[] => []);
  const product = series.map(() => 0.5);
  for (const monomial of monomials) {
    product.fill(0);
    product[0] = 1;
    for (let e = totalDegree(monomial); e < degree; e++) product[0] *= denominator;
    for (let i = 0; i < monomial.length; i++) {
      for (let e = 0; e < monomial[i]; e++) {
        for (let j = count - 1; j > 0; j--) product[j] = product[j] * origin[i] + product[j - 1] * direction[i];
        product[0] *= origin[i];
      }
    }
    for (let j = 0; j < count; j++) series[j].push(product[j]);
  }
  return series;
}

/** The parts of the spans that vanish as they must at f's zeros, for squares beside these constraints. */
export function vanishingParts(
  spans: readonly Span[],
  rays: readonly TightRay[],
  constraints: readonly number[],
): Span[] {
  return [...new Set(spans.map(({ basis }) => basis))].flatMap((basis) => {
    const conditions = independent(vanishingConditions(rays, constraints, basis));
    return spans.filter((span) => span.basis === basis).map((span) => orthogonalPart(span, conditions));
  });
}

function orthogonalPart(span: Span, conditions: readonly Float64Array[]): Span {
  const { basis } = span;
  if (conditions.length === 0) return span;
  const rows = span.rows ?? unitVectors(basis.length);
  spendFlops(2 * conditions.length * rows.length * basis.length);
  const products = conditions.map((condition) => new Float64Array(rows.map((row) => dot(row, condition))));
  const kernel = orthogonalLattice(products, Float64Array.from(rows, norm));
  if (kernel === undefined) return span;
  return {
    basis,
    rows: kernel.map((weights) => {
      const sum = new Float64Array(basis.length);
      for (const [k, row] of rows.entries()) if (weights[k] !== 0) addScaled(sum, weights[k], row);
      return sum;
    }),
  };
}

/**
 * Vectors to which the coefficients of a base p are orthogonal, if p² times these constraints is part of a proof. No part
 * is negative on a ray, so none can have a lower order than f: 2·order(p) + order(constraints) ≥ order(f).
 */
function vanishingConditions(
  rays: readonly TightRay[],
  constraints: readonly number[],
  monomials: readonly Exponents[],
): number[][] {
  const origins = new Set<Ray["origin"]>();
  return rays.flatMap((ray) => {
    const left = constraints.reduce((order, k) => order - ray.constraintOrders[k], ray.order);
    const known = origins.has(ray.origin) ? 1 : 0;
    if (left <= 2 * known) return [];
    origins.add(ray.origin);
    return seriesAlong(ray, monomials, Math.ceil(left / 2))
      .slice(known)
      .filter((values) => values.every(Number.isSafeInteger));
  });
}

/** Those that are plainly no combination of earlier ones. Leaving out too many would only leave the span larger. */
function independent(vectors: readonly number[][]): Float64Array[] {
  const units: Float64Array[] = [];
  const rest = new Float64Array(vectors[0]?.length ?? 0);
  return vectors.flatMap((vector) => {
    spendFlops(3 * (units.length + 2) * rest.length);
    rest.set(vector);
    const length = norm(rest);
    for (const unit of units) addScaled(rest, -dot(unit, rest), unit);
    const left = norm(rest);
    if (!(left > 1e-7 * length)) return [];
    units.push(rest.map((value) => value / left));
    return [new Float64Array(vector)];
  });
}
