import * as Q from "../algebra/rational";
import { type Point, valueAt } from "../algebra/substitution";
import { readClaim } from "../proving/claim";
import type { Claim } from "../proving/cone-proof";
import { findNegativePoint } from "../solver/counterexample";
import { type Chain, readChain, type Submission } from "../syntax/typed/submission";
import { weakenedConstraints } from "./restate";
import { type Shown, showCoordinates, showRational } from "./shown";

/** A point that satisfies the assumptions exactly, and where f is negative. */
export interface Counterexample {
  readonly at: readonly Shown[];
  readonly value: Shown;
  /** Approximately, for a picture. */
  readonly coordinates: Readonly<Record<string, number>>;
  /** It makes an assumption written with > an equality, so it refutes only the weakened claim. */
  readonly onBoundary: boolean;
}

export function showCounterexample(point: Point, { f, constraints }: Claim, chain: Chain): Counterexample {
  return {
    at: showCoordinates(point, chain.variables),
    value: showRational(valueAt(f, point)),
    coordinates: Object.fromEntries([...point].map(([name, value]) => [name, Q.toNumber(value)])),
    onBoundary: weakenedConstraints(chain).some((weakened, i) => weakened && Q.isZero(valueAt(constraints[i], point))),
  };
}

/** A quick search, cheap enough for every pause in typing. Finding none proves nothing. */
export function findCounterexample(submission: Submission): Counterexample | undefined {
  const chain = readChain(submission);
  const reading = readClaim(chain);
  if (reading.kind !== "claim") return undefined;
  const point = findNegativePoint(reading.claim);
  return point && showCounterexample(point, reading.claim, chain);
}
