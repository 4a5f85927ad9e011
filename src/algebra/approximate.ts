import type { Rational } from "./rational";
import * as Q from "./rational";

/** The first convergent of x's continued fraction that lies within `tolerance` of it. Requires a finite x. */
export function simplestNear(x: number, tolerance: number): Rational {
  let [numerator, denominator, lastNumerator, lastDenominator] = [1, 0, 0, 1];
  for (let rest = Math.abs(x); ; rest = 1 / (rest - Math.floor(rest))) {
    const whole = Math.floor(rest);
    const next = [whole * numerator + lastNumerator, whole * denominator + lastDenominator];
    if (denominator > 0 && !next.every(Number.isSafeInteger)) break;
    [lastNumerator, lastDenominator, numerator, denominator] = [numerator, denominator, next[0], next[1]];
    if (Math.abs(Math.abs(x) - numerator / denominator) <= tolerance) break;
  }
  return Q.of(x < 0 ? -numerator : numerator, denominator);
}
