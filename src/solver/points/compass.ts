import type { Random } from "../../algebra/random";

/**
 * Descent without derivatives, for functions with corners and with NaN outside their domain. Each coordinate has a step
 * that grows while it helps, and else shrinks and turns round; one more, in a random direction, follows ridges.
 */
export function walkDownhill(
  valueAt: (x: readonly number[]) => number,
  start: readonly number[],
  evaluations: number,
  enough: number,
  random: Random,
): readonly number[] {
  const n = start.length;
  const steps = [...start.map((each) => Math.abs(each) / 2 || 0.5), 0.3];
  let [x, value] = [start, valueAt(start)];
  for (let k = 0; k < evaluations && value > enough; k++) {
    const i = k % (n + 1);
    const next =
      i < n ? x.with(i, x[i] + steps[i]) : x.map((each) => each * (1 + steps[n] * (2 * random.fraction() - 1)));
    const nextValue = valueAt(next);
    if (nextValue < value) [x, value] = [next, nextValue];
    steps[i] *= x === next ? 2 : i < n ? -0.5 : 0.8;
  }
  return x;
}
