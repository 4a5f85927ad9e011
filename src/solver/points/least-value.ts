import { seededRandom } from "../../algebra/random";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import { type Point, valueAt } from "../../algebra/substitution";
import type { Claim } from "../../proving/certificate/cone-proof";
import { before, type Deadline } from "../time/search";
import { Landscape } from "./landscape";
import { RationalPoints } from "./rational-points";
import { visitSmallPoints } from "./small-points";

export interface Sample {
  readonly point: Point;
  readonly value: Rational;
}

const [SMALL_POINTS, STARTS, EVALUATIONS] = [2000, 24, 400];

/** The least value of f seen at a point that satisfies the assumptions exactly. No lower bound can exceed it. */
export function leastValue(claim: Claim, deadline: Deadline): Sample | undefined {
  let best: Sample | undefined;
  before(deadline, () =>
    visitSamples(claim, (sample) => {
      if (best === undefined || Q.compare(sample.value, best.value) < 0) best = sample;
    }),
  );
  return best;
}

function visitSamples(claim: Claim, visit: (sample: Sample) => void): void {
  const landscape = new Landscape(claim);
  const points = new RationalPoints(landscape, claim.equalities);
  const consider = (point: Point): void => {
    const value = valueAt(claim.f, point);
    const isInSet =
      claim.constraints.every((g) => Q.sign(valueAt(g, point)) >= 0) &&
      claim.equalities.every((h) => Q.isZero(valueAt(h, point)));
    if (isInSet) visit({ point, value });
  };
  let least = Infinity;
  const isRecord = (x: Float64Array, tolerance?: number): boolean => {
    const value = landscape.f.valueAt(x);
    if (!(value < least) || !landscape.meetsAll(x, tolerance)) return false;
    least = value;
    return true;
  };
  visitSmallPoints(landscape.variables.length, SMALL_POINTS, (x) => {
    if (isRecord(x)) consider(points.at(x));
    return false;
  });
  const random = seededRandom("least value");
  for (let start = 0; start < STARTS && landscape.variables.length > 0; start++) {
    const x = landscape.randomPoint(start, random);
    landscape.descend(x, EVALUATIONS, 0, false);
    if (isRecord(x, 1e-8)) for (const point of points.near(x, () => true)) consider(point);
  }
}
