import * as Q from "../algebra/rational";
import type { Point } from "../algebra/substitution";
import type { Refuted } from "../kernel/claim";
import { evaluated } from "../proving/certificate/written";
import { type ClaimSource, type ReadClaim, readClaim } from "../proving/claim";
import { refute } from "../solver/points/refute";
import { type Comparison, isWrittenZero } from "../syntax/tree";
import { F, type Sentence, showPoint, showValue } from "./shown";

/** A point that meets every assumption, and where the claim fails. */
export interface Counterexample {
  readonly sentence: Sentence;
  /** Approximately, for a picture. */
  readonly coordinates: Readonly<Record<string, number>>;
}

/** "At x = 1, the left side is 2 and the right side is 3", without its full stop. */
export function sidesAt(
  { left, right }: Comparison,
  point: Point,
  order: readonly string[],
  isClaim = false,
): Sentence {
  const [above, below] = [left, right].map((side) => showValue(evaluated(side), point));
  const values = isWrittenZero(right)
    ? [isClaim ? F : "it", " is ", above]
    : ["the left side is ", above, " and the right side is ", below];
  if (point.size > 0) return ["At ", showPoint(point, order), ", ", ...values];
  return typeof values[0] === "string" ? [values[0][0].toUpperCase() + values[0].slice(1), ...values.slice(1)] : values;
}

export function showCounterexample({ point, goal }: Refuted, { statement }: ReadClaim): Counterexample {
  return {
    sentence: [...sidesAt(statement.goals[goal], point, statement.variables, true), ", so no proof can exist."],
    coordinates: Object.fromEntries([...point].map(([name, value]) => [name, Q.toNumber(value)])),
  };
}

/** A quick search, cheap enough for every pause in typing. Finding none proves nothing. */
export function findCounterexample(source: ClaimSource): Counterexample | undefined {
  const reading = readClaim(source);
  const refuted = reading.ok ? refute(reading.value) : undefined;
  return refuted && reading.ok ? showCounterexample(refuted, reading.value) : undefined;
}
