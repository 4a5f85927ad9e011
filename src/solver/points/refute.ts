import { simplestNear } from "../../algebra/approximate";
import { sortVariables } from "../../algebra/monomial";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import { seededRandom } from "../../algebra/random";
import * as Q from "../../algebra/rational";
import type { Point } from "../../algebra/substitution";
import { withinWork } from "../../algebra/work";
import { atomOf, freeVariables, isAtom, namesWithin } from "../../kernel/atoms";
import { type Claim, Refuted } from "../../kernel/claim";
import { normalForm } from "../../kernel/normal-form";
import { ANY, EQ, type Fact, GE, GT, implies, LE, LT, NE } from "../../kernel/signs";
import { holdsAt } from "../../kernel/values";
import { estimator, type FloatPoint } from "../../proving/logic/estimate";
import { termsOf } from "../../proving/logic/signs";
import { walkDownhill } from "./compass";
import { type Effort, findNegativePoint, QUICK } from "./counterexample";
import { visitSmallPoints } from "./small-points";
import { ontoVariety } from "./variety";

// Counterexamples to claims as the kernel states them: with strict signs, quotients, roots and extrema.

/** A polynomial with the sign of p wherever p is defined, if p has no atom but inverses. */
function signPolynomial(p: Polynomial): Polynomial | undefined {
  const { numerator, inverses } = normalForm(p);
  const odd = inverses.variables
    .filter((_, i) => inverses.terms[0].exponents[i] % 2 === 1)
    .map((name) => signPolynomial(atomOf(name)?.of[0] ?? P.ONE));
  return numerator.variables.some(isAtom) || !odd.every((each) => each !== undefined)
    ? undefined
    : P.product([numerator, ...odd]);
}

const NOISE = 1e-11;

/** The points that meet some hypotheses, as floats can tell and as rationals can reach them. */
class Region {
  readonly equalities: Polynomial[];
  private readonly tests: ((point: FloatPoint) => boolean)[];
  private known: { point?: Point } | undefined;

  constructor(
    hypotheses: readonly Fact[],
    readonly variables: readonly string[],
  ) {
    this.tests = hypotheses.map(mayHold);
    this.equalities = hypotheses
      .filter(({ signs }) => signs === EQ)
      .map(({ polynomial }) => normalForm(polynomial).numerator)
      .filter((h) => !h.variables.some(isAtom));
  }

  floats(x: ArrayLike<number>): FloatPoint {
    return new Map(this.variables.map((name, i) => [name, x[i]]));
  }

  mayContain(point: FloatPoint): boolean {
    return this.tests.every((test) => test(point));
  }

  exact(x: ArrayLike<number>, tolerance: number): Point {
    return new Map(this.variables.map((name, i) => [name, simplestNear(x[i], tolerance * Math.abs(x[i]))]));
  }

  /** Points on the equalities, from one that need not be. */
  *near(x: ArrayLike<number>, tolerance: number): Generator<[Point, FloatPoint], undefined> {
    for (const point of ontoVariety(this.exact(x, tolerance), this.equalities, () => this.anyOnVariety())) {
      const floats = new Map([...point].map(([name, value]) => [name, Q.toNumber(value)]));
      if (this.mayContain(floats)) yield [point, floats];
    }
  }

  /** x itself or a point on the equalities near it, if that is in the region. */
  within(x: readonly number[]): FloatPoint | undefined {
    if (!x.every(Number.isFinite)) return undefined;
    if (this.equalities.length > 0) return this.near(x, 1e-8).next().value?.[1];
    return [this.floats(x)].find((point) => this.mayContain(point));
  }

  private anyOnVariety(): Point | undefined {
    if (this.known !== undefined) return this.known.point;
    const tests = this.equalities.map((polynomial) => mayHold({ polynomial, signs: EQ }));
    const known: { point?: Point } = {};
    visitSmallPoints(this.variables.length, 3000, (x) => {
      if (x.some(Boolean) && tests.every((test) => test(this.floats(x)))) known.point = this.exact(x, 1e-12);
      return known.point !== undefined;
    });
    this.known = known;
    return known.point;
  }

