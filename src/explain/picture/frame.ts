import { seededRandom } from "../../algebra/random";
import type { Claim } from "../../proving/certificate/cone-proof";
import { estimator } from "../../proving/logic/estimate";
import type { Interval } from "./plane";

/** Where there is something to see. */
export interface Frame {
  /** For each variable: all of the feasible set where that is bounded, and else the part around the minimum. */
  readonly intervals: Readonly<Record<string, Interval>>;
  /** Where f is least within the assumptions, to a few digits. Absent where it falls without end. */
  readonly lowest?: Readonly<Record<string, number>>;
  readonly least?: number;
}

const STARTS = 2000;
const DESCENTS = 6;
const MOST_MOVES = 1200;
const FAR = 1e5;

type Position = readonly number[];

export function frameOf({ f, constraints, equalities }: Claim, names: readonly string[]): Frame {
  const at = (evaluate: ReturnType<typeof estimator>) => (x: Position) =>
    evaluate(new Map(names.map((name, i) => [name, x[i]])));
  const [value, inequalities, equations] = [
    at(estimator(f)),
    constraints.map(estimator).map(at),
    equalities.map(estimator).map(at),
  ];
  // An equality is met within a band, which is all that a picture can show.
  const violation = (x: Position): number =>
    [...inequalities.map((g) => -g(x)), ...equations.map((h) => Math.abs(h(x)) - 0.02)].reduce(
      (sum, each) => sum + (each <= 0 ? 0 : each || Infinity),
      0,
    );
  const random = seededRandom("frame");
  /** A random walk that takes only the steps which lower `cost`, and first of all the violation. */
  const descend = (start: Position, cost: (x: Position) => number): Position => {
    let [x, size, best] = [start, 0.5, [violation(start), cost(start)]];
    for (let move = 0; move < MOST_MOVES && size > 1e-7 && Math.hypot(...x) < FAR; move++) {
      const next = x.map((each) => each + size * (2 * random.fraction() - 1));
      const now = [violation(next), cost(next)];
      const isBetter = now[0] < best[0] || (now[0] === best[0] && now[1] < best[1]);
      if (isBetter && Number.isFinite(now[1])) [x, best] = [next, now];
      size *= isBetter ? 1.6 : 0.95;
    }
    return x;
  };
  const starts = Array.from({ length: STARTS }, (_, k) =>
    names.map(() => Math.sinh((2 * random.fraction() - 1) * (1 + (k % 6)))),
  ).filter((x) => Number.isFinite(value(x)));
  const ranked = starts
    .map((x) => ({ x, rank: [violation(x), value(x)] }))
    .sort((a, b) => a.rank[0] - b.rank[0] || a.rank[1] - b.rank[1]);
  const ends = ranked
    .slice(0, DESCENTS)
    .map(({ x }) => descend(x, value))
    .filter((x) => violation(x) === 0);
  const least = Math.min(...ends.map(value));
  const isBounded = ends.length > 0 && ends.every((x) => Math.hypot(...x) < FAR / 100);
  // Of equal minima, the one nearest the origin. A homogeneous f has a whole ray of them, and its slice through 1 is best.
  const ones = names.map(() => 1);
  const [lowest] = [ones, ...ends.toSorted((a, b) => Math.hypot(...a) - Math.hypot(...b))].filter(
    (x) => violation(x) === 0 && value(x) <= least + 1e-6 * (1 + Math.abs(least)) && (isBounded || x === ones),
  );
  const [nearest = ones] = starts.filter((x) => violation(x) === 0).sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
  const centre = lowest ?? descend(nearest, (x) => Math.hypot(...x));
  const intervals = names.map((name, i): [string, Interval] => {
    const [low, high] = [-1, 1].map((sign) =>
      constraints.length + equalities.length === 0 || ends.length === 0
        ? sign * FAR
        : descend(centre, (x) => -sign * x[i])[i],
    );
    const reach = Math.max(2, Math.abs(centre[i]) / 2);
    const middle = Math.abs(centre[i]) <= 1.5 ? 0 : centre[i];
    const [from, to] = [
      Math.abs(low - centre[i]) < 20 * reach ? low : Math.min(middle - reach, high - 3),
      Math.abs(high - centre[i]) < 20 * reach ? high : Math.max(middle + reach, low + 3),
    ];
    return [name, to - from > 1e-6 ? { from, to } : { from: from - 1, to: to + 1 }];
  });
  return {
    intervals: Object.fromEntries(intervals),
    lowest: lowest && Object.fromEntries(names.map((name, i) => [name, Math.round(lowest[i] * 100) / 100])),
    least: lowest && value(lowest),
  };
}
