import { simplestNear } from "../../algebra/approximate";
import * as Z from "../../algebra/integer";
import * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import { valueAt } from "../../algebra/substitution";
import { estimator } from "../../proving/logic/estimate";
import type { TightRay } from "../formulation/rays";
import { visitGrid } from "../points/tight-rays";
import { problemIn } from "./form";
import type { PartedForm } from "./parts";

const AMONG_FORMS = [0, 1, 2, 3, -1, 4, -2];
const ELSEWHERE = [0, 1, 2, 1 / 2, 3, 1 / 3, 3 / 2, -1, 4, 1 / 4];
const [MOST_POINTS, MOST_ZEROS] = [1000, 40];
const STEP = 1e-4;

/**
 * The simple equality cases, as rays over all the form's variables. Or the radicand at one of them that is no square:
 * rational bounds can't be tight there.
 */
export function zerosOf(form: PartedForm): { rays: TightRay[] } | { irrational: Rational } {
  const { f, constraints, equalities } = problemIn(form);
  const all = P.variablesOf([f, ...constraints, ...equalities]);
  const free = all.filter((name) => !form.weights.has(name));
  const parts = form.parts.map(({ u, denominator, root }) => ({
    u,
    below: estimator(denominator),
    root: root && { s: root.s, square: estimator(root.radicand) },
  }));
  const [value, equality, bounds] = [estimator(f), estimator(form.equality ?? P.ZERO), constraints.map(estimator)];
  const magnitude = estimator({ ...f, terms: f.terms.map((t) => ({ ...t, coefficient: Q.abs(t.coefficient) })) });
  const pointAt = (x: ArrayLike<number>): Map<string, number> | undefined => {
    const point = new Map<string, number>();
    for (let i = 0; i < free.length; i++) point.set(free[i], x[i]);
    for (let k = 0; k < form.own; k++) if (bounds[k](point) < -1e-13) return undefined;
    if (Math.abs(equality(point)) > 1e-12) return undefined;
    for (const { u, below, root } of parts) {
      const [inverse, s] = [1 / below(point), root ? Math.sqrt(root.square(point)) : 0];
      if (!Number.isFinite(inverse + s)) return undefined;
      point.set(u, inverse).set(root?.s ?? u, root ? s : inverse);
    }
    return point;
  };
  const zeros: number[][] = [];
  visitGrid(form.isHomogeneous ? AMONG_FORMS : ELSEWHERE, free.length, MOST_POINTS, (x) => {
    const isMultiple = form.isHomogeneous && [2, 3].some((d) => x.every((each) => each % d === 0));
    const point = isMultiple || zeros.length >= MOST_ZEROS ? undefined : pointAt(x);
    if (point === undefined || !(Math.abs(value(point)) < 1e-6)) return;
    const size = magnitude(new Map([...point].map(([name, each]) => [name, Math.abs(each)])));
    if (Math.abs(value(point)) <= 1e-12 * size) zeros.push(Array.from(x));
  });

  const rays: TightRay[] = [];
  for (const zero of zeros) {
    const exact = new Map(free.map((name, i) => [name, simplestNear(zero[i], 1e-9)]));
    const loose: string[] = [];
    for (const { root } of form.parts) {
      if (root === undefined) continue;
      const square = valueAt(root.radicand, exact);
      const s = Q.sqrt(square);
      if (s === undefined && !Q.isZero(valueAt(root.numerator, exact))) return { irrational: square };
      if (s === undefined) loose.push(root.s);
      exact.set(root.s, s ?? Q.ZERO);
    }
    const denominator = Number([...exact.values()].reduce((common, x) => Z.lcm(common, x.denominator), 1n));
    const first = all.map((name) => Math.round(Q.toNumber(exact.get(name) ?? Q.ZERO) * denominator));
    // For an irrational s, p + q·s vanishes only if it does for every s.
    const origins = loose.length === 0 ? [first] : [first, first.map((x, i) => (loose.includes(all[i]) ? 1 : x))];
    visitGrid([0, 1, -1], free.length, 81, (direction) => {
      const [far, near] = [STEP, STEP / 4].map((t) => pointAt(zero.map((x, i) => x + t * direction[i])));
      if (far === undefined || near === undefined) return;
      // Along a ray a root may have half an order.
      const orderOf = (g: typeof value): number =>
        Math.abs(g(far)) < 1e-11 ? Infinity : Math.round(Math.log2(Math.abs(g(far) / g(near)))) / 2;
      const order = Math.min(2, orderOf(value));
      for (const origin of order > 0 ? origins : [])
        rays.push({ origin, direction: all.map(() => 0), denominator, order, constraintOrders: bounds.map(orderOf) });
    });
  }
  return { rays };
}
