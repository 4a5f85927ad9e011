import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { freeVariables, root } from "../../kernel/atoms";
import { normalForm } from "../../kernel/normal-form";
import { EQ, implies, NE } from "../../kernel/signs";
import { termsOf } from "../../proving/logic/signs";
import { treeText } from "../../syntax/print/tree-text";
import { polynomialTree } from "../../syntax/print/trees";
import type { TightRay } from "../formulation/rays";
import { attemptProof } from "../proofs/attempt";
import { hasAtoms, problemIn, settled } from "./form";
import { identityText } from "./identity";
import { partedShapes } from "./part-shapes";
import { zerosOf } from "./part-zeros";
import { type PartedForm, partedForm, rootsIn, withoutSquares } from "./parts";
import { attempted, type Strategy } from "./race";
import { isPlainlyNonnegative, type Task } from "./task";

/** Of interior-point runs. A higher degree is likelier to help than a long search for a face. */
const MOST_FAILURES = 3;

/** Roots that the goal may be multiplied by, so that all of its own become rational at the equality cases. */
function* pivotsFor(task: Task, p: Polynomial): Generator<Polynomial> {
  const variables = freeVariables([p]).map(P.variable);
  const roots = rootsIn(p);
  const isOnlyOfItsKind = (each: Polynomial): boolean =>
    roots.filter((other) => shapeOf(other) === shapeOf(each)).length === 1;
  if (roots.some(({ variables: names }) => names.length === 0)) yield P.ONE;
  yield* roots.filter((each) => each.variables.length > 0 && isOnlyOfItsKind(each));
  if (roots.every(({ variables: names }) => names.length > 0)) yield P.ONE;
  const [sum, squares] = [P.sum(variables), P.sum(variables.map((x) => P.power(x, 2)))];
  const mixed = [1, 2, 3, 5].map((k) => P.add(P.power(sum, 2), P.scale(squares, Q.of(k))));
  for (const radicand of [sum, squares, ...mixed]) if (isPlainlyNonnegative(task, radicand)) yield root(radicand, 2);
}

/** The same for products of roots that differ by a renaming. */
function shapeOf(roots: Polynomial): string {
  const { numerator } = normalForm(P.power(roots, 2));
  return `${numerator.terms.map(({ coefficient, exponents }) => `${Q.toText(coefficient)}:${exponents.toSorted()}`).sort()}`;
}

/** The first way to write the goal in parts that its equality cases do not rule out. */
function rationalForm(task: Task): { form: PartedForm; rays: TightRay[] } | undefined {
  const p = settled(task, task.goal.polynomial);
  if (partedForm(task, p, [], false) === undefined) return undefined;
  for (const isHomogeneous of [true, false]) {
    for (const first of pivotsFor(task, p)) {
      let pivot = first;
      for (let tries = 0; tries < 2; tries++) {
        // f = f·pivot·pivot/pivot², and only a denominator with no root in it is covered by continuity.
        const square = normalForm(P.power(pivot, 2)).numerator;
        const outer = P.equals(pivot, P.ONE)
          ? []
          : [
              { base: pivot, exponent: 1 },
              { base: square, exponent: -1 },
            ];
        const form = hasAtoms(square) ? undefined : partedForm(task, P.multiply(p, pivot), outer, isHomogeneous);
        if (form === undefined) break;
        const zeros = zerosOf(form);
        if ("rays" in zeros) return { form, ...zeros };
        pivot = P.splitContent(P.multiply(first, root(P.constant(zeros.irrational), 2))).primitive;
      }
    }
  }
  return undefined;
}

/** Bounds each root and each fraction of a sum on its own. */
export function* byParts(task: Task): Strategy {
  const { form, rays } = rationalForm(task) ?? {};
  if (form === undefined || rays === undefined || form.parts.length === 0) return;
  const mayVanish =
    task.hypotheses.every(({ polynomial, signs }) => implies(signs, NE) || P.degree(polynomial) <= 1) &&
    form.equality === undefined &&
    (task.goal.signs & EQ) !== 0;
  for (const shape of partedShapes(form, rays, mayVanish)) {
    task.limits.report(`Bounding each term, at degree ${shape.degree}`);
    const attempt = attempted(task.limits, () => attemptProof(problemIn(form), shape, MOST_FAILURES));
    if (attempt === undefined || attempt.result.kind === "too-large") return;
    const found = attempt.result.kind === "proof" ? attempt.result.draft(attempt.deadline) : undefined;
    yield found && { text: identityText(task, form, found) };
  }
}

/** For larger ≥ smaller with roots, the task larger² ≥ smaller², and the line that concludes from it. */
export function squared(
  task: Task,
  sides: readonly [Polynomial, Polynomial],
): { task: Task; sides: readonly [Polynomial, Polynomial]; last: string } | undefined {
  const terms = termsOf(task.goal.polynomial);
  const isPositive = (p: Polynomial): boolean => isPlainlyNonnegative(task, p);
  const positive = P.sum(terms.filter(isPositive));
  const hasRoot = (p: Polynomial): boolean => rootsIn(p).some(({ variables }) => variables.length > 0);
  // A lone root goes to a side of its own.
  const rooted = P.sum(terms.filter(hasRoot));
  const isLone = rootsIn(task.goal.polynomial).filter(hasRoot).length === 1;
  const beside = isPositive(rooted)
    ? rooted
    : isPositive(P.negate(rooted))
      ? P.subtract(task.goal.polynomial, rooted)
      : undefined;
  const larger = (isLone ? beside : undefined) ?? (isPositive(sides[0]) ? sides[0] : positive);
  const smaller = P.subtract(larger, task.goal.polynomial);
  if (P.isZero(larger) || P.isZero(smaller) || !hasRoot(task.goal.polynomial)) return undefined;
  const [above, below] = [larger, smaller].map((side) => treeText(polynomialTree(side, task.order)));
  const squares = [withoutSquares(P.power(larger, 2)), withoutSquares(P.power(smaller, 2))] as const;
  const goal = { ...task.goal, polynomial: P.subtract(...squares) };
  return {
    task: { ...task, goal, name: `(${above})**2 - (${below})**2` },
    sides: squares,
    last: `So ${above} ${goal.signs & EQ ? ">=" : ">"} ${below}.`,
  };
}
