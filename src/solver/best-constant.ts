import { simplestNear } from "../algebra/approximate";
import * as P from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import { coefficientsIn, type Point } from "../algebra/substitution";
import { freeVariables } from "../kernel/atoms";
import { Refuted } from "../kernel/claim";
import { EQ, GT, NE } from "../kernel/signs";
import { holdsAt } from "../kernel/values";
import { claimOf, type ReadClaim } from "../proving/claim";
import { estimate } from "../proving/logic/estimate";
import { type Comparison, numberTree, replaced, type Tree } from "../syntax/tree";
import { gapOf } from "../syntax/typed/expression/comparison";
import { type ClaimOptions, type Outcome, solveClaim } from "./claims";
import { QUICK } from "./points/counterexample";
import { refute, samples } from "./points/refute";
import { before, deadlineOf } from "./time/search";

export type BestConstant =
  | {
      readonly kind: "constant";
      readonly value: Rational;
      /** Whether it is the largest that was proved, or the smallest. */
      readonly isLargest: boolean;
      /** The claim with that value, and its verified proof. */
      readonly claim: ReadClaim;
      readonly text: string;
      /** The assumptions hold here and both sides are equal, so no better constant exists. */
      readonly attainedAt?: Point;
      /** A point rules out every constant that is better by more than about this much. */
      readonly shortfall: number;
    }
  | Extract<Outcome, { kind: "unknown" }>;

/** As shares of the estimate: each round looks for a point that beats it by so much. */
const GAPS = [1e3, 1, 0.1, 1e-2, 1e-3, 1e-4, 1e-6];
const MOST_ROUNDS = 40;

/** The best value of a name in which the claim's one goal is linear. */
export function bestConstant(claim: ReadClaim, name: string, options: ClaimOptions): BestConstant {
  const [top, rest = { coefficient: P.ZERO }] = coefficientsIn(claim.f, name);
  const others = [
    top?.coefficient ?? P.ZERO,
    rest.coefficient,
    ...claim.hypotheses.map(({ polynomial }) => polynomial),
  ];
  if (top?.power !== 1 || freeVariables(others).includes(name)) {
    const message = `The inequality must be linear in ${name}, and the assumptions must not mention it.`;
    return { kind: "unknown", reason: "not-found", message };
  }
  const [goal] = claim.statement.goals;
  const put = (tree: Tree, value: Rational): Tree =>
    replaced(tree, new Map([[name, (span) => ({ kind: "group", operand: numberTree(value), span })]]));
  const goalAt = (value: Rational): Comparison => ({
    ...goal,
    left: put(goal.left, value),
    right: put(goal.right, value),
  });
  const variables = claim.statement.variables.filter((each) => each !== name);
  const statement = { ...claim.statement, variables, cycle: claim.statement.cycle.filter((each) => each !== name) };
  return search({ ...claim, statement }, rest.coefficient, top.coefficient, goalAt, options);
}

/** The greatest γ with f ≥ γ, for a claim of any kind. */
export function greatestBound(claim: ReadClaim, options: ClaimOptions): BestConstant {
  const left = gapOf(claim.statement.goals[0]);
  return search(
    claim,
    claim.f,
    P.negate(P.ONE),
    (value) => ({ left, relation: ">=", right: numberTree(value) }),
    options,
  );
}

/**
 * For the goal base + k·slope. Each counterexample to a guess gives a better estimate, as in Dinkelbach's method; then
 * the simple numbers near the last are put to the solver, best first.
 */
function search(
  claim: ReadClaim,
  base: P.Polynomial,
  slope: P.Polynomial,
  goalAt: (value: Rational) => Comparison,
  options: ClaimOptions,
): BestConstant {
  const unknown = (message: string): BestConstant => ({ kind: "unknown", reason: "not-found", message });
  if (claim.goals.length > 1 || [EQ, NE].includes(claim.goals[0].signs)) return unknown("This needs one inequality.");
  const end = options.now() + 1000 * options.seconds;
  const estimating = deadlineOf({ ...options, seconds: options.seconds / 3 });
  const { hypotheses, statement } = claim;
  const at = (p: P.Polynomial, point: Point): number =>
    estimate(p, new Map([...point].map(([name, x]) => [name, Q.toNumber(x)])));
  const start = before(estimating, () => {
    const [generic] = samples(hypotheses, statement.variables);
    return generic ?? refute({ hypotheses, goals: [{ polynomial: slope, signs: EQ }] })?.point;
  });
  if (start === undefined) return unknown("No point was found that meets the assumptions.");
  // In t = ±k, the best constant is the greatest.
  const sign = at(slope, start) < 0 ? 1 : -1;
  const constantAt = (t: Rational): Rational => (sign > 0 ? t : Q.negate(t));
  const gapAt = (t: Rational): P.Polynomial => P.add(base, P.scale(slope, constantAt(t)));
  const ceilingAt = (point: Point): number => (-sign * at(base, point)) / at(slope, point);
  let [point, ceiling] = [start, ceilingAt(start)];
  const under = (gap: number): Rational => {
    const width = gap * Math.max(1, Math.abs(ceiling));
    return simplestNear(ceiling - width / 2, width / 2 + 1e-11 * Math.abs(ceiling));
  };
  const improves = (found: Refuted | undefined): boolean => {
    if (found === undefined || !(ceilingAt(found.point) < ceiling) || !Number.isFinite(ceilingAt(found.point)))
      return false;
    [point, ceiling] = [found.point, ceilingAt(found.point)];
    return true;
  };
  if (!Number.isFinite(ceiling)) return unknown("No point was found from which to estimate the constant.");
  options.onProgress?.({ stage: "bound", message: "Estimating the best constant" });
  before(estimating, () => {
    let rounds = 0;
    for (const gap of GAPS) {
      const beaten = (): Refuted | undefined =>
        refute({ hypotheses, goals: [{ polynomial: gapAt(under(gap)), signs: GT | EQ }] }, QUICK);
      while (rounds++ < MOST_ROUNDS && Math.abs(ceiling) < 1e30 && improves(beaten()));
    }
  });

  const tried = new Set<string>();
  for (const gap of [1e-9, 1e-3, 1e-2, 0.1, 1]) {
    const t = under(gap);
    const isSimple = gap > 1e-9 || t.denominator <= 200n;
    const reading = claimOf({ ...statement, goals: [goalAt(constantAt(t))] });
    const seconds = (end - options.now()) / 2000;
    if (!isSimple || !reading.ok || tried.has(Q.toText(t)) || seconds <= 0) continue;
    tried.add(Q.toText(t));
    const outcome = solveClaim(reading.value, { ...options, seconds, prefersData: false, onProof: undefined });
    if (outcome.kind === "negative") improves(outcome.refuted);
    if (outcome.kind !== "proved") continue;
    const isAttained = Refuted.of({ hypotheses, goals: [{ polynomial: gapAt(t), signs: NE }] }, point) !== undefined;
    return {
      kind: "constant",
      value: constantAt(t),
      isLargest: sign > 0,
      claim: reading.value,
      text: outcome.text,
      attainedAt: isAttained && holdsAt({ polynomial: slope, signs: NE }, point) ? point : undefined,
      shortfall: isAttained ? 0 : Math.max(0, ceiling - Q.toNumber(t)),
    };
  }
  return unknown("No constant was proved. There may be none.");
}
