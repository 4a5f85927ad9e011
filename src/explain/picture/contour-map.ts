import { quantile, range } from "d3-array";
import { contours } from "d3-contour";
import { dipOf, dips, type Interval, ROUNDING, type Surface, samples } from "./plane";

/** Regions are SVG paths on a square of this `side`. */
export interface ContourMap {
  readonly kind: "map";
  readonly side: number;
  /** Each band holds the places where f is at least its level. Levels rise. */
  readonly bands: readonly { readonly level: number; readonly path: string }[];
  readonly negative: string;
  /** Where an inequality among the assumptions fails. */
  readonly excluded: string;
  /** Regions whose edges are where an equality holds. */
  readonly equalities: readonly string[];
  /** Places where f touches zero. A curve of zeros is a row of them. */
  readonly zeros: readonly (readonly [number, number])[];
}

const SIDE = 260;
const GRID = 121;
const BANDS = 9;

export function contourMapOf(
  f: Surface,
  constraints: readonly Surface[],
  equalities: readonly Surface[],
  x: Interval,
  y: Interval,
): ContourMap {
  const [xs, ys] = [samples(x, GRID), samples(y, GRID)];
  const gridOf = (g: (u: number, v: number) => number): number[] => ys.flatMap((v) => xs.map((u) => g(u, v)));
  const below = (g: Surface) => (u: number, v: number) =>
    -g.value(u, v) - ROUNDING * g.magnitude(u, v) - Number.MIN_VALUE;

  const values = gridOf(f.value).map((value) => (Number.isNaN(value) ? 0 : value));
  const positive = values.filter((value) => value > 0 && Number.isFinite(value));
  // Quantiles keep the valleys readable, where even steps would spend every band on the steep rim.
  const levels = range(1, BANDS + 1).flatMap((k) => quantile(positive, (k / (BANDS + 1)) ** 1.6) ?? []);
  return {
    kind: "map",
    side: SIDE,
    bands: [...new Set(levels.map((level) => Number(level.toPrecision(2))))].map((level) => ({
      level,
      path: region(values, level),
    })),
    negative: region(
      gridOf((u, v) => Math.min(below(f)(u, v) || -1, ...constraints.map((g) => -below(g)(u, v) || -1))),
      0,
    ),
    excluded:
      constraints.length === 0
        ? ""
        : region(
            gridOf((u, v) => Math.max(...constraints.map((g) => below(g)(u, v) || 1))),
            0,
          ),
    equalities: equalities.map((h) => region(gridOf(h.value), 0)),
    zeros: zerosOf(f, xs, ys, values),
  };
}

/** d3 puts a sample at the middle of its cell. The half cell that is left over lies outside the square. */
function region(values: number[], threshold: number): string {
  const unit = (index: number): number => (index - 0.5) / (GRID - 1);
  const place = ([u, v]: number[]): string => `${(SIDE * unit(u)).toFixed(1)} ${(SIDE - SIDE * unit(v)).toFixed(1)}`;
  const rings = contours().size([GRID, GRID]).contour(values, threshold).coordinates.flat();
  return rings.map((ring) => `M${ring.map(place).join("L")}Z`).join("");
}

function zerosOf(
  f: Surface,
  xs: readonly number[],
  ys: readonly number[],
  values: readonly number[],
): [number, number][] {
  const [dx, dy] = [xs[1] - xs[0], ys[1] - ys[0]];
  const isZero = ([u, v]: [number, number]): boolean =>
    Math.abs(f.value(u, v)) <= ROUNDING * f.magnitude(Math.abs(u) + dx, Math.abs(v) + dy) &&
    // Where f changes sign, the edge of the negative region already shows it.
    [-dx, dx].every((step) => f.value(u + step, v) >= -ROUNDING * f.magnitude(u + step, v)) &&
    [-dy, dy].every((step) => f.value(u, v + step) >= -ROUNDING * f.magnitude(u, v + step));
  const everyThird = (places: readonly number[]): number[] => places.filter((_, k) => k % 3 === 0);

  const onLines = [
    ...everyThird(ys).flatMap((v) => dips((u) => f.value(u, v), xs).map((u): [number, number] => [u, v])),
    ...everyThird(xs).flatMap((u) => dips((v) => f.value(u, v), ys).map((v): [number, number] => [u, v])),
  ];
  const pits = range(GRID + 1, values.length - GRID - 1)
    .filter((k) =>
      [1, GRID - 1, GRID, GRID + 1].every((step) => values[k] < values[k - step] && values[k] <= values[k + step]),
    )
    .slice(0, MOST_PITS)
    .map((k): [number, number] => {
      const [u0, v0] = [xs[k % GRID], ys[Math.floor(k / GRID)]];
      const bestV = (u: number): number => dipOf((v) => f.value(u, v), v0 - 3 * dy, v0 + 3 * dy);
      const u = dipOf((t) => f.value(t, bestV(t)), u0 - 3 * dx, u0 + 3 * dx);
      return [u, bestV(u)];
    });

  const zeros: [number, number][] = [];
  for (const [u, v] of [...pits, ...onLines].filter(isZero)) {
    if (zeros.every(([a, b]) => Math.hypot((a - u) / dx, (b - v) / dy) > 2.9)) zeros.push([u, v]);
  }
  return zeros;
}

const MOST_PITS = 24;
