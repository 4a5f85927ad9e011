import { simplestNear } from "../algebra/approximate";
import * as P from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import { coefficientsIn, type Point } from "../algebra/substitution";
import { freeVariables } from "../kernel/atoms";
import { Refuted } from "../kernel/claim";
import { EQ, GT, LT, NE } from "../kernel/signs";
import { holdsAt } from "../kernel/values";
import type { Claim as Problem } from "../proving/certificate/cone-proof";
import { claimOf, type ReadClaim } from "../proving/claim";
import { estimate } from "../proving/logic/estimate";
import { type Comparison, numberTree, replaced, type Tree } from "../syntax/tree";
import { gapOf } from "../syntax/typed/expression/comparison";
import { type ClaimOptions, CONTRADICTORY, isContradictory, type Outcome, solveClaim } from "./claims";
import { type LowerBound, lowerBound } from "./lower-bound";
import { QUICK } from "./points/counterexample";
import { refute, samples } from "./points/refute";
import { problemOf } from "./stated";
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
  const put = (tree: Tree, value: Rational): Tree => replaced(tree, new Map([[name, () => numberTree(value)]]));
  const goalAt = (value: Rational): Comparison => ({
    ...goal,
    left: put(goal.left, value),
    right: put(goal.right, value),
  });
  const variables = claim.statement.variables.filter((each) => each !== name);
  const statement = { ...claim.statement, variables, cycle: claim.statement.cycle.filter((each) => each !== name) };
  return search({ ...claim, statement }, rest.coefficient, top.coefficient, goalAt, options);
}

/** A bound whose proof is one identity for the problem. */
export type PolynomialBound = Extract<LowerBound, { kind: "bound" }> & { readonly problem: Problem };

/** The greatest γ with f ≥ γ, for a claim of any kind. */
export function greatestBound(claim: ReadClaim, options: ClaimOptions): BestConstant | PolynomialBound {
  const end = options.now() + 1000 * options.seconds;
  const problem = problemOf(claim);
  if (problem !== undefined) {
    const result = lowerBound(problem, options);
    const isMet = result.kind === "bound" && result.attainedAt && isWithin(claim, result.attainedAt);
    if (claim.hypotheses.length > 0 && !isMet && isContradictory(claim)) return CONTRADICTORY;
    if (result.kind === "bound") return { ...result, problem };
    // One identity takes x > 0 for x ≥ 0, which may cost it every bound.
    if (result.reason !== "not-found" || claim.hypotheses.every(({ signs }) => signs & EQ)) return result;
  }
  const left = gapOf(claim.statement.goals[0]);
  const goalAt = (value: Rational): Comparison => ({ left, relation: ">=", right: numberTree(value) });
  return search(claim, claim.f, P.negate(P.ONE), goalAt, { ...options, seconds: (end - options.now()) / 1000 });
}

/** Whether the point meets the assumptions, strict ones strictly. */
export function isWithin({ hypotheses }: ReadClaim, point: Point): boolean {
  return hypotheses.every((fact) => holdsAt(fact, point));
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
  if (start === undefined)
    return isContradictory(claim) ? CONTRADICTORY : unknown("No point was found that meets the assumptions.");
  // In t = ±k, the best constant is the greatest.
  const sign = at(slope, start) < 0 ? 1 : -1;
  // Where the slope has the other sign, as ab may in a² + b² ≥ k·ab, a point limits t from below and says nothing of the best.
  const limiting = [
    ...hypotheses,
    ...(slope.variables.length > 0 ? [{ polynomial: slope, signs: sign > 0 ? LT : GT }] : []),
  ];
  const constantAt = (t: Rational): Rational => (sign > 0 ? t : Q.negate(t));
  const gapAt = (t: Rational): P.Polynomial => P.add(base, P.scale(slope, constantAt(t)));
  const ceilingAt = (point: Point): number => (-sign * at(base, point)) / at(slope, point);
  let [point, ceiling] = [start, ceilingAt(start)];
  const unit = Math.min(1, Math.abs(ceiling)) || 1;
  /** The simplest number between these shares under the estimate. */
  const under = (gap: number, least = -1e-11): Rational => {
    const size = Math.max(unit, Math.abs(ceiling));
    return simplestNear(ceiling - (size * (gap + least)) / 2, (size * (gap - least)) / 2);
  };
  const improves = (found: Refuted | undefined): boolean => {
    if (found === undefined || !(sign * at(slope, found.point) < 0)) return false;
    if (!(ceilingAt(found.point) < ceiling && ceilingAt(found.point) > -Infinity)) return false;
    [point, ceiling] = [found.point, ceilingAt(found.point)];
    return true;
  };
  if (!Number.isFinite(ceiling)) return unknown("No point was found from which to estimate the constant.");
  options.onProgress?.({ stage: "bound", message: "Estimating the best constant" });
  before(estimating, () => {
    let rounds = 0;
    for (const gap of GAPS) {
      const beaten = (): Refuted | undefined =>
        refute({ hypotheses: limiting, goals: [{ polynomial: gapAt(under(gap)), signs: GT | EQ }] }, QUICK);
      while (rounds++ < MOST_ROUNDS && Math.abs(ceiling) < 1e30 && improves(beaten()));
    }
  });

  const tried = new Set<string>();
  for (const gap of [1e-9, 1e-5, 1e-3, 1e-2, 0.1, 1]) {
    const t = tried.has(Q.toText(under(gap))) ? under(gap, gap / 2) : under(gap);
    const isSimple = gap > 1e-9 || t.denominator <= 200n;
    const reading = claimOf({ ...statement, goals: [goalAt(constantAt(t))] });
    const seconds = (end - options.now()) / 2000;
    if (!isSimple || !reading.ok || tried.has(Q.toText(t)) || seconds <= 0) continue;
    tried.add(Q.toText(t));
    const outcome = solveClaim(reading.value, { ...options, seconds, prefersData: false, onProof: undefined });
    if (outcome.kind === "negative") improves(outcome.refuted);
    if (outcome.kind !== "proved") continue;
    const isAttained =
      Refuted.of({ hypotheses: limiting, goals: [{ polynomial: gapAt(t), signs: NE }] }, point) !== undefined;
    return {
      kind: "constant",
      value: constantAt(t),
      isLargest: sign > 0,
      claim: reading.value,
      text: outcome.text,
      attainedAt: isAttained ? point : undefined,
      shortfall: isAttained ? 0 : Math.max(0, ceiling - Q.toNumber(t)),
    };
  }
  return unknown("No constant was proved. There may be none.");
}
