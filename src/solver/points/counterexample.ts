import * as P from "../../algebra/polynomial";
import { seededRandom } from "../../algebra/random";
import * as Q from "../../algebra/rational";
import type { Point } from "../../algebra/substitution";
import { type Claim, refutes } from "../../proving/certificate/cone-proof";
import { before, type Deadline, NO_DEADLINE } from "../time/search";
import { Landscape } from "./landscape";
import { RationalPoints } from "./rational-points";
import { visitSmallPoints } from "./small-points";
import { negativeCurves } from "./vertices";

export interface Effort {
  readonly smallPoints: number;
  readonly directions: number;
  readonly starts: number;
  /** For each descent. */
  readonly evaluations: number;
  /** Exact looks, in each stage, at points where floats can't tell f from 0. A sum of squares may have thousands. */
  readonly ties: number;
  /** In multiplications. The counts above shrink to fit, so that a large f takes no longer. */
  readonly work: number;
}

/** Small points alone. */
export const GLANCE: Effort = { smallPoints: 60, directions: 0, starts: 0, evaluations: 1, ties: 0, work: 3e6 };
/** Quick enough for every pause in typing. */
export const QUICK: Effort = { smallPoints: 200, directions: 30, starts: 6, evaluations: 80, ties: 3, work: 3e6 };
export const THOROUGH: Effort = {
  smallPoints: 20_000,
  directions: 600,
  starts: 80,
  evaluations: 400,
  ties: 100,
  work: 2e8,
};

/**
 * A simple rational point that satisfies the assumptions and makes f negative, checked exactly. Finding none proves
 * nothing. The work is bounded by a count of operations, so the result is the same on every machine.
 */
export function findNegativePoint(claim: Claim, effort = QUICK, deadline: Deadline = NO_DEADLINE): Point | undefined {
  return before(deadline, () => search(claim, effort));
}

function search(claim: Claim, effort: Effort): Point | undefined {
  if (P.isZero(claim.f)) return undefined;
  const landscape = new Landscape(claim);
  const { variables, f } = landscape;
  const points = new RationalPoints(landscape, claim.equalities);
  const affordable = effort.work / f.cost;
  let ties = 0;
  const isPromising = (x: ArrayLike<number>): boolean => {
    const sign = landscape.signAt(x);
    return sign <= 0 && landscape.meetsAll(x) && (sign < 0 || ties++ < effort.ties);
  };

  let found: Point | undefined;
  visitSmallPoints(variables.length, Math.min(effort.smallPoints, affordable / 4), (x) => {
    const point = isPromising(x) ? points.at(x) : undefined;
    if (point !== undefined && refutes(point, claim)) found = point;
    return found !== undefined;
  });
  ties = 0;
  if (found !== undefined || variables.length === 0 || effort.starts === 0) return found;

  const random = seededRandom("counterexample");
  const starts = Math.min(effort.starts, Math.floor(affordable / effort.evaluations));
  for (let start = 0; start < starts; start++) {
    const x = landscape.randomPoint(start, random);
    landscape.descend(x, effort.evaluations, [1e-2, 0, 1e-5][start % 3], true);
    if (!(f.valueAt(x) < 1e-6 * Math.max(f.magnitude, 1e-6))) continue;
    for (const point of points.near(x, isPromising)) if (refutes(point, claim)) return point;
  }

  for (const { signs, weights } of negativeCurves(
    claim.f,
    variables,
    Math.min(effort.directions, affordable),
    random,
  )) {
    // t is squared each time, while f's values there stay of a size that exact arithmetic handles at once.
    for (let t = 2n, bits = 1; bits <= 256 && bits * P.degree(claim.f) * f.cost < effort.work / 30; t *= t, bits *= 2) {
      const point = new Map(
        variables.map((name, i) => [name, Q.multiply(Q.of(signs[i]), Q.power(Q.of(t), weights[i]))]),
      );
      if (!landscape.meetsAll([...point.values()].map(Q.toNumber))) continue;
      if (refutes(point, claim)) return point;
    }
  }
  return undefined;
}