  /** Ever more spread out. Most are positive, and some are sorted, as assumptions tend to ask. */
  *scattered(count: number): Generator<[Point, FloatPoint]> {
    const random = seededRandom("scattered");
    for (let k = 0; k < count; k++) {
      const spread = [0.4, 1, 2.5, 6][(k >> 2) % 4];
      const x = this.variables.map(
        () =>
          2 ** (spread * (2 * random.fraction() - 1) + (k % 7 === 6 ? 2 : k % 7 === 5 ? -2 : 0)) *
          (k % 4 === 3 && random.fraction() < 0.5 ? -1 : 1),
      );
      if (k % 4 === 1) x.sort((a, b) => (k % 8 === 1 ? b - a : a - b));
      yield* this.near(x, k < count / 2 ? 0.08 : 0.005);
    }
  }
}

function mayHold({ polynomial, signs }: Fact): (point: FloatPoint) => boolean {
  const value = estimator(polynomial);
  return (point) => {
    const y = value(point);
    return ((y > NOISE ? GT : y < -NOISE ? LT : Number.isNaN(y) ? 0 : EQ) & signs) !== 0;
  };
}

function variablesOf({ hypotheses, goals }: Claim): string[] {
  return sortVariables(freeVariables([...goals, ...hypotheses].map(({ polynomial }) => polynomial)));
}

/** A simple rational point that meets every hypothesis and breaks a goal. Finding none proves nothing. */
export function refute(claim: Claim, effort: Effort = QUICK): Refuted | undefined {
  const sampled = withinWork(effort.work / 2, () => bySampling(claim, effort));
  if (sampled !== undefined || effort.starts === 0) return sampled;
  return (
    withinWork(2 * effort.work, () => byDescent(claim, effort)) ??
    withinWork(effort.work / 10, () => byWalking(claim, effort))
  );
}

function bySampling(claim: Claim, effort: Effort): Refuted | undefined {
  const region = new Region(claim.hypotheses, variablesOf(claim));
  const tests = claim.goals.map(({ polynomial, signs }) => mayHold({ polynomial, signs: ANY ^ signs }));
  const mayFail = (point: FloatPoint): boolean => tests.some((test) => test(point));
  let found: Refuted | undefined;
  visitSmallPoints(region.variables.length, 3 * effort.smallPoints, (x) => {
    const floats = region.floats(x);
    if (region.mayContain(floats) && mayFail(floats)) found = Refuted.of(claim, region.exact(x, 1e-12));
    return found !== undefined;
  });
  for (const [point, floats] of found || region.variables.length === 0
    ? []
    : region.scattered(effort.smallPoints / (region.equalities.length > 0 ? 3 : 1))) {
    found = mayFail(floats) ? Refuted.of(claim, point) : undefined;
    if (found !== undefined) break;
  }
  return found;
}

const MARGINS = [Q.ZERO, Q.of(1, 10), Q.of(1, 1000), Q.of(1, 10 ** 9)];

