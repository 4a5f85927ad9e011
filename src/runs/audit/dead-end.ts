import type { Polynomial } from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { type Point, valueAt } from "../../algebra/substitution";
import { findNegativePoint } from "../../solver/points/counterexample";
import type { Remainder } from "./remainders";

export interface NegativeRemainder extends Remainder {
  readonly point: Point;
}

/**
 * More squares can only lower a remainder, so one that is negative somewhere can never reach zero. If f is negative at
 * the same point, the problem is at fault and not the step.
 */
export function firstDeadEnd(f: Polynomial, remainders: readonly Remainder[]): NegativeRemainder | undefined {
  for (const remainder of remainders) {
    const found = findNegativePoint({ f: remainder.value, constraints: [], equalities: [] });
    if (found === undefined) continue;
    const point = new Map([...f.variables.map((name) => [name, Q.ZERO] as const), ...found]);
    return Q.sign(valueAt(f, point)) < 0 ? undefined : { ...remainder, point };
  }
  return undefined;
}
