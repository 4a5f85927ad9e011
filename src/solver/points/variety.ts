import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import { type Point, substitute, valueAt } from "../../algebra/substitution";

/**
 * Rational points near `point` where the equalities may hold exactly; the caller checks. Rounding alone leaves a
 * variety, so some coordinates are solved for: those in which the equalities are linear, or, on a quadric with a known
 * rational point, the second point where the line from that one meets it.
 */
export function* ontoVariety(
  point: Point,
  equalities: readonly Polynomial[],
  known: () => Point | undefined,
): Generator<Point> {
  if (equalities.every((h) => Q.isZero(valueAt(h, point)))) {
    yield point;
    return;
  }
  const variables = P.variablesOf(equalities);
  for (let first = 0; first < Math.min(variables.length, 4); first++) {
    const solved = solveLinearPart(point, equalities, [...variables.slice(first), ...variables.slice(0, first)]);
    if (solved !== undefined) yield solved;
  }
  const [quadric, ...others] = equalities.filter((h) => P.degree(h) > 1);
  if (quadric === undefined || others.length > 0 || P.degree(quadric) > 2) return;
  const base = known();
  const through = solveLinearPart(
    point,
    equalities.filter((h) => h !== quadric),
    variables,
  );
  if (base === undefined || through === undefined) return;
  const along = (t: Rational): Point =>
    new Map([...base].map(([name, x]) => [name, Q.add(x, Q.multiply(t, Q.subtract(through.get(name) ?? x, x)))]));
  // On the line the quadric is t·(αt + β), so its values at ±1 are α ± β.
  const [ahead, behind] = [valueAt(quadric, through), valueAt(quadric, along(Q.MINUS_ONE))];
  if (!Q.isZero(Q.add(ahead, behind))) yield along(Q.divide(Q.subtract(behind, ahead), Q.add(ahead, behind)));
}

/** Frees as many variables, in this order, as keep the equalities linear in them together, and solves for those. */
function solveLinearPart(point: Point, equalities: readonly Polynomial[], order: readonly string[]): Point | undefined {
  const free = new Set<string>();
  for (const name of order) {
    free.add(name);
    const isLinear = equalities.every(({ variables, terms }) =>
      terms.every(({ exponents }) => exponents.reduce((sum, e, i) => sum + (free.has(variables[i]) ? e : 0), 0) <= 1),
    );
    if (!isLinear) free.delete(name);
  }
  const fixed = new Map([...point].flatMap(([name, x]) => (free.has(name) ? [] : [[name, P.constant(x)] as const])));
  let rest = equalities.map((h) => substitute(h, fixed));
  const definitions: [string, Polynomial][] = [];
  while (rest.length > 0) {
    const [h, ...later] = rest;
    rest = later;
    if (P.isZero(h)) continue;
    if (h.variables.length === 0) return undefined;
    // The leading term of a linear polynomial is that of its first variable.
    const [name] = h.variables;
    const value = P.subtract(P.variable(name), P.scale(h, Q.divide(Q.ONE, h.terms[0].coefficient)));
    definitions.push([name, value]);
    rest = later.map((other) => substitute(other, new Map([[name, value]])));
  }
  const solved = new Map(point);
  for (const [name, value] of definitions.reverse()) solved.set(name, valueAt(value, solved));
  return solved;
}