/** The polynomial search, with each strict hypothesis kept a margin from 0 if its first point lies on the edge. */
function byDescent(claim: Claim, effort: Effort): Refuted | undefined {
  const usable = claim.hypotheses.flatMap(({ polynomial, signs }) => {
    const p = signPolynomial(implies(signs, LE) ? P.negate(polynomial) : polynomial);
    return p === undefined || signs === NE ? [] : { p, signs };
  });
  const equalities = usable.filter(({ signs }) => signs === EQ).map(({ p }) => p);
  const nonzero = claim.hypotheses.flatMap(({ polynomial, signs }) =>
    signs === NE ? (signPolynomial(polynomial) ?? []) : [],
  );
  const sides = claim.goals.flatMap(({ polynomial, signs }) => [
    ...(implies(signs, GE) ? [polynomial] : []),
    ...(implies(signs, LE) ? [P.negate(polynomial)] : []),
  ]);
  for (const f of sides.flatMap((side) => signPolynomial(side) ?? [])) {
    for (const margin of MARGINS.map(P.constant)) {
      const constraints = usable
        .filter(({ signs }) => signs !== EQ)
        .map(({ p, signs }) => (signs & EQ ? p : P.subtract(p, margin)));
      if (!P.isZero(margin)) constraints.push(...nonzero.map((d) => P.subtract(P.power(d, 2), P.power(margin, 2))));
      const point = findNegativePoint({ f, constraints, equalities }, effort);
      if (point === undefined && P.isZero(margin)) break;
      const refuted =
        point && Refuted.of(claim, new Map(variablesOf(claim).map((name) => [name, point.get(name) ?? Q.ONE])));
      if (refuted !== undefined) return refuted;
    }
  }
  return undefined;
}

/** A goal that is below 0 by this share of its terms' sizes stays so at a simple point nearby. */
const PLAINLY_FALSE = -0.01;
const TOLERANCES = [0.2, 0.05, 0.01, 1e-3, 1e-4, 1e-6, 1e-9];

/** For goals with roots and corners, which the polynomial search can't take: downhill from scattered points. */
function byWalking(claim: Claim, effort: Effort): Refuted | undefined {
  const region = new Region(claim.hypotheses, variablesOf(claim));
  const random = seededRandom("walk");
  for (const { polynomial: p, signs } of claim.goals) {
    if (!implies(signs, GE) || ![...namesWithin([p])].some(isRootOrCorner)) continue;
    const terms = termsOf(p).map(estimator);
    // As a share, or a homogeneous goal would lead to the origin.
    const shareAt = (point: FloatPoint | undefined): number => {
      const values = point ? terms.map((term) => term(point)) : [];
      return values.reduce((sum, y) => sum + y, 0) / values.reduce((sum, y) => sum + Math.abs(y), 0);
    };
    const starts = [...region.scattered(8 * effort.starts)]
      .map(([, floats]) => ({ x: region.variables.map((name) => floats.get(name) ?? 0), share: shareAt(floats) }))
      .filter(({ share }) => Number.isFinite(share))
      .sort((a, b) => a.share - b.share);
    // The best few tend to share one valley.
    for (const start of starts.filter((_, k) => k % Math.ceil(starts.length / effort.starts) === 0)) {
      const valueAt = (x: readonly number[]): number => shareAt(region.within(x));
      const x = walkDownhill(valueAt, start.x, 3 * effort.evaluations, PLAINLY_FALSE, random);
      for (const tolerance of valueAt(x) < 0 ? TOLERANCES : []) {
        for (const [point, floats] of region.near(x, tolerance)) {
          const refuted = shareAt(floats) < 0 ? Refuted.of(claim, point) : undefined;
          if (refuted !== undefined) return refuted;
        }
      }
    }
  }
  return undefined;
}

function isRootOrCorner(name: string): boolean {
  return isAtom(name) && atomOf(name)?.kind !== "inverse";
}

/** Two points that meet the hypotheses, with coordinates that differ from each other and from 1. */
export function samples(hypotheses: readonly Fact[], variables: readonly string[]): Point[] {
  const region = new Region(
    hypotheses,
    sortVariables([...variables, ...freeVariables(hypotheses.map(({ polynomial }) => polynomial))]),
  );
  const points: Point[] = [];
  for (const [point, floats] of region.scattered(200)) {
    const isGeneric = new Set([0, 1, ...floats.values()]).size === floats.size + 2;
    if (isGeneric && hypotheses.every((fact) => holdsAt(fact, point))) points.push(point);
    if (points.length === 2) break;
  }
  return points;
}
