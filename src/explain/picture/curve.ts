import { quantile } from "d3-array";
import { dips, type Interval, isNegative, ROUNDING, type Surface, samples } from "./plane";

export interface Curve {
  readonly kind: "curve";
  readonly y: Interval;
  readonly points: readonly (readonly [number, number])[];
  readonly negative: readonly Interval[];
  /** Where the assumptions fail. */
  readonly excluded: readonly Interval[];
  readonly zeros: readonly (readonly [number, number])[];
}

const SAMPLES = 481;

export function curveOf(f: Surface, constraints: readonly Surface[], x: Interval, least?: number): Curve {
  const xs = samples(x, SAMPLES);
  const at = (t: number): number => f.value(t, 0);
  const ys = xs.map(at);
  const isExcluded = (t: number): boolean => Number.isNaN(at(t)) || constraints.some((g) => isNegative(g, t, 0));
  const step = (x.to - x.from) / SAMPLES;
  const isZero = (t: number): boolean =>
    Math.abs(at(t)) <= ROUNDING * Math.max(f.magnitude(t, 0), f.magnitude(t + step, 0));

  // A polynomial's ends would flatten all that happens near its minima, so the window fits the turning points. It holds
  // the least value within the assumptions too, unless f falls without end.
  const feasible = ys.filter((y, k) => Number.isFinite(y) && !isExcluded(xs[k]));
  const typical = feasible.length > 0 ? feasible : ys.filter(Number.isFinite);
  const [first, last] = [quantile(typical, 0.03) ?? 0, quantile(typical, 0.97) ?? 0];
  const turning = ys.filter(
    (y, k) =>
      k > 0 && (y - ys[k - 1]) * (ys[k + 1] - y) < 0 && !isExcluded(xs[k]) && y <= last && y >= first - (last - first),
  );
  const high = Math.max(0, ...turning, quantile(typical, constraints.length > 0 ? 0.9 : 0.6) ?? 0);
  const low = Math.min(0, ...turning, least ?? quantile(typical, 0.2) ?? 0);
  const margin = (high - low || 1) * 0.12;
  return {
    kind: "curve",
    y: { from: low - margin, to: high + 2 * margin },
    points: xs.flatMap((t, k) => (Number.isFinite(ys[k]) ? [[t, ys[k]] as const] : [])),
    negative: stretches(xs, (t) => isNegative(f, t, 0)),
    excluded: stretches(xs, isExcluded),
    zeros: dips(at, xs)
      .filter(isZero)
      .map((t) => [t, 0]),
  };
}

/** Where f turns or crosses zero, coarsely, out to a few thousand. Beyond them a graph has nothing more to show. */
export function landmarksOf(f: Surface): number[] {
  const xs = samples({ from: -9, to: 9 }, SAMPLES).map(Math.sinh);
  const ys = xs.map((t) => f.value(t, 0));
  return xs.filter((_, k) => k > 0 && ((ys[k] - ys[k - 1]) * (ys[k + 1] - ys[k]) < 0 || ys[k] * ys[k - 1] < 0));
}

function stretches(xs: readonly number[], holds: (x: number) => boolean): Interval[] {
  const found: Interval[] = [];
  for (let k = 0; k < xs.length; k++) {
    if (!holds(xs[k])) continue;
    const from = xs[Math.max(0, k - 1)];
    while (k < xs.length && holds(xs[k])) k++;
    found.push({ from, to: xs[Math.min(k, xs.length - 1)] });
  }
  return found;
}
